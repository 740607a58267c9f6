//! Sudoku as an exact cover: 324 needs, each of which exactly one of nine candidates must meet.
//!
//! Seen so, a naked and a hidden single are one thing (a need with one way left), and so are a cell with two
//! candidates and a digit with two places (a strong link).

use core::fmt;

use crate::model::Positions;
use crate::{Cell, Digit, Unit};

/// Some of nine things, as bits: a need's ways, a unit's cells, or the lines of one direction.
pub(super) type Mask = u16;

/// How many bits of the mask are set.
#[inline]
pub(super) fn size(mask: Mask) -> usize {
    Positions::from_bits_truncate(mask).len()
}

/// The places of the set bits, ascending.
#[inline]
pub(super) fn bits(mask: Mask) -> impl Iterator<Item = usize> + Clone {
    Positions::from_bits_truncate(mask).iter()
}

/// The places of the set bits of a wider set, ascending.
#[inline]
pub(super) fn members(mut set: u128) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || (set != 0).then(|| set.trailing_zeros() as usize).inspect(|_| set &= set - 1))
}

/// A digit in a cell. It displays as `7r4c2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Candidate {
    /// Where.
    pub cell: Cell,
    /// What.
    pub digit: Digit,
}

impl Candidate {
    pub(super) const COUNT: usize = 729;

    #[inline]
    pub(super) const fn index(self) -> usize {
        9 * self.cell.index() + self.digit.index()
    }

    /// The needs that it meets (its cell's, row's, column's and box's), and its bit among the ways of each.
    #[inline]
    pub(super) fn needs(self) -> [(Need, Mask); 4] {
        let digit = self.digit.index();
        let [row, column, square] = PLACES[self.cell.index()].map(|(first, bit)| (Need(first + digit as u16), bit));
        [(Need::cell(self.cell), 1 << digit), row, column, square]
    }

    /// Whether the two cannot both be true.
    pub(super) fn excludes(self, other: Self) -> bool {
        if self.digit == other.digit { self.cell.peers().contains(other.cell) } else { self.cell == other.cell }
    }
}

impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.digit, self.cell)
    }
}

/// What the rules demand: a digit for a cell, or a place for a digit in a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Need(u16);

impl Need {
    pub(super) const COUNT: usize = 324;

    #[inline]
    pub(super) const fn cell(cell: Cell) -> Self {
        Self(cell as u16)
    }

    #[inline]
    pub(super) const fn place(unit: Unit, digit: Digit) -> Self {
        Self((81 + 9 * unit.index() + digit.index()) as u16)
    }

    #[inline]
    pub(super) fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u16).map(Self)
    }

    #[inline]
    pub(super) const fn index(self) -> usize {
        self.0 as usize
    }

    /// The unit in which a digit needs a place, or `None` if a cell needs a digit.
    pub fn unit(self) -> Option<Unit> {
        Unit::ALL.get(self.index().checked_sub(81)? / 9).copied()
    }

    /// The nine candidates that would meet it.
    #[inline]
    pub fn ways(self) -> &'static [Candidate; 9] {
        &WAYS[self.index()]
    }

    /// Those of its ways that the mask names.
    #[inline]
    pub(super) fn select(self, mask: Mask) -> impl Iterator<Item = Candidate> + Clone {
        let ways = self.ways();
        bits(mask).map(|way| ways[way])
    }
}

static WAYS: [[Candidate; 9]; Need::COUNT] = {
    let mut ways = [[Candidate { cell: Cell::R1C1, digit: Digit::D1 }; 9]; Need::COUNT];
    let mut i = 0;
    while i < 9 * Need::COUNT {
        let (need, way) = (i / 9, i % 9);
        ways[need][way] = match Cell::new(need) {
            Some(cell) => Candidate { cell, digit: Digit::ALL[way] },
            None => Candidate { cell: Unit::ALL[need / 9 - 9].cells()[way], digit: Digit::ALL[need % 9] },
        };
        i += 1;
    }
    ways
};

/// For each cell and each of its units: the unit's need for a 1, and the cell's bit in the unit.
static PLACES: [[(u16, Mask); 3]; 81] = {
    let mut places = [[(0, 0); 3]; 81];
    let mut i = 0;
    while i < 27 * 9 {
        let unit = Unit::ALL[i / 9];
        places[unit.cells()[i % 9].index()][i / 81] = (Need::place(unit, Digit::D1).0, 1 << (i % 9));
        i += 1;
    }
    places
};
