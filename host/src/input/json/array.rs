//! What the elements of an array add up to: a row, a puzzle, a damaged one, or neither.

use ninefold_core::parse::Fault;
use ninefold_core::{Grid, Puzzle};

/// What a value can be a part of.
pub(super) enum Shape {
    /// 0 for a blank.
    Cell(u8),
    Row([u8; 9]),
    /// A row of this many cells, not all of them sound if there are nine.
    BadRow(usize),
    /// Some other number or string.
    Scalar,
    Other,
}

/// The elements so far.
pub(super) struct Tally {
    values: [u8; 81],
    length: usize,
    cells: usize,
    scalars: usize,
    rows: usize,
    bad_rows: usize,
    /// The cells and the line of the first of those.
    first_bad_row: Option<(usize, usize)>,
}

impl Default for Tally {
    fn default() -> Self {
        Self { values: [0; 81], length: 0, cells: 0, scalars: 0, rows: 0, bad_rows: 0, first_bad_row: None }
    }
}

impl Tally {
    pub fn add(&mut self, shape: Shape, line: usize) {
        match shape {
            Shape::Cell(value) => {
                self.values.get_mut(self.length).into_iter().for_each(|slot| *slot = value);
                self.cells += 1;
            }
            Shape::Row(row) => {
                self.values.as_chunks_mut().0.get_mut(self.length).into_iter().for_each(|slot| *slot = row);
                self.rows += 1;
            }
            Shape::BadRow(cells) => {
                self.first_bad_row.get_or_insert((cells, line));
                self.bad_rows += 1;
            }
            Shape::Scalar => self.scalars += 1,
            Shape::Other => {}
        }
        self.length += 1;
    }

    fn is_flat(&self) -> bool {
        self.cells > 0 && self.cells + self.scalars == self.length
    }

    /// The puzzle that an array which starts at `line` is meant as, if it is, and the line to name.
    pub fn puzzle(&self, line: usize) -> Option<(Result<Puzzle, Fault>, usize)> {
        let Self { length, cells, rows, .. } = *self;
        let (fault, line) = match (length, self.first_bad_row) {
            _ if (length, rows) == (9, 9) || (length, cells) == (81, 81) => {
                return Some((Grid::from_values(self.values).map(Puzzle::Givens).ok_or(Fault::Value), line));
            }
            (256 | 625, _) if self.is_flat() => (Fault::Size, line),
            (81, _) if cells > 40 => (Fault::Value, line),
            (60..=100, _) if cells == length => (Fault::Cells(length), line),
            (4 | 6 | 12 | 16 | 25, Some((width, _))) if width == length && rows == 0 => (Fault::Size, line),
            _ if rows == 0 && (self.bad_rows, length) != (9, 9) => return None,
            (_, Some((9, line))) => (Fault::Value, line),
            (_, Some((width, line))) if rows > 0 || width > 6 => (Fault::RowCells(width), line),
            (2.., None) => (Fault::Rows(if length == 9 { rows } else { length }), line),
            _ => return None,
        };
        Some((Err(fault), line))
    }

    /// What an array that is no puzzle is to the one round it.
    pub fn row(&self) -> Shape {
        match self.length {
            9 if self.cells == 9 => Shape::Row(self.values.as_chunks().0[0]),
            length if self.is_flat() => Shape::BadRow(length),
            _ => Shape::Other,
        }
    }
}
