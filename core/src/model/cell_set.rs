use core::fmt;

use super::{Cell, set_operators};

/// A set of cells.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct CellSet(u128);

set_operators!(CellSet);

impl CellSet {
    /// No cell.
    pub const NONE: Self = Self(0);
    /// All 81 cells.
    pub const ALL: Self = Self((1 << 81) - 1);

    /// The set in which bit 0 stands for the first cell. Bits past the 81st are ignored.
    #[inline]
    pub const fn from_bits_truncate(bits: u128) -> Self {
        Self(bits & Self::ALL.0)
    }

    /// The set as bits, bit 0 standing for the first cell.
    #[inline]
    pub const fn bits(self) -> u128 {
        self.0
    }

    /// How many cells it holds.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether it holds no cell.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether it holds this cell.
    #[inline]
    pub const fn contains(self, cell: Cell) -> bool {
        self.0 >> cell.index() & 1 != 0
    }

    /// Its first cell in reading order.
    #[inline]
    pub const fn first(self) -> Option<Cell> {
        Cell::new(self.0.trailing_zeros() as usize)
    }

    /// Its cells, in reading order.
    #[inline]
    pub const fn iter(self) -> Cells {
        Cells(self)
    }
}

/// The iterator over a [`CellSet`], in reading order.
#[derive(Clone, Debug)]
pub struct Cells(CellSet);

impl Iterator for Cells {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        let Self(rest) = self;
        let first = rest.first()?;
        rest.0 &= rest.0 - 1;
        Some(first)
    }
}

impl IntoIterator for CellSet {
    type Item = Cell;
    type IntoIter = Cells;

    #[inline]
    fn into_iter(self) -> Cells {
        self.iter()
    }
}

impl IntoIterator for &CellSet {
    type Item = Cell;
    type IntoIter = Cells;

    #[inline]
    fn into_iter(self) -> Cells {
        self.iter()
    }
}

impl From<Cell> for CellSet {
    #[inline]
    fn from(cell: Cell) -> Self {
        Self(1 << cell.index())
    }
}

impl<T: Into<CellSet>> FromIterator<T> for CellSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        items.into_iter().fold(Self::NONE, |set, item| set | item)
    }
}

impl fmt::Debug for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
