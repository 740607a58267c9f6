//! Keeps each puzzle's answer up to date, and decides when its search is over.

use core::ops::ControlFlow;

use super::blame::Blame;
use super::query::{Answer, End, Goal, Query};
use crate::Grid;

/// Is shown each solution as it is counted, and may end the search.
pub type Visitor<'a> = &'a mut dyn FnMut(&Grid) -> ControlFlow<()>;

/// Every puzzle is searched once for its count. [`Goal::Solve`] searches those with several solutions again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pass {
    Count,
    /// Depth first, guessing in reading order, so that the first solution is the lexicographically least.
    Least,
}

/// The books of one pass over a batch. A puzzle is known by its index in `answers`.
pub struct Ledger<'a, 'v> {
    pub query: Query,
    pub pass: Pass,
    /// A hint that most searches will end at their first few solutions. It changes only the speed.
    #[allow(dead_code, reason = "only vectors take the hint")]
    pub solutions_abound: bool,
    pub answers: &'a mut [Answer],
    pub blame: &'a mut Blame,
    pub visitor: Option<Visitor<'v>>,
}

impl Ledger<'_, '_> {
    /// Starts this pass on a puzzle, unless it has nothing to do there.
    #[inline(always)]
    pub fn admit(&mut self, owner: u16) -> bool {
        let Some(answer) = self.answers.get_mut(usize::from(owner)) else { return false };
        match self.pass {
            Pass::Count => *answer = Answer::NO_SOLUTION_YET,
            Pass::Least if answer.end == End::AtLimit => {}
            Pass::Least => return false,
        }
        self.blame.note_progress();
        true
    }

    /// Whether a puzzle needs the second pass.
    #[inline(always)]
    pub fn needs_least(&self) -> bool {
        self.pass == Pass::Count
            && self.query.goal == Goal::Solve
            && self.answers.iter().any(|answer| answer.end == End::AtLimit && answer.found > 1)
    }

    /// Whether a puzzle has reached its limit in the first pass, or been given up in either.
    #[inline(always)]
    pub fn is_over(&self, owner: u16) -> bool {
        let going = if self.pass == Pass::Count { End::Exhausted } else { End::AtLimit };
        self.answers.get(usize::from(owner)).is_none_or(|answer| answer.end != going)
    }

    /// Whether [`record`](Self::record) has any use for the solutions themselves.
    #[inline(always)]
    pub fn wants_grids(&self) -> bool {
        !matches!(self.query.goal, Goal::Count(_)) || self.visitor.is_some()
    }

    /// Counts a solution. Breaks once the puzzle's search is over.
    #[inline(always)]
    pub fn record(&mut self, owner: u16, solution: Option<&Grid>) -> ControlFlow<()> {
        let over = self.is_over(owner);
        let Some(answer) = self.answers.get_mut(usize::from(owner)).filter(|_| !over) else {
            return ControlFlow::Break(());
        };
        self.blame.note_progress();
        let keep = !matches!(self.query.goal, Goal::Count(_)) && (answer.found == 0 || self.pass == Pass::Least);
        if let Some(solution) = solution.filter(|_| keep) {
            answer.solution = *solution;
        }
        if self.pass == Pass::Least {
            return ControlFlow::Break(());
        }
        answer.found += 1;
        let dismissed = self.visitor.as_mut().zip(solution).is_some_and(|(visit, grid)| visit(grid).is_break());
        if dismissed || answer.found >= self.query.goal.limit() {
            answer.end = End::AtLimit;
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }

    /// Counts a guess. Breaks if the puzzle may make no more.
    #[inline(always)]
    pub fn charge(&mut self, owner: u16) -> ControlFlow<()> {
        let Some(answer) = self.answers.get_mut(usize::from(owner)) else { return ControlFlow::Break(()) };
        if answer.guesses >= self.query.max_guesses || self.query.goal == Goal::Propagate {
            answer.end = End::GaveUp;
            return ControlFlow::Break(());
        }
        answer.guesses += 1;
        ControlFlow::Continue(())
    }
}
