//! `sudoku bench`.

mod trial;

use std::io::Write;
use std::num::NonZero;
use std::time::Duration;

use anyhow::Result;
use indicatif::HumanCount;
use ninefold_core::Goal;
pub use trial::Trial;

use super::hardware::EngineArgs;
use super::options::{InputArgs, RunArgs};
use crate::input::{self, Input};
use crate::pipeline::{LARGEST_BATCH, Status, affordable_threads};

/// The first puzzles of the sets in `puzzles/`, for when no file is given.
const SAMPLES: [(&str, &str); 3] =
    [("easy", include_str!("easy.txt")), ("minimal", include_str!("minimal.txt")), ("hard", include_str!("hard.txt"))];

pub const ABOUT: &str = "Time the engine in memory, on shuffled copies of the puzzles, and check every answer";

#[derive(clap::Args, Debug)]
#[command(about = ABOUT, after_help = EXAMPLES)]
#[command(mut_arg("inputs", |arg| arg.help("A file of puzzles [default: three small built-in sets]")))]
#[command(mut_arg("threads", |arg| arg.help("How many threads to use [default: 1]")))]
pub struct Args {
    /// What to find out about each puzzle
    #[arg(long, default_value = "solve")]
    goal: Question,
    /// Where `--goal count` stops
    #[arg(long, value_name = "N", default_value = "1000000")]
    limit: NonZero<u64>,
    /// How long to time each file
    #[arg(long, value_name = "S", default_value = "1", value_parser = seconds)]
    seconds: Duration,
    /// The seed of the shuffles
    #[arg(long, value_name = "S", default_value = "0")]
    seed: u64,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    run: RunArgs,
}

const EXAMPLES: &str = "\
Examples:
  sudoku bench
  sudoku bench --goal verdict --simd sse puzzles/hard.txt
  sudoku bench --batch-size 1 puzzles/*.txt        # one puzzle a call";

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Question {
    /// The solution, with uniqueness checked, as `solve`
    Solve,
    /// None, unique or multiple, as `count --limit 2`
    Verdict,
    /// The first solution, as `solve --any`
    Any,
    /// The number of solutions, as `count`
    Count,
    /// The lab's propagation, as `batch --propagate-only`
    Propagate,
}

fn seconds(text: &str) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

impl Args {
    pub fn run(&self) -> Result<Status> {
        let goal = match self.goal {
            Question::Solve => Goal::Solve,
            Question::Verdict => Goal::Count(2),
            Question::Any => Goal::Any,
            Question::Count => Goal::Count(self.limit.get()),
            Question::Propagate => Goal::Propagate,
        };
        let sets: Vec<(String, Input)> = if self.input.inputs.is_empty() {
            SAMPLES.map(|(name, text)| (format!("{name} (built in)"), Input::Typed(text.into()))).into()
        } else {
            self.input.feed().inputs().iter().map(|input| (input.to_string(), input.clone())).collect()
        };
        let inputs: Vec<Input> = sets.iter().map(|(_, input)| input.clone()).collect();
        let backend = self.engine.backend()?;
        let batch_size = self.engine.batch_size.or(backend.batch_size()).unwrap_or(LARGEST_BATCH);
        let trial = Trial {
            backend: &*backend,
            query: self.engine.query(goal),
            threads: affordable_threads(self.run.threads.unwrap_or(NonZero::<usize>::MIN), batch_size),
            batch_size,
            time: self.seconds,
            seed: self.seed,
        };
        let mut out = self.run.destination(&inputs)?;
        let width = sets.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
        writeln!(out, "# {}, threads: {}, batch size: {}", backend.name(), trial.threads, trial.batch_size)?;
        writeln!(out, "{:width$}    puzzles      best ns    median ns    puzzles/s    guesses", "set")?;
        for (name, input) in sets {
            let puzzles = input::read_all(input, self.input.options())?;
            let trial::Timing { best_ns, median_ns, guesses } = trial.run(&puzzles)?;
            let (count, rate) = (puzzles.len(), HumanCount((1e9 / best_ns) as u64).to_string());
            writeln!(out, "{name:width$} {count:>10} {best_ns:>12.1} {median_ns:>12.1} {rate:>12} {guesses:>10.2}")?;
        }
        out.commit()?;
        Ok(Status::Success)
    }
}
