//! What the reader hands out, and how the grids that stand together in one record are told apart.

use core::ops::Range;

use super::Fault;
use crate::{Game, Grid, Puzzle};

/// The most solutions beside one puzzle.
pub(super) const MOST_SOLUTIONS: usize = 16;

/// One puzzle of a file with all that stands beside it, or what is wrong where one should be.
///
/// Its spans are places in the piece of text that was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The puzzle, with everything that constrains it.
    pub puzzle: Result<Puzzle, Fault>,
    /// The line where it starts or is at fault, from 1 in this piece of text.
    pub line: usize,
    /// Its bytes, from the start of its first line to the end of its last.
    pub span: Range<usize>,
    /// The bytes of the puzzle alone.
    pub puzzle_span: Range<usize>,
    /// The givens apart from a player's entries and pencilmarks, if the form has those.
    pub game: Option<Game>,
    solutions: heapless::Vec<Range<usize>, MOST_SOLUTIONS>,
}

impl Record {
    /// The bytes of each solution beside the puzzle, which [`solution`](super::solution) reads. A solution that the
    /// file states may be wrong or unreadable.
    pub fn solutions(&self) -> &[Range<usize>] {
        &self.solutions
    }

    #[inline]
    pub(super) fn new(puzzle: Result<Puzzle, Fault>, span: Range<usize>) -> Self {
        Self { puzzle, line: 0, puzzle_span: span.clone(), span, game: None, solutions: heapless::Vec::new() }
    }

    #[inline]
    pub(super) fn add_solution(&mut self, span: Range<usize>) {
        if self.solutions.push(span).is_err() {
            self.puzzle = Err(Fault::Several);
        }
    }

    /// Adds a grid of a record in which no name says which is the puzzle.
    ///
    /// The puzzle is the first grid that is not full, even if it is damaged, so that its solution never stands in for
    /// it. The full grids are its solutions, wherever they stand. So is a damaged or unfinished grid after it.
    pub(super) fn add_grid(&mut self, grid: Result<Puzzle, Fault>, span: Range<usize>) {
        if self.puzzle_span.is_empty() {
            self.puzzle = grid;
            self.puzzle_span = span;
        } else if full(&self.puzzle).is_some() && full(&grid).is_none() {
            let solution = core::mem::replace(&mut self.puzzle_span, span);
            self.puzzle = grid;
            if self.solutions.insert(0, solution).is_err() {
                self.puzzle = Err(Fault::Several);
            }
        } else if self.puzzle.is_ok_and(|puzzle| grid.is_ok_and(|other| is_another_puzzle(&other, &puzzle))) {
            self.puzzle = Err(Fault::Several);
        } else {
            self.add_solution(span);
        }
    }

    /// Whether its one grid is full, so that it may be a solution that has lost its puzzle.
    pub(super) fn is_lone_full_grid(&self) -> bool {
        self.solutions.is_empty() && full(&self.puzzle).is_some()
    }

    /// Moves its spans, which were places in a line, to where that line is in the piece of text.
    #[inline]
    pub(super) fn place_at(&mut self, span: Range<usize>) {
        for inner in self.solutions.iter_mut().chain([&mut self.puzzle_span]) {
            *inner = span.start + inner.start..span.start + inner.end;
        }
        self.span = span;
    }
}

/// The grid, if it has no blank.
#[inline]
pub fn full(puzzle: &Result<Puzzle, Fault>) -> Option<&Grid> {
    match puzzle {
        Ok(Puzzle::Givens(grid)) if grid.clues() == 81 => Some(grid),
        _ => None,
    }
}

/// Whether a grid is full and agrees with a puzzle. It need not obey the rules: a wrong solution is a solution too.
pub fn completes(grid: &Result<Puzzle, Fault>, puzzle: &Result<Puzzle, Fault>) -> bool {
    full(grid).is_some_and(|grid| puzzle.is_ok_and(|puzzle| grid.keeps(&puzzle.givens())))
}

/// Whether a sound grid can't be meant as a solution of `puzzle`, whether right, wrong or unfinished.
fn is_another_puzzle(other: &Puzzle, puzzle: &Puzzle) -> bool {
    let givens = puzzle.givens();
    match other {
        Puzzle::Givens(grid) => !grid.keeps(&givens) && (grid.clues() < 81 || givens.clues() == 81),
        Puzzle::Pencilmarks(_) => true,
    }
}
