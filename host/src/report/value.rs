//! One field of a result.

use std::fmt::Display;
use std::io::Write;

use ninefold_core::print::{Slashed, Sukaku};
use ninefold_core::{Board, Grid};

use super::Style;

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

impl Value<'_> {
    /// As it stands in a line.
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

    #[inline]
    pub(super) fn write_csv(self, bytes: &mut Vec<u8>, style: Style, delimiter: u8) {
        match self {
            Self::Grid(grid) if style == Style::Sheet => push(bytes, Slashed(grid)),
            Self::Text(text) | Self::Implied(text)
                if text.bytes().any(|byte| byte == delimiter || b"\"\n".contains(&byte)) =>
            {
                push(bytes, format_args!("\"{}\"", text.replace('"', "\"\"")));
            }
            _ => self.write_bare(bytes),
        }
    }

    #[inline]
    pub(super) fn write_json(self, bytes: &mut Vec<u8>) {
        match self {
            Self::Empty => bytes.extend_from_slice(b"null"),
            Self::Count(_) | Self::Number(_) => self.write_bare(bytes),
            Self::Text(text) | Self::Implied(text) => {
                serde_json::to_writer(bytes, text).expect("memory takes any text")
            }
            Self::Grid(_) | Self::Board(_) => {
                bytes.push(b'"');
                self.write_bare(bytes);
                bytes.push(b'"');
            }
        }
    }
}
