//! The three ways to list the cells of a row or of a whole puzzle: a character each, a word each, or pencilmarks.

use super::symbol::{Blanks, Symbol, Symbols, value};
use super::token::{self, Token, Tokens};
use crate::{Candidates, Grid};

/// How many bytes the narrowest vectors hold. Loops over chunks of this size are vectorised on every processor.
pub(super) const VECTOR: usize = 16;

/// The values of `N` cells, with 0 for a blank.
#[derive(Clone, Copy)]
pub(super) struct CellList<const N: usize> {
    pub values: [u8; N],
    pub blanks: Blanks,
}

/// [`line`](crate::parse::line) for the usual blanks, `.` and `0`. It compiles to a few vector instructions.
#[inline(always)]
pub(super) fn plain(text: &[u8; 81]) -> Option<Grid> {
    let value = |byte: u8| if byte == b'.' { 0 } else { byte.wrapping_sub(b'0') };
    let mut grid = Grid::EMPTY;
    let values = grid.values_mut();
    values[80] = value(text[80]);
    let mut most = [values[80]; VECTOR];
    for (values, text) in values.as_chunks_mut::<VECTOR>().0.iter_mut().zip(text.as_chunks::<VECTOR>().0) {
        for lane in 0..VECTOR {
            values[lane] = value(text[lane]);
            most[lane] = most[lane].max(values[lane]);
        }
    }
    most.iter().fold(true, |valid, &value| valid & (value <= 9)).then_some(grid)
}

/// Reads `N` cells of one character each, which touch or have punctuation between them: `53..7....`, `53. .7. ...`,
/// `| 5 3 . | . 7 . | . . . |` or `[5,3,0,0,7,0,0,0,0],`.
#[inline]
pub(super) fn characters<const N: usize>(text: &[u8]) -> Option<CellList<N>> {
    let mut cells = CellList { values: [0; N], blanks: Blanks::NONE };
    let mut count = 0;
    let mut groups = Groups::default();
    let mut delimiters = 0;
    let mut symbols = Symbols(text);
    while let Some((mut symbol, mut character)) = symbols.next() {
        // `words` reads JSON's null too, but several times more slowly.
        if let ('n', Some(rest @ [b',' | b']', ..])) = (character, symbols.0.strip_prefix(b"ull")) {
            symbol = Symbol::Cell;
            character = '0';
            symbols.0 = rest;
        }
        if symbol == Symbol::Cell {
            *cells.values.get_mut(count)? = value(character);
            cells.blanks |= Blanks::of(character);
            count += 1;
            continue;
        }
        groups.end_at(count);
        match symbol {
            Symbol::Delimiter => delimiters += 1,
            // Brackets round anything but whole rows hold something else, such as a list of (row, column, digit).
            Symbol::Close if N == 81 && count % 9 != 0 => return None,
            Symbol::Stroke | Symbol::Other => return None,
            _ => {}
        }
    }
    groups.end_at(count);
    let is_list = match (groups.count, delimiters) {
        (1, _) => true,
        // An id before 80 cells must not make up for the one that was lost.
        (_, 0) => N < 81 || groups.are_even(N),
        // Without a written blank, there may be empty fields to count, which `words` does.
        (fields, _) if fields == N => delimiters < N || cells.blanks != Blanks::NONE,
        // Other numbers of fields are other data, such as `3.0,,2.0,,8.0`.
        (fields, _) => fields * fields == N && delimiters <= fields && groups.are_even(N),
    };
    (count == N && is_list).then_some(cells)
}

/// The runs of touching cells in a list.
#[derive(Default)]
struct Groups {
    count: usize,
    longest: usize,
    /// How many cells the groups so far have.
    cells: usize,
}

impl Groups {
    /// Ends the group that is under way, if there is one, now that the list has this many cells.
    #[inline]
    fn end_at(&mut self, cells: usize) {
        self.count += usize::from(cells > self.cells);
        self.longest = self.longest.max(cells - self.cells);
        self.cells = cells;
    }

    fn are_even(&self, cells: usize) -> bool {
        self.count * self.longest == cells
    }
}

/// A list in which each word or empty field is a cell: `5.0,3.0,,,7.0,,,,` or `[Some(5), None, ...]`.
pub(super) struct Words<const N: usize> {
    /// The first `N` cells.
    pub cells: CellList<N>,
    /// How many cells there are, which may be more than `N`.
    pub count: usize,
    /// How many of the cells are empty fields at the end, which may be mere padding.
    pub padding: usize,
    /// How many of the cells are words that are neither a digit nor a blank.
    pub foreign: usize,
}

impl<const N: usize> Words<N> {
    pub fn read(text: &[u8]) -> Self {
        let mut list =
            Self { cells: CellList { values: [0; N], blanks: Blanks::NONE }, count: 0, padding: 0, foreign: 0 };
        let mut is_field_empty = true;
        let mut has_fields = false;
        let mut opened_at = None;
        for (token, _) in Tokens::new(text) {
            match token {
                Token::Word(word) => {
                    list.push(token::cell(word));
                    is_field_empty = false;
                }
                Token::Delimiter => {
                    list.end_field(is_field_empty);
                    is_field_empty = true;
                    has_fields = true;
                }
                Token::Open => {
                    // A comma before a row's bracket parts it from the row above.
                    if list.count == 1 && list.padding == 1 {
                        list.count = 0;
                        list.padding = 0;
                    }
                    opened_at = Some(list.count);
                }
                Token::Close => {
                    let is_whole = list.count.is_multiple_of(9) || list.count <= opened_at.unwrap_or(0) + 1;
                    list.foreign += usize::from(N == 81 && !is_whole && !is_field_empty);
                }
                Token::Break => list.foreign += 1,
            }
        }
        list.end_field(is_field_empty && has_fields);
        // A spreadsheet may have blanks of both kinds, but in code an empty field beside written ones is a lost cell.
        let has_both = list.cells.blanks.has_any(Blanks::EMPTY_FIELD) && list.cells.blanks.has_any(Blanks::WRITTEN);
        list.foreign += usize::from(opened_at.is_some() && has_both);
        list
    }

