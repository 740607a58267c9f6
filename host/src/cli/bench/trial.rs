//! Times a back end on shuffled copies of some puzzles, in memory, and checks every answer.

use std::num::NonZero;
use std::sync::{RwLock, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use ninefold_core::craft::Transform;
use ninefold_core::engine::{Puzzles, Solver};
use ninefold_core::{Answer, Board, Count, Goal, Grid, Puzzle, Query};
use rand_core::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::backend::Backend;

/// A round has enough copies of the puzzles to last this long, so that the clock and the last lanes don't count.
const ROUND_TIME: Duration = Duration::from_millis(20);

/// The most puzzles in a round, unless a batch is larger.
const MOST: usize = 1 << 20;

/// How many batches each thread gives a device in a round.
const DEVICE_BATCHES: usize = 4;

/// What is timed.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub backend: &'a dyn Backend,
    pub query: Query,
    pub threads: NonZero<usize>,
    /// Puzzles in a call to the back end.
    pub batch_size: NonZero<usize>,
    /// Rounds go on until they have taken this long, and there are three.
    pub time: Duration,
    pub seed: u64,
}

/// Averages over the puzzles.
pub struct Timing {
    pub best_ns: f64,
    pub median_ns: f64,
    pub guesses: f64,
}

/// Puzzles of one kind, as the engine takes them.
enum Copies {
    Givens(Vec<Grid>),
    Pencilmarks(Vec<Board>),
}

impl Copies {
    fn new(puzzles: &[Puzzle], count: usize, rng: &mut Xoshiro256PlusPlus) -> Self {
        let copies = puzzles.iter().cycle().take(count).map(|puzzle| (puzzle, Transform::random(rng)));
        if puzzles.iter().all(|puzzle| matches!(puzzle, Puzzle::Givens(_))) {
            Self::Givens(copies.map(|(puzzle, transform)| transform.apply(&puzzle.givens())).collect())
        } else {
            Self::Pencilmarks(copies.map(|(puzzle, transform)| transform.apply_to_board(&puzzle.board())).collect())
        }
    }

    fn part(&self, start: usize, count: usize) -> Puzzles<'_> {
        match self {
            Self::Givens(grids) => grids[start..][..count].into(),
            Self::Pencilmarks(boards) => boards[start..][..count].into(),
        }
    }

    fn is_solved_by(&self, index: usize, solution: &Grid) -> bool {
        match self {
            Self::Givens(grids) => solution.solves(&grids[index]),
            Self::Pencilmarks(boards) => solution.is_solved() && boards[index].allows(solution),
        }
    }
}

