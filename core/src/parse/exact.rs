//! The two forms with a fixed place for every cell. They need no other part of the parser.

use super::Fault;
use crate::{Board, Candidates, Digit, Grid};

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

/// Reads 729 characters, in which place d of each cell holds the digit d or a blank.
pub fn sukaku(text: &[u8; 729]) -> Result<Board, Fault> {
    let mut cells = [Candidates::NONE; 81];
    for (index, (cell, marks)) in cells.iter_mut().zip(text.as_chunks::<9>().0).enumerate() {
        for (digit, &mark) in Digit::ALL.into_iter().zip(marks) {
            if mark == digit.to_ascii() {
                *cell |= digit;
            } else if !is_blank(mark) {
                return Err(Fault::Misplaced(9 * index + digit.index() + 1));
            }
        }
    }
    Ok(Board::new(cells))
}
