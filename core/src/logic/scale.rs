//! Sudoku Explainer's scale, and the levels that divide it.

use core::fmt;
use core::str::FromStr;

use super::Technique;
use crate::NameError;
use crate::model::display_and_parse_by_name;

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

/// Reads `7.2` or `7`.
impl FromStr for Difficulty {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let (whole, fraction) = text.split_once('.').unwrap_or((text, "0"));
        let tenths = match (whole.parse::<u8>(), fraction.as_bytes()) {
            (Ok(whole), &[tenth @ b'0'..=b'9']) => {
                whole.checked_mul(10).and_then(|tens| tens.checked_add(tenth - b'0'))
            }
            _ => None,
        };
        tenths.map(Self).ok_or(NameError { expected: "a difficulty from 0.0 to 25.5" })
    }
}

impl From<Difficulty> for f64 {
    fn from(difficulty: Difficulty) -> Self {
        Self::from(difficulty.0) / 10.0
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

    /// The level's name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Diabolical => "diabolical",
            Self::Extreme => "extreme",
        }
    }

    /// The greatest value that it holds.
    pub const fn ceiling(self) -> Difficulty {
        match self {
            Self::Easy => Difficulty(14),
            Self::Medium => Difficulty(24),
            Self::Hard => Difficulty(49),
            Self::Diabolical => Difficulty(89),
            Self::Extreme => Difficulty::MAX,
        }
    }
}

display_and_parse_by_name!(Level, "easy, medium, hard, diabolical or extreme");

/// How hard a puzzle is: its hardest step. It displays as `4.2 hard xy-wing`.
///
/// The default is the rating of a full grid, which takes no step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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
