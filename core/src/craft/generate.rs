//! Making puzzles to order.
//!
//! A round carves a batch of puzzles out of random solutions, and keeps those that meet the request. If none does, the
//! request is a rare one, and the round climbs instead: from the nearest puzzle to its nearest neighbour, and so on.

use core::fmt;

use heapless::Vec;
use rand_core::Rng;

use super::clues::Clues;
use super::minimize::Draft;
use super::neighbours::complete;
use super::random::{below, shuffle};
use super::request::Gap;
use super::solution::random_solution;
use super::{BATCH, Impossible, Minimizer, Request};
use crate::engine::Solver;
use crate::{Answer, Goal, Grid};

/// How many of a puzzle's orbits one step of a climb tries to exchange.
const EXCHANGES: usize = 16;

/// A puzzle that has exactly one solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Generated {
    /// Its clues.
    pub puzzle: Grid,
    /// That solution.
    pub solution: Grid,
}

/// Makes puzzles that meet a [`Request`], working on `N` at once. Which puzzles a seed gives depends on `N`.
///
/// ```
/// use ninefold_core::craft::{Generator, Request, Symmetry};
/// use ninefold_core::{Outcome, engine::Solver, logic::Level};
/// use rand_core::SeedableRng;
///
/// let request = Request { level: Some(Level::Medium), symmetry: Symmetry::Rotate180, ..Request::default() };
/// let mut generator: Generator = Generator::new(request)?;
/// let mut rng = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
/// for made in generator.round(Solver::new(), &mut rng).flatten().take(3) {
///     assert_eq!(made.puzzle.solve(), Outcome::Unique(made.solution));
/// }
/// # Ok::<(), ninefold_core::craft::Impossible>(())
/// ```
pub struct Generator<const N: usize = BATCH> {
    request: Request,
    clue_counts: Vec<u8, 81>,
    minimizer: Minimizer<N>,
}

impl<const N: usize> fmt::Debug for Generator<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Generator").field("request", &self.request).finish_non_exhaustive()
    }
}

/// How far a round has come.
#[derive(Debug)]
pub(super) struct Round {
    /// The puzzle that has come nearest to the request, and how near.
    nearest: Grid,
    least_gap: Gap,
    /// How many steps a climb may take without getting nearer, and how many of those are left.
    patience: usize,
    steps_left: usize,
    is_climbing: bool,
}

impl<const N: usize> Generator<N> {
    /// A generator for this request.
    ///
    /// # Errors
    /// If the request plainly cannot be met; see [`Request::check`].
    pub fn new(request: Request) -> Result<Self, Impossible> {
        Ok(Self { clue_counts: request.clue_counts()?, request, minimizer: Minimizer::new() })
    }

    /// One round of work, which depends on `rng` and on no earlier round. It makes up to `N` unrelated puzzles, or for
    /// a rare request perhaps none. A try that fails is a `None`, so that the caller can stop at any time.
    pub fn round(&mut self, solver: Solver, rng: &mut impl Rng) -> impl Iterator<Item = Option<Generated>> {
        let mut round = self.begin_round(solver, rng);
        core::iter::from_fn(move || self.next_try(&mut round, solver, rng))
    }

    /// What kind of puzzle it makes.
    pub fn request(&self) -> &Request {
        &self.request
    }

    pub(super) fn begin_round(&mut self, solver: Solver, rng: &mut impl Rng) -> Round {
        self.carve(solver, rng);
        // With few orbits there are few neighbours to walk among, so a climb is soon over.
        let patience = self.request.symmetry.leaders().len().pow(2) / 64;
        Round { nearest: Grid::EMPTY, least_gap: Gap::MAX, patience, steps_left: 0, is_climbing: false }
    }

    /// Judges the next draft or, if none is left, takes a step of the climb. The outer `None` ends the round.
    pub(super) fn next_try(
        &mut self,
        round: &mut Round,
        solver: Solver,
        rng: &mut impl Rng,
    ) -> Option<Option<Generated>> {
        let Some(Draft { clues, .. }) = self.minimizer.drafts.pop() else {
            round.steps_left = round.steps_left.checked_sub(1)?;
            round.is_climbing = true;
            self.vary(&round.nearest, solver, rng);
            return Some(None);
        };
        let gap = self.request.gap(&clues);
        if gap == Gap::NONE {
            round.least_gap = gap;
            round.steps_left = 0;
            if round.is_climbing {
                // The other drafts are near copies of this one.
                self.minimizer.drafts.clear();
            }
            return Some(Some(Generated { puzzle: clues.puzzle(), solution: clues.solution() }));
        }
        if gap < round.least_gap {
            round.steps_left = round.patience;
        }
        if gap <= round.least_gap {
            round.nearest = clues.puzzle();
            round.least_gap = gap;
        }
        Some(None)
    }

    /// Makes the drafts from new solutions.
    fn carve(&mut self, solver: Solver, rng: &mut impl Rng) {
        let symmetry = self.request.symmetry;
        let mut order = symmetry.leaders();
        // Shedding the plainly spare clues first saves searches, but leaves fewer clues.
        let sheds_first = *self.request.clues.start() + 4 <= symmetry.most_minimal_clues();
        self.minimizer.drafts.clear();
        for _ in 0..N {
            shuffle(rng, &mut order);
            let mut draft = Draft::new(Clues::all(&random_solution(rng)), order.clone(), self.floor(rng));
            if sheds_first {
                draft.shed(symmetry);
            }
            self.minimizer.drafts.extend([draft]);
        }
        self.minimizer.finish_drafts(solver, symmetry);
    }

    /// Makes the drafts from neighbours of `parent`.
    fn vary(&mut self, parent: &Grid, solver: Solver, rng: &mut impl Rng) {
        let symmetry = self.request.symmetry;
        let mut order = symmetry.leaders();
        shuffle(rng, &mut order);
        let mut children = Vec::<Grid, EXCHANGES>::new();
        for &cell in order.iter().filter(|&&cell| parent.get(cell).is_some()).take(EXCHANGES.min(N)) {
            let mut rest = *parent;
            symmetry.orbit(cell).iter().for_each(|&cell| rest.set(cell, None));
            children.extend(complete(solver, &rest, symmetry, rng).filter(|child| child != parent));
        }
        let mut answers = [Answer::UNKNOWN; EXCHANGES];
        solver.run(children.as_slice(), Goal::Solve, &mut answers[..children.len()]);
        for (child, solution) in children.iter().zip(answers.iter().filter_map(Answer::solution)) {
            let draft = Draft::new(Clues::of(child, solution), order.clone(), self.floor(rng));
            self.minimizer.drafts.extend([draft]);
        }
        self.minimizer.finish_drafts(solver, symmetry);
    }

    /// How many clues a draft is to keep at least.
    fn floor(&self, rng: &mut impl Rng) -> usize {
        if self.request.is_minimal() { 0 } else { self.clue_counts[below(rng, self.clue_counts.len())].into() }
    }
}
