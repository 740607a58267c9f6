//! Transforms, canonical forms, and making and minimising puzzles.

#[path = "../support/mod.rs"]
mod support;

mod canon;
mod generate;
mod minimize;
mod series;
mod transform;

use ninefold_core::craft::Symmetry;
use ninefold_core::engine::{Simd, Solver};
use ninefold_core::{Board, Cell, Grid};
use rand_core::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

/// A puzzle with one solution.
const PROPER: &str = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..";

fn rng(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

/// An engine for each level that this processor has.
fn solvers() -> impl Iterator<Item = Solver> {
    Simd::ALL.into_iter().filter_map(Solver::with_simd)
}

fn two_solutions(puzzle: &Grid) -> Vec<Grid> {
    support::true_solutions(&Board::from(puzzle), 2)
}

/// Whether the reference solver finds a second solution as soon as any one orbit's clues are gone.
fn is_minimal(puzzle: &Grid, symmetry: Symmetry) -> bool {
    let without = |orbit: &[Cell]| Grid::from_fn(|cell| puzzle.get(cell).filter(|_| !orbit.contains(&cell)));
    let orbits = Cell::all().map(|cell| (cell, symmetry.orbit(cell))).filter(|&(cell, orbit)| cell == orbit[0]);
    orbits.map(|(_, orbit)| without(orbit)).all(|rest| rest == *puzzle || two_solutions(&rest).len() == 2)
}