impl Trial<'_> {
    /// Times rounds of copies. Of more than 2^20 puzzles, only that many are used.
    pub fn run(&self, puzzles: &[Puzzle]) -> Result<Timing> {
        let puzzles = &puzzles[..puzzles.len().min(MOST)];
        let boards: Vec<Board> = puzzles.iter().map(Puzzle::board).collect();
        let mut expected = vec![Answer::UNKNOWN; puzzles.len()];
        let start = Instant::now();
        Solver::new().run(&boards[..], self.query, &mut expected);
        let mut pass = start.elapsed();

        let mut rng = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        let mut rounds = Vec::new();
        let mut guesses = 0;
        let mut answered = 0;
        let mut spent = Duration::ZERO;
        let mut copies = Copies::new(puzzles, self.device_round(puzzles.len()).unwrap_or(0), &mut rng);
        while rounds.len() < 3 || spent < self.time {
            let round_start = Instant::now();
            // A processor would learn the branches of copies that it has seen, and a device would not.
            let count = self.device_round(puzzles.len()).unwrap_or_else(|| {
                let lasting = ROUND_TIME.min(self.time).div_duration_f64(pass) * puzzles.len() as f64;
                let count = (lasting as usize).clamp(1, MOST).next_multiple_of(puzzles.len());
                copies = Copies::new(puzzles, count, &mut rng);
                count
            });
            let mut answers = vec![Answer::UNKNOWN; count];
            let time = self.time_round(&copies, &mut answers)?;
            for (index, (answer, expected)) in answers.iter().zip(expected.iter().cycle()).enumerate() {
                ensure!(
                    self.is_right(answer, expected, |grid| copies.is_solved_by(index, grid)),
                    "a copy of puzzle {} got a wrong answer",
                    index % puzzles.len() + 1
                );
                guesses += answer.guesses();
            }
            rounds.push(time.as_secs_f64() * 1e9 / count as f64);
            answered += count;
            // Checking a device's answers takes far longer than getting them, so that time counts too.
            spent += if self.backend.batch_size().is_some() { round_start.elapsed() } else { time };
            pass = time.mul_f64(puzzles.len() as f64 / count as f64);
        }
        rounds.sort_by(f64::total_cmp);
        Ok(Timing {
            best_ns: rounds[0],
            median_ns: rounds[rounds.len() / 2],
            guesses: guesses as f64 / answered as f64,
        })
    }

    /// How many copies of a set a round has, if the back end is a device. One is only at full speed while each thread
    /// has a full batch under way, so the first and last batches must be a small part of the round.
    fn device_round(&self, set: usize) -> Option<usize> {
        let filling = self.backend.batch_size().map(|_| self.batch_size.get() * self.threads.get())?;
        Some((DEVICE_BATCHES * filling).min(DEVICE_BATCHES * MOST).max(filling).next_multiple_of(set))
    }

    /// A copy has as many solutions as its original, and its solution obeys the rules.
    fn is_right(&self, answer: &Answer, expected: &Answer, solves: impl Fn(&Grid) -> bool) -> bool {
        if answer.count() == Count::GaveUp {
            return expected.count() == Count::GaveUp || self.query.max_guesses < u64::MAX;
        }
        let needs_solution = !matches!(self.query.goal, Goal::Count(_)) && answer.count() != Count::Exactly(0);
        // A search for one solution may or may not learn that it is the only one.
        let class =
            |count| if self.query.goal == Goal::Any && count == Count::Exactly(1) { Count::AtLeast(1) } else { count };
        (expected.count() == Count::GaveUp || class(answer.count()) == class(expected.count()))
            && (!needs_solution || answer.solution().is_some_and(solves))
    }

    /// From the moment when every thread is ready until the last is done.
    fn time_round(&self, copies: &Copies, answers: &mut [Answer]) -> Result<Duration> {
        let share = answers.len().div_ceil(self.threads.get());
        // The threads wait at a lock rather than a barrier, which would hang if one of them failed to start.
        let gate = &RwLock::new(());
        let work = |first: usize, answers: &mut [Answer], ready: mpsc::Sender<()>| {
            let mut worker = self.backend.worker()?;
            drop(ready);
            drop(gate.read());
            let start = Instant::now();
            for (batch, answers) in answers.chunks_mut(self.batch_size.get()).enumerate() {
                worker.run(copies.part(first + batch * self.batch_size.get(), answers.len()), self.query, answers)?;
            }
            anyhow::Ok(start..Instant::now())
        };
        let spans: Vec<_> = thread::scope(|scope| {
            let closed_gate = gate.write();
            let (ready, all_ready) = mpsc::channel();
            let mut threads = Vec::new();
            for (at, answers) in answers.chunks_mut(share).enumerate() {
                let ready = ready.clone();
                let thread = thread::Builder::new().spawn_scoped(scope, move || work(at * share, answers, ready));
                threads.push(thread.context("cannot start that many threads")?);
            }
            drop(ready);
            // Nothing is sent, so this returns once every thread has dropped its sender.
            let _ = all_ready.recv();
            drop(closed_gate);
            threads.into_iter().map(|thread| thread.join().expect("it has no panic")).collect::<Result<_>>()
        })?;
        let first = spans.iter().map(|span| span.start).min();
        let last = spans.iter().map(|span| span.end).max();
        Ok(last.zip(first).map_or(Duration::ZERO, |(last, first)| last - first))
    }
}
