//! Every text form that people save and type.
//!
//! [`reader`] has [`classify`] say what each line is, and hands it to the module for that kind of record: [`inline`]
//! for a puzzle on one line, [`table`] for a CSV row, [`grid`] for nine rows, and [`wrapped`] for a list in code.
//! They share [`cells`], which reads lists of cells. Each makes a [`Record`], and nothing is guessed again later.
//!
//! Take this file, and follow it line by line:
//!
//! ```text
//! Week 3                   Line::Text. No record has come yet, so it may head a table. The line below has no fields
//!                          to match it, so it is a title, and is passed over.
//! 3.. .28 ..1              Line::Row. `grid` looks ahead, and notes each row and the gap above it.
//! (eight more rows)
//!                          Line::Empty. No gap between the nine rows was like this one, so the grid ends here:
//!                          a record with its puzzle, at line 2.
//! 7 3...28..1... 3457...   Line::Puzzle. `inline` finds two words of 81 cells. The one with blanks is the puzzle, the
//!                          full one is its solution, and `7` is too short to be either.
//! 8 3457...                Line::Puzzle. It has only a full grid, and the reader remembers that the last line had a
//!                          solution beside its puzzle: a record with `Fault::OnlySolution`.
//! ```
//!
//! Had the text stopped after the ninth row with [`Rest::More`], the reader could not have known whether a tenth
//! follows. It would then have left the grid unread, for the next piece to start with.
//!
//! Two rules hold throughout. A line that could hold a puzzle, or stands for a missing one, is read or reported.
//! And damage is never made good from nearby: a short grid takes no row from the next, and a solution does not stand
//! in for a damaged puzzle.

mod cells;
mod classify;
mod fast_path;
mod grid;
mod hodoku;
mod inline;
mod lines;
mod phrase;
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

pub use inline::solution;
pub use lines::Rest;
pub use reader::{Form, Reader};
pub use record::Record;
pub use records::{RECORD_LIMIT, Records, records};
// The `ninefold` crate needs these to read JSON and XML by the same rules, to keep a CSV's columns, and for speed.
pub use {
    fast_path::PlainRecord,
    inline::{field, list},
    phrase::{PUZZLE_NAMES, SOLUTION_NAMES, is_named, is_remnant},
    record::{completes, full},
    row::cells_in_row,
    table::Table,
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
        let mut records = records(text);
        let puzzle = records.next().ok_or(Fault::NoPuzzle)?.puzzle?;
        match records.next() {
            None => Ok(puzzle),
            Some(second) => Err(second.puzzle.err().unwrap_or(Fault::Several)),
        }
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
