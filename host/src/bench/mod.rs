//! Times a back end on shuffled copies of some puzzles, in memory, and checks every answer.

mod tables;

use std::num::NonZero;
use std::sync::{RwLock, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use ninefold_core::craft::Transform;
use ninefold_core::rand_core::SeedableRng;
use ninefold_core::{Answer, Count, Goal, Puzzles, Query, Solver};
use rand_xoshiro::Xoshiro256PlusPlus;
pub use tables::{built_in_sets, write_sweep, write_timings};

use crate::PuzzleBuf;
use crate::backend::{Backend, counts_agree};

/// A round has enough copies of the puzzles to last this long, so that the clock's cost and the half-empty vectors at
/// the end of a batch don't count.
const ROUND_TIME: Duration = Duration::from_millis(20);

/// The fewest rounds, so that there is a median.
const MIN_ROUNDS: usize = 3;

/// The most puzzles that are copied, and the most copies in a round on the processor.
const MAX_PUZZLES: usize = 1 << 20;

/// How many batches each thread gives a device in a round.
const DEVICE_BATCHES: usize = 4;

/// What is timed, and how.
#[derive(Clone, Copy)]
pub struct Benchmark<'a> {
    pub backend: &'a dyn Backend,
    pub query: Query,
    pub threads: NonZero<usize>,
    /// Puzzles in a call to the back end.
    pub batch_size: NonZero<usize>,
    /// Rounds go on until they have taken this long.
    pub time: Duration,
    /// The seed of the shuffles.
    pub seed: u64,
}

/// Averages over the puzzles.
#[derive(Debug)]
struct Timing {
    best_ns: f64,
    median_ns: f64,
    guesses: f64,
}

/// Disguises the puzzles in their order, over and over, until there are `count` copies.
fn shuffled_copies(puzzles: Puzzles, count: usize, rng: &mut Xoshiro256PlusPlus) -> PuzzleBuf {
    puzzles.iter().cycle().take(count).map(|puzzle| Transform::random(rng).apply_to_puzzle(&puzzle)).collect()
}

impl Benchmark<'_> {
    /// Times rounds of copies of the puzzles, of which there must be some.
    fn run(&self, puzzles: Puzzles) -> Result<Timing> {
        let puzzles = puzzles.get(..MAX_PUZZLES).unwrap_or(puzzles);
        let mut expected = vec![Answer::UNKNOWN; puzzles.len()];
        let start = Instant::now();
        Solver::new().run(puzzles, self.query, &mut expected);
        let mut time_per_set = start.elapsed();

        let mut rng = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        let is_device = self.backend.batch_size().is_some();
        let mut copies = PuzzleBuf::default();
        let mut rounds_ns = Vec::new();
        let mut guesses = 0;
        let mut answered = 0;
        let mut spent = Duration::ZERO;
        while rounds_ns.len() < MIN_ROUNDS || spent < self.time {
            // A processor would learn the branches of copies that it has seen, and a device would not.
            if !is_device {
                copies = shuffled_copies(puzzles, self.processor_round(puzzles.len(), time_per_set), &mut rng);
            } else if copies.is_empty() {
                copies = shuffled_copies(puzzles, self.device_round(puzzles.len()), &mut rng);
            }
            let round_start = Instant::now();
            let mut answers = vec![Answer::UNKNOWN; copies.len()];
            let time = self.time_round(copies.as_puzzles(), &mut answers)?;
            self.check(copies.as_puzzles(), &answers, &expected)?;

            rounds_ns.push(time.as_secs_f64() * 1e9 / copies.len() as f64);
            guesses += answers.iter().map(Answer::guesses).sum::<u64>();
            answered += copies.len();
            // Checking a device's answers takes far longer than getting them, so that time counts too.
            spent += if is_device { round_start.elapsed() } else { time };
            time_per_set = time.mul_f64(puzzles.len() as f64 / copies.len() as f64);
        }
        rounds_ns.sort_by(f64::total_cmp);
        Ok(Timing {
            best_ns: rounds_ns[0],
            median_ns: rounds_ns[rounds_ns.len() / 2],
            guesses: guesses as f64 / answered as f64,
        })
    }

    /// How many copies a round has on the processor, for a set of this size. Each puzzle has as many as the others.
    fn processor_round(&self, set_size: usize, time_per_set: Duration) -> usize {
        let fitting = ROUND_TIME.min(self.time).div_duration_f64(time_per_set) * set_size as f64;
        (fitting as usize).clamp(1, MAX_PUZZLES).next_multiple_of(set_size)
    }

    /// How many copies a round has on a device. That is only at full speed while each thread has a full batch under
    /// way, so the first and last batches must be a small part of the round.
    fn device_round(&self, set_size: usize) -> usize {
        let batch_for_each_thread = self.batch_size.get() * self.threads.get();
        let several = DEVICE_BATCHES * batch_for_each_thread.min(MAX_PUZZLES);
        several.max(batch_for_each_thread).next_multiple_of(set_size)
    }

    /// Checks that each copy has as many solutions as its original, and that its solution obeys the rules.
    fn check(&self, copies: Puzzles, answers: &[Answer], expected: &[Answer]) -> Result<()> {
        let Query { goal, max_guesses, .. } = self.query;
        for (index, (answer, original)) in answers.iter().zip(expected.iter().cycle()).enumerate() {
            let is_sound = match answer.count() {
                Count::GaveUp => goal == Goal::Propagate || max_guesses < u64::MAX,
                Count::Exactly(0) => true,
                _ if matches!(goal, Goal::Count(_)) => true,
                _ => answer.solution().is_some_and(|solution| copies.is_solved_by(index, solution)),
            };
            let number = index % expected.len() + 1;
            ensure!(is_sound && counts_agree(goal, answer, original), "a copy of puzzle {number} got a wrong answer");
        }
        Ok(())
    }

    /// Gives each thread an equal share, and times them from when all are ready until the last is done.
    fn time_round(&self, copies: Puzzles, answers: &mut [Answer]) -> Result<Duration> {
        let share = answers.len().div_ceil(self.threads.get());
        // The threads wait at a lock rather than a barrier, which would hang if one of them failed to start.
        let gate = &RwLock::new(());
        let work = |first: usize, answers: &mut [Answer], ready: mpsc::Sender<()>| {
            let mut worker = self.backend.worker();
            let copies = copies.get(first..first + answers.len()).expect("there is a copy for each answer");
            drop(ready);
            drop(gate.read());
            let start = Instant::now();
            worker.run_in_chunks(self.batch_size, copies, self.query, answers)?;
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
            threads.into_iter().map(|thread| thread.join().expect("a back end does not panic")).collect::<Result<_>>()
        })?;
        let first = spans.iter().map(|span| span.start).min();
        let last = spans.iter().map(|span| span.end).max();
        Ok(last.zip(first).map_or(Duration::ZERO, |(last, first)| last - first))
    }
}

