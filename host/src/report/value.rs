//! One field of a result.

use std::fmt::Display;
use std::io::Write;

use ninefold_core::print::Sukaku;
use ninefold_core::{Board, Grid};

use crate::input::Record;

/// One field of a result.
#[derive(Clone, Copy)]
pub enum Value<'a> {
    /// Nothing: left out of a line, an empty CSV field, `null`.
    Empty,
    /// A puzzle or a solution.
    Grid(&'a Grid),
    /// Pencilmarks.
    Board(&'a Board),
    /// Our own words.
    Text(&'a str),
    /// Words that only a table spells out, such as `unique`.
    Implied(&'a str),
    /// A whole number.
    Count(u64),
    /// Anything that displays as a JSON number.
    Number(&'a dyn Display),
}

/// Appends what something displays as.
pub(super) fn push(bytes: &mut Vec<u8>, text: impl Display) {
    write!(bytes, "{text}").expect("memory takes any text");
}

impl<'a> Value<'a> {
    /// A record's puzzle, with its pencilmarks if it has any.
    #[inline]
    pub fn puzzle_of(record: Record<'a>) -> Self {
        record.pencilmarks().map_or(Self::Grid(record.givens()), Self::Board)
    }

    /// Appends it as it stands in a line, with no quotes.
    #[inline(always)]
    pub(super) fn write_bare(self, bytes: &mut Vec<u8>) {
        match self {
            Self::Empty => {}
            Self::Grid(grid) => bytes.extend_from_slice(&grid.to_ascii(b'.')),
            Self::Board(board) => push(bytes, Sukaku(board)),
            Self::Text(text) | Self::Implied(text) => bytes.extend_from_slice(text.as_bytes()),
            Self::Count(count @ ..=9) => bytes.push(b'0' + count as u8),
            Self::Count(count) => push(bytes, count),
            Self::Number(number) => push(bytes, number),
        }
    }

    /// Whether it is printed outside a table.
    #[inline(always)]
    pub(super) fn is_shown(self) -> bool {
        !matches!(self, Self::Empty | Self::Implied(_))
    }
}
