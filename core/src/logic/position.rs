//! A puzzle part-way to its solution, kept in each of the views that the techniques read.

use super::{Candidate, Effect, Need, Removals};
use crate::model::places::Places;
use crate::{Board, Candidates, Cell, CellSet, Digit, Grid, Unit};

/// The cells and the digits that have lost a candidate since some earlier time.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Touched {
    pub cells: CellSet,
    pub digits: Candidates,
}

impl Touched {
    pub const ALL: Self = Self { cells: CellSet::ALL, digits: Candidates::ALL };

    pub fn add(&mut self, other: Self) {
        self.cells |= other.cells;
        self.digits |= other.digits;
    }

    pub fn overlaps(self, unit: Unit) -> bool {
        !(self.cells & unit.cell_set()).is_empty()
    }

    /// The units with a changed cell, boxes first: people see them soonest.
    pub fn units(self) -> impl Iterator<Item = Unit> {
        Unit::ALL.iter().rev().copied().filter(move |&unit| self.overlaps(unit))
    }
}

/// The candidates that are left, and the digits that are placed.
///
/// A filled cell has no candidates, and a need that is met has no ways.
#[derive(Clone, Debug)]
pub(super) struct Position {
    /// For each need, the ways left to meet it.
    ways: [Places; Need::COUNT],
    /// For each digit, the cells that have it as a candidate.
    holders: [CellSet; 9],
    /// For each unit, its empty cells.
    vacant: [Places; 27],
    filled: Grid,
}

impl Position {
    /// Cells with one candidate are filled, and their digits leave their peers.
    pub fn new(board: &Board) -> Self {
        let filled = board.singles();
        let mut position =
            Self { ways: [Places::NONE; Need::COUNT], holders: [CellSet::NONE; 9], vacant: [Places::NONE; 27], filled };
        let mut used = [Candidates::NONE; 27];
        for cell in Cell::all().filter(|&cell| filled.get(cell).is_some()) {
            for unit in cell.units().iter() {
                used[unit.index()] |= board[cell];
            }
        }
        for cell in Cell::all().filter(|&cell| filled.get(cell).is_none()) {
            position.flip_vacancy(cell);
            let digits = cell.units().iter().fold(board[cell], |digits, unit| digits - used[unit.index()]);
            for digit in digits {
                position.flip(Candidate { cell, digit });
            }
        }
        position
    }

    /// Removes a candidate from every view, or adds it if it is not there.
    #[inline]
    fn flip(&mut self, candidate: Candidate) {
        self.holders[candidate.digit.index()] ^= candidate.cell;
        for &(need, way) in candidate.needs().iter() {
            self.ways[need.index()] ^= way;
        }
    }

    fn flip_vacancy(&mut self, cell: Cell) {
        // The cell's places in its units are the same for every digit.
        let [_, in_units @ ..] = Candidate { cell, digit: Digit::D1 }.needs();
        for (need, place) in in_units {
            self.vacant[(need.index() - 81) / 9] ^= place;
        }
    }

    /// Makes a step's changes, and returns where they were.
    pub fn apply(&mut self, effect: &Effect) -> Touched {
        match *effect {
            Effect::Place(Candidate { cell, digit }) => {
                let touched = Touched { cells: self.holders(digit) & cell.peers() | cell, digits: self.digits(cell) };
                for digit in touched.digits {
                    self.flip(Candidate { cell, digit });
                }
                for cell in touched.cells - cell {
                    self.flip(Candidate { cell, digit });
                }
                self.flip_vacancy(cell);
                self.filled.set(cell, Some(digit));
                touched
            }
            Effect::Remove(removals) => {
                let mut touched = Touched::default();
                for candidate in removals {
                    self.flip(candidate);
                    touched.cells |= candidate.cell;
                    touched.digits |= candidate.digit;
                }
                touched
            }
        }
    }

    /// The digits placed so far.
    pub fn filled(&self) -> &Grid {
        &self.filled
    }

    /// The ways left to meet each need.
    #[inline]
    pub fn all_ways(&self) -> &[Places; Need::COUNT] {
        &self.ways
    }

    /// The ways left to meet a need.
    #[inline]
    pub fn ways(&self, need: Need) -> Places {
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
        self.ways[cell.index()].digits()
    }

    /// The candidates of each of a unit's cells.
    #[inline]
    pub fn digits_in(&self, unit: Unit) -> [Places; 9] {
        core::array::from_fn(|i| self.ways[unit.cells()[i].index()])
    }

    /// The places for each digit in a unit.
    #[inline]
    pub fn places_in(&self, unit: Unit) -> &[Places; 9] {
        &self.ways.as_chunks().0[9 + unit.index()]
    }

    /// The empty cells of each unit.
    #[inline]
    pub fn vacancies(&self) -> &[Places; 27] {
        &self.vacant
    }

    /// The empty cells of a unit.
    #[inline]
    pub fn vacant(&self, unit: Unit) -> Places {
        self.vacant[unit.index()]
    }

    /// The cells that have this candidate.
    #[inline]
    pub fn holders(&self, digit: Digit) -> CellSet {
        self.holders[digit.index()]
    }

    /// The candidates of these digits.
    pub fn candidates(&self, digits: Candidates) -> impl Iterator<Item = Candidate> {
        digits.iter().flat_map(|digit| self.holders(digit).iter().map(move |cell| Candidate { cell, digit }))
    }

    /// The cells with exactly two candidates.
    pub fn bivalue(&self) -> CellSet {
        // The cells that have at least one, two and three of the digits so far.
        let [mut one, mut two, mut three] = [CellSet::NONE; 3];
        for &cells in &self.holders {
            three |= two & cells;
            two |= one & cells;
            one |= cells;
        }
        two - three
    }

    /// Those of these digits in these cells that are still candidates.
    pub fn among(&self, cells: CellSet, digits: Candidates) -> Removals {
        let mut removals = Removals::default();
        for digit in digits {
            removals.add(digit, self.holders(digit) & cells);
        }
        removals
    }
}

/// The cells at these places of a unit.
pub(super) fn cells_of(unit: Unit, places: Places) -> CellSet {
    places.iter().map(|place| unit.cells()[place]).collect()
}

/// The cells that see every cell at these places of a unit.
#[inline]
pub(super) fn seeing(unit: Unit, places: Places) -> CellSet {
    let [first, second, third] = &SEEING[unit.index()];
    let mask = usize::from(places.bits());
    first[mask & 7] & second[mask >> 3 & 7] & third[mask >> 6 & 7]
}

/// [`seeing`] for each third of a unit. A table for whole units would take twenty times the memory.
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
