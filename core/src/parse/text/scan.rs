//! What characters mean, and the cells that a line of them makes.

use super::cells::is_cell;

/// The first nine values of a text that is only cells and what parts them, 0 for a blank, and how many cells it has.
pub fn values(text: &[u8]) -> Option<([u8; 9], usize)> {
    let scan = Scan::new(text);
    scan.holds(scan.cells).then_some((scan.values, scan.cells))
}

/// What a character is to a row of cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Symbol {
    /// A digit or a blank, in ASCII.
    Cell,
    /// Parts cells, and so do quotes, brackets and slashes.
    Space,
    /// `,`, `;` or a tab. Two in a row have a blank between them.
    Delimiter,
    Bar,
    /// Only found in rules.
    Rule,
    Other,
}

impl Symbol {
    #[inline(never)]
    const fn of(character: char) -> Self {
        match character {
            _ if character.is_ascii() && is_cell(character as u8) => Self::Cell,
            ' ' | '"' | '\'' | '`' | '[' | ']' | '/' | '\x0c' | '\x1a' => Self::Space,
            '\u{a0}' | '\u{2000}'..='\u{200f}' | '\u{202f}' | '\u{3000}' | '\u{feff}' => Self::Space,
            ',' | ';' | '\t' => Self::Delimiter,
            '|' | '│' | '┃' | '┆' | '┇' | '┊' | '┋' | '╎' | '║' => Self::Bar,
            '=' | '+' | '~' | '\u{2500}'..='\u{257f}' => Self::Rule,
            _ => Self::Other,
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

/// The characters of a text, with their symbols. A byte that is not UTF-8 is U+FFFD.
pub(super) struct Symbols<'a>(pub &'a [u8]);

impl Iterator for Symbols<'_> {
    type Item = (Symbol, char);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let (symbol, character, length) = match *self.0 {
            [] => return None,
            [byte @ ..0x80, ..] => (ASCII[usize::from(byte)], byte.into(), 1),
            // Most of a drawn grid.
            [0xe2, 0x94, 0x80, ..] => (Symbol::Rule, '─', 3),
            [0xe2, 0x94, 0x82, ..] => (Symbol::Bar, '│', 3),
            _ => match decode(self.0) {
                Some('·') => (Symbol::Cell, '.', 2),
                Some(character) => (Symbol::of(character), character, character.len_utf8()),
                None => (Symbol::Other, char::REPLACEMENT_CHARACTER, 1),
            },
        };
        self.0 = self.0.get(length..)?;
        Some((symbol, character))
    }
}

#[cold]
fn decode(text: &[u8]) -> Option<char> {
    text.get(..4).unwrap_or(text).utf8_chunks().next()?.valid().chars().next()
}

/// The value of a [`Symbol::Cell`], 0 for a blank.
#[inline]
pub(super) fn value(cell: char) -> u8 {
    let value = (cell as u8).wrapping_sub(b'0');
    core::hint::select_unpredictable(value <= 9, value, 0)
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
    /// Cells that are not empty fields.
    written: usize,
    fields: usize,
    pub digits: usize,
    /// The last character that stood for a blank.
    pub blank: Option<u8>,
    pub bars: usize,
    /// Characters that have no place in a row.
    pub foreign: usize,
    pub first_foreign: Option<char>,
}

impl<const N: usize> Scan<N> {
    pub fn new(text: &[u8]) -> Self {
        let (mut values, mut blank, mut first_foreign) = ([0; N], 0, None);
        let [mut cells, mut marked, mut runs, mut digits, mut bars, mut foreign] = [0; 6];
        let (mut empty, mut fields) = (0, 1);
        let (mut in_run, mut field_start, mut has_spaces) = (false, None, None);
        for (symbol, character) in Symbols(text) {
            let was_in_run = core::mem::take(&mut in_run);
            if symbol == Symbol::Cell {
                let value = value(character);
                values.get_mut(cells).into_iter().for_each(|slot| *slot = value);
                blank = core::hint::select_unpredictable(value == 0, character as u8, blank);
                digits += usize::from(value > 0);
                runs += usize::from(!was_in_run);
                cells += 1;
                (marked, in_run) = (cells, true);
            } else if symbol == Symbol::Delimiter {
                // Beside spaces, tabs only align.
                if character != '\t' || !*has_spaces.get_or_insert_with(|| text.contains(&b' ')) {
                    let is_empty = usize::from(cells == field_start.unwrap_or(0));
                    (cells, empty, fields) = (cells + is_empty, empty + is_empty, fields + 1);
                    field_start = Some(cells);
                }
            } else if symbol == Symbol::Bar {
                bars += 1;
            } else if symbol != Symbol::Space {
                foreign += 1;
                first_foreign.get_or_insert(character);
            }
        }
        let written = cells - empty;
        cells += usize::from(field_start == Some(cells));
        let blank = (blank > 0).then_some(blank);
        Self {
            values,
            cells,
            padding: cells - marked,
            runs,
            written,
            fields,
            digits,
            blank,
            bars,
            foreign,
            first_foreign,
        }
    }

    /// Whether it is `count` cells, but for padding.
    pub fn holds(&self, count: usize) -> bool {
        // Where fields are cells, each has one character: `12` or `3.0` must not move the rest along.
        let is_aligned = self.runs == self.written || (self.written == count && self.fields != count);
        self.foreign == 0 && is_aligned && (self.cells - self.padding..=self.cells).contains(&count)
    }
}
