//! Finds a puzzle that is written on one line, among whatever else is there.

use super::Fault;
use super::cells::{self, Scan, Symbol, is_cell, symbols};
use crate::{Grid, Puzzle};

/// Reads a puzzle from one line or one field: 81 cells, adjacent or apart, or 729 pencilmarks.
pub fn puzzle(text: &[u8]) -> Result<Puzzle, Fault> {
    find(text).map_or_else(|| spread(text), |(puzzle, _)| puzzle)
}

/// The first word that is meant as a puzzle, and the text after it. A damaged one is a fault: the next, which may
/// well be its solution, never takes its place.
pub(super) fn find(line: &[u8]) -> Option<(Result<Puzzle, Fault>, &[u8])> {
    let parts = |byte: &u8| matches!(byte, b' ' | b'\t' | b',' | b';' | b':' | b'#' | b'"' | b'\'' | b'|' | b'=');
    let mut start = 0;
    for word in line.split(parts) {
        let (before, after) = (line.get(..start)?, line.get(start + word.len()..)?);
        if is_rounded(word) {
            return Some((Err(Fault::Rounded), after));
        }
        if is_long(word) {
            let puzzle = if Scan::<0>::new(before).holds(81) { spread(before) } else { read(word, line) };
            return Some((puzzle, after));
        }
        start += word.len() + 1;
    }
    None
}

/// Too long for a number or a date, and with too few letters for a hash or prose.
fn is_long(word: &[u8]) -> bool {
    if word.len() < 27 {
        return false;
    }
    let count = |test: fn(u8) -> bool| word.iter().filter(|&&byte| test(byte)).count();
    let cells = count(|byte| is_cell(byte) || byte == b'/');
    let is_rule = count(|byte| matches!(byte, b'-' | b'_' | b'*' | b'+')) * 10 > word.len() * 8
        && count(|byte| byte.is_ascii_digit()) == 0;
    !is_rule
        && match word.len() {
            81 | 256 | 625 => count(|byte| byte.is_ascii_digit() || byte == b'.') >= 17,
            ..60 => cells == word.len(),
            length => cells * 10 >= length * 9,
        }
}

/// Whether it is a number such as `4.3E+77`.
fn is_rounded(word: &[u8]) -> bool {
    let [mantissa @ .., b'E' | b'e', b'+', b'3'..=b'8', b'0'..=b'9'] = word else { return false };
    !mantissa.is_empty() && mantissa.iter().all(|&byte| byte.is_ascii_digit() || byte == b'.')
}

fn read(word: &[u8], line: &[u8]) -> Result<Puzzle, Fault> {
    if let Some(grid) = word.try_into().ok().and_then(cells::plain) {
        return Ok(Puzzle::Givens(grid));
    }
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
        None if scan.rules > 0 => {
            Fault::Character(text.iter().find(|byte| b"=+~".contains(byte)).map_or('─', |&byte| byte.into()))
        }
        None if is_number && scan.cells < 81 => Fault::LeadingZeros(scan.cells),
        None => Fault::Cells(scan.cells),
    })
}

/// Whether it is a whole puzzle of another size, or a row of a larger one.
pub(super) fn is_other_size(text: &[u8]) -> bool {
    let (mut cells, mut words, mut letters, mut highest, mut in_word) = (0, 0, 0, 0, false);
    for symbol in symbols(text) {
        match symbol {
            Symbol::Digit(digit) => highest = digit.get().max(highest),
            Symbol::Blank(_) => {}
            Symbol::Other('A'..='P' | 'a'..='g') => letters += 1,
            Symbol::Other(_) | Symbol::Rule | Symbol::Void => return false,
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
