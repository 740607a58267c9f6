//! `sudoku batch`: the GPU lab's program.

use std::time::Duration;

use anyhow::Result;
use ninefold_core::Goal;

use super::hardware::HardwareArgs;
use super::options::{InputArgs, OutputArgs};
use crate::PuzzleBuf;
use crate::bench::{self, Benchmark};
use crate::input;
use crate::job::{Answerer, Plan};
use crate::pipeline::Status;
use crate::report::Shape;
use crate::threads::{MAX_BATCH_SIZE, default_threads};

pub const PLAN: Plan = Plan { shape: Shape::Silent, ..Plan::new(&[]) };

/// How long `--sweep` times each batch size.
const SWEEP_TIME: Duration = Duration::from_millis(100);

pub const ABOUT: &str = "Solve a file of boards, check each against the rules and the file's solution, and sum up";

#[derive(clap::Args, Debug)]
#[command(about = ABOUT, after_help = EXAMPLES)]
pub struct Args {
    /// Only remove placed digits from their peers, as the lab does; don't search
    #[arg(long)]
    propagate_only: bool,
    /// Time a range of batch sizes in memory, and chart them
    #[arg(long, conflicts_with = "batch_size")]
    sweep: bool,
    #[command(flatten)]
    hardware: HardwareArgs,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
}

const EXAMPLES: &str = "\
A board is solved when it is full, obeys the rules and keeps its givens. It is an error when it has no solution, or \
the file's solution is not one. A board that propagation leaves open is neither.

Examples:
  sudoku batch boards.csv
  sudoku batch --propagate-only --batch-size 128 boards.csv
  sudoku batch --sweep boards.csv";

impl Args {
    pub fn run(&self) -> Result<Status> {
        let answerer = self.hardware.answerer(if self.propagate_only { Goal::Propagate } else { Goal::Any })?;
        if self.sweep { self.sweep(&answerer) } else { self.output.job(PLAN, None).check(self.input.feed(), &answerer) }
    }

    fn sweep(&self, answerer: &Answerer) -> Result<Status> {
        let inputs = self.input.inputs();
        let mut out = self.output.open(&inputs)?;
        let puzzles = inputs.into_iter().flat_map(|input| input::puzzles(input, self.input.options()));
        let puzzles: PuzzleBuf = puzzles.collect::<Result<_, _>>()?;
        let benchmark = Benchmark {
            backend: &*answerer.backend,
            query: answerer.query,
            threads: self.output.threads.unwrap_or_else(default_threads),
            batch_size: MAX_BATCH_SIZE,
            time: SWEEP_TIME,
            seed: 0,
        };
        bench::write_sweep(benchmark, puzzles.as_puzzles(), &mut out)?;
        out.commit()?;
        Ok(Status::Success)
    }
}
