//! Taking clues away from many puzzles at once.
//!
//! Within one puzzle, whether a clue can go depends on those that went before. So each puzzle runs on by itself until
//! it needs a search, and the solver takes one question from every puzzle in each call, which keeps its lanes full.

use heapless::Vec;
use rand_core::Rng;

use super::clues::Clues;
use super::random::shuffle;
use super::{BATCH, Symmetry};
use crate::engine::Solver;
use crate::{Answer, Board, Cell, CellSet, Count, Goal, Grid, Outcome};

/// A puzzle with one solution, on its way to having no clue to spare.
#[derive(Clone)]
pub(super) struct Draft {
    pub clues: Clues,
    /// It keeps at least this many clues.
    floor: usize,
    /// A cell of each orbit that is yet to be tried, the next one last.
    untried: Vec<Cell, 81>,
    /// The orbit that is being tried: those of its cells that have gone, and those that have yet to.
    gone: CellSet,
    going: CellSet,
}

impl Draft {
    pub fn new(clues: Clues, untried: Vec<Cell, 81>, floor: usize) -> Self {
        Self { clues, floor, untried, gone: CellSet::NONE, going: CellSet::NONE }
    }

    /// Removes, with no search, every orbit that the other clues plainly give back.
    pub fn shed(&mut self, symmetry: Symmetry) {
        let clues = &mut self.clues;
        self.untried.retain(|&leader| {
            let mut gone = CellSet::NONE;
            for cell in symmetry.orbit(leader).iter() {
                if !clues.is_plainly_spare(cell) {
                    gone.iter().for_each(|cell| clues.toggle(cell));
                    return true;
                }
                clues.toggle(cell);
                gone |= cell;
            }
            false
        });
    }

    /// Goes on until only a search can tell whether a clue is needed, and returns that clue.
    fn advance(&mut self, symmetry: Symmetry) -> Option<Cell> {
        loop {
            match self.going.first() {
                Some(cell) if !self.clues.contains(cell) => self.going -= cell,
                Some(cell) if self.clues.count() <= self.floor => self.settle(cell, true),
                Some(cell) if self.clues.is_plainly_spare(cell) => self.settle(cell, false),
                Some(cell) if self.clues.is_plainly_needed(cell) => self.settle(cell, true),
                Some(cell) => return Some(cell),
                None => (self.gone, self.going) = (CellSet::NONE, symmetry.orbit(self.untried.pop()?)),
            }
        }
    }

    /// Removes one clue of the orbit or, if it has to stay, keeps them all.
    fn settle(&mut self, cell: Cell, is_needed: bool) {
        if is_needed {
            self.gone.iter().for_each(|cell| self.clues.toggle(cell));
            self.going = CellSet::NONE;
        } else {
            self.clues.toggle(cell);
            self.gone |= cell;
            self.going -= cell;
        }
    }
}

/// Removes every clue that a puzzle can spare. It works on `N` puzzles at once, in under a kilobyte each.
pub struct Minimizer<const N: usize = BATCH> {
    pub(super) drafts: Vec<Draft, N>,
    questions: Vec<Board, N>,
    answers: [Answer; N],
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
        Self { drafts: Vec::new(), questions: Vec::new(), answers: [Answer::UNKNOWN; N] }
    }

    /// Solves each puzzle, at the same index of `answers`, and minimises in place those that have one solution.
    ///
    /// Clues go an orbit of `symmetry` at a time. One order for trying them is drawn from `rng` and serves every
    /// puzzle, so a puzzle's result does not depend on the others.
    pub fn run(
        &mut self,
        solver: &mut Solver,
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
    pub(super) fn finish_drafts(&mut self, solver: &mut Solver, symmetry: Symmetry) {
        loop {
            self.questions.clear();
            let ask = |draft: &mut Draft| draft.advance(symmetry).map(|cell| draft.clues.denying(cell));
            self.questions.extend(self.drafts.iter_mut().filter_map(ask));
            if self.questions.is_empty() {
                return;
            }
            let answers = &mut self.answers[..self.questions.len()];
            solver.run(self.questions.as_slice(), Goal::Count(1), answers);
            let askers = self.drafts.iter_mut().filter_map(|draft| Some((draft.going.first()?, draft)));
            for ((cell, draft), answer) in askers.zip(answers) {
                draft.settle(cell, answer.count() != Count::Exactly(0));
            }
        }
    }
}
