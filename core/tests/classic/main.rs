//! The classic solver.

#[path = "../support/mod.rs"]
mod support;

mod literal;
mod rules;
mod search;

use std::ops::Range;

use ninefold_core::{Board, Cell, Digit};
use proptest::prelude::*;
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use support::{grid, true_solutions};

// Steve Jacobson's puzzles l4-19 and l4-27.test2.
const L4_19: &str = "000000001003650000080000960040000806007005203900000070004000030000972500500000000";
const L4_27_TEST2: &str = "000086003000100400009000000000000000000000000020009057000000500003000000700008000";

fn board(line: &str) -> Board {
    Board::from(&grid(line))
}

/// Pencilmarks made from a full grid. Each cell gains each other digit, and loses its own, with a chance in percent
/// drawn from these ranges. No two cells with one candidate clash.
fn pencilmarks(gain: Range<u32>, loss: Range<u32>) -> impl Strategy<Value = Board> {
    let solutions = prop::sample::select(true_solutions(&board(L4_27_TEST2), 20));
    let boards = (solutions, gain, loss, any::<u64>()).prop_map(|(solution, gain, loss, seed)| {
        let mut board = Board::from(&solution);
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        for (cell, digit) in Cell::all().flat_map(|cell| Digit::ALL.map(|digit| (cell, digit))) {
            if rng.next_u32() % 100 < if solution.get(cell) == Some(digit) { loss } else { gain } {
                board[cell] ^= digit;
            }
        }
        board
    });
    boards.prop_filter("the givens clash", |board| board.singles().clash().is_none()).no_shrink()
}

/// Boards with no solution, one or several.
fn boards() -> impl Strategy<Value = Board> {
    pencilmarks(15..55, 0..6)
}
