//! CSV and its kin: which columns hold the puzzle and its solutions.
//!
//! Fields are split here rather than by a CSV library, since a record hands out places in the user's own bytes, and
//! a library hands out copies without their quotes.

mod header;
mod row;

use core::ops::Range;

pub(super) use header::{from_row, under_header};
pub(super) use row::{is_row_after_all, read_row};

use super::SOLUTION_NAMES;

/// The layout of a CSV file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Table {
    /// `,`, `;`, a tab or `|`.
    pub delimiter: u8,
    /// How many fields its first line has.
    pub columns: usize,
    /// The puzzle's field, from 0.
    pub puzzle: usize,
    /// How many fields a grid takes: 1, or 81 if each cell has a column.
    pub grid_width: usize,
    /// Whether a header settles which field is the puzzle's. If not, that is where the first row had it.
    pub is_named: bool,
    /// The fields that the header names as solutions.
    solutions: [Option<u16>; SOLUTION_NAMES.len()],
}

impl Table {
    /// The places of a row's fields, with their quotes.
    #[inline]
    pub fn fields<'a>(&self, row: &'a [u8]) -> impl Iterator<Item = Range<usize>> + Clone + use<'a> {
        fields(row, self.delimiter)
    }

    /// The columns that the header names as solutions.
    pub(super) fn solution_columns(&self) -> impl Iterator<Item = u16> {
        self.solutions.into_iter().flatten()
    }

    fn names_solutions(&self) -> bool {
        self.solution_columns().next().is_some()
    }

    fn is_solution(&self, column: usize) -> bool {
        self.solution_columns().any(|solution| usize::from(solution) == column)
    }

    /// Whether the row ends inside quotes, and so goes on in the next line.
    fn is_open(&self, row: &[u8]) -> bool {
        memchr::memchr(b'"', row).is_some()
            && texts(row, self.delimiter).last().is_some_and(|last| quoted_length(last).is_none())
    }
}

#[inline]
fn fields(row: &[u8], delimiter: u8) -> impl Iterator<Item = Range<usize>> + Clone {
    let mut next = 0;
    core::iter::from_fn(move || {
        let start = next;
        let text = row.get(start..)?;
        let quoted = quoted_length(text).unwrap_or(text.len());
        let length = memchr::memchr(delimiter, text.get(quoted..)?).map_or(text.len(), |at| quoted + at);
        next += length + 1;
        Some(start..start + length)
    })
}

fn texts(row: &[u8], delimiter: u8) -> impl Iterator<Item = &[u8]> + Clone {
    fields(row, delimiter).filter_map(|span| row.get(span))
}

/// How much of the text's start is in quotes, unless they are left open.
#[inline]
fn quoted_length(text: &[u8]) -> Option<usize> {
    let mut length = text.iter().take_while(|&&byte| byte == b' ').count();
    if text.get(length) != Some(&b'"') {
        return Some(0);
    }
    // A doubled quote closes one stretch and opens the next.
    while text.get(length) == Some(&b'"') {
        length += 2 + memchr::memchr(b'"', text.get(length + 1..)?)?;
    }
    Some(length)
}
