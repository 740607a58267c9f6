//! [`str::parse`], for a text that holds a single puzzle.

use core::str::FromStr;

use super::{Fault, Reader, Rest, line};
use crate::{Board, Grid, Puzzle};

/// Reads a text that holds exactly one puzzle, in any form.
impl FromStr for Puzzle {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        let mut reader = Reader::default();
        let mut records = reader.records(text.as_bytes(), Rest::Nothing);
        let puzzle = records.next().ok_or(Fault::NoPuzzle)?.puzzle?;
        records.next().map_or(Ok(puzzle), |record| record.puzzle.and(Err(Fault::Several)))
    }
}

/// Reads a text that holds exactly one puzzle, in any form but pencilmarks, which a grid cannot keep.
impl FromStr for Grid {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        line(text.as_bytes()).or_else(|_| match text.parse()? {
            Puzzle::Givens(grid) => Ok(grid),
            Puzzle::Pencilmarks(_) => Err(Fault::Pencilmarks),
        })
    }
}

/// Reads a text that holds exactly one puzzle, in any form.
impl FromStr for Board {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        text.parse().map(|puzzle: Puzzle| puzzle.board())
    }
}
