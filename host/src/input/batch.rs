//! Consecutive records of one input.

use std::fmt::{self, Display};
use std::ops::Range;
use std::sync::Arc;

use ninefold_core::engine::Puzzles;
use ninefold_core::parse::{Fault, Reader, Table};
use ninefold_core::{Board, Grid, Puzzle};

/// Where a record is in its batch's text.
#[derive(Clone, Debug, Default)]
pub(super) struct Place {
    pub line: usize,
    pub span: Range<usize>,
}

/// A record that is not a puzzle.
#[derive(Debug)]
pub struct BadRecord {
    /// How many of the batch's puzzles come before it.
    pub position: usize,
    /// What is wrong.
    pub fault: Fault,
    place: Place,
}

/// Records, sorted by kind so that the puzzles lie side by side for the engine.
#[derive(Debug, Default)]
pub(super) struct Records {
    pub grids: Vec<Grid>,
    pub places: Vec<Place>,
    /// By index in `grids`, ascending.
    pub marks: Vec<(usize, Board)>,
    /// Likewise. Only JSON's are here; a text's are read when asked for.
    pub solutions: Vec<(usize, Result<Grid, Fault>)>,
    pub bad: Vec<BadRecord>,
}

impl Records {
    pub fn clear(&mut self) {
        self.grids.clear();
        self.places.clear();
        self.marks.clear();
        self.solutions.clear();
        self.bad.clear();
    }

    pub fn len(&self) -> usize {
        self.grids.len() + self.bad.len()
    }

    #[inline(always)]
    pub fn push_grid(&mut self, grid: Grid, place: Place) {
        self.grids.push(grid);
        self.places.push(place);
    }

    pub fn push(&mut self, puzzle: Result<Puzzle, Fault>, solution: Option<Result<Grid, Fault>>, place: Place) {
        let position = self.grids.len();
        match puzzle {
            Ok(puzzle) => {
                if let Puzzle::Pencilmarks(board) = puzzle {
                    self.marks.push((position, board));
                }
                self.solutions.extend(solution.map(|solution| (position, solution)));
                self.push_grid(puzzle.givens(), place);
            }
            Err(fault) => self.bad.push(BadRecord { position, fault, place }),
        }
    }

    /// Puts the only puzzle of `head` in place of the first.
    pub fn replace_first(&mut self, mut head: Self) {
        self.grids.splice(..1, head.grids);
        self.places.splice(..1, head.places);
        self.marks.splice(..0, head.marks.pop());
        self.solutions.splice(..0, head.solutions.pop());
    }
}

/// Consecutive records of one input. Indices count its puzzles; its bad records are kept apart.
#[derive(Debug, Default)]
pub struct Batch {
    pub(super) records: Records,
    /// Every puzzle's candidates, if any has pencilmarks.
    boards: Vec<Board>,
    pub(super) text: Vec<u8>,
    pub(super) name: Arc<str>,
    pub(super) reader: Reader<'static>,
    pub(super) header: Option<Arc<[u8]>>,
    pub(super) lines_before: u64,
    pub(super) records_before: u64,
    pub(super) puzzles_before: u64,
    pub(super) bytes: u64,
    pub(super) failure: Option<String>,
}

struct Location<'a>(&'a str, u64);

impl Display for Location<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.0, self.1)
    }
}

fn lookup<T>(sparse: &[(usize, T)], index: usize) -> Option<&T> {
    sparse.binary_search_by_key(&index, |entry| entry.0).ok().map(|at| &sparse[at].1)
}

impl Batch {
    /// How many puzzles it holds.
    #[inline]
    pub fn len(&self) -> usize {
        self.records.grids.len()
    }

    /// Whether it holds no puzzle.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Its puzzles, for the engine.
    pub fn puzzles(&self) -> Puzzles<'_> {
        self.slice(0..self.len())
    }

    /// Some of its puzzles, for the engine.
    pub fn slice(&self, indices: Range<usize>) -> Puzzles<'_> {
        if self.boards.is_empty() { self.grids()[indices].into() } else { self.boards[indices].into() }
    }

    /// Each puzzle's givens; of pencilmarks, the cells with one candidate.
    #[inline]
    pub fn grids(&self) -> &[Grid] {
        &self.records.grids
    }

    /// A puzzle's pencilmarks, if it has any.
    #[inline]
    pub fn pencilmarks(&self, index: usize) -> Option<&Board> {
        lookup(&self.records.marks, index)
    }

    /// One puzzle, as the file states it.
    pub fn puzzle(&self, index: usize) -> Puzzle {
        self.pencilmarks(index).map_or(Puzzle::Givens(self.grids()[index]), |board| Puzzle::Pencilmarks(*board))
    }

    /// The solution that the file gives beside a puzzle.
    #[inline]
    pub fn solution(&self, index: usize) -> Option<Result<Grid, Fault>> {
        match self.text(index) {
            text @ [first, ..] if !b"{[".contains(first) => self.reader.solution(text),
            _ => lookup(&self.records.solutions, index).copied(),
        }
    }

    /// How many puzzles came before this batch, in all inputs. It does not depend on the number of threads.
    pub fn puzzles_before(&self) -> u64 {
        self.puzzles_before
    }

    /// How many records, good or bad, came before this batch, in all inputs.
    pub fn records_before(&self) -> u64 {
        self.records_before
    }

    /// A puzzle's record as it stands in the file, without its last line end. It is empty for a part of a document.
    #[inline]
    pub fn text(&self, index: usize) -> &[u8] {
        &self.text[self.records.places[index].span.clone()]
    }

    /// What ends a puzzle's record.
    pub fn line_end(&self, index: usize) -> &'static [u8] {
        let span = &self.records.places[index].span;
        if !span.is_empty() && self.text[span.end..].starts_with(b"\r\n") { b"\r\n" } else { b"\n" }
    }

    /// `FILE:LINE` of a puzzle.
    pub fn place(&self, index: usize) -> impl Display {
        self.show(&self.records.places[index])
    }

    /// The records that are not puzzles.
    pub fn bad_records(&self) -> &[BadRecord] {
        &self.records.bad
    }

    /// `FILE:LINE` of a bad record.
    pub fn place_of(&self, bad: &BadRecord) -> impl Display {
        self.show(&bad.place)
    }

    /// A bad record as it stands in the file.
    pub fn text_of(&self, bad: &BadRecord) -> &[u8] {
        &self.text[bad.place.span.clone()]
    }

    /// The input's columns, if it is a CSV.
    pub fn table(&self) -> Option<&Table> {
        self.reader.table()
    }

    /// The input's CSV header.
    pub fn header(&self) -> Option<&[u8]> {
        self.header.as_deref()
    }

    /// Why the input can't be read past this batch, with its name.
    pub fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    /// How many bytes of input it stands for.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    fn show(&self, place: &Place) -> impl Display {
        Location(&self.name, self.lines_before + place.line as u64)
    }

    /// Makes the engine's view of the records.
    pub(super) fn seal(&mut self) {
        self.boards.clear();
        if !self.records.marks.is_empty() {
            let Records { grids, marks, .. } = &self.records;
            let board = |(index, grid): (usize, &Grid)| lookup(marks, index).copied().unwrap_or_else(|| grid.into());
            self.boards.extend(grids.iter().enumerate().map(board));
        }
    }
}
