//! The two forms with a fixed place for every cell. They need no other part of the parser.

use super::Fault;
use crate::{Board, Candidates, Grid};

/// Whether a byte stands for a blank cell.
#[inline]
pub(super) const fn is_blank(byte: u8) -> bool {
    matches!(byte, b'.' | b'0' | b'_' | b'-' | b'*' | b'x' | b'X' | b'?')
}

/// Reads exactly 81 cells: the digits, and `.`, `0`, `_`, `-`, `*`, `x`, `X` or `?` for a blank.
///
/// ```
/// use ninefold_core::{Grid, parse};
///
/// assert_eq!(parse::line(&[b'.'; 81]), Ok(Grid::EMPTY));
/// assert_eq!(parse::line(&[b'.'; 80]), Err(parse::Fault::Cells(80)));
/// ```
///
/// # Errors
/// [`Fault::Character`] if a cell is something else, and otherwise [`Fault::Cells`] if there are not 81.
#[inline(never)]
pub fn line(text: &[u8]) -> Result<Grid, Fault> {
    let mut grid = Grid::EMPTY;
    for (value, &byte) in grid.values_mut().iter_mut().zip(text) {
        match byte {
            b'0'..=b'9' => *value = byte - b'0',
            _ if is_blank(byte) => {}
            _ => return Err(Fault::Character(if byte.is_ascii() { byte.into() } else { '\u{fffd}' })),
        }
    }
    if text.len() == 81 { Ok(grid) } else { Err(Fault::Cells(text.len())) }
}

/// Reads a puzzle as it displays: 81 cells as [`line()`] does, or 729 pencilmarks as [`sukaku`] does.
#[cfg(any(feature = "json", feature = "serde"))]
pub(crate) fn line_or_sukaku(text: &[u8]) -> Result<crate::Puzzle, Fault> {
    match text.try_into() {
        Ok(marks) => sukaku(marks).map(Into::into),
        Err(_) => line(text).map(Into::into),
    }
}

/// Reads 729 characters, in which place d of each cell holds the digit d or a blank.
///
/// # Errors
/// [`Fault::Misplaced`] if a place holds something else.
pub fn sukaku(text: &[u8; 729]) -> Result<Board, Fault> {
    let mut cells = [Candidates::NONE; 81];
    let mut is_plain = true;
    for (cell, marks) in cells.iter_mut().zip(text.as_chunks::<9>().0) {
        // There is no branch here, since it could not be predicted.
        let mut bits = 0;
        for (place, &mark) in (0..9).zip(marks) {
            bits |= u16::from(mark == b'1' + place) << place;
            is_plain &= (mark == b'1' + place) | (mark == b'.');
        }
        *cell = Candidates::from_bits_truncate(bits);
    }
    // Only a text with other blanks than `.` needs a second look.
    let is_misplaced = |(&mark, digit): (&u8, u8)| mark != digit && !is_blank(mark);
    if !is_plain && let Some(at) = text.iter().zip((b'1'..=b'9').cycle()).position(is_misplaced) {
        return Err(Fault::Misplaced(at + 1));
    }
    Ok(Board::new(cells))
}
