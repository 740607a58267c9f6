//! What the test suites share.
#![allow(dead_code, reason = "no suite uses all of it")]

pub mod reference;

use ninefold_core::{Board, Candidates, Grid};
use proptest::test_runner::{Config, RngSeed};

/// A puzzle with one solution, and that solution.
pub const PUZZLE: &str = "3...28..12..9...459...........25.6....6...3....8.13.........4.97....9..2...57....";
pub const SOLUTION: &str = "345728961281936745967145823439257618126894357578613294652381479713469582894572136";

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..Config::default() }
}

/// The grid of an 81-character line, read without the crate's parser.
pub fn grid(line: &str) -> Grid {
    let values: Vec<u8> = line.bytes().map(|byte| if byte == b'.' { 0 } else { byte - b'0' }).collect();
    Grid::from_values(values.try_into().unwrap()).unwrap()
}

/// Up to `limit` of a board's solutions according to the reference solver, sorted.
pub fn true_solutions(board: &Board, limit: usize) -> Vec<Grid> {
    let found = reference::solutions(&board.cells().map(Candidates::bits), limit);
    found.into_iter().map(|values| Grid::from_values(values).unwrap()).collect()
}
