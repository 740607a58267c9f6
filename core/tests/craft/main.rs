//! Transforms, canonical forms, and making and minimising puzzles.

#[path = "../support/mod.rs"]
mod support;

mod canon;
mod transform;

use rand_core::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

/// A puzzle with one solution.
const PROPER: &str = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..";

fn rng(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}
