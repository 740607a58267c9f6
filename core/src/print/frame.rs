//! The fixed text round the cells of a grid.

use core::fmt::{self, Formatter};

use super::write_bytes;
use crate::{Cell, Grid};

/// A text of `N` bytes with a `c` for each cell.
pub(super) struct Frame<const N: usize> {
    text: [u8; N],
    /// Where each cell is in the text.
    places: [u16; 81],
}

impl<const N: usize> Frame<N> {
    pub const fn new(text: &str) -> Self {
        let mut frame = Self { text: [0; N], places: [0; 81] };
        frame.text.copy_from_slice(text.as_bytes());
        let mut at = 0;
        let mut cell = 0;
        while at < N {
            if frame.text[at] == b'c' {
                frame.places[cell] = at as u16;
                cell += 1;
            }
            at += 1;
        }
        frame
    }

    /// Writes a grid in it, in one piece.
    pub fn write(&self, f: &mut Formatter, grid: &Grid) -> fmt::Result {
        let mut text = self.text;
        for (&place, cell) in self.places.iter().zip(grid.to_ascii(b'.')) {
            *text.get_mut(usize::from(place)).ok_or(fmt::Error)? = cell;
        }
        write_bytes(f, &text)
    }

    /// Writes it with whatever `write_cell` writes for each cell.
    pub fn write_with(
        &self,
        f: &mut Formatter,
        write_cell: impl Fn(&mut Formatter, Cell) -> fmt::Result,
    ) -> fmt::Result {
        for (index, before) in self.text.split(|&byte| byte == b'c').enumerate() {
            write_bytes(f, before)?;
            if let Some(cell) = Cell::new(index) {
                write_cell(f, cell)?;
            }
        }
        Ok(())
    }
}

/// The frame of nine rows in the shape of `$row`, with these strings between rows and between bands.
macro_rules! frame {
    ($row:literal, $rows:literal, $bands:literal) => {{
        const TEXT: &str = concat!(
            $row, $rows, $row, $rows, $row, $bands, $row, $rows, $row, $rows, $row, $bands, $row, $rows, $row, $rows,
            $row
        );
        static FRAME: $crate::print::frame::Frame<{ TEXT.len() }> = $crate::print::frame::Frame::new(TEXT);
        &FRAME
    }};
}
pub(super) use frame;
