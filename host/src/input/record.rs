//! One record of a batch.

use std::fmt;
use std::ops::Range;

use ninefold_core::parse::{self, Fault, Table};
use ninefold_core::{Board, Game, Grid, Puzzle};

use super::parser::line_end;
use super::store::{Extent, Place, lookup};
use super::{Batch, json};

/// A puzzle, with all that its input has beside it.
#[derive(Clone, Copy, Debug)]
pub struct Record<'a> {
    batch: &'a Batch,
    index: usize,
}

/// A solution that an input states. It may be wrong.
#[derive(Clone, Debug)]
pub struct Solution {
    /// The grid, or why it can't be read.
    pub grid: Result<Grid, Fault>,
    /// Its place in [`Excerpt::text`]. In the sections of an `.sdk` file, it lies past the end.
    pub span: Range<usize>,
}

impl<'a> Record<'a> {
    #[inline]
    pub(super) fn new(batch: &'a Batch, index: usize) -> Self {
        Self { batch, index }
    }

    /// Its place among its batch's puzzles.
    #[inline]
    pub fn index(self) -> usize {
        self.index
    }

    /// How many puzzles came before it, in all inputs. It does not depend on the number of threads.
    pub fn number(self) -> u64 {
        self.batch.puzzles_before + self.index as u64
    }

    /// The puzzle's digits; of pencilmarks, the cells with one candidate.
    #[inline]
    pub fn givens(self) -> &'a Grid {
        &self.batch.store.grids[self.index]
    }

    /// The pencilmarks that constrain the puzzle, if it has any.
    #[inline]
    pub fn pencilmarks(self) -> Option<&'a Board> {
        lookup(&self.batch.store.marks, self.index)
    }

    /// The puzzle, as the input states it.
    pub fn puzzle(self) -> Puzzle {
        self.pencilmarks().map_or(Puzzle::Givens(*self.givens()), |board| Puzzle::Pencilmarks(*board))
    }

    /// The givens apart from a player's entries and pencilmarks, if the input is a saved game.
    pub fn game(self) -> Option<&'a Game> {
        lookup(&self.batch.store.games, self.index)
    }

    /// Every solution beside the puzzle.
    #[inline]
    pub fn solutions(self) -> impl Iterator<Item = Solution> + use<'a> {
        let start = self.place().record.range().start;
        self.batch.store.solutions[self.place().solutions.range()].iter().map(move |span| {
            let span = span.range();
            let text = &self.batch.text[span.clone()];
            let grid = if self.batch.origin.is_json { json::solution(text) } else { parse::solution(text) };
            Solution { grid, span: within(start, span) }
        })
    }

    /// The record as it stands in the input.
    #[inline]
    pub fn excerpt(self) -> Excerpt<'a> {
        Excerpt::of(self.batch, self.place())
    }

    /// The table that it is a row of.
    #[inline]
    pub fn table(self) -> Option<&'a Table> {
        self.batch.table()
    }

    /// Where it is.
    pub fn location(self) -> Location<'a> {
        Location::of(self.batch, self.place())
    }

    #[inline]
    fn place(self) -> &'a Place {
        &self.batch.store.places[self.index]
    }
}

/// Counts a span from `start`, rather than from the start of the batch.
#[inline]
fn within(start: usize, span: Range<usize>) -> Range<usize> {
    span.start.saturating_sub(start)..span.end.saturating_sub(start)
}

/// A record as it stands in its input.
#[derive(Clone, Debug)]
pub struct Excerpt<'a> {
    /// Its bytes, without the last line end.
    pub text: &'a [u8],
    /// What holds the puzzle and its other fields.
    pub container: Container<'a>,
    /// The puzzle's place in `text`.
    pub puzzle: Range<usize>,
    /// What ends its last line, if it is whole lines. Otherwise it is a part of a document, and can't stand alone.
    pub line_end: Option<&'static [u8]>,
}

/// What holds a record's fields.
#[derive(Clone, Copy, Debug)]
pub enum Container<'a> {
    /// Nothing: it has no fields that could be kept.
    None,
    /// A row of this table.
    Row(&'a Table),
    /// A JSON object.
    Object,
}

impl<'a> Excerpt<'a> {
    #[inline]
    pub(super) fn of(batch: &'a Batch, place: &Place) -> Self {
        let span = place.record.range();
        let container = match place.extent {
            Extent::Object | Extent::ObjectLine => Container::Object,
            Extent::Lines | Extent::Part => batch.table().map_or(Container::None, Container::Row),
        };
        let line_end = line_end(&batch.text[span.end..]);
        Self {
            container,
            puzzle: within(span.start, place.puzzle.range()),
            line_end: matches!(place.extent, Extent::Lines | Extent::ObjectLine).then_some(line_end),
            text: &batch.text[span],
        }
    }
}

/// A line of an input. It displays as `FILE:LINE`.
#[derive(Clone, Copy, Debug)]
pub struct Location<'a> {
    /// The input's name.
    pub input: &'a str,
    /// The line, from 1.
    pub line: u64,
}

impl<'a> Location<'a> {
    pub(super) fn of(batch: &'a Batch, place: &Place) -> Self {
        Self { input: &batch.origin.name, line: batch.lines_before + u64::from(place.line) }
    }
}

impl fmt::Display for Location<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.input, self.line)
    }
}
