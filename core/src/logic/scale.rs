//! Sudoku Explainer's scale, and the levels that divide it.

use core::fmt;

use super::Technique;

/// A value on Sudoku Explainer's scale. It displays as `7.2`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Difficulty(u8);

impl Difficulty {
    /// Above every step: no ceiling.
    pub const MAX: Self = Self(u8::MAX);

    /// The value of this many tenths.
    pub const fn from_tenths(tenths: u8) -> Self {
        Self(tenths)
    }

    /// The value in tenths.
    pub const fn tenths(self) -> u8 {
        self.0
    }

    /// The level that it falls in.
    pub fn level(self) -> Level {
        Level::ALL.into_iter().find(|level| self <= level.ceiling()).unwrap_or(Level::Extreme)
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.0 / 10, self.0 % 10)
    }
}

/// A band of the scale. It displays as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    /// Below 1.5.
    Easy,
    /// Below 2.5.
    Medium,
    /// Below 5.0.
    Hard,
    /// Below 9.0.
    Diabolical,
    /// 9.0 and above.
    Extreme,
}

impl Level {
    /// Every level, easiest first.
    pub const ALL: [Self; 5] = [Self::Easy, Self::Medium, Self::Hard, Self::Diabolical, Self::Extreme];

    /// Its name in lower case.
    pub const fn name(self) -> &'static str {
        ["easy", "medium", "hard", "diabolical", "extreme"][self as usize]
    }

    /// The greatest value that it holds.
    pub const fn ceiling(self) -> Difficulty {
        Difficulty([14, 24, 49, 89, u8::MAX][self as usize])
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// How hard a puzzle is: its hardest step. It displays as `4.2 hard xy-wing`.
///
/// The default is the rating of a full grid, which takes no step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rating {
    /// The value of the hardest step.
    pub difficulty: Difficulty,
    /// The technique of the first step that is so hard, or [`Technique::Search`] if the techniques run out.
    pub technique: Option<Technique>,
}

impl Rating {
    /// The level that it falls in.
    pub fn level(self) -> Level {
        self.difficulty.level()
    }

    /// Whether the puzzle is beyond the techniques, and so at least this hard.
    pub fn is_lower_bound(self) -> bool {
        self.technique == Some(Technique::Search)
    }

    /// One word for the hardest technique: its name, `beyond-techniques` for a lower bound, or `none`.
    pub fn technique_name(self) -> &'static str {
        if self.is_lower_bound() { "beyond-techniques" } else { self.technique.map_or("none", Technique::name) }
    }

    /// Takes one more step into account. What follows a search was not reached by logic, and does not count.
    pub(super) fn raise(&mut self, technique: Technique, difficulty: Difficulty) {
        if !self.is_lower_bound() && (difficulty > self.difficulty || technique == Technique::Search) {
            *self = Self { difficulty: difficulty.max(self.difficulty), technique: Some(technique) };
        }
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.difficulty, self.level(), self.technique_name())
    }
}
