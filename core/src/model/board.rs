use core::ops::{Index, IndexMut};

use super::{Candidates, Cell, Grid};

/// The candidates of all 81 cells: pencilmarks, or a solver's working state.
///
/// It displays as a ruled grid of candidates, which [`str::parse`] reads back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Board([Candidates; 81]);

impl Board {
    /// Every digit possible in every cell.
    pub const OPEN: Self = Self([Candidates::ALL; 81]);

    /// The board with these candidates, in reading order.
    #[inline]
    pub const fn new(cells: [Candidates; 81]) -> Self {
        Self(cells)
    }

    /// The board's cells, in reading order.
    #[inline]
    pub const fn cells(&self) -> &[Candidates; 81] {
        &self.0
    }

    /// The board's cells, in reading order.
    #[inline]
    pub const fn cells_mut(&mut self) -> &mut [Candidates; 81] {
        &mut self.0
    }

    /// The grid of its cells that have exactly one candidate.
    #[inline]
    pub fn singles(&self) -> Grid {
        let mut grid = Grid::EMPTY;
        for (value, cell) in grid.values_mut().iter_mut().zip(&self.0) {
            // A branch on each cell would be mispredicted.
            let bits = cell.bits();
            *value = core::hint::select_unpredictable(bits.is_power_of_two(), bits.trailing_zeros() as u8 + 1, 0);
        }
        grid
    }

    /// Whether every digit of `grid` is a candidate of its cell.
    pub fn allows(&self, grid: &Grid) -> bool {
        Cell::all().all(|cell| grid.get(cell).is_none_or(|digit| self[cell].contains(digit)))
    }

    /// Whether `solution` is full, obeys the rules and keeps to these candidates.
    pub fn is_solved_by(&self, solution: &Grid) -> bool {
        solution.is_solved() && self.allows(solution)
    }
}

impl Default for Board {
    fn default() -> Self {
        Self::OPEN
    }
}

/// A given is its cell's only candidate, and a blank has all nine. Nothing is eliminated.
impl From<&Grid> for Board {
    #[inline]
    fn from(grid: &Grid) -> Self {
        // A table spares a branch on each cell, which would be mispredicted.
        let bits = |value: u8| Candidates::BITS_BY_VALUE[usize::from(value % 16)];
        Self(core::array::from_fn(|i| Candidates::from_bits_truncate(bits(grid.values()[i]))))
    }
}

impl From<Grid> for Board {
    #[inline]
    fn from(grid: Grid) -> Self {
        Self::from(&grid)
    }
}

impl Index<Cell> for Board {
    type Output = Candidates;
    #[inline]
    fn index(&self, cell: Cell) -> &Candidates {
        &self.0[cell.index()]
    }
}

impl IndexMut<Cell> for Board {
    #[inline]
    fn index_mut(&mut self, cell: Cell) -> &mut Candidates {
        &mut self.0[cell.index()]
    }
}
