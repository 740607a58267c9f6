//! Taking clues away from many puzzles at once.
//!
//! Within one puzzle, whether a clue can go depends on those that went before. So each puzzle runs on by itself until
//! it needs a search, and the solver takes one question from every puzzle in each call, which keeps its lanes full.

use core::{fmt, slice};

use heapless::Vec;
use rand_core::Rng;

use super::clues::Clues;
use super::random::shuffle;
use super::{BATCH, Seed, Symmetry};
use crate::engine::Solver;
use crate::logic::{Improper, only_solution};
use crate::{Answer, Board, Cell, Count, Goal, Grid, Outcome};

/// A puzzle with one solution, on its way to having no clue to spare.
pub(super) struct Draft {
    pub clues: Clues,
    /// It keeps at least this many clues.
    floor: usize,
    /// A cell of each orbit that is yet to be tried, the next one last.
    untried: Vec<Cell, 81>,
    /// Of the orbit that is being tried, the cells that have yet to go and those that have gone.
    going: &'static [Cell],
    gone: Vec<Cell, 8>,
}

impl Draft {
    pub fn new(clues: Clues, untried: Vec<Cell, 81>, floor: usize) -> Self {
        Self { clues, floor, untried, going: &[], gone: Vec::new() }
    }

    /// Removes, with no search, every orbit that the other clues plainly give back.
    pub fn shed(&mut self, symmetry: Symmetry) {
        let clues = &mut self.clues;
        self.untried.retain(|&leader| {
            let orbit = symmetry.orbit(leader);
            for (gone, &cell) in orbit.iter().enumerate() {
                if !clues.is_plainly_spare(cell) {
                    orbit[..gone].iter().for_each(|&cell| clues.toggle(cell));
                    return true;
                }
                clues.toggle(cell);
            }
            false
        });
    }

    /// Goes on until only a search can tell whether a clue is needed, and returns that clue.
    fn advance(&mut self, symmetry: Symmetry) -> Option<Cell> {
        loop {
            match self.going.first().copied() {
                Some(cell) if !self.clues.contains(cell) => self.going = &self.going[1..],
                Some(cell) if self.clues.count() <= self.floor => self.settle(cell, true),
                Some(cell) if self.clues.is_plainly_spare(cell) => self.settle(cell, false),
                Some(cell) if self.clues.is_plainly_needed(cell) => self.settle(cell, true),
                Some(cell) => return Some(cell),
                None => (self.going, self.gone) = (symmetry.orbit(self.untried.pop()?), Vec::new()),
            }
        }
    }

    /// Removes one clue of the orbit or, if it has to stay, keeps them all.
    fn settle(&mut self, cell: Cell, is_needed: bool) {
        if is_needed {
            self.gone.iter().for_each(|&cell| self.clues.toggle(cell));
            self.going = &[];
        } else {
            self.clues.toggle(cell);
            self.gone.extend([cell]);
            self.going = &self.going[1..];
        }
    }
}

/// Removes every clue that a puzzle can spare, as `sudoku minimize` does. The puzzle may be a solved grid.
///
/// For many puzzles, a symmetry or another order of trying the clues, use a [`Minimizer`].
///
/// ```
/// use ninefold_core::craft::{Seed, minimize, random_solution};
///
/// let solution = random_solution(&mut Seed(1).stream(0));
/// let puzzle = minimize(&solution)?;
/// assert_eq!(puzzle.solve().unique(), Some(solution));
/// assert!(puzzle.clues() < 30);
/// # Ok::<(), ninefold_core::logic::Improper>(())
/// ```
///
/// # Errors
/// If the puzzle has no solution, or several.
pub fn minimize(puzzle: &Grid) -> Result<Grid, Improper> {
    let mut puzzle = *puzzle;
    let mut answer = Answer::UNKNOWN;
    let rng = &mut Seed::default().stream(0);
    Minimizer::<1>::new().run(
        Solver::new(),
        slice::from_mut(&mut puzzle),
        Symmetry::None,
        rng,
        slice::from_mut(&mut answer),
    );
    only_solution(answer.outcome())?;
    Ok(puzzle)
}

/// Removes every clue that a puzzle can spare. It works on `N` puzzles at once, in about a kilobyte each.
pub struct Minimizer<const N: usize = BATCH> {
    pub(super) drafts: Vec<Draft, N>,
    questions: [Board; N],
    answers: [Answer; N],
}

impl<const N: usize> fmt::Debug for Minimizer<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Minimizer").finish_non_exhaustive()
    }
}

impl<const N: usize> Default for Minimizer<N> {
    fn default() -> Self {
        Self::new()
    }
}

impl<const N: usize> Minimizer<N> {
    /// Its memory, ready for use.
    pub const fn new() -> Self {
        const { assert!(N > 0) };
        Self { drafts: Vec::new(), questions: [Board::OPEN; N], answers: [Answer::UNKNOWN; N] }
    }

    /// Solves each puzzle, at the same index of `answers`, and minimises in place those that have one solution.
    ///
    /// Clues go an orbit of `symmetry` at a time. One order for trying them is drawn from `rng` and serves every
    /// puzzle, so a puzzle's result does not depend on the others.
    pub fn run(
        &mut self,
        solver: Solver,
        puzzles: &mut [Grid],
        symmetry: Symmetry,
        rng: &mut impl Rng,
        answers: &mut [Answer],
    ) {
        let mut order = symmetry.leaders();
        shuffle(rng, &mut order);
        solver.run(&*puzzles, Goal::Solve, answers);
        let solved = puzzles.iter_mut().zip(answers).filter_map(|(puzzle, answer)| match answer.outcome() {
            Outcome::Unique(solution) => Some((puzzle, solution)),
            _ => None,
        });
        let mut solved = solved.peekable();
        while solved.peek().is_some() {
            self.drafts.clear();
            let mut batch = Vec::<_, N>::new();
            for (puzzle, solution) in solved.by_ref().take(N) {
                self.drafts.extend([Draft::new(Clues::of(puzzle, &solution), order.clone(), 0)]);
                batch.extend([puzzle]);
            }
            self.finish_drafts(solver, symmetry);
            batch.into_iter().zip(&self.drafts).for_each(|(puzzle, draft)| *puzzle = draft.clues.puzzle());
        }
    }

    /// Tries every untried orbit of every draft.
    pub(super) fn finish_drafts(&mut self, solver: Solver, symmetry: Symmetry) {
        loop {
            let doubts = self.drafts.iter_mut().filter_map(|draft| Some((draft.advance(symmetry)?, &*draft)));
            let mut asked = 0;
            for ((cell, draft), question) in doubts.zip(&mut self.questions) {
                // The clue is needed if some solution has another digit there.
                *question = *draft.clues.board();
                question[cell] = !question[cell];
                asked += 1;
            }
            if asked == 0 {
                return;
            }
            solver.run_shallow(&self.questions[..asked], Goal::Count(1).into(), &mut self.answers);
            let askers = self.drafts.iter_mut().filter_map(|draft| Some((*draft.going.first()?, draft)));
            for ((cell, draft), answer) in askers.zip(&self.answers) {
                draft.settle(cell, answer.count() != Count::Exactly(0));
            }
        }
    }
}
