//! The vocabulary that every other module shares. A wrong digit or cell cannot be represented.

mod bit_set;
mod board;
mod candidates;
mod cell;
mod cell_set;
mod digit;
mod error;
mod game;
mod grid;
mod puzzle;
mod puzzles;
mod unit;

// The helpers that `classic`, `logic` and `craft` share.
#[cfg_attr(not(all(feature = "classic", feature = "craft")), allow(dead_code, reason = "they use different parts"))]
pub(crate) mod places;
#[cfg(any(feature = "classic", feature = "logic"))]
pub(crate) mod subsets;
#[cfg_attr(not(all(feature = "classic", feature = "craft")), allow(dead_code, reason = "they use different parts"))]
pub(crate) mod unit_set;

use bit_set::{set_iterator, set_operators};
pub use board::Board;
pub use candidates::{Candidates, Digits};
pub use cell::Cell;
pub use cell_set::{CellSet, Cells};
pub use digit::Digit;
pub(crate) use error::display_and_parse_by_name;
pub use error::{NameError, ValueError};
pub use game::Game;
pub use grid::{Clash, Grid};
pub use puzzle::{Puzzle, ToBoard};
pub use puzzles::{PuzzleBuf, Puzzles};
pub use unit::{Unit, UnitKind};
