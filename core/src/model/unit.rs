use core::fmt;
use core::str::FromStr;

use super::{Cell, CellSet, Digit, NameError, display_and_parse_by_name};

/// The three kinds of [`Unit`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum UnitKind {
    /// Nine cells from left to right.
    Row,
    /// Nine cells from top to bottom.
    Column,
    /// Three by three cells, in reading order.
    Box,
}

impl UnitKind {
    /// Every kind, in the order of [`Unit::ALL`].
    pub const ALL: [Self; 3] = [Self::Row, Self::Column, Self::Box];

    /// `row`, `column` or `box`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Row => "row",
            Self::Column => "column",
            Self::Box => "box",
        }
    }
}

display_and_parse_by_name!(UnitKind, "row, column or box");

/// A row, column or box: nine cells that must hold every digit once. It displays as `box 4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Unit(u8);

impl Unit {
    /// The rows, then the columns, then the boxes.
    pub const ALL: [Self; 27] = Self::consecutive(0);
    /// The rows, from the top.
    pub const ROWS: [Self; 9] = Self::consecutive(0);
    /// The columns, from the left.
    pub const COLUMNS: [Self; 9] = Self::consecutive(9);
    /// The boxes, in reading order.
    pub const BOXES: [Self; 9] = Self::consecutive(18);

    const fn consecutive<const N: usize>(first: u8) -> [Self; N] {
        let mut units = [Self(first); N];
        let mut i = 0;
        while i < N {
            units[i].0 += i as u8;
            i += 1;
        }
        units
    }

    /// The unit's place in [`Unit::ALL`], 0 to 26.
    #[inline]
    pub const fn index(self) -> usize {
        // The test always passes. It shows the compiler the bound, which spares each caller a bounds check.
        if self.0 < 27 { self.0 as usize } else { 0 }
    }

    /// The unit's place among the units of its kind, 0 to 8.
    #[inline]
    pub const fn position(self) -> usize {
        self.index() % 9
    }

    /// Whether it is a row, a column or a box.
    #[inline]
    pub const fn kind(self) -> UnitKind {
        match self.0 {
            0..9 => UnitKind::Row,
            9..18 => UnitKind::Column,
            _ => UnitKind::Box,
        }
    }

    /// The unit's cells, in reading order.
    #[inline]
    pub const fn cells(self) -> &'static [Cell; 9] {
        &CELLS[self.index()]
    }

    /// The unit's cells, as a set.
    #[inline]
    pub const fn cell_set(self) -> CellSet {
        CELL_SETS[self.index()]
    }
}

static CELLS: [[Cell; 9]; 27] = {
    let mut cells = [[Cell::R1C1; 9]; 27];
    let mut index = 0;
    while index < 81 {
        let cell = Cell::ALL[index];
        let mut kind = 0;
        while kind < 3 {
            cells[cell.units()[kind].index()][cell.places()[kind]] = cell;
            kind += 1;
        }
        index += 1;
    }
    cells
};

static CELL_SETS: [CellSet; 27] = {
    let mut sets = [CellSet::NONE; 27];
    let mut i = 0;
    while i < 27 * 9 {
        sets[i / 9] = CellSet::from_bits_truncate(sets[i / 9].bits() | 1 << CELLS[i / 9][i % 9].index());
        i += 1;
    }
    sets
};

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind(), self.position() + 1)
    }
}

impl FromStr for Unit {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let error = NameError { expected: "a unit such as row 1, column 9 or box 4" };
        let (kind, number) = text.split_once(' ').ok_or(error)?;
        let kind: UnitKind = kind.parse().or(Err(error))?;
        let number: Digit = number.parse().or(Err(error))?;
        Ok(Self::ALL[9 * kind as usize + number.index()])
    }
}
