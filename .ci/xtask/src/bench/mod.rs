//! Times the engine and tdoku in turn, in one process, on the same puzzles, and compares their counts.

mod tdoku;

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Instant;
use std::{fmt, iter};

use anyhow::{Context, Result, ensure};
use ninefold_core::craft::Transform;
use ninefold_core::engine::{Simd, Solver};
use ninefold_core::{Answer, Cell, Count, Goal, Grid};
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use self::tdoku::{Tdoku, Text};
use crate::puzzles;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// tdoku's shared library
    tdoku: PathBuf,
    /// Files with a puzzle of 81 cells on each line
    #[arg(required = true)]
    sets: Vec<PathBuf>,
    /// The engine's instruction set: avx512, avx2, sse, neon or scalar [default: the widest]
    #[arg(long, value_name = "LEVEL", value_parser = solver)]
    simd: Option<Solver>,
    /// What to find out about each puzzle
    #[arg(long, default_value = "solve")]
    goal: Question,
    /// Where `--goal count` stops
    #[arg(long, value_name = "N", default_value = "20000")]
    limit: NonZero<usize>,
    /// The puzzles in a call to the engine; each size gets a column
    #[arg(long, value_name = "N,...", value_delimiter = ',', default_value = "2048,1")]
    batch_size: Vec<NonZero<usize>>,
    /// How many puzzles are drawn from each file
    #[arg(long, value_name = "N", default_value = "16384")]
    puzzles: NonZero<usize>,
    /// How many clues are taken from each puzzle at random, to give it many solutions
    #[arg(long, value_name = "N", default_value = "0")]
    remove_clues: usize,
    /// How often each solver is timed
    #[arg(long, value_name = "N", default_value = "9")]
    rounds: NonZero<usize>,
    /// The seed of the draw
    #[arg(long, value_name = "S", default_value = "0")]
    seed: u64,
}

