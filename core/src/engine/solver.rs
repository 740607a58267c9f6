//! Solving to the end, on the processor's vectors: one puzzle or a batch.

use core::ops::ControlFlow;

use super::ledger::Visitor;
use super::method::Method;
use super::query::{Answer, Count, Goal, Outcome, Puzzles, Query};
use super::search::Search;
use super::simd::{Simd, dispatch};
#[cfg(feature = "simd")]
use super::wide;
use crate::{Board, Grid, Puzzle, ToBoard};

/// How many spare boards a search on one lane gets. More gain little.
const SPARE: usize = 8;

/// The engine, on one instruction set. Batches of a hundred puzzles or more keep its lanes full.
///
/// It works on the calling thread's stack. A thread of 128 KiB is enough for every call, at every level.
///
/// ```
/// # use ninefold_core::{Answer, Count, Goal, Grid, engine::Solver};
/// let puzzles = [Grid::EMPTY; 3];
/// let mut answers = [Answer::UNKNOWN; 3];
/// Solver::new().run(&puzzles, Goal::Count(10), &mut answers);
/// assert!(answers.iter().all(|answer| answer.count() == Count::AtLeast(10)));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Solver {
    simd: Simd,
}

impl Solver {
    /// How many words of workspace are enough to count any grid at full speed: 48 MiB. A count touches only what it
    /// needs, so most of a zeroed allocation of this size is never given any memory.
    pub const WORKSPACE: usize = 12 << 20;

    /// How many words of workspace a count can use before it reaches this limit.
    #[cfg(feature = "simd")]
    pub fn workspace_for(limit: u64) -> usize {
        wide::useful_words(limit.into()).min(Self::WORKSPACE)
    }

    /// On the widest level that this processor has.
    #[inline]
    pub fn new() -> Self {
        Self { simd: Simd::best() }
    }

    /// On this level, if the processor has it.
    pub fn with_simd(simd: Simd) -> Option<Self> {
        simd.is_available().then_some(Self { simd })
    }

    /// Its level.
    pub fn simd(self) -> Simd {
        self.simd
    }

