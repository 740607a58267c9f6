//! Reads puzzles from text, in the forms that people save and type.
//!
//! - [`line()`] reads 81 cells and nothing else. It is small, and needs no formatting or panic machinery.
//! - [`str::parse`] reads one [`Grid`](crate::Grid), [`Board`](crate::Board) or [`Puzzle`](crate::Puzzle), in any form.
//! - [`records`] reads any number of them from a file in memory.
//! - [`Reader`] does the same a piece of a file at a time.
//!
//! The last three need the feature `text`.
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

mod exact;
mod fault;
#[cfg(feature = "text")]
mod text;

#[cfg(any(feature = "json", feature = "serde"))]
pub(crate) use exact::line_or_sukaku;
pub use exact::{line, sukaku};
pub use fault::Fault;
#[cfg(feature = "text")]
pub use text::{Form, RECORD_LIMIT, Reader, Record, Records, Rest, records, solution};
#[cfg(feature = "text")]
#[doc(hidden)]
pub use text::{
    PUZZLE_NAMES, PlainRecord, SOLUTION_NAMES, Table, cells_in_row, completes, field, full, is_named, is_remnant, list,
};
