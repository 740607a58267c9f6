use super::{Cell, Unit, set_operators};

/// A set of units. Bits 0 to 8 are the rows, 9 to 17 the columns and 18 to 26 the boxes, as in [`Unit::ALL`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct UnitSet(u32);

set_operators!(UnitSet);

impl UnitSet {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self((1 << 27) - 1);

    /// A cell's row, column and box.
    #[inline]
    pub const fn of(cell: Cell) -> Self {
        OF_CELL[cell.index()]
    }

    /// The set with these bits. Those past the 27th are ignored.
    #[inline]
    pub const fn from_bits_truncate(bits: u32) -> Self {
        Self(bits & Self::ALL.0)
    }

    #[inline]
    pub const fn bits(self) -> u32 {
        self.0
    }

    #[inline]
    pub const fn contains(self, unit: Unit) -> bool {
        self.0 >> unit.index() & 1 != 0
    }

    #[inline]
    pub const fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// The set's last unit in the order of [`Unit::ALL`].
    #[inline]
    pub fn last(self) -> Option<Unit> {
        Unit::ALL.get(self.0.checked_ilog2()? as usize).copied()
    }

    /// Takes out its first unit from this place in [`Unit::ALL`] on.
    #[inline]
    pub fn take_from(&mut self, index: usize) -> Option<Unit> {
        let unit = *Unit::ALL.get((self.0 & u32::MAX << index).trailing_zeros() as usize)?;
        self.0 ^= 1 << unit.index();
        Some(unit)
    }
}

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
