use core::ops::BitOrAssign;

use crate::{Cell, Unit};

/// A set of units.
#[derive(Clone, Copy, Debug)]
pub(super) struct UnitSet(u32);

static OF_CELL: [UnitSet; 81] = {
    let mut sets = [UnitSet::NONE; 81];
    let mut index = 0;
    while index < 81 {
        let [row, column, square] = Cell::ALL[index].units();
        sets[index] = UnitSet(1 << row.index() | 1 << column.index() | 1 << square.index());
        index += 1;
    }
    sets
};

impl UnitSet {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self((1 << 27) - 1);

    /// A cell's row, column and box.
    #[inline]
    pub fn of(cell: Cell) -> Self {
        OF_CELL[cell.index()]
    }

    #[inline]
    pub fn contains(self, unit: Unit) -> bool {
        self.0 >> unit.index() & 1 != 0
    }

    /// Takes out its first unit from this place in [`Unit::ALL`] on.
    #[inline]
    pub fn take_from(&mut self, index: usize) -> Option<Unit> {
        let unit = *Unit::ALL.get((self.0 & u32::MAX << index).trailing_zeros() as usize)?;
        self.0 ^= 1 << unit.index();
        Some(unit)
    }
}

impl BitOrAssign for UnitSet {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
