//! What a search is asked, and what it answers.

use crate::{Board, Grid};

/// What to find out about a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Whether it has no solution, one or several; and the solution, the lexicographically least of several.
    Solve,
    /// Any one solution, with no check that it is the only one.
    Any,
    /// How many solutions it has, stopping at this many (at least 1). No solution is kept.
    /// `Count(2)` is the fastest verdict.
    Count(u64),
    /// Only what removing placed digits from their peers shows, as in [`lab`](crate::lab).
    /// A puzzle that this leaves open is given up.
    Propagate,
}

impl Goal {
    /// How many solutions end the count.
    pub(super) const fn limit(self) -> u64 {
        match self {
            Self::Solve | Self::Propagate => 2,
            Self::Any => 1,
            Self::Count(limit) => limit,
        }
    }
}

/// A [`Goal`], and how hard to try for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Query {
    /// What to find out.
    pub goal: Goal,
    /// A puzzle that needs more guesses than this is given up.
    pub max_guesses: u64,
}

impl Query {
    /// Never gives up.
    pub const fn new(goal: Goal) -> Self {
        Self { goal, max_guesses: u64::MAX }
    }

    /// Gives up on a puzzle that needs more guesses than this.
    #[must_use]
    pub const fn max_guesses(self, max_guesses: u64) -> Self {
        Self { max_guesses, ..self }
    }
}

impl From<Goal> for Query {
    fn from(goal: Goal) -> Self {
        Self::new(goal)
    }
}

/// A batch of puzzles, borrowed. A slice of grids or boards converts into it, and so does a single one.
#[derive(Clone, Copy, Debug)]
pub enum Puzzles<'a> {
    /// Digits and blanks.
    Givens(&'a [Grid]),
    /// Candidates, which a solution must keep to.
    Pencilmarks(&'a [Board]),
}

impl Puzzles<'_> {
    /// How many there are.
    pub const fn len(&self) -> usize {
        match self {
            Self::Givens(grids) => grids.len(),
            Self::Pencilmarks(boards) => boards.len(),
        }
    }

    /// Whether there are none.
    pub const fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The `count` puzzles from `start` on, or none if there are not so many.
    #[must_use]
    pub fn part(self, start: usize, count: usize) -> Self {
        match self {
            Self::Givens(grids) => Self::Givens(grids.get(start..start + count).unwrap_or_default()),
            Self::Pencilmarks(boards) => Self::Pencilmarks(boards.get(start..start + count).unwrap_or_default()),
        }
    }

    /// The candidates of the puzzle at this index.
    pub fn board(&self, index: usize) -> Option<Board> {
        match self {
            Self::Givens(grids) => grids.get(index).map(Board::from),
            Self::Pencilmarks(boards) => boards.get(index).copied(),
        }
    }
}

macro_rules! puzzles_from {
    ($puzzle:ty => $variant:ident) => {
        impl<'a> From<&'a [$puzzle]> for Puzzles<'a> {
            fn from(puzzles: &'a [$puzzle]) -> Self {
                Self::$variant(puzzles)
            }
        }

        impl<'a> From<&'a $puzzle> for Puzzles<'a> {
            fn from(puzzle: &'a $puzzle) -> Self {
                Self::$variant(core::slice::from_ref(puzzle))
            }
        }
    };
}
puzzles_from!(Grid => Givens);
puzzles_from!(Board => Pencilmarks);

/// A puzzle's verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It has exactly this solution.
    Unique(Grid),
    /// It has several solutions, of which this is the lexicographically least.
    Multiple(Grid),
    /// It has no solution.
    None,
    /// The search stopped before the verdict was known.
    GaveUp,
}

/// How many solutions a puzzle has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    /// All of them were counted.
    Exactly(u64),
    /// The limit was reached.
    AtLeast(u64),
    /// The search stopped before either.
    GaveUp,
}

/// What a search found out about one puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer {
    pub(super) found: u64,
    pub(super) guesses: u64,
    pub(super) solution: Grid,
    pub(super) end: End,
}

/// Why the search of a puzzle ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    Exhausted,
    AtLimit,
    GaveUp,
}

impl Answer {
    /// Nothing is known: what to fill a slice of answers with before a search.
    pub const UNKNOWN: Self = Self::new(Count::GaveUp, None, 0);

    /// How a search starts, and how it ends if it finds nothing.
    pub(super) const NO_SOLUTION_YET: Self = Self::new(Count::Exactly(0), None, 0);

    /// An answer that was worked out elsewhere, such as on another device.
    pub const fn new(count: Count, solution: Option<Grid>, guesses: u64) -> Self {
        let (found, end) = match count {
            Count::Exactly(found) => (found, End::Exhausted),
            Count::AtLeast(found) => (found, End::AtLimit),
            Count::GaveUp => (0, End::GaveUp),
        };
        let solution = if let Some(solution) = solution { solution } else { Grid::EMPTY };
        Self { found, guesses, solution, end }
    }

    /// How many solutions there are. [`Goal::Solve`] counts to 2, and [`Goal::Any`] to 1.
    #[inline]
    pub const fn count(&self) -> Count {
        match self.end {
            End::Exhausted => Count::Exactly(self.found),
            End::AtLimit => Count::AtLeast(self.found),
            End::GaveUp => Count::GaveUp,
        }
    }

    /// The solution that the goal asked for, unless there is none or the search gave up.
    #[inline]
    pub const fn solution(&self) -> Option<&Grid> {
        let kept = self.found > 0 && self.solution.values()[0] != 0;
        if kept && !matches!(self.end, End::GaveUp) { Some(&self.solution) } else { None }
    }

    /// The verdict of [`Goal::Solve`] or [`Goal::Propagate`]. The other goals learn too little for any but
    /// [`Outcome::None`]; read their [`count`](Self::count) or [`solution`](Self::solution).
    #[inline]
    pub const fn outcome(&self) -> Outcome {
        match (self.count(), self.solution()) {
            (Count::Exactly(0), _) => Outcome::None,
            (Count::Exactly(1), Some(solution)) => Outcome::Unique(*solution),
            (Count::AtLeast(2..), Some(solution)) => Outcome::Multiple(*solution),
            _ => Outcome::GaveUp,
        }
    }

    /// How often the search split a node in two. This varies with the SIMD level and the rest of the batch.
    #[inline]
    pub const fn guesses(&self) -> u64 {
        self.guesses
    }
}

impl Default for Answer {
    fn default() -> Self {
        Self::UNKNOWN
    }
}
