//! Serde for the types that have a text form. Each is the string that it displays as. The other types derive theirs.

use core::fmt;

use serde::de::{self, Deserialize, Deserializer, Visitor};
use serde::ser::{Serialize, Serializer};

use crate::parse::{self, Fault};
use crate::{Board, Candidates, Cell, CellSet, Grid, Puzzle, Unit, UnitKind, Verdict, print};

/// Reads a string by `parse`. It borrows nothing, so it suits formats that unescape or stream their strings.
struct TextVisitor<T, E> {
    expected: &'static str,
    parse: fn(&str) -> Result<T, E>,
}

impl<T, E: fmt::Display> Visitor<'_> for TextVisitor<T, E> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a {} as a string", self.expected)
    }

    fn visit_str<Error: de::Error>(self, text: &str) -> Result<T, Error> {
        (self.parse)(text).map_err(Error::custom)
    }
}

/// Implements both traits, by `Display` and `FromStr` unless it is given a function for each.
macro_rules! as_text {
    ($type:ty, $expected:literal) => {
        as_text!($type, $expected, core::convert::identity, str::parse);
    };
    ($type:ty, $expected:literal, $display:expr, $parse:expr) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(&$display(self))
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_str(TextVisitor { expected: $expected, parse: $parse })
            }
        }
    };
}

fn read_puzzle(text: &str) -> Result<Puzzle, Fault> {
    parse::line_or_sukaku(text.as_bytes())
}

as_text!(Grid, "grid", core::convert::identity, |text| parse::line(text.as_bytes()));
as_text!(Board, "board", print::Sukaku, |text| read_puzzle(text).map(|puzzle| puzzle.board()));
as_text!(Puzzle, "puzzle", core::convert::identity, read_puzzle);
as_text!(Candidates, "set of digits");
as_text!(Cell, "cell");
as_text!(CellSet, "set of cells");
as_text!(Unit, "unit");
as_text!(UnitKind, "kind of unit");
as_text!(Verdict, "verdict");
#[cfg(feature = "logic")]
as_text!(crate::logic::Candidate, "candidate");
#[cfg(feature = "logic")]
as_text!(crate::logic::Difficulty, "difficulty");
#[cfg(feature = "logic")]
as_text!(crate::logic::Level, "level");
#[cfg(feature = "logic")]
as_text!(crate::logic::Technique, "technique");
#[cfg(feature = "craft")]
as_text!(crate::craft::Symmetry, "symmetry");
