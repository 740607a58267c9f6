//! Every SIMD level counts and solves as the plain reference solver does.

#![no_main]

#[allow(dead_code, reason = "the test suites use more of it")]
#[path = "../../core/tests/support/reference.rs"]
mod reference;

use std::cell::RefCell;

use ninefold_core::engine::{Simd, Solver};
use ninefold_core::{Answer, Board, Candidates, Count, Goal, Query};

const LIMIT: u64 = 5;

/// An input that the reference solver needs more steps for is passed over.
const REFERENCE_STEPS: u64 = 20_000;

thread_local! {
    static SOLVERS: RefCell<Vec<Solver>> = RefCell::new(Simd::ALL.into_iter().filter_map(Solver::with_simd).collect());
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Givens, and then candidates to strike out.
    let mut board = ninefold_fuzz::board(bytes.get(82..).unwrap_or_default());
    let givens = Board::from(&ninefold_fuzz::grid(bytes));
    board.cells_mut().iter_mut().zip(givens.cells()).for_each(|(cell, given)| *cell &= *given);

    let mut truth = None;
    SOLVERS.with_borrow_mut(|solvers| {
        for solver in solvers {
            // Pencilmarks can pose problems that take seconds.
            let ask = |goal| {
                let mut answers = [Answer::UNKNOWN];
                solver.run(&board, Query::new(goal).max_guesses(200), &mut answers);
                Some(answers[0]).filter(|answer| answer.count() != Count::GaveUp)
            };
            let (Some(counted), Some(solved)) = (ask(Goal::Count(LIMIT)), ask(Goal::Solve)) else { return };
            let masks = board.cells().map(Candidates::bits);
            let truth =
                truth.get_or_insert_with(|| reference::solutions_within(&masks, LIMIT as usize, REFERENCE_STEPS));
            let Some(truth) = truth else { return };
            let found = truth.len() as u64;
            assert_eq!(counted.count(), if found < LIMIT { Count::Exactly(found) } else { Count::AtLeast(LIMIT) });
            match solved.solution() {
                Some(least) if found == LIMIT => {
                    assert!(least.is_solved() && board.allows(least) && *least.values() <= truth[0])
                }
                least => assert_eq!(least.map(|grid| grid.values()), truth.first()),
            }
        }
    });
});
