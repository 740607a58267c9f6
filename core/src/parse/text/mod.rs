//! Every text form that people save and type.
//!
//! [`reader`] has [`classify`] say what each line is, and hands it to the module for that kind of record: [`inline`]
//! for a puzzle on one line, [`table`] for a CSV row, [`grid`] for nine rows, and [`wrapped`] for a list in code.
//! They share [`cells`], which reads lists of cells. Each makes a [`Record`], and nothing is guessed again later.
//!
//! Two rules hold throughout. A line that could hold a puzzle, or stands for a missing one, is read or reported.
//! And a record never borrows: not a row from the next grid, nor its solution in the place of a damaged puzzle.

mod cells;
mod classify;
mod grid;
mod hodoku;
mod inline;
mod lines;
mod phrase;
mod plain;
mod reader;
mod record;
mod records;
mod row;
mod sections;
mod symbol;
mod table;
mod token;
mod wrapped;

use core::str::FromStr;

pub use inline::{field, solution};
pub use lines::Rest;
#[doc(hidden)]
pub use plain::PlainRecord;
pub use reader::{Form, Reader};
pub use record::Record;
pub use records::{RECORD_LIMIT, Records};
pub use table::Table;
// The host's readers of JSON and XML follow the same rules.
#[doc(hidden)]
pub use {
    inline::list,
    phrase::{PUZZLE_NAMES, SOLUTION_NAMES, is_named, is_remnant},
    record::{completes, full},
    row::cells_in_row,
};

use super::{Fault, sukaku};
use crate::{Board, Grid, Puzzle};

/// Reads a text that holds exactly one puzzle, in any form.
impl FromStr for Puzzle {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        if let Ok(cells) = text.as_bytes().try_into()
            && let Some(puzzle) = cells::plain(cells).map(Self::Givens).or_else(|| list(cells))
        {
            return Ok(puzzle);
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