    /// Answers each puzzle, at the same index of `answers`.
    ///
    /// # Panics
    ///
    /// If there are not as many answers as puzzles.
    #[track_caller]
    pub fn run<'a>(self, puzzles: impl Into<Puzzles<'a>>, query: impl Into<Query>, answers: &mut [Answer]) {
        self.run_in(&mut [], puzzles, query, answers);
    }

    /// [`run`](Self::run), in a workspace that the caller places. That makes long counts faster, and changes no answer.
    /// It may have any size, and what it holds does not matter.
    ///
    /// # Panics
    ///
    /// If there are not as many answers as puzzles.
    #[track_caller]
    pub fn run_in<'a>(
        self,
        workspace: &mut [u32],
        puzzles: impl Into<Puzzles<'a>>,
        query: impl Into<Query>,
        answers: &mut [Answer],
    ) {
        self.run_by(None, workspace, puzzles.into(), query.into(), answers);
    }

    /// [`run_in`](Self::run_in), starting by this method where it can answer the query.
    #[doc(hidden)]
    #[track_caller]
    #[allow(unused_variables, reason = "one lane has one method, and needs no workspace")]
    pub fn run_by(
        self,
        method: Option<Method>,
        workspace: &mut [u32],
        puzzles: Puzzles,
        query: Query,
        answers: &mut [Answer],
    ) {
        assert_eq!(puzzles.len(), answers.len(), "there must be an answer for each puzzle");
        dispatch!(self.simd, simd => wide::run(simd, puzzles, query, answers, workspace, method), else {
            on_one_lane(puzzles, query, answers, None)
        });
    }

    /// [`run`](Self::run), for puzzles of which most will soon reach the query's limit.
    #[cfg(feature = "craft")]
    pub(crate) fn run_shallow(self, puzzles: &[Board], query: Query, answers: &mut [Answer]) {
        let method = if puzzles.len() < self.simd.lanes() { Method::Walk } else { Method::Sprint };
        self.run_by(Some(method), &mut [], puzzles.into(), query, answers);
    }

    /// Answers one puzzle, and shows `visit` each solution that is counted, in no set order, until it breaks.
    pub fn enumerate(
        self,
        puzzle: &impl ToBoard,
        query: impl Into<Query>,
        mut visit: impl FnMut(&Grid) -> ControlFlow<()>,
    ) -> Answer {
        let mut answer = Answer::UNKNOWN;
        self.answer_one((&puzzle.to_board()).into(), query.into(), &mut answer, Some(&mut visit));
        answer
    }

    /// How many solutions a puzzle has, however many that is. They are not visited one by one.
    ///
    /// With a workspace of [`WORKSPACE`](Self::WORKSPACE) words, a grid takes from microseconds to some seconds. A
    /// smaller one gives the same count, but for a sparse grid it may take ages, and so may sparse pencilmarks.
    ///
    /// ```
    /// # use ninefold_core::{Grid, engine::Solver};
    /// let mut workspace = vec![0; Solver::WORKSPACE];
    /// assert_eq!(Solver::new().count_exactly(&mut workspace, &Grid::EMPTY), 6_670_903_752_021_072_936_960);
    /// ```
    #[cfg(feature = "simd")]
    pub fn count_exactly(self, workspace: &mut [u32], puzzle: &impl ToBoard) -> u128 {
        self.count_with_progress(workspace, puzzle, |_| ControlFlow::Continue(())).unwrap_or_default()
    }

    /// [`count_exactly`](Self::count_exactly), which tells `progress` several times a second about what part of the
    /// work is done, from 0 to 1. Returns `None` if that breaks.
    #[cfg(feature = "simd")]
    pub fn count_with_progress(
        self,
        workspace: &mut [u32],
        puzzle: &impl ToBoard,
        mut progress: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Option<u128> {
        self.count_board(workspace, &puzzle.to_board(), &mut progress)
    }

    #[cfg(feature = "simd")]
    fn count_board(self, workspace: &mut [u32], board: &Board, progress: wide::Watcher) -> Option<u128> {
        // The sum has no form for one lane, so there it takes whatever every processor of the target has.
        let baseline = fearless_simd::Level::baseline();
        dispatch!(self.simd, simd => wide::count(simd, board, u128::MAX, workspace, progress), else {
            fearless_simd::dispatch!(baseline, simd => wide::count(simd, board, u128::MAX, workspace, progress))
        })
    }

    fn answer_one(self, puzzle: Puzzles, query: Query, answer: &mut Answer, visitor: Option<Visitor>) {
        // Only a batch, or one lane, can hold its rounds back to propagation.
        let level = if query.goal == Goal::Propagate { Simd::Scalar } else { self.simd };
        dispatch!(level, simd => wide::run_one(simd, puzzle, query, answer, visitor), else {
            on_one_lane(puzzle, query, core::slice::from_mut(answer), visitor)
        });
    }
}

#[inline(never)]
fn on_one_lane(puzzles: Puzzles, query: Query, answers: &mut [Answer], mut visitor: Option<Visitor>) {
    let mut search = Search::idle([Board::OPEN; SPARE]);
    for (index, answer) in answers.iter_mut().enumerate() {
        match puzzles {
            Puzzles::Givens(grids) => search.start(&grids[index], query),
            Puzzles::Pencilmarks(boards) => search.start(&boards[index], query),
        }
        *answer = *search.finish_with(&mut visitor);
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
            #[inline]
            pub fn solve(&self) -> Outcome {
                let mut answer = Answer::UNKNOWN;
                Solver::new().answer_one(self.into(), Goal::Solve.into(), &mut answer, None);
                answer.outcome()
            }

            /// How many solutions it has, stopping at `limit`, which is at least 1.
            #[inline]
            pub fn count(&self, limit: u64) -> Count {
                let mut answer = Answer::UNKNOWN;
                Solver::new().answer_one(self.into(), Goal::Count(limit).into(), &mut answer, None);
                answer.count()
            }

            /// Its solutions, one at a time, in no set order. [`Solver::enumerate`] is faster for very many.
            pub fn solutions(&self) -> impl Iterator<Item = Grid> + use<> {
                Search::new(self, Goal::Count(u64::MAX), [Board::OPEN; SPARE])
            }
        }
    )*};
}
one_puzzle_methods!(Grid, Board, Puzzle);
