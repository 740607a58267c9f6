//! The fast solver. (Interim body: a plain search behind the final API.)

mod query;

use core::ops::ControlFlow;

pub use query::{Answer, Count, Goal, Outcome, Puzzles, Query};

use crate::{Board, Cell, Grid, lab};
use query::End;

/// An instruction set that the engine can run on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Simd {
    /// 32 lanes.
    Avx512,
    /// 16 lanes.
    Avx2,
    /// 8 lanes.
    Sse,
    /// 8 lanes.
    Neon,
    /// 1 lane.
    Scalar,
}

impl Simd {
    /// Every level, widest first.
    pub const ALL: [Self; 5] = [Self::Avx512, Self::Avx2, Self::Sse, Self::Neon, Self::Scalar];
    /// The widest level that this processor has.
    pub fn best() -> Self {
        Self::Scalar
    }
    /// Whether this processor has it.
    pub fn is_available(self) -> bool {
        self == Self::Scalar
    }
    /// Its name in lower case.
    pub const fn name(self) -> &'static str {
        ["avx512", "avx2", "sse", "neon", "scalar"][self as usize]
    }
    /// How many search nodes it works on at once.
    pub const fn lanes(self) -> usize {
        [32, 16, 8, 8, 1][self as usize]
    }
}

/// The engine and its memory.
pub struct Solver(Simd);

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// On the widest level that this processor has.
    pub fn new() -> Self {
        Self(Simd::best())
    }
    /// On this level, if the processor has it.
    pub fn with_simd(simd: Simd) -> Option<Self> {
        simd.is_available().then_some(Self(simd))
    }
    /// Its level.
    pub fn simd(&self) -> Simd {
        self.0
    }
    /// Answers each puzzle, at the same index of `answers`.
    pub fn run<'a>(&mut self, puzzles: impl Into<Puzzles<'a>>, query: impl Into<Query>, answers: &mut [Answer]) {
        let (puzzles, query) = (puzzles.into(), query.into());
        for (index, answer) in answers.iter_mut().enumerate() {
            if let Some(board) = puzzles.board(index) {
                *answer = plain(board, query, &mut |_| ControlFlow::Continue(()));
            }
        }
    }
    /// Answers one puzzle, and shows `visit` each solution that is counted, until it breaks.
    pub fn enumerate(
        &mut self,
        puzzle: &Board,
        query: impl Into<Query>,
        mut visit: impl FnMut(&Grid) -> ControlFlow<()>,
    ) -> Answer {
        plain(*puzzle, query.into(), &mut visit)
    }
}

fn plain(root: Board, query: Query, visit: &mut dyn FnMut(&Grid) -> ControlFlow<()>) -> Answer {
    let mut answer = Answer::new(Count::Exactly(0), None, 0);
    let limit = match query.goal {
        Goal::Any => 1,
        Goal::Count(limit) => limit,
        _ => 2,
    };
    let mut stack = heapless::Vec::<Board, 82>::new();
    let _ = stack.push(root);
    while let Some(mut board) = stack.pop() {
        lab::propagate(&mut board);
        let cell = Cell::all().filter(|&cell| board[cell].len() != 1).min_by_key(|&cell| board[cell].len());
        let Some(cell) = cell else {
            answer.found += 1;
            if !matches!(query.goal, Goal::Count(_)) {
                answer.solution = board.singles();
            }
            if visit(&board.singles()).is_break() || answer.found >= limit {
                answer.end = End::AtLimit;
                break;
            }
            continue;
        };
        let Some(digit) = board[cell].first() else { continue };
        answer.guesses += 1;
        if answer.guesses > query.max_guesses || query.goal == Goal::Propagate {
            answer.end = End::GaveUp;
            break;
        }
        board[cell] -= digit;
        let _ = stack.push(board);
        board[cell] = digit.into();
        let _ = stack.push(board);
    }
    answer
}

impl Board {
    /// Its verdict and solution.
    pub fn solve(&self) -> Outcome {
        plain(*self, Goal::Solve.into(), &mut |_| ControlFlow::Continue(())).outcome()
    }
    /// How many solutions it has, stopping at `limit`.
    pub fn count(&self, limit: u64) -> Count {
        plain(*self, Goal::Count(limit).into(), &mut |_| ControlFlow::Continue(())).count()
    }
}

impl Grid {
    /// Its verdict and solution.
    pub fn solve(&self) -> Outcome {
        Board::from(self).solve()
    }
    /// How many solutions it has, stopping at `limit`.
    pub fn count(&self, limit: u64) -> Count {
        Board::from(self).count(limit)
    }
}
