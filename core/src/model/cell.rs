use core::fmt;
use core::str::FromStr;

use super::{CellSet, NameError, Unit};

/// Defines `Cell` as an enum, so that the compiler knows every index to be below 81 and leaves out the bounds checks.
macro_rules! cells {
    ($($name:ident)*) => {
        /// One of the 81 cells, in reading order. It displays as `r4c2`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u8)]
        #[expect(missing_docs, reason = "each variant is named by its row and column")]
        pub enum Cell { $($name),* }

        impl Cell {
            /// Every cell, in reading order.
            pub const ALL: [Self; 81] = [$(Self::$name),*];
        }
    };
}

cells! {
    R1C1 R1C2 R1C3 R1C4 R1C5 R1C6 R1C7 R1C8 R1C9
    R2C1 R2C2 R2C3 R2C4 R2C5 R2C6 R2C7 R2C8 R2C9
    R3C1 R3C2 R3C3 R3C4 R3C5 R3C6 R3C7 R3C8 R3C9
    R4C1 R4C2 R4C3 R4C4 R4C5 R4C6 R4C7 R4C8 R4C9
    R5C1 R5C2 R5C3 R5C4 R5C5 R5C6 R5C7 R5C8 R5C9
    R6C1 R6C2 R6C3 R6C4 R6C5 R6C6 R6C7 R6C8 R6C9
    R7C1 R7C2 R7C3 R7C4 R7C5 R7C6 R7C7 R7C8 R7C9
    R8C1 R8C2 R8C3 R8C4 R8C5 R8C6 R8C7 R8C8 R8C9
    R9C1 R9C2 R9C3 R9C4 R9C5 R9C6 R9C7 R9C8 R9C9
}

impl Cell {
    /// The cell at this place in reading order, if it is below 81.
    #[inline]
    pub const fn new(index: usize) -> Option<Self> {
        if index < 81 { Some(Self::ALL[index]) } else { None }
    }

    /// The cell in this row and column, if both are below 9.
    #[inline]
    pub const fn at(row: usize, column: usize) -> Option<Self> {
        if row < 9 && column < 9 { Self::new(9 * row + column) } else { None }
    }

    /// Every cell, in reading order.
    #[inline]
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        Self::ALL.iter().copied()
    }

    /// The cell's place in reading order, 0 to 80.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The cell's row, 0 to 8 from the top.
    #[inline]
    pub const fn row(self) -> usize {
        self.index() / 9
    }

    /// The cell's column, 0 to 8 from the left.
    #[inline]
    pub const fn column(self) -> usize {
        self.index() % 9
    }

    /// The cell's box, 0 to 8 in reading order.
    #[inline]
    pub const fn box_index(self) -> usize {
        self.row() / 3 * 3 + self.column() / 3
    }

    /// The cell's row, column and box.
    #[inline]
    pub const fn units(self) -> [Unit; 3] {
        [Unit::ROWS[self.row()], Unit::COLUMNS[self.column()], Unit::BOXES[self.box_index()]]
    }

    /// The cell's place among the [cells](Unit::cells) of each of its [`units`](Self::units), 0 to 8.
    #[inline]
    pub const fn places(self) -> [usize; 3] {
        [self.column(), self.row(), self.row() % 3 * 3 + self.column() % 3]
    }

    /// The 20 other cells that share a unit with it.
    #[inline]
    pub const fn peers(self) -> CellSet {
        PEERS[self.index()]
    }
}

static PEERS: [CellSet; 81] = {
    let mut peers = [CellSet::NONE; 81];
    let mut index = 0;
    while index < 81 {
        let [row, column, square] = Cell::ALL[index].units();
        let seen = row.cell_set().bits() | column.cell_set().bits() | square.cell_set().bits();
        peers[index] = CellSet::from_bits_truncate(seen & !(1 << index));
        index += 1;
    }
    peers
};

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row() + 1, self.column() + 1)
    }
}

impl FromStr for Cell {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let cell = match *text.as_bytes() {
            [b'r' | b'R', row @ b'1'..=b'9', b'c' | b'C', column @ b'1'..=b'9'] => {
                Self::at(usize::from(row - b'1'), usize::from(column - b'1'))
            }
            _ => None,
        };
        cell.ok_or(NameError { expected: "a cell from r1c1 to r9c9" })
    }
}