#[cfg(test)]
mod tests {
    use ninefold_core::Grid;

    use super::*;
    use crate::backend::{self, Worker};

    /// The processor, with a function that alters the last answer of each call.
    #[derive(Clone, Copy)]
    struct Tampered(fn(&Answer) -> Answer);

    impl Backend for Tampered {
        fn worker(&self) -> Box<dyn Worker + '_> {
            Box::new(*self)
        }

        fn name(&self) -> String {
            "tampered".into()
        }
    }

    impl Worker for Tampered {
        fn run(&mut self, puzzles: Puzzles, query: Query, answers: &mut [Answer]) -> Result<(), backend::Error> {
            Solver::new().run(puzzles, query, answers);
            let last = answers.last_mut().unwrap();
            *last = self.0(last);
            Ok(())
        }
    }

    fn passes(goal: Goal, tamper: fn(&Answer) -> Answer) -> bool {
        let puzzles: Vec<Grid> = include_str!("easy.txt").lines().map(|line| line.parse().unwrap()).collect();
        let benchmark = Benchmark {
            backend: &Tampered(tamper),
            query: goal.into(),
            threads: NonZero::new(2).unwrap(),
            batch_size: NonZero::new(5).unwrap(),
            time: Duration::ZERO,
            seed: 0,
        };
        benchmark.run(Puzzles::from(&puzzles)).is_ok()
    }

    #[test]
    fn every_kind_of_wrong_answer_is_caught() {
        for goal in [Goal::Solve, Goal::Any, Goal::Count(5)] {
            assert!(passes(goal, |answer| *answer), "{goal}");
            assert!(!passes(goal, |_| Answer::UNKNOWN), "{goal}");
            assert!(!passes(goal, |_| Answer::new(Count::Exactly(0), None, 0)), "{goal}");
        }
        for goal in [Goal::Solve, Goal::Any] {
            assert!(!passes(goal, |answer| Answer::new(answer.count(), None, 0)), "{goal}");
            assert!(!passes(goal, |answer| Answer::new(answer.count(), Grid::EMPTY.solve().solution(), 0)), "{goal}");
        }
        for goal in [Goal::Solve, Goal::Count(5)] {
            assert!(!passes(goal, |answer| Answer::new(Count::AtLeast(2), answer.solution().copied(), 0)), "{goal}");
        }
    }
}
