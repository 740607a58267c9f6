//! The job that makes puzzles.
//!
//! A seed's puzzles are those of the generator's round 0, then those of round 1, and so on. Each thread takes the next
//! round, so threads can share even the search for one rare puzzle, and their number changes nothing in the output.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::Result;
use ninefold_core::Solver;
use ninefold_core::craft::{Generated, Generator, Request};
use ninefold_core::logic::{Difficulty, rate_unique};

use super::Job;
use crate::input::Ticket;
use crate::pipeline::{Destination, Output, Progress, Status, Supply};
use crate::report::{Format, Row, Value};

/// The puzzles that are to be made.
pub struct Order {
    pub request: Request,
    pub count: u64,
    pub seed: u64,
    /// How long the search may go on without a new puzzle.
    pub timeout: Duration,
}

/// The time ran out, with this many puzzles made.
#[derive(Debug, thiserror::Error)]
#[error("gave up after {0} puzzles")]
pub struct GaveUp(pub u64);

impl Job<'_> {
    /// Makes and prints the puzzles. A table's columns are the puzzle, its solution, its clues and its rating.
    ///
    /// It fails with the core's `Impossible` if no puzzle can meet the request, and with [`GaveUp`].
    pub fn generate(self, order: &Order, solver: Solver) -> Result<Status> {
        order.request.check()?;
        let rounds = &Rounds { wanted: order.count, timeout: order.timeout, ..Rounds::default() };
        let destination = Destination::open(self.output, &[])?;
        let layout = self.layout(&destination, || order.count == 1);
        self.run(rounds, destination, || {
            let mut generator = Box::<Generator>::default();
            generator.set_request(order.request.clone()).expect("it is checked");
            move |round: &Round, output: &mut Output| {
                let tries = generator.series(order.seed).with_solver(solver).round(round.number);
                let wanted = rounds.missing().try_into().unwrap_or(usize::MAX);
                // Earlier rounds, on other threads, may meanwhile make all that is missing.
                let made = tries.take_while(|_| rounds.missing() > 0).flatten().take(wanted);
                let entries: Vec<_> = made.map(|made| Entry::new(made, layout.format)).collect();
                output.wait_turn()?;
                for (number, entry) in rounds.accept(entries.len())?.zip(entries) {
                    entry.write(&mut Row::numbered(layout, output, number)?);
                }
                Ok(())
            }
        })
    }
}

/// A puzzle that is ready to be printed.
struct Entry {
    made: Generated,
    /// Only a table shows it.
    rating: Option<Difficulty>,
}

impl Entry {
    fn new(made: Generated, format: Format) -> Self {
        let rating = if format.is_table() { rate_unique(&made.puzzle, Difficulty::MAX) } else { None };
        Self { made, rating: rating.map(|rating| rating.difficulty) }
    }

    fn write(&self, row: &mut Row) {
        let Generated { puzzle, solution } = &self.made;
        let Some(rating) = &self.rating else { return row.put(&[Value::Grid(puzzle)]) };
        let clues = Value::Count(puzzle.clues() as u64);
        row.put(&[Value::Grid(puzzle), Value::Grid(solution), clues, Value::Number(rating)]);
    }
}

/// The generator's rounds, handed out until enough puzzles are made.
#[derive(Default)]
struct Rounds {
    wanted: u64,
    timeout: Duration,
    made: AtomicU64,
    /// How many of the puzzles that are made the progress bar knows of.
    shown: AtomicU64,
    /// How many rounds have been handed out.
    begun: AtomicU64,
    /// When the first of the latest rounds without a puzzle ended. Counting from then, and not from the last puzzle,
    /// leaves out any time spent waiting for the output's reader.
    failing_since: Mutex<Option<Instant>>,
}

#[derive(Default)]
struct Round {
    number: u64,
    /// How many puzzles have been made since the round before it was handed out.
    newly_made: u64,
}

impl Rounds {
    fn missing(&self) -> u64 {
        self.wanted - self.made.load(Relaxed)
    }

    /// Takes a round's puzzles, in its turn, and numbers those that are still wanted.
    fn accept(&self, found: usize) -> Result<Range<u64>, GaveUp> {
        let made = self.made.load(Relaxed);
        let mut failing_since = self.failing_since.lock().unwrap();
        if found > 0 || made == self.wanted {
            *failing_since = None;
        } else if failing_since.get_or_insert_with(Instant::now).elapsed() >= self.timeout {
            return Err(GaveUp(made));
        }
        let taken = self.missing().min(found as u64);
        self.made.store(made + taken, Relaxed);
        Ok(made..made + taken)
    }
}

impl Supply for Rounds {
    type Item = Round;
    const MAKES_PUZZLES: bool = true;

    fn fill(&self, round: &mut Round, _: usize) -> Option<Ticket> {
        let made = self.made.load(Relaxed);
        if made == self.wanted {
            return None;
        }
        let newly_made = made.saturating_sub(self.shown.fetch_max(made, Relaxed));
        *round = Round { number: self.begun.fetch_add(1, Relaxed), newly_made };
        Some(Ticket { number: round.number, is_last: false })
    }

    fn total(&self) -> Option<u64> {
        Some(self.wanted)
    }

    fn progress(round: &Round) -> Progress {
        Progress { units: round.newly_made, puzzles: round.newly_made }
    }
}
