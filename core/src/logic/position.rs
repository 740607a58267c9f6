//! A puzzle part-way to its solution, kept in each of the views that the techniques read.

use super::need::{Mask, bits};
use super::{Candidate, Effect, Need, Removals};
use crate::{Board, Candidates, Cell, CellSet, Digit, Grid, Unit};

/// Where candidates have gone since some earlier time.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Changes {
    pub cells: CellSet,
    pub digits: Candidates,
}

impl Changes {
    pub const ALL: Self = Self { cells: CellSet::ALL, digits: Candidates::ALL };

    pub fn add(&mut self, other: Self) {
        self.cells |= other.cells;
        self.digits |= other.digits;
    }

    pub fn touch(self, unit: Unit) -> bool {
        !(self.cells & unit.cell_set()).is_empty()
    }

    /// The units with a changed cell, boxes first: people see them soonest.
    pub fn units(self) -> impl Iterator<Item = Unit> {
        Unit::ALL.iter().rev().copied().filter(move |&unit| self.touch(unit))
    }
}

/// A filled cell has no candidates, and a need that is met has no ways.
#[derive(Clone, Debug)]
pub(super) struct Position {
    ways: [Mask; Need::COUNT],
    homes: [CellSet; 9],
    vacant: [Mask; 27],
    filled: Grid,
}

impl Position {
    /// Cells with one candidate are filled, and their digits leave their peers.
    pub fn new(board: &Board) -> Self {
        let filled = board.singles();
        let mut position = Self { ways: [0; Need::COUNT], homes: [CellSet::NONE; 9], vacant: [0; 27], filled };
        let mut used = [Candidates::NONE; 27];
        for cell in Cell::all().filter(|&cell| filled.get(cell).is_some()) {
            cell.units().iter().for_each(|unit| used[unit.index()] |= board[cell]);
        }
        for cell in Cell::all().filter(|&cell| filled.get(cell).is_none()) {
            position.flip_vacancy(cell);
            let digits = cell.units().iter().fold(board[cell], |digits, unit| digits - used[unit.index()]);
            digits.iter().for_each(|digit| position.flip(Candidate { cell, digit }));
        }
        position
    }

    #[inline]
    fn flip(&mut self, candidate: Candidate) {
        self.homes[candidate.digit.index()] ^= candidate.cell;
        candidate.needs().iter().for_each(|(need, way)| self.ways[need.index()] ^= way);
    }

    fn flip_vacancy(&mut self, cell: Cell) {
        for (need, way) in &(Candidate { cell, digit: Digit::D1 }).needs()[1..] {
            self.vacant[need.index() / 9 - 9] ^= way;
        }
    }

    pub fn apply(&mut self, effect: &Effect) -> Changes {
        match *effect {
            Effect::Place(Candidate { cell, digit }) => {
                let changes = Changes { cells: self.homes(digit) & cell.peers() | cell, digits: self.digits(cell) };
                changes.digits.iter().for_each(|digit| self.flip(Candidate { cell, digit }));
                (changes.cells - cell).iter().for_each(|cell| self.flip(Candidate { cell, digit }));
                self.flip_vacancy(cell);
                self.filled.set(cell, Some(digit));
                changes
            }
            Effect::Remove(removals) => removals.iter().fold(Changes::default(), |changes, candidate| {
                self.flip(candidate);
                Changes { cells: changes.cells | candidate.cell, digits: changes.digits | candidate.digit }
            }),
        }
    }

    /// The digits placed so far.
    pub fn filled(&self) -> &Grid {
        &self.filled
    }

    /// The ways left to meet each need.
    #[inline]
    pub fn all_ways(&self) -> &[Mask; Need::COUNT] {
        &self.ways
    }

    /// The ways left to meet a need.
    #[inline]
    pub fn ways(&self, need: Need) -> Mask {
        self.ways[need.index()]
    }

    /// The candidates left to meet a need.
    #[inline]
    pub fn options(&self, need: Need) -> impl Iterator<Item = Candidate> + Clone + use<> {
        need.select(self.ways(need))
    }

    /// A cell's candidates.
    #[inline]
    pub fn digits(&self, cell: Cell) -> Candidates {
        Candidates::from_bits_truncate(self.ways[cell.index()])
    }

    /// The candidates of each of a unit's cells.
    #[inline]
    pub fn digits_in(&self, unit: Unit) -> [Mask; 9] {
        core::array::from_fn(|i| self.ways[unit.cells()[i].index()])
    }

    /// The places for each digit in a unit.
    #[inline]
    pub fn places_in(&self, unit: Unit) -> &[Mask; 9] {
        &self.ways.as_chunks().0[9 + unit.index()]
    }

    /// The empty cells of each unit.
    #[inline]
    pub fn vacancies(&self) -> &[Mask; 27] {
        &self.vacant
    }

    /// The empty cells of a unit.
    #[inline]
    pub fn vacant(&self, unit: Unit) -> Mask {
        self.vacant[unit.index()]
    }

    /// The cells that have this candidate.
    #[inline]
    pub fn homes(&self, digit: Digit) -> CellSet {
        self.homes[digit.index()]
    }

    /// The candidates of these digits.
    pub fn candidates(&self, digits: Candidates) -> impl Iterator<Item = Candidate> {
        digits.iter().flat_map(|digit| self.homes(digit).iter().map(move |cell| Candidate { cell, digit }))
    }

    /// The cells with exactly two candidates.
    pub fn bivalue(&self) -> CellSet {
        let [_, two, more] = self
            .homes
            .iter()
            .fold([CellSet::NONE; 3], |[one, two, more], &homes| [one | homes, two | one & homes, more | two & homes]);
        two - more
    }

    /// Those of these digits in these cells that are still candidates.
    pub fn among(&self, cells: CellSet, digits: Candidates) -> Removals {
        let mut removals = Removals::default();
        digits.iter().for_each(|digit| removals.add(digit, self.homes(digit) & cells));
        removals
    }
}

/// The cells of a unit that the mask names.
pub(super) fn cells_of(unit: Unit, mask: Mask) -> CellSet {
    bits(mask).map(|i| unit.cells()[i]).collect()
}

/// The cells that see every cell of a unit that the mask names.
#[inline]
pub(super) fn seeing(unit: Unit, mask: Mask) -> CellSet {
    let [first, second, third] = &SEEING[unit.index()];
    let mask = usize::from(mask);
    first[mask & 7] & second[mask >> 3 & 7] & third[mask >> 6 & 7]
}

/// [`seeing`] for each third of a unit. Whole masks would take twenty times the memory.
static SEEING: [[[CellSet; 8]; 3]; 27] = {
    let mut seeing = [[[CellSet::ALL; 8]; 3]; 27];
    let mut i = 0;
    while i < 27 * 3 * 8 {
        let (unit, third, mask) = (i / 24, i / 8 % 3, i % 8_usize);
        if mask != 0 {
            let cell = Unit::ALL[unit].cells()[3 * third + mask.trailing_zeros() as usize];
            let rest = seeing[unit][third][mask & (mask - 1)];
            seeing[unit][third][mask] = CellSet::from_bits_truncate(rest.bits() & cell.peers().bits());
        }
        i += 1;
    }
    seeing
};
