//! Finds a puzzle that is written on one line, among whatever else is there.

use super::Fault;
use super::cells::{self, is_cell};
use super::scan::{Scan, Symbol, Symbols, value};
use crate::{Grid, Puzzle};

/// Reads a puzzle from one line or one field: 81 cells, adjacent or apart, or 729 pencilmarks.
pub fn puzzle(text: &[u8]) -> Result<Puzzle, Fault> {
    find(text).map_or_else(|| spread(text), |(puzzle, _)| puzzle)
}

/// The first word that is meant as a puzzle, and the text after it. A damaged one is a fault: the next, which may
/// well be its solution, never takes its place.
pub(super) fn find(line: &[u8]) -> Option<(Result<Puzzle, Fault>, &[u8])> {
    let mut rest = line;
    loop {
        let before = line.get(..line.len() - rest.len())?;
        // The cells may be spread over the words so far, and this one be their solution.
        let spread_before = || if before.len() < 81 { None } else { spread(before).ok() };
        if let Some((word, after)) = rest.split_first_chunk()
            && after.first().is_none_or(|&byte| parts(byte))
            && let Some(grid) = cells::plain(word)
        {
            return Some((Ok(spread_before().unwrap_or(Puzzle::Givens(grid))), after));
        }
        let (word, after) = rest.split_at_checked(rest.iter().position(|&byte| parts(byte)).unwrap_or(rest.len()))?;
        if is_rounded(word) {
            return Some((Err(Fault::Rounded), after));
        }
        if is_long(word) {
            return Some((spread_before().map_or_else(|| read(word, line), Ok), after));
        }
        rest = after.get(1..)?;
    }
}

/// Whether a byte ends a word.
#[inline]
pub(super) const fn parts(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b',' | b';' | b':' | b'#' | b'"' | b'\'' | b'|' | b'=')
}

/// Too long for a number or a date, and with too few letters for a hash or prose.
fn is_long(word: &[u8]) -> bool {
    if word.len() < 27 {
        return false;
    }
    let cells = count(word, |byte| is_cell(byte) | (byte == b'/'));
    let is_rule = count(word, |byte| matches!(byte, b'-' | b'_' | b'*' | b'+')) * 10 > word.len() * 8
        && count(word, |byte| byte.is_ascii_digit()) == 0;
    !is_rule
        && match word.len() {
            81 | 256 | 625 => count(word, |byte| byte.is_ascii_digit() || byte == b'.') >= 17,
            ..60 => cells == word.len(),
            length => cells * 10 >= length * 9,
        }
}

fn count(word: &[u8], test: impl Fn(u8) -> bool) -> usize {
    // Sums of bytes are vectorised best.
    word.chunks(128).map(|chunk| usize::from(chunk.iter().map(|&byte| u8::from(test(byte))).sum::<u8>())).sum()
}

/// Whether it is a number such as `4.3E+77`.
fn is_rounded(word: &[u8]) -> bool {
    let [mantissa @ .., b'E' | b'e', b'+', b'3'..=b'8', b'0'..=b'9'] = word else { return false };
    !mantissa.is_empty() && mantissa.iter().all(|&byte| byte.is_ascii_digit() || byte == b'.')
}

fn read(word: &[u8], line: &[u8]) -> Result<Puzzle, Fault> {
    match word.try_into() {
        Ok(marks) => super::sukaku(marks).map(Puzzle::Pencilmarks),
        Err(_) => spread(word).or_else(|fault| spread(line).or(Err(fault))),
    }
}

/// Reads a text that is 81 cells and what parts them.
pub(super) fn spread(text: &[u8]) -> Result<Puzzle, Fault> {
    let scan = Scan::<81>::new(text);
    if let Some(grid) = Grid::from_values(scan.values).filter(|_| scan.holds(81)) {
        return Ok(Puzzle::Givens(grid));
    }
    let is_number = text.iter().all(u8::is_ascii_digit) && text.contains(&b'0') && !text.starts_with(b"0");
    Err(match scan.first_foreign {
        _ if is_other_size(text) => Fault::Size,
        _ if scan.cells <= scan.foreign => Fault::NoPuzzle,
        Some(character) => Fault::Character(character),
        None if is_number && scan.cells < 81 => Fault::LeadingZeros(scan.cells),
        None => Fault::Cells(scan.cells),
    })
}

/// Whether it is a whole puzzle of another size, or a row of a larger one.
pub(super) fn is_other_size(text: &[u8]) -> bool {
    let (mut cells, mut words, mut letters, mut highest, mut in_word) = (0, 0, 0, 0, false);
    for symbol in Symbols(text) {
        match symbol {
            (Symbol::Cell, cell) => highest = value(cell).max(highest),
            (_, 'A'..='P' | 'a'..='g') => letters += 1,
            (Symbol::Other | Symbol::Rule, _) => return false,
            _ => {
                in_word = false;
                continue;
            }
        }
        (cells, words, in_word) = (cells + 1, words + usize::from(!in_word), true);
    }
    let is_size = |count| matches!(count, 16 | 256 | 625);
    letters < cells && (is_size(cells) || is_size(words) || words == 25 || (cells == 36 && highest <= 6))
}
