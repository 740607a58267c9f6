//! Every text form, through one line classifier and one grid assembler.

mod assemble;
mod cells;
mod classify;
mod field;
mod lines;
mod reader;
mod scan;
mod table;

use core::str::FromStr;

pub use field::puzzle as field;
pub use lines::Rest;
pub use reader::{Form, Reader, Record, Records};
pub use scan::values;
pub use table::{PUZZLE_NAMES, SOLUTION_NAMES, Table, is_named};

use super::{Fault, line, sukaku};
use crate::{Board, Grid, Puzzle};

/// Reads a text that holds exactly one puzzle, in any form.
impl FromStr for Puzzle {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        let cells = text.as_bytes().try_into().ok();
        if let Some(grid) = cells.and_then(|cells| cells::plain(cells).or_else(|| line(cells).ok())) {
            return Ok(Self::Givens(grid));
        }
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
        match text.parse()? {
            Puzzle::Givens(grid) => Ok(grid),
            Puzzle::Pencilmarks(_) => Err(Fault::Pencilmarks),
        }
    }
}

/// Reads a text that holds exactly one puzzle, in any form.
impl FromStr for Board {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        text.parse().map(|puzzle: Puzzle| puzzle.board())
    }
}
