//! Counts that are too large for the reference solver, held against published totals and against each other.
#![cfg(feature = "simd")]

use std::ops::ControlFlow;

use ninefold_core::engine::Solver;
use ninefold_core::{Board, Cell, Count, Digit, Goal, Grid};
use proptest::prelude::*;

use crate::puzzles::{draw, marked_grid, part_of_a_solution};
use crate::solvers;
use crate::support::{grid, seeded, true_solutions};

/// From Felgenhauer and Jarvis, "Enumerating possible Sudoku grids" (2005).
const ALL_GRIDS: u128 = 6_670_903_752_021_072_936_960;

fn count(board: &Board) -> u128 {
    Solver::new().count_exactly(&mut vec![0; Solver::WORKSPACE], board)
}

fn starting_with(cells: &str) -> Board {
    Board::from(&grid(&format!("{cells:.<81}")))
}

/// Every naming of the digits has as many grids, and so a full row or box has one in 9! of them.
#[test]
fn the_published_total_is_met() {
    assert_eq!(count(&Board::OPEN), ALL_GRIDS);
    assert_eq!(count(&starting_with("123456789")), ALL_GRIDS / 362_880);
    assert_eq!(count(&starting_with("123......456......789")), ALL_GRIDS / 362_880);
}

#[test]
fn a_limit_is_soon_reached_on_the_empty_grid() {
    assert_eq!(Grid::EMPTY.count(10_000_000), Count::AtLeast(10_000_000));
}

#[test]
fn progress_rises_and_may_stop_the_count() {
    let puzzle = draw(part_of_a_solution(17..=17));
    for words in [0, Solver::WORKSPACE] {
        let mut parts = Vec::new();
        let total = Solver::new().count_with_progress(&mut vec![0; words], &puzzle, |part| {
            parts.push(part);
            ControlFlow::Continue(())
        });
        assert_eq!(total, Some(count(&(&puzzle).into())));
        let is_rising = parts.windows(2).all(|pair| pair[0] <= pair[1] + 1e-9);
        assert!(is_rising && parts.last().is_some_and(|last| (0.4..1.0).contains(last)), "{parts:?}");

        let stop_later = |part| if part > 0.0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        assert_eq!(Solver::new().count_with_progress(&mut vec![0; words], &puzzle, stop_later), None);
    }
}

/// Random candidates leave very many layouts and few solutions, so these are better visited than summed.
#[test]
fn sparse_pencilmarks_are_counted_with_progress() {
    let mut board = Board::from(&draw(part_of_a_solution(81..=81)));
    for (index, is_marked) in draw(prop::collection::vec(prop::bool::weighted(0.58), 729)).into_iter().enumerate() {
        if is_marked {
            board[Cell::ALL[index / 9]] |= Digit::ALL[index % 9];
        }
    }
    let visited = Solver::new().enumerate(&board, Goal::Count(u64::MAX), |_| ControlFlow::Continue(())).count();
    assert!(matches!(visited, Count::Exactly(5000..)), "{visited}");
    assert_eq!(Count::Exactly(count(&board) as u64), visited);
    let stop_later = |part| if part > 0.0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    assert_eq!(Solver::new().count_with_progress(&mut vec![0; Solver::WORKSPACE], &board, stop_later), None);
}

/// Only the top left of a grid is given, and only its low digits, so that lines and digits are left to fold.
fn symmetric() -> impl Strategy<Value = Board> {
    (part_of_a_solution(81..=81), 7..=8usize, 7..=8usize, 5..=7u8).prop_map(|(solution, rows, columns, digits)| {
        let is_kept = |cell: Cell, digit: Digit| cell.row() < rows && cell.column() < columns && digit.get() <= digits;
        Board::from(&Grid::from_fn(|cell| solution.get(cell).filter(|&digit| is_kept(cell, digit))))
    })
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn every_level_counts_as_the_reference_does(board in prop_oneof![marked_grid(26..=30), symmetric()]) {
        let found = true_solutions(&board, 5000).len() as u128;
        for solver in solvers() {
            let count = solver.count_exactly(&mut vec![0; 1 << 18], &board);
            prop_assert_eq!(count.min(5000), found, "{:?}", solver.simd());
        }
    }

    /// The parts have fewer symmetries than the whole, and are summed in other orders.
    #[test]
    fn a_count_is_the_sum_over_one_cells_digits(
        board in prop_oneof![marked_grid(17..=21), part_of_a_solution(14..=18).prop_map(|puzzle| Board::from(&puzzle)), symmetric()],
        skip in 0..40usize,
    ) {
        let cell = Cell::all().filter(|&cell| board[cell].len() > 1).nth(skip).unwrap();
        let with = |digit: Digit| {
            let mut part = board;
            part[cell] = digit.into();
            count(&part)
        };
        prop_assert_eq!(count(&board), board[cell].into_iter().map(with).sum::<u128>());
    }

    /// With less memory, slabs are made again and the board is split. What the memory holds must not matter.
    #[test]
    fn the_workspace_changes_no_count(board in prop_oneof![marked_grid(18..=21), symmetric()], words in 0..60_000usize, junk: u32) {
        let want = count(&board);
        prop_assume!(want < 1 << 32);
        for solver in solvers() {
            prop_assert_eq!(solver.count_exactly(&mut vec![junk; words], &board), want, "{:?}", solver.simd());
        }
    }
}
