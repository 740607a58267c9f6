//! Finds the cell with the highest rank, in each lane at once.

use super::lanes::{Lanes, NO_CELL};

/// The cell with the highest rank so far, in each lane. The first wins a tie.
#[derive(Clone, Copy)]
pub struct Best<L: Lanes> {
    pub rank: L::Word,
    pub cell: L::Word,
}

impl<L: Lanes> Best<L> {
    /// Only a rank above `floor` counts.
    #[inline(always)]
    pub fn above(l: L, floor: u16) -> Self {
        Self { rank: l.splat(floor), cell: l.splat(NO_CELL) }
    }

    #[inline(always)]
    pub fn offer(&mut self, l: L, cell: L::Word, rank: L::Word) {
        let highest = l.max(self.rank, rank);
        self.cell = l.select(l.eq(highest, self.rank), self.cell, cell);
        self.rank = highest;
    }
}
