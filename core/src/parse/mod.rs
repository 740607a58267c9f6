//! Reads puzzles from text, in the forms that people save and type.
//!
//! - [`line()`] reads 81 cells and nothing else. It is small, and needs no formatting or panic machinery.
//! - [`str::parse`] reads one [`Grid`], [`Board`] or [`Puzzle`] in any text form.
//! - [`Reader`] reads any number of them, a piece of a file at a time.
//!
//! ```
//! use ninefold_core::Grid;
//!
//! let grid: Grid = "
//!     3.. .28 ..1
//!     2.. 9.. .45
//!     9.. ... ...
//!     ... 25. 6..
//!     ..6 ... 3..
//!     ..8 .13 ...
//!     ... ... 4.9
//!     7.. ..9 ..2
//!     ... 57. ..."
//!     .parse()?;
//! assert_eq!(grid.clues(), 24);
//! # Ok::<(), ninefold_core::parse::Fault>(())
//! ```

mod assemble;
mod cells;
mod classify;
mod fault;
mod field;
mod lines;
mod reader;
mod table;

use core::str::FromStr;

pub use cells::{line, sukaku, values};
pub use fault::Fault;
pub use field::puzzle as field;
pub use lines::Rest;
pub use reader::{Form, Reader, Record, Records};
pub use table::{PUZZLE_NAMES, SOLUTION_NAMES, Table, is_named};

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
