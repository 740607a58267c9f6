//! Reads one row of a grid, without regard to its neighbours.

mod damaged;
mod spaced;

pub(super) use damaged::{MOST_CELLS, MOST_CELLS_OF_A_NUMBER, damaged};

use super::cells::{self, CellList, MarkedRow, Words};
use super::symbol::{Blanks, CharCounts, Symbol};
use super::{Fault, token};

/// A row, or an attempt at one.
#[derive(Clone, Copy)]
pub(super) struct Row {
    pub content: Content,
    /// Whether it could as well be a title, as `12` or `Seed: 123456789` could.
    pub may_be_title: bool,
}

/// What a row holds.
#[derive(Clone, Copy)]
pub(super) enum Content {
    Givens(CellList<9>),
    /// Ten cells. The first may be the row's number, or the last may be padding.
    Ten {
        cells: CellList<10>,
        is_padded: bool,
    },
    Pencilmarks(MarkedRow),
    Damaged(Fault),
}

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
        // In YAML, a dash before a list is no blank.
        let line = line.trim_ascii_start().strip_prefix(b"- [").unwrap_or(line);
        let bare = without_comment(line);
        if let Some(cells) = cells::pencilmarks(between_bars(line)) {
            return Some(Self::new(Content::Pencilmarks(cells)));
        }
        let content = listed(bare)
            .or_else(|| spaced::with_bars(bare))
            .or_else(|| spaced::without_bars(line).map(Content::Givens));
        content.map(Self::new).or_else(|| Self::plain(bare)).or_else(|| among_words(bare))
    }

    /// How it spells its blanks.
    pub fn blanks(&self) -> Blanks {
        match self.content {
            Content::Givens(CellList { blanks, .. }) | Content::Ten { cells: CellList { blanks, .. }, .. } => blanks,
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
    let counts = CharCounts::of(text);
    match (words.count, counts.foreign) {
        (1, 0) => (counts.cells, 0),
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
        (Some(first), Some(fourth)) => line.get(first..bars.next_back().unwrap_or(fourth)).unwrap_or(line),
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
        (Some(CellList { values: [values @ .., _], blanks }), None) => {
            Some(Content::Givens(CellList { values, blanks }))
        }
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
    let is_lettered = starts_with_row_name(line);
    for part in token::parts(line) {
        let text = line.get(part.span.clone())?;
        // The empty fields that pad a title such as `Week 3,,,,,,,,` are no cells.
        let is_bracketed = text.iter().any(|&byte| Symbol::of_byte(byte) == Symbol::Open || b"\"'".contains(&byte));
        match listed(text).filter(|_| found.is_none() && (part.cells >= 9 || is_bracketed || is_lettered)) {
            Some(content) => {
                let is_labelled_number = part.words == 1 && part.span.start > 0 && !is_bracketed && !is_lettered;
                found = Some(Row { content, may_be_title: is_labelled_number });
            }
            None => other_cells += part.cells,
        }
    }
    found.filter(|_| other_cells < 9)
}

/// Whether a line's first field is a row's name, such as `A`, `r1` or `Row 1`.
fn starts_with_row_name(line: &[u8]) -> bool {
    let name = line.split(|byte| b",;\t".contains(byte)).next().filter(|name| name.len() < line.len());
    matches!(
        name,
        Some([b'A'..=b'J' | b'a'..=b'j'] | [b'R' | b'r', b'0'..=b'9'] | [b'R' | b'r', b'o', b'w', .., b'0'..=b'9'])
    )
}
