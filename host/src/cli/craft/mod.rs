//! The commands that make and disguise puzzles, and the options that they share.

pub mod canon;
pub mod generate;
pub mod minimize;
pub mod shuffle;

use std::hash::{BuildHasher, RandomState};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use ninefold_core::craft::{Request, Symmetry};
use ninefold_core::logic::Level;
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

/// The source of a run's randomness.
#[derive(Clone, Copy, Debug)]
struct Seed(u64);

impl Seed {
    /// The user's, or else a new one on every run.
    fn or_random(seed: Option<u64>) -> Self {
        Self(seed.unwrap_or_else(|| RandomState::new().hash_one(())))
    }

    /// A seed of its own for each kind of puzzle, so that the sets made for two requests share no solutions. The
    /// default request keeps the seed as it is.
    fn for_request(self, request: &Request) -> Self {
        if *request == Request::default() {
            return self;
        }
        let level = request.level.map_or("any", Level::name);
        let description = format!("{level} {} {:?}", request.symmetry.name(), request.clues);
        Self(
            description.bytes().fold(self.0, |seed, byte| SplitMix64::seed_from_u64(seed).next_u64() ^ u64::from(byte)),
        )
    }

    /// Each piece of work has a stream of its own, so that it makes no difference which thread does it.
    fn stream(self, number: u64) -> Xoshiro256PlusPlus {
        Xoshiro256PlusPlus::seed_from_u64(SplitMix64::seed_from_u64(self.0).next_u64().wrapping_add(number))
    }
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
