//! What the test suites share.
#![allow(dead_code, reason = "no suite uses all of it")]

pub mod reference;

use ninefold_core::{Board, Candidates, Grid};
use proptest::test_runner::{Config, RngSeed};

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
