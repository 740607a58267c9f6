use core::fmt;
use core::str::FromStr;

use super::{Cell, NameError, set_iterator, set_operators};

/// A set of cells. It displays as `r1c1 r4c2`.
///
/// `&`, `|`, `^`, `-` and `!` are its set operations, with another set or a [`Cell`] on the right.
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

    /// Adds a cell.
    #[inline]
    pub fn insert(&mut self, cell: Cell) {
        *self |= cell;
    }

    /// Takes a cell out.
    #[inline]
    pub fn remove(&mut self, cell: Cell) {
        *self -= cell;
    }

    /// The set's first cell in reading order.
    #[inline]
    pub const fn first(self) -> Option<Cell> {
        Cell::new(self.0.trailing_zeros() as usize)
    }

    /// The set's cells, in reading order.
    #[inline]
    pub const fn iter(self) -> Cells {
        Cells(self)
    }
}

set_iterator! {
    /// The iterator over a [`CellSet`], in reading order.
    Cells: Cell in CellSet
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

impl fmt::Display for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, cell) in self.iter().enumerate() {
            let space = if index == 0 { "" } else { " " };
            write!(f, "{space}{cell}")?;
        }
        Ok(())
    }
}

impl FromStr for CellSet {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        text.split_ascii_whitespace().map(Cell::from_str).collect()
    }
}

impl fmt::Debug for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
