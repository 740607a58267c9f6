//! One puzzle on one lane, in memory that the caller places and in slices of time that the caller chooses.

use core::fmt;
use core::ops::ControlFlow;

use super::ledger::{Ledger, Pass, Visitor};
use super::narrow::Node;
use super::query::{Answer, Goal, Query};
use super::walk::Walk;
use crate::{Board, Grid, ToBoard};

/// The search of one puzzle, which can stop at a work budget and resume: for firmware.
///
/// `Spare` is an array or a slice of boards to backtrack with. Any number will do, even none: every grid is
/// solved and counted all the same, and more only make it faster. With one, the whole search fits in 1 KiB.
///
/// ```
/// # use ninefold_core::{Board, Count, Goal, Grid, engine::Search};
/// let mut search = Search::new(&Grid::EMPTY, Goal::Count(100), [Board::OPEN; 1]);
/// assert!(size_of_val(&search) <= 1024);
/// while search.advance(50).is_none() {
///     // Other work goes here.
/// }
/// assert_eq!(search.finish().count(), Count::AtLeast(100));
/// ```
#[derive(Clone)]
pub struct Search<Spare> {
    state: State,
    spare: Spare,
}

/// The part of a search that does not depend on the type of the spare boards, so that its code is compiled only once.
#[derive(Clone)]
struct State {
    walk: Walk<Node>,
    query: Query,
    /// `None` once the search is over.
    pass: Option<Pass>,
    answer: Answer,
}

impl<Spare: AsMut<[Board]>> Search<Spare> {
    /// A search that has not begun. What the spare boards hold does not matter.
    #[inline]
    pub fn new(puzzle: &impl ToBoard, query: impl Into<Query>, spare: Spare) -> Self {
        let mut search = Self::idle(spare);
        search.start(puzzle, query);
        search
    }

    /// A search with no puzzle, to be placed once, as in a `static`, and given each by [`start`](Self::start).
    /// Until then it is over, and has given up.
    #[inline]
    pub const fn idle(spare: Spare) -> Self {
        let walk = Walk::idle(Node::EMPTY);
        Self { state: State { walk, query: Query::new(Goal::Solve), pass: None, answer: Answer::UNKNOWN }, spare }
    }

    /// Drops what it was doing, and puts a query to a puzzle in the same memory.
    #[inline]
    pub fn start(&mut self, puzzle: &impl ToBoard, query: impl Into<Query>) {
        self.state.query = query.into();
        self.restart(puzzle);
    }

    /// Drops what it was doing, and puts the same query to another puzzle in the same memory.
    #[inline]
    pub fn restart(&mut self, puzzle: &impl ToBoard) {
        self.state.walk.reroot(&puzzle.to_board());
        self.state.pass = Some(Pass::Count);
        self.state.answer = Answer::NO_SOLUTION_YET;
    }

    /// Takes at most this many steps, and returns the answer if the search is over.
    ///
    /// A step is up to eight rounds of inference, and then at most one guess, one solution or, in a search that is
    /// stuck, one round of costlier inference. It takes a bounded time.
    pub fn advance(&mut self, steps: u32) -> Option<&Answer> {
        for _ in 0..steps {
            if !self.state.step(self.spare.as_mut(), None) {
                break;
            }
        }
        self.state.pass.is_none().then_some(&self.state.answer)
    }

    /// Runs to the end.
    pub fn finish(&mut self) -> &Answer {
        self.finish_with(&mut None)
    }

    pub(super) fn finish_with(&mut self, visitor: &mut Option<Visitor>) -> &Answer {
        while self.state.step(self.spare.as_mut(), visitor.as_mut().map(|visit| -> Visitor { *visit })) {}
        &self.state.answer
    }
}

impl<Spare> fmt::Debug for Search<Spare> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let State { query, pass, answer, .. } = &self.state;
        f.debug_struct("Search")
            .field("query", query)
            .field("is_over", &pass.is_none())
            .field("answer", answer)
            .finish_non_exhaustive()
    }
}

/// Yields each solution as it is counted, so [`Goal::Count`] enumerates up to its limit.
impl<Spare: AsMut<[Board]>> Iterator for Search<Spare> {
    type Item = Grid;

    fn next(&mut self) -> Option<Grid> {
        let mut found = None;
        loop {
            let mut keep = |solution: &Grid| {
                found = Some(*solution);
                ControlFlow::Continue(())
            };
            if !self.state.step(self.spare.as_mut(), Some(&mut keep)) || found.is_some() {
                return found;
            }
        }
    }
}

impl State {
    /// Returns `false` once the search is over.
    fn step(&mut self, spare: &mut [Board], visitor: Option<Visitor>) -> bool {
        let Some(pass) = self.pass else { return false };
        let mut ledger = Ledger { query: self.query, pass, answer: &mut self.answer, visitor };
        if !self.walk.step(spare, &mut ledger) {
            self.pass = ledger.needs_least().then_some(Pass::Least);
            if self.pass.is_some() {
                self.walk.restart();
            }
        }
        self.pass.is_some()
    }
}
