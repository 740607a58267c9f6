//! What each character means to a reader of cells.

use core::ops::{BitOr, BitOrAssign};

use crate::parse::exact::is_blank;

/// The part that a character can play in a list of cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Symbol {
    /// A digit or a blank.
    Cell,
    /// White space, a quote or a slash. It parts cells and means nothing more.
    Space,
    /// `,`, `;` or a tab. Two of them in a row have an empty field between them.
    Delimiter,
    Open,
    Close,
    Bar,
    /// A character that only a ruled line has.
    Stroke,
    Other,
}

impl Symbol {
    const fn of(character: char) -> Self {
        match character {
            '0'..='9' => Self::Cell,
            _ if character.is_ascii() && is_blank(character as u8) => Self::Cell,
            ' ' | '"' | '\'' | '`' | '/' | '\n' | '\r' | '\x0c' | '\x1a' => Self::Space,
            '\u{a0}' | '\u{2000}'..='\u{200f}' | '\u{202f}' | '\u{3000}' | '\u{feff}' => Self::Space,
            '‘' | '’' | '“' | '”' => Self::Space,
            ',' | ';' | '\t' => Self::Delimiter,
            '[' | '{' | '(' => Self::Open,
            ']' | '}' | ')' => Self::Close,
            '|' | '│' | '┃' | '┆' | '┇' | '┊' | '┋' | '╎' | '║' => Self::Bar,
            '=' | '+' | '~' | '\u{2500}'..='\u{257f}' => Self::Stroke,
            _ => Self::Other,
        }
    }

    /// The symbol of an ASCII character. Any other byte is `Other`.
    #[inline]
    pub(super) fn of_byte(byte: u8) -> Self {
        BYTES[usize::from(byte)].0
    }
}

/// The ways in which some cells spell their blanks. One grid mixes only some of these, so a mixture shows damage.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Blanks(u16);

impl Blanks {
    pub const NONE: Self = Self(0);
    pub const DOT: Self = Self(1);
    pub const DASH: Self = Self(2);
    pub const UNDERSCORE: Self = Self(4);
    pub const STAR: Self = Self(8);
    /// `0`, `x`, `?`, `-1`, `None` and the like.
    pub const OTHER: Self = Self(16);
    pub const EMPTY_FIELD: Self = Self(32);
    /// The only empty field of a row is its last, so it may be a trailing comma after eight cells.
    pub const LAST_FIELD: Self = Self(64);
    pub const SPACE: Self = Self(128);
    /// `NaN` or `NA`, which also stand for a value that was lost.
    pub const NOT_A_NUMBER: Self = Self(256);
    /// No blank, but a point that belongs to a number such as `3.0`.
    pub const DECIMAL_POINT: Self = Self(512);

    /// The characters that ruled lines are drawn with as well.
    pub const STROKES: Self = Self(Self::DASH.0 | Self::UNDERSCORE.0 | Self::STAR.0);
    pub const WRITTEN: Self = Self(Self::STROKES.0 | Self::DOT.0 | Self::OTHER.0);

