use core::ops::RangeInclusive;

use super::Symmetry;
use super::clues::Clues;
use crate::logic::{Level, rate_unique};

/// No puzzle with fewer clues has one solution (McGuire, Tugemann and Civario, 2012).
const FEWEST_CLUES: usize = 17;

/// What kind of puzzle to make. The default is any minimal one.
///
/// End a literal with `..Request::default()`, since there may be more fields to come.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default, deny_unknown_fields))]
pub struct Request {
    /// How hard it is to be.
    pub level: Option<Level>,
    /// The pattern of its clues.
    pub symmetry: Symmetry,
    /// How many clues it may have. See [`Request::is_minimal`].
    pub clues: RangeInclusive<usize>,
}

impl Default for Request {
    fn default() -> Self {
        Self { level: None, symmetry: Symmetry::None, clues: 0..=81 }
    }
}

/// Why no puzzle can meet a [`Request`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[doc(alias = "RequestError")]
#[non_exhaustive]
pub enum Impossible {
    /// It allows no more than 16 clues.
    #[error("no puzzle with fewer than {FEWEST_CLUES} clues has a unique solution")]
    TooFewClues,
    /// No pattern with its symmetry has a number of cells that it allows.
    #[error("no pattern of clues with that symmetry has that many")]
    NoPattern,
}

/// How far a puzzle is from what was asked for: in clues and, once those are right, in tenths of its rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Distance {
    clues: usize,
    tenths: u8,
}

impl Distance {
    pub const NONE: Self = Self { clues: 0, tenths: 0 };
    pub const MAX: Self = Self { clues: usize::MAX, tenths: u8::MAX };
}

impl Request {
    /// Whether its puzzles are minimal under their symmetry. They are, unless it asks for more clues than
    /// [`Symmetry::most_minimal_clues`]; they then keep clues that they could spare.
    pub fn is_minimal(&self) -> bool {
        *self.clues.start() <= self.symmetry.most_minimal_clues()
    }

    /// Tells why it cannot be met, if that is plain. One that passes may still have no puzzles.
    ///
    /// # Errors
    /// If no puzzle with its symmetry can have a number of clues that it allows.
    pub fn check(&self) -> Result<(), Impossible> {
        self.clue_counts().map(drop)
    }

    /// The numbers of clues that it allows, and that a puzzle with its symmetry can have.
    pub(super) fn clue_counts(&self) -> Result<heapless::Vec<u8, 81>, Impossible> {
        if *self.clues.end() < FEWEST_CLUES {
            return Err(Impossible::TooFewClues);
        }
        let is_possible = |&clues: &u8| self.clues.contains(&clues.into()) && self.symmetry.allows(clues.into());
        let counts: heapless::Vec<_, _> = (FEWEST_CLUES as u8..=81).filter(is_possible).collect();
        if counts.is_empty() { Err(Impossible::NoPattern) } else { Ok(counts) }
    }

    /// How far a puzzle is from meeting it.
    pub(super) fn distance(&self, puzzle: &Clues) -> Distance {
        let count = puzzle.count();
        // A climb can lose clues but hardly gain any, so a puzzle with too few is useless as its start.
        if count < *self.clues.start() {
            return Distance::MAX;
        }
        let clues = count.saturating_sub(*self.clues.end());
        let Some(level) = self.level.filter(|_| clues == 0) else { return Distance { clues, tenths: 0 } };
        let least_tenths =
            Level::ALL.into_iter().rfind(|&easier| easier < level).map_or(0, |easier| easier.ceiling().tenths() + 1);
        let rating = rate_unique(puzzle.board(), level.ceiling());
        Distance {
            clues,
            tenths: rating.map_or(u8::MAX, |rating| least_tenths.saturating_sub(rating.difficulty.tenths())),
        }
    }
}
