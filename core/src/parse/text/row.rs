//! Reads one row of a grid, without regard to its neighbours.

use super::cells::{self, Cells, Pencilmarks, Words};
use super::symbol::{Blanks, Census, Symbol, Symbols, value};
use super::{Fault, token};
use crate::{Candidates, Digit};

/// A row, or an attempt at one.
#[derive(Clone, Copy)]
pub(super) struct Row {
    pub content: Content,
    /// Whether it could as well be a title, as `12` or `Seed: 123456789` could.
    pub may_be_title: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Content {
    Givens(Cells<9>),
    /// Ten cells. The first may be the row's number, or the last may be padding.
    Ten {
        cells: Cells<10>,
        is_padded: bool,
    },
    Pencilmarks(Pencilmarks),
    Damaged(Fault),
}

/// With more cells than this, a line that has nothing else is a damaged row rather than a number.
const MOST_CELLS_OF_A_NUMBER: usize = 6;

/// With more cells than this, a line is a damaged puzzle rather than a damaged row.
pub(super) const MOST_CELLS: usize = 20;

impl Row {
    pub const fn new(content: Content) -> Self {
        Self { content, may_be_title: false }
    }

    /// The commonest rows, which are nine characters or runs of candidates and nothing else.
    #[inline]
    pub fn plain(line: &[u8]) -> Option<Self> {
        let content = match cells::characters(line) {
            Some(cells) => Content::Givens(cells),
            None => Content::Pencilmarks(cells::pencilmarks(line)?),
        };
        Some(Self::new(content))
    }

    /// Any other sound row.
    pub fn unusual(line: &[u8]) -> Option<Self> {
        let bare = without_comment(line);
        if let Some(cells) = cells::pencilmarks(between_bars(line)) {
            return Some(Self::new(Content::Pencilmarks(cells)));
        }
        let content = listed(bare).or_else(|| boxed(bare)).or_else(|| cells::with_spaces(line).map(Content::Givens));
        content.map(Self::new).or_else(|| Self::plain(bare)).or_else(|| among_words(bare))
    }

    /// What is wrong with a line that was meant as a row, if this one was.
    pub fn damaged(line: &[u8]) -> Option<Self> {
        let line = without_comment(line);
        let census = Census::of(line);
        let words = Words::<9>::read(line);
        let symbols = census.cells + census.foreign;
        let has_no_blank = census.cells == census.digits;
        let has_runs = has_no_blank && (8..=10).contains(&census.words) && census.cells > 10;
        let (fault, may_be_title) = match census.first_foreign {
            _ if census.is_other_size() && census.words > 3 && census.cells < 81 => (Fault::Size, false),
            _ if words.count == 9 && (1..=2).contains(&words.foreign) && census.has_varied_foreign => {
                (census.cells > 0).then_some((Fault::Value, true))?
            }
            None if has_runs && census.words == 9 => (Fault::Run, false),
            None if has_runs => (Fault::RowCells(census.words), false),
            None if words.foreign == 0 && words.count <= MOST_CELLS => {
                let count = words.count - usize::from(words.padding == 1);
                (Fault::RowCells(count), census.words == 1 || count <= MOST_CELLS_OF_A_NUMBER)
            }
            None if census.cells <= MOST_CELLS => {
                let empty_fields = words.count.saturating_sub(census.words);
                (Fault::RowCells(census.cells + empty_fields), census.cells <= MOST_CELLS_OF_A_NUMBER)
            }
            Some(typo) if census.foreign == 1 && (has_runs || (8..=9).contains(&census.cells)) => {
                (Fault::Character(typo), false)
            }
            // Every row of a grid has an unknown blank, such as the letter O.
            Some(blank) if symbols == 9 && !census.has_varied_foreign => (Fault::Character(blank), true),
            _ => {
                let part = token::parts(line).max_by_key(|part| part.words)?;
                (part.words >= 7 && part.cells <= MOST_CELLS)
                    .then_some((Fault::RowCells(part.cells), part.words <= 10))?
            }
        };
        let has_bar = Symbols(line).any(|(symbol, _)| symbol == Symbol::Bar);
        let is_no_title = census.cells > MOST_CELLS || (has_bar && census.foreign == 0);
        Some(Self { content: Content::Damaged(fault), may_be_title: may_be_title && !is_no_title })
    }