const EXAMPLES: &str = "\
Examples:
  cargo xtask bench libtdoku_shared.so puzzles/*.txt
  cargo xtask bench libtdoku_shared.so --simd avx2 --goal count --remove-clues 2 --puzzles 128 17-clue.txt";

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Question {
    /// The solution, with uniqueness checked; tdoku only counts to 2
    Solve,
    /// None, unique or multiple
    Verdict,
    /// The first solution
    Any,
    /// The number of solutions; times are then for each solution
    Count,
}

fn solver(name: &str) -> Result<Solver> {
    Solver::with_simd(name.parse::<Simd>()?).context("this processor lacks it")
}

impl Args {
    pub fn run(&self) -> Result<()> {
        let mut tdoku = Tdoku::load(&self.tdoku)?;
        let solver = self.simd.unwrap_or_default();
        let unit = if self.goal == Question::Count { "solution" } else { "puzzle" };
        println!("Nanoseconds a {unit} with {}, best (median) of {} rounds.\n", solver.simd().name(), self.rounds);

        print!("| Set | tdoku |");
        for size in &self.batch_size {
            match size.get() {
                1 => print!(" One puzzle a call | Ratio |"),
                size => print!(" Batches of {} | Ratio |", with_commas(size as f64)),
            }
        }
        println!("\n| --- | --: |{}", " --: | --: |".repeat(self.batch_size.len()));

        for set in &self.sets {
            let drawn = self.draw(&puzzles::read(set)?);
            let (theirs, ours) = self.race(&mut tdoku, solver, &drawn)?;
            print!("| {} | {theirs} |", puzzles::name(set));
            for times in ours {
                print!(" {times} | {:.1} |", theirs.best() / times.best());
            }
            println!();
        }
        Ok(())
    }

    /// Picks puzzles at random and gives each a random symmetry, so that neither solver gains from a set's habits.
    fn draw(&self, set: &[Grid]) -> Vec<Grid> {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(self.seed);
        let draw_one = || {
            let mut puzzle = *pick(set, rng).expect("a set is not empty");
            for _ in 0..self.remove_clues {
                let clues: Vec<Cell> = Cell::all().filter(|&cell| puzzle.get(cell).is_some()).collect();
                if let Some(&cell) = pick(&clues, rng) {
                    puzzle.set(cell, None);
                }
            }
            Transform::random(rng).apply(&puzzle)
        };
        iter::repeat_with(draw_one).take(self.puzzles.get()).collect()
    }

    /// Returns tdoku's times, and the engine's at each batch size. They take turns, so that noise falls on both.
    fn race(&self, tdoku: &mut Tdoku, solver: Solver, puzzles: &[Grid]) -> Result<(Times, Vec<Times>)> {
        let (goal, limit) = match self.goal {
            Question::Solve => (Goal::Solve, 2),
            Question::Verdict => (Goal::Count(2), 2),
            Question::Any => (Goal::Any, 1),
            Question::Count => (Goal::Count(self.limit.get() as u64), self.limit.get()),
        };
        let texts: Vec<Text> = puzzles.iter().map(Text::from).collect();
        let mut answers = vec![Answer::UNKNOWN; puzzles.len()];
        let mut theirs = Times::default();
        let mut ours = vec![Times::default(); self.batch_size.len()];
        for _ in 0..self.rounds.get() {
            let start = Instant::now();
            let counts: Vec<usize> = texts.iter().map(|text| tdoku.count(text, limit)).collect();
            let elapsed = start.elapsed();
            let units = if self.goal == Question::Count { counts.iter().sum::<usize>().max(1) } else { puzzles.len() };
            theirs.add(elapsed.as_nanos() as f64 / units as f64);

            for (size, times) in iter::zip(&self.batch_size, &mut ours) {
                answers.fill(Answer::UNKNOWN);
                let start = Instant::now();
                for (batch, answers) in iter::zip(puzzles.chunks(size.get()), answers.chunks_mut(size.get())) {
                    solver.run(batch, goal, answers);
                }
                times.add(start.elapsed().as_nanos() as f64 / units as f64);
                for ((puzzle, answer), &count) in iter::zip(puzzles, &answers).zip(&counts) {
                    check(puzzle, goal, answer, count)?;
                }
            }
        }
        Ok((theirs, ours))
    }
}

/// Fails unless the answer has tdoku's count, and a true solution if the goal asks for one.
fn check(puzzle: &Grid, goal: Goal, answer: &Answer, count: usize) -> Result<()> {
    let found = answer.count();
    let agrees = [Count::Exactly(count as u64), Count::AtLeast(count as u64)].contains(&found);
    ensure!(agrees, "tdoku counts {count} and Ninefold {found:?} for {puzzle}");
    if count > 0 && !matches!(goal, Goal::Count(_)) {
        ensure!(answer.solution().is_some_and(|grid| grid.solves(puzzle)), "Ninefold does not solve {puzzle}");
    }
    Ok(())
}

fn pick<'a, T>(items: &'a [T], rng: &mut impl Rng) -> Option<&'a T> {
    items.get(rng.next_u64().checked_rem(items.len() as u64)? as usize)
}

/// The nanoseconds of each round, least first.
#[derive(Clone, Default)]
struct Times(Vec<f64>);

impl Times {
    fn add(&mut self, nanoseconds: f64) {
        self.0.push(nanoseconds);
        self.0.sort_by(f64::total_cmp);
    }

    fn best(&self) -> f64 {
        self.0[0]
    }
}

impl fmt::Display for Times {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let median = self.0[self.0.len() / 2];
        if self.best() < 100.0 {
            write!(f, "{:.1} ({median:.1})", self.best())
        } else {
            write!(f, "{} ({})", with_commas(self.best()), with_commas(median))
        }
    }
}

fn with_commas(number: f64) -> String {
    indicatif::HumanCount(number.round() as u64).to_string()
}