    fn push(&mut self, cell: Option<(u8, Blanks)>) {
        let (value, blanks) = cell.unwrap_or_default();
        if let Some(slot) = self.cells.values.get_mut(self.count) {
            *slot = value;
        }
        if self.padding > 0 {
            self.cells.blanks |= Blanks::EMPTY_FIELD;
        }
        self.cells.blanks |= blanks;
        self.foreign += usize::from(cell.is_none());
        self.count += 1;
        self.padding = 0;
    }

    fn end_field(&mut self, is_empty: bool) {
        self.count += usize::from(is_empty);
        self.padding += usize::from(is_empty);
    }

    /// Its cells, if it has `count` of them but for padding.
    pub fn exactly(&self, count: usize) -> Option<CellList<N>> {
        let written = self.count - self.padding;
        let mut cells = self.cells;
        match count.checked_sub(written)? {
            0 => {}
            1 if !cells.blanks.has_any(Blanks::EMPTY_FIELD) => cells.blanks |= Blanks::LAST_FIELD,
            _ => cells.blanks |= Blanks::EMPTY_FIELD,
        }
        (self.foreign == 0 && self.count >= count).then_some(cells)
    }
}

/// The candidates of a row.
#[derive(Clone, Copy)]
pub(super) struct MarkedRow {
    pub cells: [Candidates; 9],
    /// A bit for each cell that an `.sdx` file marks with `u`, as a player's entry.
    pub entries: u16,
}

/// Reads nine runs of candidates, such as `| 6 *1359 8 | 12-3 u7 ! |`.
///
/// `!` is a cell without any. The other marks point out the cells of a step, and leave the candidates as they are.
#[inline]
pub(super) fn pencilmarks(text: &[u8]) -> Option<MarkedRow> {
    /// Stands for `!` in a run, which thus is not 0.
    const NO_CANDIDATE: u16 = 1 << 9;
    /// There is room for a few runs too many, and any more wrap round, so that the loop needs no check.
    const ROOM: usize = 16;
    let mut runs = [0; ROOM];
    let mut count = 0_usize;
    let mut run = 0_u16;
    let mut repeats = 0;
    let mut entries = 0;
    let mut rest = text;
    while let [byte, after @ ..] = rest {
        // The lengths of the runs can't be predicted, so digits and spaces take the same path.
        let mut bit = RUN_BITS[usize::from(*byte)];
        if bit != MARK {
            rest = after;
        } else {
            let mut symbols = Symbols(rest);
            let (symbol, character) = symbols.next()?;
            rest = symbols.0;
            let is_before_digit = matches!(rest, [b'1'..=b'9', ..] | [b'-', b'1'..=b'9', ..]);
            bit = match character {
                _ if matches!(symbol, Symbol::Space | Symbol::Bar) => 0,
                '!' if run == 0 => NO_CANDIDATE,
                'u' if run == 0 && is_before_digit && count < 9 => {
                    entries |= 1 << count;
                    continue;
                }
                // No step strikes a cell's only candidate, so `-1` alone is a blank, and the row is one of givens.
                '-' if run == 0 && matches!(rest, [b'1'] | [b'1', b' ' | b',' | b';' | b'\t' | b'|', ..]) => {
                    return None;
                }
                '-' | '+' if is_before_digit => continue,
                '*' | '#' | '@' | '^' | '%' | 'A'..='H' | 'a'..='h' if (run == 0) == is_before_digit => continue,
                _ => return None,
            };
        }
        repeats |= run & bit;
        let longer = run | bit;
        runs[count % ROOM] = longer;
        run = core::hint::select_unpredictable(bit == 0, 0, longer);
        count += usize::from(run != longer);
    }
    count += usize::from(run != 0);
    // With a tenth field, the runs are digits among empty fields.
    let is_sound = count == 9 && repeats == 0 && memchr::memchr2_iter(b',', b';', text).nth(8).is_none();
    is_sound.then(|| MarkedRow { cells: core::array::from_fn(|at| Candidates::from_bits_truncate(runs[at])), entries })
}

/// In [`RUN_BITS`], a character that needs a closer look.
const MARK: u16 = u16::MAX;

/// For each byte, the bit of its candidate, or 0 if it commonly parts runs, or else [`MARK`].
static RUN_BITS: [u16; 256] = {
    let mut bits = [MARK; 256];
    bits[b' ' as usize] = 0;
    bits[b'|' as usize] = 0;
    bits[b',' as usize] = 0;
    bits[b';' as usize] = 0;
    bits[b'\t' as usize] = 0;
    let mut digit = 0;
    while digit < 9 {
        bits[b'1' as usize + digit] = 1 << digit;
        digit += 1;
    }
    bits
};

/// Reads a text of exactly `N` digits and spaces, in which a space is a blank.
pub(super) fn with_spaces<const N: usize>(text: &[u8]) -> Option<CellList<N>> {
    let text: &[u8; N] = text.try_into().ok()?;
    let is_sound = text.iter().all(|byte| matches!(byte, b'1'..=b'9' | b' '));
    is_sound.then(|| CellList { values: text.map(|byte| value(byte.into())), blanks: Blanks::SPACE })
}
