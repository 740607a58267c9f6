//! Solving to the end, on the processor's vectors: one puzzle or a batch.

use core::ops::ControlFlow;

use super::blame::Blame;
use super::ledger::{Ledger, Pass, Visitor};
use super::query::{Answer, Count, Goal, Outcome, Puzzles, Query};
use super::search::Search;
use super::simd::{Runner, Simd, run_scalar};
use crate::{Board, Grid};

/// A node names its puzzle in one word, so a longer batch is searched in parts.
const PART: usize = 1 << 15;
/// The first few puzzles of a long batch show whether it is one of puzzles with several solutions.
const SAMPLE: usize = 32;

/// The engine, on one instruction set. Batches of a hundred puzzles or more keep its lanes full.
///
/// It works on the calling thread's stack, and needs 7 KiB of it for each of [`Simd::lanes`], or 17 KiB to count past two.
///
/// ```
/// # use ninefold_core::{Answer, Count, Goal, Grid, engine::Solver};
/// let puzzles = [Grid::EMPTY; 3];
/// let mut answers = [Answer::UNKNOWN; 3];
/// Solver::new().run(&puzzles[..], Goal::Count(10), &mut answers);
/// assert!(answers.iter().all(|answer| answer.count() == Count::AtLeast(10)));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Solver {
    simd: Simd,
    runner: Runner,
}

impl Solver {
    /// On the widest level that this processor has.
    pub fn new() -> Self {
        Simd::ALL.into_iter().find_map(Self::with_simd).unwrap_or(Self { simd: Simd::Scalar, runner: run_scalar })
    }

    /// On this level, if the processor has it.
    pub fn with_simd(simd: Simd) -> Option<Self> {
        Some(Self { simd, runner: simd.runner()? })
    }

    /// Its level.
    pub fn simd(self) -> Simd {
        self.simd
    }

    /// Answers each puzzle, at the same index of `answers`. The longer of the two has its excess ignored.
    pub fn run<'a>(self, puzzles: impl Into<Puzzles<'a>>, query: impl Into<Query>, answers: &mut [Answer]) {
        let (puzzles, query) = (puzzles.into(), query.into());
        let count = puzzles.len().min(answers.len());
        let (mut done, mut solutions_abound) = (0, false);
        while done < count {
            let size = if done == 0 && count >= 8 * SAMPLE { SAMPLE } else { PART.min(count - done) };
            let answers = &mut answers[done..][..size];
            self.run_part(puzzles.part(done, size), query, solutions_abound, answers, None);
            let several = answers.iter().take(SAMPLE).filter(|answer| answer.count() == Count::AtLeast(2));
            (done, solutions_abound) = (done + size, 4 * several.count() > 3 * SAMPLE);
        }
    }

    /// [`run`](Self::run), for puzzles of which most will soon reach the query's limit.
    #[cfg(feature = "craft")]
    pub(crate) fn run_shallow(self, puzzles: &[Board], query: Query, answers: &mut [Answer]) {
        for (puzzles, answers) in puzzles.chunks(PART).zip(answers.chunks_mut(PART)) {
            let count = puzzles.len().min(answers.len());
            self.run_part(puzzles[..count].into(), query, count >= SAMPLE / 2, &mut answers[..count], None);
        }
    }

    /// Answers one puzzle, and shows `visit` each solution that is counted, in no set order, until it breaks.
    pub fn enumerate(
        self,
        puzzle: &Board,
        query: impl Into<Query>,
        mut visit: impl FnMut(&Grid) -> ControlFlow<()>,
    ) -> Answer {
        self.answer(puzzle.into(), query.into(), Some(&mut visit))
    }

    fn answer(self, puzzle: Puzzles, query: Query, visitor: Option<Visitor>) -> Answer {
        let mut answer = Answer::UNKNOWN;
        self.run_part(puzzle, query, false, core::slice::from_mut(&mut answer), visitor);
        answer
    }

    fn run_part(
        self,
        puzzles: Puzzles,
        query: Query,
        solutions_abound: bool,
        answers: &mut [Answer],
        visitor: Option<Visitor>,
    ) {
        let mut blame = Blame::NONE;
        let mut ledger = Ledger { query, pass: Pass::Count, solutions_abound, answers, blame: &mut blame, visitor };
        (self.runner)(puzzles, &mut ledger);
        if ledger.needs_least() {
            ledger.pass = Pass::Least;
            (self.runner)(puzzles, &mut ledger);
        }
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

macro_rules! one_puzzle_methods {
    ($($puzzle:ty),*) => {$(
        impl $puzzle {
            /// Whether it has no solution, one or several, and the solution. This never gives up.
            pub fn solve(&self) -> Outcome {
                Solver::new().answer(self.into(), Goal::Solve.into(), None).outcome()
            }

            /// How many solutions it has, stopping at `limit`.
            pub fn count(&self, limit: u64) -> Count {
                Solver::new().answer(self.into(), Goal::Count(limit).into(), None).count()
            }

            /// Its solutions, one at a time, in no set order. [`Solver::enumerate`] is faster for very many.
            pub fn solutions(&self) -> impl Iterator<Item = Grid> + use<> {
                let root = Puzzles::from(self).board(0).unwrap_or_default();
                Search::new(&root, Goal::Count(u64::MAX), [Board::OPEN; 8])
            }
        }
    )*};
}
one_puzzle_methods!(Grid, Board, crate::Puzzle);
