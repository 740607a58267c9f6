//! The commands that make and disguise puzzles, and the options that they share.

pub mod canon;
pub mod generate;
pub mod minimize;
pub mod shuffle;

use std::hash::{BuildHasher, RandomState};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use ninefold_core::craft::{Seed, Symmetry};

/// The user's seed, or else a new one on every run.
fn seed_or_random(seed: Option<u64>) -> Seed {
    Seed(seed.unwrap_or_else(|| RandomState::new().hash_one(())))
}

/// The parser of an option that takes one of `values`, each shown as `describe` says.
fn one_of<T, const N: usize>(values: [T; N], describe: fn(T) -> PossibleValue) -> impl TypedValueParser<Value = T>
where
    T: Copy + Send + Sync + 'static,
{
    PossibleValuesParser::new(values.map(describe)).try_map(move |name| {
        values.into_iter().find(|&value| describe(value).matches(&name, true)).ok_or("no such value")
    })
}

fn symmetry_parser() -> impl TypedValueParser<Value = Symmetry> {
    one_of(Symmetry::ALL, |symmetry| {
        let (help, aliases): (_, &[&str]) = match symmetry {
            Symmetry::None => ("Clues stand anywhere", &[]),
            Symmetry::Rotate180 => ("A half turn, as in most newspapers", &["180", "rotational", "central"]),
            Symmetry::Rotate90 => ("A quarter turn", &["90"]),
            Symmetry::Mirror => ("The left mirrors the right", &[]),
            Symmetry::Flip => ("The top mirrors the bottom", &[]),
            Symmetry::Diagonal => ("The diagonal from the top left", &[]),
            Symmetry::Antidiagonal => ("The diagonal from the top right", &["anti-diagonal"]),
            Symmetry::Dihedral => ("All of these at once", &["full"]),
        };
        PossibleValue::new(symmetry.name()).help(help).aliases(aliases)
    })
}
