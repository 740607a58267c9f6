//! Tests for cells without a branch, since digits and blanks come in no pattern that could be predicted.

use crate::Grid;
use crate::parse::exact::is_blank;

/// Whether a byte stands for a cell.
#[inline]
pub(super) const fn is_cell(byte: u8) -> bool {
    (byte.is_ascii_digit() | (byte == b'.')) || is_blank(byte)
}

/// [`line`](crate::parse::line) for the usual blanks, `.` and `0`. It compiles to a few vector instructions.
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
