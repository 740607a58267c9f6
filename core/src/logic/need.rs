//! Sudoku as an exact cover: 324 needs, each of which exactly one of nine candidates must meet.
//!
//! Needs 0 to 80 are "this cell needs a digit". Then come nine for each unit: "this unit needs a 1", and so on. The
//! candidate 7r4c2 is one *way* to meet each of four needs: r4c2's, and those for a 7 in row 4, column 2 and box 4.
//!
//! Seen so, a naked and a hidden single are one thing (a need with one way left), and so are a cell with two
//! candidates and a digit with two places (a strong link).

use core::fmt;
use core::str::FromStr;

use crate::model::places::Places;
use crate::{Cell, Digit, NameError, Unit};

/// A digit in a cell. It displays as `7r4c2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Candidate {
    /// The cell that may hold the digit.
    pub cell: Cell,
    /// The digit that the cell may hold.
    pub digit: Digit,
}

impl Candidate {
    pub(super) const COUNT: usize = 729;

    #[inline]
    pub(super) const fn index(self) -> usize {
        9 * self.cell.index() + self.digit.index()
    }

    /// The needs that it meets (its cell's, row's, column's and box's), and its place among the ways of each.
    #[inline]
    pub(super) fn needs(self) -> [(Need, Places); 4] {
        let digit = self.digit.index();
        let [row, column, square] =
            PLACES[self.cell.index()].map(|(need_for_one, place)| (Need(need_for_one.0 + digit as u16), place));
        [(Need::cell(self.cell), Places::only(digit)), row, column, square]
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

impl FromStr for Candidate {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let parse = |(digit, cell): (&str, &str)| Some(Self { digit: digit.parse().ok()?, cell: cell.parse().ok()? });
        text.split_at_checked(1).and_then(parse).ok_or(NameError { expected: "a digit and a cell, such as 7r4c2" })
    }
}

/// What the rules demand: a digit for a cell, or a place for a digit in a unit.
///
/// It displays as `a digit for r4c2` or `a place for 7 in box 4`.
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

    /// The need's ways at these places.
    #[inline]
    pub(super) fn select(self, places: Places) -> impl Iterator<Item = Candidate> + Clone {
        let ways = self.ways();
        places.iter().map(|way| ways[way])
    }
}

impl fmt::Display for Need {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Candidate { cell, digit } = self.ways()[0];
        match self.unit() {
            Some(unit) => write!(f, "a place for {digit} in {unit}"),
            None => write!(f, "a digit for {cell}"),
        }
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

/// For each cell and each of its units: the unit's need for a 1, and the cell's place in the unit.
static PLACES: [[(Need, Places); 3]; 81] = {
    let mut places = [[(Need(0), Places::NONE); 3]; 81];
    let mut i = 0;
    while i < 81 * 3 {
        let cell = Cell::ALL[i / 3];
        let kind = i % 3;
        places[cell.index()][kind] = (Need::place(cell.units()[kind], Digit::D1), Places::only(cell.places()[kind]));
        i += 1;
    }
    places
};
