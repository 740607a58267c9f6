//! What characters mean, and the cells that a run of them makes.

pub(super) use super::exact::is_blank;
use crate::{Digit, Grid};

/// Whether a byte stands for a cell.
#[inline]
pub(super) const fn is_cell(byte: u8) -> bool {
    byte.is_ascii_digit() || is_blank(byte)
}

/// [`line`](super::line) for the usual blanks, `.` and `0`, without a branch, so that it compiles to a few vector instructions.
#[inline(always)]
pub(super) fn plain(text: &[u8; 81]) -> Option<Grid> {
    let value = |byte: u8| if byte == b'.' { 0 } else { byte.wrapping_sub(b'0') };
    let mut grid = Grid::EMPTY;
    let values = grid.values_mut();
    values[80] = value(text[80]);
    let mut most = [values[80]; 16];
    for (values, text) in values.as_chunks_mut::<16>().0.iter_mut().zip(text.as_chunks::<16>().0) {
        for lane in 0..16 {
            values[lane] = value(text[lane]);
            most[lane] = most[lane].max(values[lane]);
        }
    }
    most.iter().fold(true, |valid, &value| valid & (value <= 9)).then_some(grid)
}

/// The first nine values of a text that is only cells and what parts them, 0 for a blank, and how many cells it has.
pub fn values(text: &[u8]) -> Option<([u8; 9], usize)> {
    let scan = Scan::new(text);
    scan.holds(scan.cells).then_some((scan.values, scan.cells))
}

/// What a character is to a row of cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Symbol {
    Digit(Digit),
    Blank(u8),
    /// In pencilmarks, a cell with no candidate.
    Void,
    /// Parts cells, and so do quotes, brackets and slashes.
    Space,
    /// `,`, `;` or a tab. Two in a row have a blank between them.
    Delimiter(u8),
    Bar,
    /// Only found in rules.
    Rule,
    Other(char),
}

impl Symbol {
    const fn of(character: char) -> Self {
        let byte = if character.is_ascii() { character as u8 } else { 0 };
        if let Some(digit) = Digit::from_ascii(byte) {
            return Self::Digit(digit);
        }
        match character {
            _ if is_blank(byte) => Self::Blank(byte),
            '·' => Self::Blank(b'.'),
            '!' => Self::Void,
            ' ' | '"' | '\'' | '`' | '[' | ']' | '/' | '\x0c' | '\x1a' => Self::Space,
            '\u{a0}' | '\u{2000}'..='\u{200f}' | '\u{202f}' | '\u{3000}' | '\u{feff}' => Self::Space,
            ',' | ';' | '\t' => Self::Delimiter(byte),
            '|' | '│' | '┃' | '┆' | '┇' | '┊' | '┋' | '╎' | '║' => Self::Bar,
            '=' | '+' | '~' | '\u{2500}'..='\u{257f}' => Self::Rule,
            _ => Self::Other(character),
        }
    }
}

static ASCII: [Symbol; 128] = {
    let mut symbols = [Symbol::Space; 128];
    let mut byte = 0_u8;
    while byte < 128 {
        symbols[byte as usize] = Symbol::of(byte as char);
        byte += 1;
    }
    symbols
};

/// The symbols of a text. A byte that is not UTF-8 is a foreign character.
pub(super) fn symbols(mut text: &[u8]) -> impl Iterator<Item = Symbol> + Clone {
    core::iter::from_fn(move || {
        let (symbol, length) = match ASCII.get(usize::from(*text.first()?)) {
            Some(&symbol) => (symbol, 1),
            None => {
                let character = text.get(..4).unwrap_or(text).utf8_chunks().next()?.valid().chars().next();
                (Symbol::of(character.unwrap_or('\u{fffd}')), character.map_or(1, char::len_utf8))
            }
        };
        text = text.get(length..)?;
        Some(symbol)
    })
}

/// The first `N` cells of a line, one to a character, and a tally of all that is on it.
pub(super) struct Scan<const N: usize> {
    /// 0 for a blank.
    pub values: [u8; N],
    /// Those past `N` too.
    pub cells: usize,
    /// How many of the cells are empty fields at the line's end, which may be mere padding.
    pub padding: usize,
    /// Runs of adjacent cells.
    pub runs: usize,
    pub digits: usize,
    /// The last character that stood for a blank.
    pub blank: Option<u8>,
    pub rules: usize,
    pub foreign: usize,
    pub first_foreign: Option<char>,
}

impl<const N: usize> Scan<N> {
    pub fn new(text: &[u8]) -> Self {
        let (values, blank, first_foreign) = ([0; N], None, None);
        let mut scan =
            Self { values, blank, first_foreign, cells: 0, padding: 0, runs: 0, digits: 0, rules: 0, foreign: 0 };
        let (mut in_run, mut field_start, mut delimited) = (false, 0, false);
        for symbol in symbols(text) {
            let is_cell = matches!(symbol, Symbol::Digit(_) | Symbol::Blank(_) | Symbol::Void);
            scan.runs += usize::from(is_cell && !in_run);
            in_run = is_cell;
            match symbol {
                Symbol::Digit(digit) => {
                    scan.values.get_mut(scan.cells).into_iter().for_each(|value| *value = digit.get());
                    scan.digits += 1;
                }
                Symbol::Blank(byte) => scan.blank = Some(byte),
                // Beside spaces, tabs only align.
                Symbol::Delimiter(byte) if byte != b'\t' || !text.contains(&b' ') => {
                    scan.end_field(field_start);
                    (field_start, delimited) = (scan.cells, true);
                }
                Symbol::Rule => scan.rules += 1,
                Symbol::Void => scan.note_foreign('!'),
                Symbol::Other(character) => scan.note_foreign(character),
                _ => {}
            }
            if is_cell && symbol != Symbol::Void {
                (scan.cells, scan.padding) = (scan.cells + 1, 0);
            }
        }
        if delimited {
            scan.end_field(field_start);
        }
        scan
    }

    fn end_field(&mut self, start: usize) {
        if self.cells == start {
            self.cells += 1;
            self.padding += 1;
        }
    }

    fn note_foreign(&mut self, character: char) {
        self.foreign += 1;
        self.first_foreign.get_or_insert(character);
    }

    /// Whether it is `count` cells, but for padding.
    pub fn holds(&self, count: usize) -> bool {
        self.foreign + self.rules == 0 && (self.cells - self.padding..=self.cells).contains(&count)
    }
}
