//! Walks down the rows of a grid, and measures the gaps between them.

use crate::parse::text::classify::{Line, classify};
use crate::parse::text::lines::{Lines, NeedMore};
use crate::parse::text::row::Row;
use crate::parse::text::symbol::Blanks;

/// How many lines are searched for a row that shows what the grid's blanks are.
const BLANK_SEARCH: usize = 12;

/// What stands between one row and the next. Two gaps are equal if they look alike.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Gap {
    empty_lines: u8,
    rules: u8,
    /// A comment parts rows too, but beside anything else it makes no difference.
    is_comment: bool,
}

impl Gap {
    /// The rows touch.
    pub const NONE: Self = Self { empty_lines: 0, rules: 0, is_comment: false };

    /// No row follows: the text ends, or a title or another kind of record comes first.
    pub const END: Self = Self { empty_lines: u8::MAX, rules: u8::MAX, is_comment: false };

    /// The rule under the first row of a Markdown table.
    pub const ONE_RULE: Self = Self { rules: 1, ..Self::NONE };

    /// This gap or, if the rows touch, the `usual` one.
    pub fn or(self, usual: Self) -> Self {
        if self == Self::NONE { usual } else { self }
    }

    pub fn is_as_wide_as(self, other: Self) -> bool {
        self.empty_lines >= other.empty_lines && self.rules >= other.rules
    }
}

/// A row, and where it is.
#[derive(Clone, Copy)]
pub(super) struct PlacedRow {
    pub row: Row,
    /// What stands between it and the row above.
    pub gap: Gap,
    /// How many lines lie before it.
    pub line: usize,
    /// The offset after its line.
    pub end: usize,
}

/// A position among the rows of one or more grids.
#[derive(Clone, Copy)]
pub(super) struct Rows<'a> {
    pub lines: Lines<'a>,
    /// How the grid spells its blanks, as far as its rows have shown it.
    blanks: Blanks,
}

impl<'a> Rows<'a> {
    pub fn new(lines: Lines<'a>) -> Self {
        Self { lines, blanks: Blanks::NONE }
    }

    /// The next row, unless something comes first that ends any grid.
    #[inline]
    pub fn next(&mut self) -> Result<Option<PlacedRow>, NeedMore> {
        const WIDEST: u8 = u8::MAX - 1;
        let mut gap = Gap::NONE;
        loop {
            let line = self.lines.count;
            let Some(text) = self.lines.next()? else { return Ok(None) };
            match classify(text) {
                Line::Row(row) if !row.may_be_gap() => {
                    self.blanks |= row.blanks();
                    return Ok(Some(PlacedRow { row, gap, line, end: self.lines.offset }));
                }
                // Nine dashes are a row of a grid whose blanks are dashes, and otherwise a rule.
                Line::Row(row) if self.grid_blanks()?.has_any(row.blanks()) => {
                    return Ok(Some(PlacedRow { row, gap, line, end: self.lines.offset }));
                }
                Line::Row(row) if row.blanks().has_any(Blanks::STROKES) => gap.rules = WIDEST.min(gap.rules + 1),
                Line::Row(_) | Line::Empty => gap.empty_lines = WIDEST.min(gap.empty_lines + 1),
                Line::Rule => gap.rules = WIDEST.min(gap.rules + 1),
                Line::Comment => {}
                _ => return Ok(None),
            }
            gap.is_comment = gap.empty_lines == 0 && gap.rules == 0;
        }
    }

    /// The blanks of the rows so far or, if those had none, of the next row that has some.
    fn grid_blanks(&mut self) -> Result<Blanks, NeedMore> {
        let mut ahead = self.lines;
        for _ in 0..BLANK_SEARCH {
            if self.blanks.has_any(Blanks::WRITTEN | Blanks::SPACE | Blanks::EMPTY_FIELD) {
                break;
            }
            match ahead.next()?.map(classify) {
                Some(Line::Row(row)) if !row.may_be_gap() && !row.may_number_columns() => self.blanks |= row.blanks(),
                Some(Line::Row(_) | Line::Empty | Line::Rule | Line::Comment) => {}
                _ => break,
            }
        }
        Ok(self.blanks)
    }
}
