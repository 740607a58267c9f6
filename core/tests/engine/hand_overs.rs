//! Work that one method begins and another ends. The join makes no guess before its second solution, and the sum
//! makes none, which shows that they ran.

use std::ops::ControlFlow;

use ninefold_core::engine::Method;
use ninefold_core::{Answer, Board, Cell, Count, Digit, Goal, Grid, Outcome, Query};
use proptest::collection::vec;

use crate::puzzles::{any_grid, draw, marked_grid, part_of_a_solution, proper};
use crate::support::{grid, true_solutions};
use crate::{agrees_with_reference, by_method, true_outcome, vector_solvers};

/// The Easter Monster, by the Enjoy Sudoku forum's JPF. No cell has two candidates.
const HARD: &str = "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1";

/// The hard puzzle with its digits renamed, and every other one transposed.
pub fn hard_puzzles(count: usize) -> Vec<Grid> {
    let hard = grid(HARD);
    let disguise = |turn: usize| {
        Grid::from_fn(|cell| {
            let from = if turn.is_multiple_of(2) { cell } else { Cell::ALL[9 * cell.column() + cell.row()] };
            hard.get(from).map(|digit| Digit::ALL[(digit.index() + turn) % 9])
        })
    };
    (0..count).map(disguise).collect()
}

#[test]
fn a_pool_hands_hard_puzzles_to_the_join() {
    let puzzles = hard_puzzles(40);
    let want: Vec<_> = puzzles.iter().map(|puzzle| (true_outcome(&puzzle.into()), 0)).collect();
    for solver in vector_solvers() {
        let answers = by_method(solver, Method::Pool, puzzles[..].into(), Goal::Solve);
        assert_eq!(answers.iter().map(|answer| (answer.outcome(), answer.guesses())).collect::<Vec<_>>(), want);
        assert!(by_method(solver, Method::Walk, puzzles[..1].into(), Goal::Solve)[0].guesses() > 10);
    }
}

#[test]
fn a_batch_of_hard_puzzles_may_hold_others() {
    let others = draw(vec(any_grid(), 30));
    let mixed: Vec<_> =
        hard_puzzles(60).chunks(2).zip(others).flat_map(|(hard, other)| [hard[0], hard[1], other]).collect();
    agrees_with_reference(mixed[..].into(), 3);
}

#[test]
fn a_small_budget_is_not_spent_on_the_join() {
    for solver in vector_solvers() {
        let answers = by_method(solver, Method::Join, (&grid(HARD)).into(), Query::new(Goal::Solve).max_guesses(5));
        assert_eq!(answers[0].outcome(), Outcome::GaveUp);
    }
}

/// The join heeds only whole triads, so it also meets grids that break a pencilmark.
#[test]
fn the_join_finds_every_solution_and_no_other() {
    let proper = draw(vec(proper(), 12)).into_iter().map(|puzzle| Board::from(&puzzle));
    let boards: Vec<Board> = proper.chain(draw(vec(marked_grid(28..=32), 30))).collect();
    let want: Vec<_> =
        boards.iter().map(|board| Count::Exactly(true_solutions(board, usize::MAX).len() as u64)).collect();
    for solver in vector_solvers() {
        // With a budget, the sum does not take over.
        let query = Query::new(Goal::Count(u64::MAX)).max_guesses(1 << 40);
        let answers = by_method(solver, Method::Join, boards[..].into(), query);
        assert_eq!(answers.iter().map(Answer::count).collect::<Vec<_>>(), want);
        assert_eq!(answers[..12].iter().map(Answer::guesses).max(), Some(0));
    }
}

#[test]
fn a_hard_puzzle_less_a_clue_goes_from_the_join_to_the_sum() {
    let mut puzzle = grid(HARD);
    puzzle.set(Cell::R5C5, None);
    let mut want = true_solutions(&(&puzzle).into(), usize::MAX);
    assert!(want.len() > 100);
    let mut sparser = puzzle;
    sparser.set(Cell::R1C1, None);
    for solver in vector_solvers() {
        let answer = by_method(solver, Method::Join, (&puzzle).into(), Goal::Count(u64::MAX))[0];
        assert_eq!((answer.count(), answer.guesses()), (Count::Exactly(want.len() as u64), 15));

        let budget = Query::new(Goal::Count(u64::MAX)).max_guesses(1000);
        assert_eq!(by_method(solver, Method::Join, (&sparser).into(), budget)[0].count(), Count::GaveUp);

        let mut found = Vec::new();
        solver.enumerate(&puzzle, Goal::Count(u64::MAX), |solution| {
            found.push(*solution);
            ControlFlow::Continue(())
        });
        found.sort();
        want.sort();
        assert_eq!(found, want);
    }
}

/// A walk takes about a guess for each solution, and the sum none.
#[test]
fn a_sparse_grid_is_summed_only_for_a_large_limit() {
    for solver in vector_solvers() {
        let guesses = |limit| by_method(solver, Method::Walk, (&Grid::EMPTY).into(), Goal::Count(limit))[0].guesses();
        assert!(guesses(1000) > 900 && guesses(100_000) < 100);
    }
}

#[test]
fn every_method_hands_a_long_count_to_the_sum() {
    let puzzles = draw(vec(part_of_a_solution(27..=31), 40));
    let counts: Vec<_> = puzzles.iter().map(|puzzle| true_solutions(&puzzle.into(), usize::MAX).len() as u64).collect();
    assert!(counts.iter().any(|&count| count > 2000) && counts.iter().any(|&count| count < 16));
    for (solver, method) in vector_solvers().flat_map(|solver| Method::ALL.map(|method| (solver, method))) {
        for limit in [200, 1000, u64::MAX] {
            let answers = by_method(solver, method, puzzles[..].into(), Goal::Count(limit));
            for (answer, &count) in answers.iter().zip(&counts) {
                assert_eq!(answer.count(), crate::count_of(count, limit), "{method:?}");
                // To visit them all would take a guess for each.
                assert!(answer.guesses() < 500, "{method:?}");
            }
        }
    }
}
