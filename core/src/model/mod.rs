//! The vocabulary that every other module shares. A wrong digit or cell cannot be represented.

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

/// Gives a bit set its operators: `&`, `|`, `^`, `-` (difference) and `!` (complement within `ALL`).
macro_rules! set_operators {
    ($set:ident) => {
        set_operators!($set, BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a & b);
        set_operators!($set, BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a | b);
        set_operators!($set, BitXor::bitxor, BitXorAssign::bitxor_assign, |a, b| a ^ b);
        set_operators!($set, Sub::sub, SubAssign::sub_assign, |a, b| a & !b);

        impl core::ops::Not for $set {
            type Output = Self;
            #[inline]
            fn not(self) -> Self {
                Self::ALL - self
            }
        }
    };
    ($set:ident, $op:ident::$apply:ident, $op_assign:ident::$assign:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl<T: Into<$set>> core::ops::$op<T> for $set {
            type Output = Self;
            #[inline]
            fn $apply(self, other: T) -> Self {
                let ($a, $b) = (self.0, other.into().0);
                Self($bits)
            }
        }

        impl<T: Into<$set>> core::ops::$op_assign<T> for $set {
            #[inline]
            fn $assign(&mut self, other: T) {
                *self = core::ops::$op::$apply(*self, other);
            }
        }
    };
}
use set_operators;