    /// How it spells its blanks.
    pub fn blanks(&self) -> Blanks {
        match self.content {
            Content::Givens(Cells { blanks, .. }) | Content::Ten { cells: Cells { blanks, .. }, .. } => blanks,
            Content::Pencilmarks(_) | Content::Damaged(_) => Blanks::NONE,
        }
    }

    fn values(&self) -> &[u8] {
        match &self.content {
            Content::Givens(cells) => &cells.values,
            Content::Ten { cells, .. } => &cells.values,
            Content::Pencilmarks(_) | Content::Damaged(_) => &[],
        }
    }

    /// Whether it has only dashes, spaces or empty fields, so that it may be a rule or an empty line instead.
    #[inline]
    pub fn may_be_gap(&self) -> bool {
        self.blanks().has_any(Blanks::STROKES | Blanks::SPACE | Blanks::EMPTY_FIELD)
            && !self.blanks().has_any(Blanks::DOT | Blanks::OTHER)
            && self.values().iter().all(|&value| value == 0)
    }

    /// Whether it is `,,,,,,,,`, which is also how a spreadsheet saves an empty line.
    pub fn is_empty_fields(&self) -> bool {
        self.blanks().has_any(Blanks::EMPTY_FIELD) && self.may_be_gap()
    }

    /// Whether it counts from 0 or from 1, so that it may number the columns instead.
    pub fn may_number_columns(&self) -> bool {
        let counts = |values: &[u8]| matches!(values, [0, 1, 2, 3, 4, 5, 6, 7, 8] | [1, 2, 3, 4, 5, 6, 7, 8, 9]);
        match self.values() {
            [0, rest @ ..] if counts(rest) => true,
            values => values.get(..9).is_some_and(counts),
        }
    }
}

/// How many cells a row has, whether they touch or not, and how many of those are neither a digit nor a blank.
pub fn cells_in_row(text: &[u8]) -> (usize, usize) {
    let words = Words::<9>::read(text);
    let census = Census::of(text);
    match (words.count, census.foreign) {
        (1, 0) => (census.cells, 0),
        _ => (words.count, words.foreign),
    }
}

fn without_comment(line: &[u8]) -> &[u8] {
    let starts = [memchr::memchr(b'#', line), line.windows(2).position(|pair| pair == b"//")];
    starts.into_iter().flatten().min().and_then(|at| line.get(..at)).unwrap_or(line)
}

/// A line without the labels outside its outer bars.
fn between_bars(line: &[u8]) -> &[u8] {
    let mut bars = memchr::memchr_iter(b'|', line);
    match (bars.next(), bars.nth(2)) {
        (Some(first), Some(fourth)) => line.get(first..bars.last().unwrap_or(fourth)).unwrap_or(line),
        _ => line,
    }
}

/// Nine cells, or ten, of a character or a word each.
fn listed(text: &[u8]) -> Option<Content> {
    if let Some(cells) = cells::characters(text) {
        return Some(Content::Givens(cells));
    }
    let words = Words::<10>::read(text);
    let nine = words.exactly(9);
    match (nine, words.exactly(10)) {
        (Some(Cells { values: [values @ .., _], blanks }), None) => Some(Content::Givens(Cells { values, blanks })),
        (Some(cells), Some(_)) | (None, Some(cells)) => Some(Content::Ten { cells, is_padded: nine.is_some() }),
        (None, None) => {
            let is_number_apart = matches!(text.trim_ascii_start(), [b'0'..=b'9', b' ' | b'|', ..]);
            cells::characters(text).filter(|_| is_number_apart).map(|cells| Content::Ten { cells, is_padded: false })
        }
    }
}

/// A row with other words round it: `board = [[5,3,0,0,7,0,0,0,0],` or `A 5 3 . . 7 . . . . [hard]`.
fn among_words(line: &[u8]) -> Option<Row> {
    let mut found = None;
    let mut other_cells = 0;
    for part in token::parts(line) {
        let text = line.get(part.span.clone())?;
        // The empty fields that pad a title such as `Week 3,,,,,,,,` are no cells.
        let is_bracketed = text.iter().any(|&byte| Symbol::of_byte(byte) == Symbol::Open || b"\"'".contains(&byte));
        let is_lettered = part.span.start <= 2 && matches!(line, [b'A'..=b'J' | b'a'..=b'j', b',' | b';' | b'\t', ..]);
        match listed(text).filter(|_| found.is_none() && (part.cells >= 9 || is_bracketed || is_lettered)) {
            Some(content) => {
                let is_labelled_number = part.words == 1 && part.span.start > 0 && !is_bracketed;
                found = Some(Row { content, may_be_title: is_labelled_number });
            }
            None => other_cells += part.cells,
        }
    }
    found.filter(|_| other_cells < 9)
}

/// A row whose bars show where the cells are, so that a space can be a blank: `|   4   | 6 5   |       |`, or a bar
/// on each side of every cell, as in Markdown.
fn boxed(line: &[u8]) -> Option<Content> {
    let mut bars = heapless::Vec::<usize, 10>::new();
    for (column, (symbol, _)) in Symbols(line).enumerate() {
        if symbol == Symbol::Bar {
            bars.push(column).ok()?;
        }
    }
    match bars[..] {
        [first, left, right, last] if left - first == right - left && last - right == right - left => {
            in_boxes(line, first + 1..last, left, right)
        }
        // Without outer bars, the first box may lack a space, and the spaces at the end are often trimmed.
        [left, right] if (left + 1..=left + 2).contains(&(right - left)) => in_boxes(line, 0..usize::MAX, left, right),
        _ if bars.is_full() => in_cells(line),
        _ => None,
    }
}

/// Reads the columns `inside` of a row that has its middle box between the bars at `left` and `right`.
fn in_boxes(line: &[u8], inside: core::ops::Range<usize>, left: usize, right: usize) -> Option<Content> {
    let pitch = right - left;
    let mut values = [0; 9];
    for (column, symbol) in Symbols(line).enumerate().filter(|(column, _)| inside.contains(column)) {
        match symbol {
            (Symbol::Space | Symbol::Bar, _) if pitch > 3 => {}
            (_, digit @ '1'..='9') if pitch > 3 => {
                let from_first_box = column + pitch - left - 1;
                let slot = values.get_mut(from_first_box / pitch * 3 + from_first_box % pitch * 3 / (pitch - 1))?;
                if core::mem::replace(slot, value(digit)) != 0 {
                    return None;
                }
            }
            _ => return None,
        }
    }
    Some(Content::Givens(Cells { values, blanks: Blanks::SPACE }))
}

/// Reads a row that has ten bars. A cell with several digits makes it a row of pencilmarks.
fn in_cells(line: &[u8]) -> Option<Content> {
    let mut cells = [Candidates::NONE; 9];
    let mut bars = 0_usize;
    for symbol in Symbols(line) {
        match symbol {
            (Symbol::Bar, _) => bars += 1,
            // Markdown puts stars round a bold digit.
            (Symbol::Space, _) | (_, '.' | '0' | '*' | '\t') => {}
            (Symbol::Cell, digit) => *cells.get_mut(bars.checked_sub(1)?)? |= Digit::new(value(digit))?,
            _ => return None,
        }
    }
    if cells.iter().any(|cell| cell.len() > 1) {
        let is_whole = cells.iter().all(|cell| !cell.is_empty());
        return Some(if is_whole {
            Content::Pencilmarks(Pencilmarks { cells, entries: 0 })
        } else {
            Content::Damaged(Fault::Run)
        });
    }
    let values = cells.map(|cell| cell.first().map_or(0, Digit::get));
    let has_written_blank = line.iter().any(|byte| b".0".contains(byte));
    Some(Content::Givens(Cells { values, blanks: if has_written_blank { Blanks::OTHER } else { Blanks::SPACE } }))
}
