use core::fmt::{self, Write};
use core::ops::Index;

use super::{Candidates, Cell, CellSet, Digit, Unit, ValueError};

/// 81 cells, each a digit or blank: a puzzle or a solution. It displays as one line with `.` blanks.
///
/// Grids are ordered lexicographically, a blank before every digit. A grid need not obey the rules.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Grid([u8; 81]);

/// Two givens that break the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[error("{} and {} both hold {digit} in {unit}", cells[0], cells[1])]
pub struct Clash {
    /// The two cells, in reading order.
    pub cells: [Cell; 2],
    /// The digit that both hold.
    pub digit: Digit,
    /// A unit that they share.
    pub unit: Unit,
}

impl Grid {
    /// The grid with no givens.
    pub const EMPTY: Self = Self([0; 81]);

    /// The grid with these values in reading order, 0 for a blank, unless one is above 9.
    #[inline]
    pub fn from_values(values: [u8; 81]) -> Option<Self> {
        // No early exit, so that the loop is vectorised.
        (values.iter().fold(0, |most, &value| value.max(most)) <= 9).then_some(Self(values))
    }

    /// The grid whose cells hold what `digit` returns for them, asked in reading order.
    #[inline]
    pub fn from_fn(mut digit: impl FnMut(Cell) -> Option<Digit>) -> Self {
        let mut grid = Self::EMPTY;
        for cell in Cell::all() {
            grid.set(cell, digit(cell));
        }
        grid
    }

    /// The grid's values in reading order, 0 for a blank.
    #[inline]
    pub const fn values(&self) -> &[u8; 81] {
        &self.0
    }

    /// Lets the crate fill a grid in bulk. The caller must leave every value at 9 or below.
    #[inline]
    pub(crate) const fn values_mut(&mut self) -> &mut [u8; 81] {
        &mut self.0
    }

    /// The grid's characters in reading order, with `blank` for a blank.
    #[inline]
    pub fn to_ascii(&self, blank: u8) -> [u8; 81] {
        let mut text = self.0;
        for value in text.iter_mut() {
            *value = if *value == 0 { blank } else { b'0' + *value };
        }
        text
    }

    /// The digit in this cell.
    #[inline]
    pub const fn get(&self, cell: Cell) -> Option<Digit> {
        Digit::new(self.0[cell.index()])
    }

    /// Fills or blanks a cell.
    #[inline]
    pub fn set(&mut self, cell: Cell, digit: Option<Digit>) {
        self.0[cell.index()] = digit.map_or(0, Digit::get);
    }

    /// The cells that hold a digit.
    pub fn filled(&self) -> CellSet {
        Cell::all().filter(|&cell| self.get(cell).is_some()).collect()
    }

    /// How many cells hold a digit.
    #[inline]
    pub fn clues(&self) -> usize {
        self.0.iter().fold(0, |clues, &value| clues + u8::from(value != 0)).into()
    }

    /// The first two cells that hold the same digit in one unit.
    pub fn clash(&self) -> Option<Clash> {
        Unit::ALL.into_iter().find_map(|unit| {
            let mut holders = [None; 9];
            unit.cells().iter().find_map(|&cell| {
                let digit = self.get(cell)?;
                holders[digit.index()].replace(cell).map(|first| Clash { cells: [first, cell], digit, unit })
            })
        })
    }

    /// Whether it is full and obeys the rules.
    #[inline]
    pub fn is_solved(&self) -> bool {
        // A value becomes the bit of that number. A unit is whole if its bits are 1 to 9, so a blank spoils it.
        const WHOLE: u16 = Candidates::ALL.bits() << 1;
        let mut in_every_unit = WHOLE;
        let mut columns = [0; 9];
        for band in self.0.as_chunks::<27>().0 {
            let mut band_columns = [0; 9];
            for row in band.as_chunks::<9>().0 {
                let bits = row.map(|value| 1 << (value & 15));
                in_every_unit &= bits.iter().fold(0, |row, bit| row | bit);
                for (column, bit) in band_columns.iter_mut().zip(bits) {
                    *column |= bit;
                }
            }
            for [left, middle, right] in band_columns.as_chunks().0 {
                in_every_unit &= left | middle | right;
            }
            for (column, part) in columns.iter_mut().zip(band_columns) {
                *column |= part;
            }
        }
        columns.iter().fold(in_every_unit, |all, column| all & column) == WHOLE
    }

    /// Whether it holds every digit of `givens`, in the same cell.
    #[inline]
    pub fn keeps(&self, givens: &Grid) -> bool {
        self.0.iter().zip(&givens.0).fold(true, |kept, (&value, &given)| kept & ((given == 0) | (given == value)))
    }

    /// Whether it is full, obeys the rules and keeps the givens of `puzzle`.
    #[inline]
    pub fn solves(&self, puzzle: &Grid) -> bool {
        self.keeps(puzzle) && self.is_solved()
    }

    /// Whether `solution` is full, obeys the rules and keeps these givens.
    #[inline]
    pub fn is_solved_by(&self, solution: &Grid) -> bool {
        solution.solves(self)
    }
}

/// The digit in a cell, or `None` for a blank. To change it, call [`Grid::set`].
impl Index<Cell> for Grid {
    type Output = Option<Digit>;

    #[inline]
    fn index(&self, cell: Cell) -> &Option<Digit> {
        // A grid stores bytes, so the reference has to point into a table.
        static DIGITS: [Option<Digit>; 9] = {
            use Digit::*;
            [Some(D1), Some(D2), Some(D3), Some(D4), Some(D5), Some(D6), Some(D7), Some(D8), Some(D9)]
        };
        self.get(cell).map_or(&None, |digit| &DIGITS[digit.index()])
    }
}

/// Takes values in reading order, 0 for a blank. The error holds the first that is above 9.
impl TryFrom<[u8; 81]> for Grid {
    type Error = ValueError;

    fn try_from(values: [u8; 81]) -> Result<Self, ValueError> {
        match values.into_iter().find(|&value| value > 9) {
            Some(value) => Err(ValueError(value)),
            None => Ok(Self(values)),
        }
    }
}

/// Takes nine rows of values, 0 for a blank. The error holds the first that is above 9.
impl TryFrom<[[u8; 9]; 9]> for Grid {
    type Error = ValueError;

    fn try_from(rows: [[u8; 9]; 9]) -> Result<Self, ValueError> {
        Self::try_from(Cell::ALL.map(|cell| rows[cell.row()][cell.column()]))
    }
}

impl From<Grid> for [u8; 81] {
    fn from(grid: Grid) -> Self {
        grid.0
    }
}

impl From<Grid> for [[u8; 9]; 9] {
    fn from(grid: Grid) -> Self {
        Unit::ROWS.map(|row| row.cells().map(|cell| grid.0[cell.index()]))
    }
}

impl Default for Grid {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_ascii(b'.').iter().try_for_each(|&byte| f.write_char(byte.into()))
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({self})")
    }
}
