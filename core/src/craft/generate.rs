//! Making puzzles to order.
//!
//! A round carves a batch of puzzles out of random solutions, and keeps those that meet the request. If none does, the
//! request is a rare one, and the round climbs instead: from the nearest puzzle to its nearest neighbour, and so on.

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

impl<const N: usize> Generator<N> {
    /// For this request, unless it plainly cannot be met.
    pub fn new(request: Request) -> Result<Self, Impossible> {
        Ok(Self { clue_counts: request.clue_counts()?, request, minimizer: Minimizer::new() })
    }

    /// One round of work, which depends on `rng` and on no earlier round. It makes up to `N` unrelated puzzles, or for
    /// a rare request perhaps none. A try that fails is a `None`, so that the caller can stop at any time.
    pub fn round(&mut self, solver: Solver, rng: &mut impl Rng) -> impl Iterator<Item = Option<Generated>> {
        self.carve(solver, rng);
        let (mut nearest, mut least_gap, mut steps_left) = (Grid::EMPTY, Gap::MAX, 0);
        let mut is_climbing = false;
        // How many steps a climb goes on without getting nearer. With few orbits there are few neighbours to walk among.
        let patience = self.request.symmetry.leaders().len().pow(2) / 64;
        core::iter::from_fn(move || {
            let Some(Draft { clues, .. }) = self.minimizer.drafts.pop() else {
                steps_left = usize::checked_sub(steps_left, 1)?;
                is_climbing = true;
                self.vary(&nearest, solver, rng);
                return Some(None);
            };
            let gap = self.request.gap(&clues);
            if gap == Gap::NONE {
                (least_gap, steps_left) = (gap, 0);
                if is_climbing {
                    // The others are its near copies.
                    self.minimizer.drafts.clear();
                }
                return Some(Some(Generated { puzzle: clues.puzzle(), solution: clues.solution() }));
            }
            if gap < least_gap {
                steps_left = patience;
            }
            if gap <= least_gap {
                (nearest, least_gap) = (clues.puzzle(), gap);
            }
            Some(None)
        })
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
        solver.run(children.as_slice(), Goal::Solve, &mut answers);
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
