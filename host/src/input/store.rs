//! Where a parser puts its records.

use std::ops::Range;

use ninefold_core::parse::{Fault, PlainRecord};
use ninefold_core::{Board, Game, Grid, Puzzle};

/// A range in a batch's text or lists, in half the room of a `Range<usize>`. No batch comes near 4 GiB.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span(u32, u32);

impl Span {
    #[inline]
    pub fn new(range: Range<usize>) -> Self {
        Self(range.start as u32, range.end as u32)
    }

    #[inline]
    pub fn range(self) -> Range<usize> {
        self.0 as usize..self.1 as usize
    }
}

/// What part of its input a record takes up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Extent {
    /// It is whole lines.
    Lines,
    /// It is a JSON object on a line of its own.
    ObjectLine,
    /// It is an object within a JSON document.
    Object,
    /// It is some other part of a document.
    Part,
}

/// Where a record is in its batch's text.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    /// Its line, from 1 at the batch's start.
    pub line: u32,
    pub extent: Extent,
    pub record: Span,
    pub puzzle: Span,
    /// Its entries in [`Store::solutions`].
    pub solutions: Span,
}

/// A record on its way into a [`Store`].
pub(super) struct Parsed<'a> {
    pub puzzle: Result<Puzzle, Fault>,
    pub game: Option<&'a Game>,
    pub line: usize,
    pub extent: Extent,
    pub span: Range<usize>,
    pub puzzle_span: Range<usize>,
}

/// A record that is not a puzzle.
#[derive(Debug)]
pub(super) struct Bad {
    /// How many puzzles come before it.
    pub position: usize,
    pub fault: Fault,
    pub place: Place,
}

/// Records, sorted by kind so that the puzzles lie side by side for the engine.
#[derive(Debug, Default)]
pub(super) struct Store {
    /// See [`Options::refuse_pencilmarks`](super::Options::refuse_pencilmarks).
    pub refuse_pencilmarks: bool,
    /// See [`Options::needs_solutions`](super::Options::needs_solutions).
    pub needs_solutions: bool,
    pub grids: Vec<Grid>,
    /// The place of each of the grids.
    pub places: Vec<Place>,
    /// The places of all the records' solutions, in their order.
    pub solutions: Vec<Span>,
    /// The pencilmarks of the puzzles that have them, by ascending index in `grids`.
    pub marks: Vec<(usize, Board)>,
    /// The games of the puzzles that have them, by ascending index in `grids`.
    pub games: Vec<(usize, Game)>,
    pub bad: Vec<Bad>,
}

impl Store {
    pub fn clear(&mut self) {
        self.grids.clear();
        self.places.clear();
        self.solutions.clear();
        self.marks.clear();
        self.games.clear();
        self.bad.clear();
    }

    /// How many records it has, good or bad.
    pub fn len(&self) -> usize {
        self.grids.len() + self.bad.len()
    }

    /// Adds a clean line, row or grid from the core's fast path.
    #[inline(always)]
    pub fn push_plain(&mut self, plain: PlainRecord, line: usize) {
        let first_solution = self.solutions.len();
        if let Some(start) = plain.solution_start {
            self.solutions.push(Span::new(start..start + 81));
        }
        self.grids.push(plain.grid);
        self.places.push(Place {
            line: line as u32,
            extent: Extent::Lines,
            record: Span::new(plain.span),
            puzzle: Span::new(plain.puzzle_span),
            solutions: Span::new(first_solution..self.solutions.len()),
        });
    }

    /// Adds any record, with the places of its solutions.
    #[inline]
    pub fn push(&mut self, parsed: Parsed, solutions: impl Iterator<Item = Range<usize>>) {
        let position = self.grids.len();
        let first_solution = self.solutions.len();
        self.solutions.extend(solutions.map(Span::new));
        let place = Place {
            line: parsed.line as u32,
            extent: parsed.extent,
            record: Span::new(parsed.span),
            puzzle: Span::new(parsed.puzzle_span),
            solutions: Span::new(first_solution..self.solutions.len()),
        };
        let grid = match &parsed.puzzle {
            Ok(Puzzle::Givens(grid)) => *grid,
            Ok(Puzzle::Pencilmarks(_)) if self.refuse_pencilmarks => {
                return self.bad.push(Bad { position, fault: Fault::Pencilmarks, place });
            }
            Ok(Puzzle::Pencilmarks(board)) => {
                self.marks.push((position, *board));
                board.singles()
            }
            &Err(fault) => return self.bad.push(Bad { position, fault, place }),
        };
        if let Some(game) = parsed.game {
            self.games.push((position, *game));
        }
        self.grids.push(grid);
        self.places.push(place);
    }
}

/// The entry for one puzzle in a list that only some puzzles are in.
#[inline]
pub(super) fn lookup<T>(sparse: &[(usize, T)], index: usize) -> Option<&T> {
    sparse.binary_search_by_key(&index, |entry| entry.0).ok().map(|at| &sparse[at].1)
}
