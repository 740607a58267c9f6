//! Taking clues away from many puzzles at once.
//!
//! Clues go an *orbit* at a time: the cells that a symmetry ties together, or one cell if there is no symmetry.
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
use crate::must_push::MustPush;
use crate::{Answer, Board, Cell, Count, Goal, Grid};

/// A puzzle with one solution, on its way to having no clue to spare.
pub(super) struct Draft {
    pub clues: Clues,
    /// No clue is removed that would leave fewer than this.
    fewest_clues: usize,
    /// A cell of each orbit that is yet to be tried, the next one last.
    untried: Vec<Cell, 81>,
    /// Of the orbit that is being tried, the cells that have yet to go and those that have gone.
    going: &'static [Cell],
    gone: Vec<Cell, 8>,
}

impl Draft {
    pub fn new(clues: Clues, untried: Vec<Cell, 81>, fewest_clues: usize) -> Self {
        Self { clues, fewest_clues, untried, going: &[], gone: Vec::new() }
    }

    /// Removes, with no search, every orbit that the other clues plainly give back.
    pub fn remove_plainly_spare(&mut self, symmetry: Symmetry) {
        let clues = &mut self.clues;
        self.untried.retain(|&start| {
            let orbit = symmetry.orbit(start);
            for (gone, &cell) in orbit.iter().enumerate() {
                if !clues.is_plainly_spare(cell) {
                    for &cell in orbit[..gone].iter() {
                        clues.toggle(cell);
                    }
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
                Some(_) if self.clues.count() <= self.fewest_clues => self.keep_orbit(),
                Some(cell) if self.clues.is_plainly_spare(cell) => self.remove(cell),
                Some(cell) if self.clues.is_plainly_needed(cell) => self.keep_orbit(),
                Some(cell) => return Some(cell),
                None => {
                    self.going = symmetry.orbit(self.untried.pop()?);
                    self.gone.clear();
                }
            }
        }
    }

    /// Gives up on the orbit that is being tried, and puts back those of its clues that have gone.
    fn keep_orbit(&mut self) {
        for &cell in &self.gone {
            self.clues.toggle(cell);
        }
        self.going = &[];
    }

    /// Removes the next clue of the orbit that is being tried.
    fn remove(&mut self, cell: Cell) {
        self.clues.toggle(cell);
        self.gone.must_push(cell);
        self.going = &self.going[1..];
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

/// Removes every clue that a puzzle can spare. It works on `N` puzzles at once, in about a kilobyte each, so
/// a small stack wants a small `N`, or else `Box::<Minimizer>::default()`.
pub struct Minimizer<const N: usize = BATCH> {
    pub(super) drafts: Vec<Draft, N>,
    questions: Vec<Board, N>,
    answers: Vec<Answer, N>,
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
    /// A minimizer, which may be placed in a `static`.
    pub const fn new() -> Self {
        const { assert!(N > 0) };
        Self { drafts: Vec::new(), questions: Vec::new(), answers: Vec::new() }
    }

    /// Solves each puzzle, at the same index of `answers`, and minimises in place those that have one solution.
    ///
    /// Clues go an orbit of `symmetry` at a time. One order for trying them is drawn from `rng` and serves every
    /// puzzle, so a puzzle's result does not depend on the others.
    ///
    /// # Panics
    /// If `puzzles` and `answers` differ in length.
    pub fn run(
        &mut self,
        solver: Solver,
        puzzles: &mut [Grid],
        symmetry: Symmetry,
        rng: &mut impl Rng,
        answers: &mut [Answer],
    ) {
        assert_eq!(puzzles.len(), answers.len(), "each puzzle needs one answer");
        let mut order = symmetry.orbit_starts();
        shuffle(rng, &mut order);
        solver.run(&*puzzles, Goal::Solve, answers);
        let solved =
            puzzles.iter_mut().zip(answers).filter_map(|(puzzle, answer)| Some((puzzle, answer.outcome().unique()?)));
        let mut solved = solved.peekable();
        while solved.peek().is_some() {
            self.drafts.clear();
            let mut batch = Vec::<_, N>::new();
            for (puzzle, solution) in solved.by_ref().take(N) {
                self.drafts.must_push(Draft::new(Clues::of(puzzle, &solution), order.clone(), 0));
                batch.must_push(puzzle);
            }
            self.finish_drafts(solver, symmetry);
            for (puzzle, draft) in batch.into_iter().zip(&self.drafts) {
                *puzzle = draft.clues.puzzle();
            }
        }
    }

    /// Tries every untried orbit of every draft.
    pub(super) fn finish_drafts(&mut self, solver: Solver, symmetry: Symmetry) {
        loop {
            self.questions.clear();
            self.answers.clear();
            for draft in &mut self.drafts {
                if let Some(cell) = draft.advance(symmetry) {
                    // The clue is needed if some solution has another digit there.
                    let mut question = *draft.clues.board();
                    question[cell] = !question[cell];
                    self.questions.must_push(question);
                    self.answers.must_push(Answer::UNKNOWN);
                }
            }
            if self.questions.is_empty() {
                return;
            }
            solver.run_shallow(&self.questions, Goal::Count(1).into(), &mut self.answers);
            let askers = self.drafts.iter_mut().filter_map(|draft| Some((*draft.going.first()?, draft)));
            for ((cell, draft), answer) in askers.zip(&self.answers) {
                if answer.count() == Count::Exactly(0) {
                    draft.remove(cell);
                } else {
                    draft.keep_orbit();
                }
            }
        }
    }
}
