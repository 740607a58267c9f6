//! What a search is asked, and what it answers.

use core::fmt;
use core::str::FromStr;

pub use crate::model::Puzzles;
use crate::model::display_and_parse_by_name;
use crate::{Grid, NameError};

/// What to find out about a puzzle. It displays as `solve`, `any`, `count 100` or `propagate`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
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
    /// How many solutions end the search.
    #[inline]
    pub const fn limit(self) -> u64 {
        match self {
            Self::Solve | Self::Propagate => 2,
            Self::Any | Self::Count(0) => 1,
            Self::Count(limit) => limit,
        }
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Solve => f.write_str("solve"),
            Self::Any => f.write_str("any"),
            Self::Count(limit) => write!(f, "count {limit}"),
            Self::Propagate => f.write_str("propagate"),
        }
    }
}

impl FromStr for Goal {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let goal = match text {
            "solve" => Some(Self::Solve),
            "any" => Some(Self::Any),
            "propagate" => Some(Self::Propagate),
            _ => text.strip_prefix("count ").and_then(|limit| limit.parse().ok()).map(Self::Count),
        };
        goal.ok_or(NameError { expected: "solve, any, propagate, or count and a limit" })
    }
}

/// A [`Goal`], and how hard to try for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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

/// What [`Goal::Solve`] finds out about a puzzle. It displays as its [`Verdict`], and then its solution if it has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
pub enum Outcome {
    /// It has exactly this solution.
    Unique(Grid),
    /// It has several solutions, of which this is the lexicographically least.
    Multiple(Grid),
    /// It has no solution.
    None,
    /// The search stopped before that was known. [`Grid::solve`] never does.
    GaveUp,
}

impl Outcome {
    /// The solution, if it is the only one.
    pub const fn unique(self) -> Option<Grid> {
        match self {
            Self::Unique(solution) => Some(solution),
            Self::Multiple(_) | Self::None | Self::GaveUp => None,
        }
    }

    /// The only solution, or the least of several.
    pub const fn solution(self) -> Option<Grid> {
        match self {
            Self::Unique(solution) | Self::Multiple(solution) => Some(solution),
            Self::None | Self::GaveUp => None,
        }
    }

    /// The outcome without its solution.
    pub const fn verdict(&self) -> Verdict {
        match self {
            Self::Unique(_) => Verdict::Unique,
            Self::Multiple(_) => Verdict::Multiple,
            Self::None => Verdict::NoSolution,
            Self::GaveUp => Verdict::GaveUp,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.solution() {
            Some(solution) => write!(f, "{} {solution}", self.verdict()),
            None => self.verdict().fmt(f),
        }
    }
}

/// What a search has shown about a puzzle's solutions, whatever its goal. It displays as its [`name`](Self::name).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// It has exactly one solution.
    Unique,
    /// It has several.
    Multiple,
    /// It has one, and the search did not look for another: the success of [`Goal::Any`].
    Solved,
    /// It has none.
    NoSolution,
    /// The search ran out of guesses before it reached its goal.
    GaveUp,
}

impl Verdict {
    /// Every verdict.
    pub const ALL: [Self; 5] = [Self::Unique, Self::Multiple, Self::Solved, Self::NoSolution, Self::GaveUp];

    /// The word that the `sudoku` command prints: `unique`, `multiple`, `solved`, `none` or `gave-up`.
    #[inline]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Unique => "unique",
            Self::Multiple => "multiple",
            Self::Solved => "solved",
            Self::NoSolution => "none",
            Self::GaveUp => "gave-up",
        }
    }
}

display_and_parse_by_name!(Verdict, "unique, multiple, solved, none or gave-up");

/// How many solutions a puzzle has. It displays as `12`, `1000+` or `gave-up`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
pub enum Count {
    /// All of them were counted.
    Exactly(u64),
    /// The limit was reached.
    AtLeast(u64),
    /// The search stopped before either.
    GaveUp,
}

impl Count {
    /// The number of solutions, if all of them were counted.
    pub const fn exact(self) -> Option<u64> {
        match self {
            Self::Exactly(count) => Some(count),
            Self::AtLeast(_) | Self::GaveUp => None,
        }
    }

    /// What this count shows.
    #[inline]
    pub const fn verdict(self) -> Verdict {
        match self {
            Self::Exactly(0) => Verdict::NoSolution,
            Self::Exactly(1) => Verdict::Unique,
            Self::AtLeast(1) => Verdict::Solved,
            Self::Exactly(2..) | Self::AtLeast(2..) => Verdict::Multiple,
            Self::AtLeast(0) | Self::GaveUp => Verdict::GaveUp,
        }
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exactly(count) => write!(f, "{count}"),
            Self::AtLeast(count) => write!(f, "{count}+"),
            Self::GaveUp => Verdict::GaveUp.fmt(f),
        }
    }
}

/// What a search found out about one puzzle. [`verdict`](Self::verdict) sums it up for any goal.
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
    /// It is still to be searched, alone. No caller ever sees this.
    #[cfg(feature = "simd")]
    PutOff,
}

impl Answer {
    /// Nothing is known: what to fill a slice of answers with before a search.
    pub const UNKNOWN: Self = Self::new(Count::GaveUp, None, 0);

    /// How a search starts, and how it ends if it finds nothing.
    pub(super) const NO_SOLUTION_YET: Self = Self::new(Count::Exactly(0), None, 0);

    #[cfg(feature = "simd")]
    pub(super) const PUT_OFF: Self = Self { end: End::PutOff, ..Self::UNKNOWN };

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
            _ => Count::GaveUp,
        }
    }

    /// The solution that the goal asked for, unless there is none or the search gave up.
    #[inline]
    pub const fn solution(&self) -> Option<&Grid> {
        let kept = self.found > 0 && self.solution.values()[0] != 0;
        if kept && !matches!(self.end, End::GaveUp) { Some(&self.solution) } else { None }
    }

    /// What the search has shown. It is [`Verdict::GaveUp`] only if the goal was not reached.
    #[inline]
    pub const fn verdict(&self) -> Verdict {
        self.count().verdict()
    }

    /// The verdict and the solution of [`Goal::Solve`] or [`Goal::Propagate`].
    ///
    /// After another goal, read [`verdict`](Self::verdict) instead. [`Goal::Any`] stops before it knows whether its
    /// solution is unique and [`Goal::Count`] keeps none, so all that an `Outcome` can say of their successes is
    /// [`Outcome::GaveUp`].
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

    /// Whether two searches of one puzzle for this goal could both be right, such as a device's and the processor's.
    ///
    /// They may run out of guesses in different places, and for [`Goal::Any`] they may find different solutions.
    pub fn agrees_with(&self, other: &Self, goal: Goal) -> bool {
        let either_gave_up = self.end == End::GaveUp || other.end == End::GaveUp;
        if either_gave_up && goal != Goal::Propagate {
            true
        } else if goal == Goal::Any {
            self.solution().map(Grid::is_solved) == other.solution().map(Grid::is_solved)
        } else {
            self.count() == other.count() && self.solution() == other.solution()
        }
    }
}

impl Default for Answer {
    fn default() -> Self {
        Self::UNKNOWN
    }
}
