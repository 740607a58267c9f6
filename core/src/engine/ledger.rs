//! Keeps a puzzle's answer up to date, and decides when its search is over. Every method reports to a ledger.

use core::ops::ControlFlow;

use super::query::{Answer, End, Goal, Query};
use crate::Grid;

/// Is shown each solution as it is counted, and may end the search.
pub type Visitor<'a> = &'a mut dyn FnMut(&Grid) -> ControlFlow<()>;

/// Every puzzle is searched once for its count. [`Goal::Solve`] searches one with several solutions again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pass {
    Count,
    /// Counts while guessing in reading order. The first solution is then the least, and no second pass is needed.
    #[cfg(feature = "simd")]
    CountInOrder,
    /// Looks only for the lexicographically least solution, by guessing in reading order.
    Least,
}

/// The books of one pass over one puzzle.
pub struct Ledger<'a, 'v> {
    pub query: Query,
    pub pass: Pass,
    pub answer: &'a mut Answer,
    pub visitor: Option<Visitor<'v>>,
}

impl Ledger<'_, '_> {
    /// Whether the puzzle needs the second pass.
    #[inline(always)]
    pub fn needs_least(&self) -> bool {
        self.pass == Pass::Count
            && self.query.goal == Goal::Solve
            && self.answer.end == End::AtLimit
            && self.answer.found > 1
    }

    /// Whether the puzzle has reached its limit in the first pass, or been given up in either.
    #[inline(always)]
    pub fn is_over(&self) -> bool {
        self.answer.end != if self.pass == Pass::Least { End::AtLimit } else { End::Exhausted }
    }

    #[inline(always)]
    fn keeps_a_grid(&self) -> bool {
        !matches!(self.query.goal, Goal::Count(_))
    }

    /// Counts a solution, and has `write` put it in a grid only if it is wanted. Breaks once the search is over.
    #[inline(always)]
    pub fn record(&mut self, write: impl FnOnce(&mut Grid)) -> ControlFlow<()> {
        if self.is_over() {
            return ControlFlow::Break(());
        }
        let is_kept = self.keeps_a_grid() && (self.answer.found == 0 || self.pass == Pass::Least);
        let mut passing = Grid::EMPTY;
        let grid = if is_kept { &mut self.answer.solution } else { &mut passing };
        if is_kept || self.visitor.is_some() {
            write(grid);
        }
        if self.pass == Pass::Least {
            return ControlFlow::Break(());
        }
        let is_dismissed = self.visitor.as_mut().is_some_and(|visit| visit(grid).is_break());
        self.answer.found += 1;
        if is_dismissed || self.answer.found >= self.query.goal.limit() {
            self.answer.end = End::AtLimit;
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }

    /// Counts a guess. Breaks if the puzzle may make no more.
    #[inline(always)]
    pub fn charge(&mut self) -> ControlFlow<()> {
        if self.answer.guesses >= self.query.max_guesses || self.query.goal == Goal::Propagate {
            self.answer.end = End::GaveUp;
            return ControlFlow::Break(());
        }
        self.answer.guesses += 1;
        ControlFlow::Continue(())
    }

    /// Notes a guess out of reading order, after which the first solution need not be the least.
    #[inline(always)]
    pub fn note_disorder(&mut self) {
        if self.pass != Pass::Least {
            self.pass = Pass::Count;
        }
    }
}

/// What only the methods on vectors need.
#[cfg(feature = "simd")]
impl<'a, 'v> Ledger<'a, 'v> {
    /// For the first pass, which goes on from what `answer` holds.
    #[inline(always)]
    pub fn new(query: Query, answer: &'a mut Answer, visitor: Option<Visitor<'v>>) -> Self {
        Self { query, pass: Pass::Count, answer, visitor }
    }

    /// Whether anyone is to see the solutions themselves.
    #[inline(always)]
    pub fn wants_grids(&self) -> bool {
        self.keeps_a_grid() || self.visitor.is_some()
    }

    /// Forgets the solutions so far, so that another method can count from the root. The guesses stay spent.
    #[inline(always)]
    pub fn start_again(&mut self) {
        self.answer.found = 0;
        self.answer.end = End::Exhausted;
    }

    /// Enters a count that was made without visiting the solutions, and that is no greater than the limit.
    #[inline(always)]
    pub fn close(&mut self, found: u64) {
        self.answer.found = found;
        self.answer.end = if found < self.query.goal.limit() { End::Exhausted } else { End::AtLimit };
    }
}