    pub const fn has_any(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether one grid would hardly have all of these.
    pub fn are_inconsistent(self) -> bool {
        let has_both = |one, other| self.has_any(one) && self.has_any(other);
        has_both(Self::SPACE | Self::LAST_FIELD | Self::NOT_A_NUMBER, Self::WRITTEN)
            || has_both(Self::SPACE | Self::NOT_A_NUMBER, Self::EMPTY_FIELD)
            || has_both(Self::DECIMAL_POINT, Self::DOT)
    }

    /// The blank that a character spells, if it spells one.
    #[inline]
    pub fn of(character: char) -> Self {
        BYTES[usize::from(character as u8)].1
    }
}

impl BitOr for Blanks {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Blanks {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// Digits and blanks come in no pattern that a branch could predict, so they are looked up.
static BYTES: [(Symbol, Blanks); 256] = {
    let mut table = [(Symbol::Other, Blanks::NONE); 256];
    let mut byte = 0_u8;
    while byte < 128 {
        let blank = match byte {
            b'.' => Blanks::DOT,
            b'-' => Blanks::DASH,
            b'_' => Blanks::UNDERSCORE,
            b'*' => Blanks::STAR,
            _ if is_blank(byte) => Blanks::OTHER,
            _ => Blanks::NONE,
        };
        table[byte as usize] = (Symbol::of(byte as char), blank);
        byte += 1;
    }
    table
};

/// The characters of a text, with their symbols. A byte that is not UTF-8 is U+FFFD, and `·` is a dot.
#[derive(Clone)]
pub(super) struct Symbols<'a>(pub &'a [u8]);

impl Iterator for Symbols<'_> {
    type Item = (Symbol, char);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let (item, rest) = match *self.0 {
            [] => return None,
            [byte @ ..0x80, ref rest @ ..] => ((Symbol::of_byte(byte), byte.into()), rest),
            // These two are most of a drawn grid.
            [0xe2, 0x94, 0x80, ref rest @ ..] => ((Symbol::Stroke, '─'), rest),
            [0xe2, 0x94, 0x82, ref rest @ ..] => ((Symbol::Bar, '│'), rest),
            _ => decode(self.0),
        };
        self.0 = rest;
        Some(item)
    }
}

#[inline(never)]
fn decode(text: &[u8]) -> ((Symbol, char), &[u8]) {
    let first = text.get(..4).unwrap_or(text).utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
    let item = match first {
        Some('·') => (Symbol::Cell, '.'),
        Some(character) => (Symbol::of(character), character),
        None => (Symbol::Other, char::REPLACEMENT_CHARACTER),
    };
    (item, text.get(first.map_or(1, char::len_utf8)..).unwrap_or_default())
}

/// The value of a [`Symbol::Cell`], which is 0 for a blank.
#[inline]
pub(super) fn value(cell: char) -> u8 {
    let value = (cell as u8).wrapping_sub(b'0');
    core::hint::select_unpredictable(value <= 9, value, 0)
}

/// How many characters of each kind a text has. It tells what a text that can't be read was meant to be.
#[derive(Default)]
pub(super) struct CharCounts {
    pub cells: usize,
    /// The cells that are `1` to `9`.
    pub digits: usize,
    /// The greatest value of a cell.
    pub highest: u8,
    /// The characters that have no place among cells.
    pub foreign: usize,
    pub first_foreign: Option<char>,
    /// Whether those differ from each other, as the letters of a word do. A typo or an unknown blank does not.
    pub has_varied_foreign: bool,
    /// How many runs there are of cells and foreign characters.
    pub words: usize,
}

impl CharCounts {
    pub fn of(text: &[u8]) -> Self {
        let mut counts = Self::default();
        let mut was_in_word = false;
        for (symbol, character) in Symbols(text) {
            let is_in_word = matches!(symbol, Symbol::Cell | Symbol::Stroke | Symbol::Other);
            counts.words += usize::from(is_in_word && !was_in_word);
            was_in_word = is_in_word;
            if symbol == Symbol::Cell {
                counts.cells += 1;
                counts.digits += usize::from(value(character) > 0);
                counts.highest = counts.highest.max(value(character));
            } else if is_in_word {
                counts.foreign += 1;
                let first = *counts.first_foreign.get_or_insert(character);
                // The digits of another script are cells that we can't read, not the letters of a word.
                let is_like_digit = |character: char| !character.is_ascii() && !character.is_alphabetic();
                counts.has_varied_foreign |= character != first && !(is_like_digit(first) && is_like_digit(character));
            }
        }
        counts
    }

    /// Whether the text is a whole puzzle of another size, or a row of a larger one.
    pub fn is_other_size(&self) -> bool {
        let symbols = self.cells + self.foreign;
        // The cells of a 4x4, 16x16 or 25x25 puzzle. A row of those has 16 or 25 words, and a 6x6 puzzle has 36 cells.
        let is_size = |count| matches!(count, 16 | 256 | 625);
        let has_no_prose = self.cells > self.foreign && (self.foreign == 0 || self.words == 1 || self.words == symbols);
        has_no_prose
            && (is_size(symbols) || is_size(self.words) || self.words == 25 || (symbols == 36 && self.highest <= 6))
    }
}
