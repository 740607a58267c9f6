//! Random puzzles of every kind, made with the reference solver alone.

use ninefold_core::{Board, Candidates, Cell, Digit, Grid};
use proptest::prelude::*;
use proptest::strategy::ValueTree;

use crate::support::{seeded, true_solutions};

/// One value of a strategy, the same on every run.
pub fn draw<T>(strategy: impl Strategy<Value = T>) -> T {
    strategy.new_tree(&mut proptest::test_runner::TestRunner::new(seeded(1))).unwrap().current()
}

/// Completed by the reference from three shuffled boxes that share no line.
pub fn solution() -> impl Strategy<Value = Grid> {
    let shuffled = || Just(Digit::ALL).prop_shuffle();
    [shuffled(), shuffled(), shuffled()].prop_map(|boxes| {
        let on_diagonal = |cell: Cell| cell.row() / 3 == cell.column() / 3;
        let digit = |cell: Cell| boxes[cell.row() / 3][cell.row() % 3 * 3 + cell.column() % 3];
        true_solutions(&(&Grid::from_fn(|cell| on_diagonal(cell).then(|| digit(cell)))).into(), 1)[0]
    })
}

fn order() -> impl Strategy<Value = Vec<Cell>> {
    Just(Cell::ALL.to_vec()).prop_shuffle()
}

/// Minimal, according to the reference.
pub fn proper() -> impl Strategy<Value = Grid> {
    (solution(), order()).prop_map(|(mut puzzle, order)| {
        for cell in order {
            let mut fewer = puzzle;
            fewer.set(cell, None);
            if true_solutions(&(&fewer).into(), 2).len() == 1 {
                puzzle = fewer;
            }
        }
        puzzle
    })
}

pub fn part_of_a_solution(clues: std::ops::RangeInclusive<usize>) -> impl Strategy<Value = Grid> {
    (solution(), order(), clues).prop_map(|(solution, order, clues)| {
        Grid::from_fn(|cell| solution.get(cell).filter(|_| order[..clues].contains(&cell)))
    })
}

/// With one digit written at random: mostly clashing, or else without a solution for a deeper reason.
pub fn spoilt() -> impl Strategy<Value = Grid> {
    (part_of_a_solution(24..=81), 0..81usize, 1..=9u8).prop_map(|(mut puzzle, cell, digit)| {
        puzzle.set(Cell::ALL[cell], Digit::new(digit));
        puzzle
    })
}

pub fn any_grid() -> impl Strategy<Value = Grid> {
    prop_oneof![1 => proper(), 2 => part_of_a_solution(0..=81), 2 => part_of_a_solution(24..=36), 3 => spoilt()]
}

/// Random candidates that include a solution's, but for one cell, which may lose it or be empty.
pub fn pencilmarks() -> impl Strategy<Value = Board> {
    // Seven in sixteen: with more, the reference takes too long.
    let marks = any::<[u16; 4]>().prop_map(|[a, b, c, d]| (a & b) | (c & d));
    (solution(), prop::collection::vec(marks, 81), 0..81usize, 0..8u16).prop_map(|(solution, bits, odd, mask)| {
        let mut board = Board::from(&solution);
        Cell::all().for_each(|cell| board[cell] |= Candidates::from_bits_truncate(bits[cell.index()]));
        board[Cell::ALL[odd]] &= Candidates::from_bits_truncate(mask * 0o111);
        board
    })
}

/// Some of a solution's digits as givens, with a few other candidates struck out. It has many solutions.
pub fn marked_grid(clues: std::ops::RangeInclusive<usize>) -> impl Strategy<Value = Board> {
    (part_of_a_solution(clues), prop::collection::vec((0..81usize, 0..9usize), 0..30)).prop_map(|(puzzle, struck)| {
        let mut board = Board::from(&puzzle);
        for (cell, digit) in struck.into_iter().filter(|&(cell, _)| puzzle.values()[cell] == 0) {
            board[Cell::ALL[cell]] -= Digit::ALL[digit];
        }
        board
    })
}
