//! The puzzles that a seed gives: those of round 0, then those of round 1, and so on.

use super::generate::Round;
use super::seed::Stream;
use super::{BATCH, Generated, Generator, Impossible, Request, Seed};
use crate::Solver;

/// Why no puzzle was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// No puzzle can meet the request.
    #[error(transparent)]
    Impossible(#[from] Impossible),
    /// This many tries in a row failed.
    #[error("no such puzzle was found in {0} tries; they are rare, or do not exist")]
    GaveUp(u64),
}

/// Makes one puzzle. The same request and seed always give the same one.
///
/// For many puzzles, or for the command's, use [`Generator::series`].
///
/// ```
/// use ninefold_core::craft::{self, Request};
/// use ninefold_core::logic::{self, Level};
///
/// let made = craft::generate(Request { level: Some(Level::Hard), ..Request::default() }, 1)?;
/// assert_eq!(made.puzzle.solve().unique(), Some(made.solution));
/// assert_eq!(logic::rate(&made.puzzle)?.level(), Level::Hard);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the request plainly cannot be met, or [`DEFAULT_MAX_TRIES`] tries fail.
pub fn generate(request: Request, seed: u64) -> Result<Generated, GenerateError> {
    /// Enough puzzles to fill the solver's lanes, and few enough for a small stack.
    const AT_ONCE: usize = 16;
    let mut generator = Generator::<AT_ONCE>::default();
    generator.set_request(request)?;
    generator.series(seed).next_puzzle()
}

/// How many tries in a row may fail, unless [`Series::max_tries`] says otherwise.
///
/// For a request as rare as 17 clues, so many take minutes.
pub const DEFAULT_MAX_TRIES: u64 = 200_000;

/// The iterator over the puzzles of one seed, from [`Generator::series`]. It ends only after it has given up.
#[derive(Debug)]
pub struct Series<'a, const N: usize = BATCH> {
    generator: &'a mut Generator<N>,
    solver: Solver,
    seed: Seed,
    max_tries: u64,
    /// The round under way, and its random numbers.
    current: Option<(Round, Stream)>,
    rounds_begun: u64,
    has_given_up: bool,
}

impl<const N: usize> Generator<N> {
    /// The puzzles of this seed. With the default `N`, they are those of `sudoku generate --seed`.
    ///
    /// ```
    /// use ninefold_core::craft::{Generated, Generator, Request};
    ///
    /// let mut generator: Generator = Generator::new(Request { clues: 30..=32, ..Request::default() })?;
    /// let made: Vec<Generated> = generator.series(1).max_tries(10_000).take(5).collect::<Result<_, _>>()?;
    /// assert!(made.iter().all(|made| (30..=32).contains(&made.puzzle.clues())));
    /// # Ok::<(), ninefold_core::craft::GenerateError>(())
    /// ```
    pub fn series(&mut self, seed: u64) -> Series<'_, N> {
        Series {
            seed: Seed(seed).for_request(self.request()),
            generator: self,
            solver: Solver::new(),
            max_tries: DEFAULT_MAX_TRIES,
            current: None,
            rounds_begun: 0,
            has_given_up: false,
        }
    }
}

impl<const N: usize> Series<'_, N> {
    /// Bounds the work for each puzzle: the series gives up once this many tries in a row have failed. A try judges one
    /// puzzle against the request, or takes one step from a puzzle that came near.
    #[must_use]
    pub fn max_tries(self, max_tries: u64) -> Self {
        Self { max_tries, ..self }
    }

    /// Uses this solver, which changes only the speed.
    #[must_use]
    pub fn with_solver(self, solver: Solver) -> Self {
        Self { solver, ..self }
    }

    /// The tries of one round alone, with `None` for each that fails. No round depends on another, so threads can share
    /// a series out: its puzzles are those of rounds 0, 1, 2 and so on.
    pub fn round(self, number: u64) -> impl Iterator<Item = Option<Generated>> {
        let Self { generator, solver, seed, .. } = self;
        let mut stream = seed.stream(number);
        let mut round = generator.begin_round(solver, &mut stream);
        core::iter::from_fn(move || generator.next_try(&mut round, solver, &mut stream))
    }

    fn next_puzzle(&mut self) -> Result<Generated, GenerateError> {
        let mut failures = 0;
        while failures < self.max_tries {
            let (round, stream) = self.current.get_or_insert_with(|| {
                let mut stream = self.seed.stream(self.rounds_begun);
                self.rounds_begun += 1;
                (self.generator.begin_round(self.solver, &mut stream), stream)
            });
            match self.generator.next_try(round, self.solver, stream) {
                Some(Some(made)) => return Ok(made),
                Some(None) => failures += 1,
                None => self.current = None,
            }
        }
        Err(GenerateError::GaveUp(failures))
    }
}

impl<const N: usize> Iterator for Series<'_, N> {
    type Item = Result<Generated, GenerateError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_given_up {
            return None;
        }
        let result = self.next_puzzle();
        self.has_given_up = result.is_err();
        Some(result)
    }
}
