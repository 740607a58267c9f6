//! Making puzzles to order.
//!
//! A *round* takes clues away from a batch of random solutions, and keeps the puzzles that meet the request. If none
//! does, the request is a rare one, and the round *climbs*: it takes the puzzle that came nearest, makes its neighbours
//! by exchanging a clue, takes the nearest of those, and so on, until one meets the request or they stop getting
//! nearer.

use core::fmt;

use heapless::Vec;
use rand_core::Rng;

use super::clues::Clues;
use super::minimize::Draft;
use super::neighbours::complete;
use super::random::{below, shuffle};
use super::request::Distance;
use super::solution::random_solution;
use super::{BATCH, Impossible, Minimizer, Request};
use crate::engine::Solver;
use crate::must_push::MustPush;
use crate::{Answer, Goal, Grid};

/// How many of a puzzle's orbits one step of a climb tries to exchange.
const EXCHANGES: usize = 16;

/// Plainly spare clues are removed first only if the request allows this many fewer than a minimal puzzle can have.
/// Like the other numbers here, it is a part of what a seed means.
const SHORTCUT_MARGIN: usize = 4;

/// A puzzle that has exactly one solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Generated {
    /// The puzzle's clues.
    pub puzzle: Grid,
    /// The puzzle's only solution.
    pub solution: Grid,
}

/// Makes puzzles that meet a [`Request`], working on `N` at once. Which puzzles a seed gives depends on `N`.
///
/// It is a workspace of about a kilobyte for each puzzle. To keep it off the stack, make it with
/// `Box::<Generator>::default()`, and then [`set_request`](Self::set_request).
///
/// ```
/// use ninefold_core::craft::{Generator, Request, Seed, Symmetry};
/// use ninefold_core::{Outcome, engine::Solver, logic::Level};
///
/// let request = Request { level: Some(Level::Medium), symmetry: Symmetry::Rotate180, ..Request::default() };
/// let mut generator: Generator = Generator::new(request)?;
/// let mut rng = Seed(1).stream(0);
/// for made in generator.round(Solver::new(), &mut rng).flatten().take(3) {
///     assert_eq!(made.puzzle.solve(), Outcome::Unique(made.solution));
/// }
/// # Ok::<(), ninefold_core::craft::Impossible>(())
/// ```
pub struct Generator<const N: usize = BATCH> {
    request: Request,
    /// The numbers of clues that the request allows.
    clue_counts: Vec<u8, 81>,
    minimizer: Minimizer<N>,
}

impl<const N: usize> Default for Generator<N> {
    /// For the default request, which is always possible.
    #[inline]
    fn default() -> Self {
        let request = Request::default();
        Self { clue_counts: request.clue_counts().unwrap_or_default(), request, minimizer: Minimizer::new() }
    }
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
    least_distance: Distance,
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

    /// Turns it to another request, in the same memory.
    ///
    /// # Errors
    /// If the request plainly cannot be met. The generator then keeps the one that it had.
    pub fn set_request(&mut self, request: Request) -> Result<(), Impossible> {
        self.clue_counts = request.clue_counts()?;
        self.request = request;
        Ok(())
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
        self.draft_from_new_solutions(solver, rng);
        // With few orbits there are few neighbours to walk among, so a climb is soon over.
        let patience = self.request.symmetry.orbit_starts().len().pow(2) / 64;
        Round { nearest: Grid::EMPTY, least_distance: Distance::MAX, patience, steps_left: 0, is_climbing: false }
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
            self.draft_from_neighbours(&round.nearest, solver, rng);
            return Some(None);
        };
        let distance = self.request.distance(&clues);
        if distance == Distance::NONE {
            round.least_distance = distance;
            round.steps_left = 0;
            if round.is_climbing {
                // The other drafts are near copies of this one.
                self.minimizer.drafts.clear();
            }
            return Some(Some(Generated { puzzle: clues.puzzle(), solution: clues.solution() }));
        }
        if distance < round.least_distance {
            round.steps_left = round.patience;
        }
        if distance <= round.least_distance {
            round.nearest = clues.puzzle();
            round.least_distance = distance;
        }
        Some(None)
    }

    /// Makes the drafts from new solutions.
    fn draft_from_new_solutions(&mut self, solver: Solver, rng: &mut impl Rng) {
        let symmetry = self.request.symmetry;
        let mut order = symmetry.orbit_starts();
        // Removing the plainly spare clues first saves searches. It also leaves fewer clues, which the request must
        // allow.
        let allows_few_clues = *self.request.clues.start() + SHORTCUT_MARGIN <= symmetry.most_minimal_clues();
        self.minimizer.drafts.clear();
        for _ in 0..N {
            shuffle(rng, &mut order);
            let mut draft = Draft::new(Clues::all(&random_solution(rng)), order.clone(), self.fewest_clues(rng));
            if allows_few_clues {
                draft.remove_plainly_spare(symmetry);
            }
            self.minimizer.drafts.must_push(draft);
        }
        self.minimizer.finish_drafts(solver, symmetry);
    }

    /// Makes the drafts from neighbours of `parent`.
    fn draft_from_neighbours(&mut self, parent: &Grid, solver: Solver, rng: &mut impl Rng) {
        let symmetry = self.request.symmetry;
        let mut order = symmetry.orbit_starts();
        shuffle(rng, &mut order);
        let mut children = Vec::<Grid, EXCHANGES>::new();
        for &cell in order.iter().filter(|&&cell| parent.get(cell).is_some()).take(EXCHANGES.min(N)) {
            let mut rest = *parent;
            for &cell in symmetry.orbit(cell).iter() {
                rest.set(cell, None);
            }
            if let Some(child) = complete(solver, &rest, symmetry, rng)
                && child != *parent
            {
                children.must_push(child);
            }
        }
        let mut answers = [Answer::UNKNOWN; EXCHANGES];
        solver.run(children.as_slice(), Goal::Solve, &mut answers[..children.len()]);
        for (child, solution) in children.iter().zip(answers.iter().filter_map(Answer::solution)) {
            let draft = Draft::new(Clues::of(child, solution), order.clone(), self.fewest_clues(rng));
            self.minimizer.drafts.must_push(draft);
        }
        self.minimizer.finish_drafts(solver, symmetry);
    }

    /// How many clues a draft is to keep at least.
    fn fewest_clues(&self, rng: &mut impl Rng) -> usize {
        if self.request.is_minimal() { 0 } else { self.clue_counts[below(rng, self.clue_counts.len())].into() }
    }
}
