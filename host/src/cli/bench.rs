//! `sudoku bench`.

use std::num::NonZero;
use std::time::Duration;

use anyhow::Result;
use ninefold_core::Goal;

use super::hardware::HardwareArgs;
use super::options::{InputArgs, OutputArgs};
use super::values;
use crate::bench::{self, Benchmark};
use crate::input::Input;
use crate::pipeline::Status;
use crate::threads::MAX_BATCH_SIZE;

pub const ABOUT: &str = "Time the engine in memory, on shuffled copies of the puzzles, and check every answer";

#[derive(clap::Args, Debug)]
#[command(about = ABOUT, after_help = EXAMPLES)]
#[command(mut_arg("inputs", |arg| arg.help("A file of puzzles [default: three small built-in sets]")))]
#[command(mut_arg("threads", |arg| arg.help("How many threads to use [default: 1]")))]
pub struct Args {
    /// What to find out about each puzzle
    #[arg(long, default_value = "solve")]
    goal: GoalName,
    /// Where `--goal count` stops
    #[arg(long, value_name = "N", default_value = "1000000")]
    limit: NonZero<u64>,
    /// How long to time each file
    #[arg(long, value_name = "S", default_value = "1", value_parser = values::seconds)]
    seconds: Duration,
    /// The seed of the shuffles
    #[arg(long, value_name = "S", default_value = "0")]
    seed: u64,
    #[command(flatten)]
    hardware: HardwareArgs,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
}

const EXAMPLES: &str = "\
Examples:
  sudoku bench
  sudoku bench --goal verdict --simd sse puzzles/hard.txt
  sudoku bench --batch-size 1 puzzles/*.txt        # one puzzle a call";

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum GoalName {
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

impl Args {
    pub fn run(&self) -> Result<Status> {
        let goal = match self.goal {
            GoalName::Solve => Goal::Solve,
            GoalName::Verdict => Goal::Count(2),
            GoalName::Any => Goal::Any,
            GoalName::Count => Goal::Count(self.limit.get()),
            GoalName::Propagate => Goal::Propagate,
        };
        let sets: Vec<(String, Input)> = if self.input.inputs.is_empty() {
            bench::built_in_sets()
        } else {
            self.input.inputs().into_iter().map(|input| (input.to_string(), input)).collect()
        };
        let answerer = self.hardware.answerer(goal)?;
        let benchmark = Benchmark {
            backend: &*answerer.backend,
            query: answerer.query,
            threads: self.output.threads.unwrap_or(NonZero::<usize>::MIN),
            batch_size: answerer.batch_size.or(answerer.backend.batch_size()).unwrap_or(MAX_BATCH_SIZE),
            time: self.seconds,
            seed: self.seed,
        };
        let inputs: Vec<Input> = sets.iter().map(|(_, input)| input.clone()).collect();
        let mut out = self.output.open(&inputs)?;
        bench::write_timings(benchmark, sets, self.input.options(), &mut out)?;
        out.commit()?;
        Ok(Status::Success)
    }
}
