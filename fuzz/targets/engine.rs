//! Every method, at every SIMD level, counts and solves as the plain reference solver does.

#![no_main]

#[allow(dead_code, reason = "the test suites use more of it")]
#[path = "../../core/tests/support/reference.rs"]
mod reference;

use ninefold_core::engine::{Method, Simd, Solver};
use ninefold_core::{Answer, Board, Candidates, Count, Goal, Query};

/// It is high enough for the other methods to hand a count over to the sum.
const LIMIT: u64 = 150;

/// An input that the reference solver needs more steps for is passed over.
const REFERENCE_STEPS: u64 = 5000;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Givens, and then candidates to strike out.
    let mut board = ninefold_fuzz::board(bytes.get(82..).unwrap_or_default());
    let givens = Board::from(&ninefold_fuzz::grid(bytes));
    for (cell, given) in board.cells_mut().iter_mut().zip(givens.cells()) {
        *cell &= *given;
    }

    // One method and one level for each input keep the runs short.
    let solvers: Vec<Solver> = Simd::ALL.into_iter().filter_map(Solver::with_simd).collect();
    let method = Method::ALL[bytes.len() % Method::ALL.len()];
    let solver = solvers[bytes.len() / Method::ALL.len() % solvers.len()];
    let ask = |query: Query| {
        let mut answers = [Answer::UNKNOWN];
        solver.run_by(Some(method), &mut [], (&board).into(), query, &mut answers);
        answers[0]
    };
    // Pencilmarks can pose problems that take seconds. This budget still allows the join, and a spell of pairing.
    let solved = ask(Query::new(Goal::Solve).max_guesses(1100));
    if solved.count() == Count::GaveUp {
        return;
    }
    let masks = board.cells().map(Candidates::bits);
    let Some(truth) = reference::solutions_within(&masks, LIMIT as usize, REFERENCE_STEPS) else { return };
    let found = truth.len() as u64;
    match solved.solution() {
        Some(least) if found == LIMIT => {
            assert!(least.is_solved() && board.allows(least) && *least.values() <= truth[0])
        }
        least => assert_eq!(least.map(|grid| grid.values()), truth.first()),
    }
    let want = if found < LIMIT { Count::Exactly(found) } else { Count::AtLeast(LIMIT) };
    assert_eq!(ask(Goal::Count(LIMIT).into()).count(), want);
});
