//! `sudoku solve`.

use std::io::{self, IsTerminal};
use std::num::NonZero;

use anyhow::{Result, bail, ensure};
use clap::Subcommand;
use ninefold_core::{Goal, Verdict};

use super::hardware::{BackendName, HardwareArgs};
use super::options::IoArgs;
use super::{Command, batch, values};
use crate::input::Feed;
use crate::job::Plan;
use crate::pipeline::{Status, warn};
use crate::report::Shape;

const PLAN: Plan = Plan { draws_lone: true, ..Plan::new(&["solution", "verdict"]) };

/// The key that ends typed input.
const END_KEY: &str = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };

pub const ABOUT: &str = "Print each puzzle's solution, and check that it is the only one";

#[derive(clap::Args, Debug)]
#[command(about = ABOUT, after_help = EXAMPLES)]
#[group(id = "solve")]
pub struct Args {
    /// Stop at the first solution, without looking for another
    #[arg(long, conflicts_with_all = ["all", "only"])]
    any: bool,
    /// Print every solution, with an empty line between puzzles
    #[arg(long, conflicts_with = "only")]
    all: bool,
    /// With --all, print at most this many for each puzzle
    #[arg(long, value_name = "N", requires = "all")]
    limit: Option<NonZero<u64>>,
    /// Print only the records with this verdict, unchanged, in place of solutions
    #[arg(long, value_name = "VERDICT", value_parser = values::verdict())]
    only: Option<Verdict>,
    #[command(flatten)]
    hardware: HardwareArgs,
    #[command(flatten)]
    io: IoArgs,
}

const EXAMPLES: &str = "\
Each puzzle gets a line: its solution; the least of its solutions and `multiple`; `none`; or `gave-up`.

Examples:
  sudoku solve puzzles.txt
  sudoku solve --all --limit 10 puzzle.sdk
  sudoku solve --format csv data.csv --output solved.csv
  sudoku solve --only unique data.csv > proper.csv";

impl Args {
    pub fn run(&self) -> Result<Status> {
        self.run_on(self.io.feed())
    }

    /// Runs a command line that names no command. A CSV that holds solutions is then checked, as in the lab, unless an
    /// option asks for solutions.
    pub fn run_or_batch(&self) -> Result<Status> {
        let inputs = &self.io.input.inputs;
        let mut missing_files = inputs.iter().filter(|path| !path.exists()).filter_map(|path| path.to_str());
        if let Some(name) = missing_files.find(|name| Command::has_subcommand(name)) {
            bail!("the command must come first: sudoku {name} [OPTIONS] [INPUT]...");
        }
        if inputs.is_empty() && io::stdin().is_terminal() {
            warn(format_args!("Type or paste puzzles, and end with {END_KEY}. `sudoku --help` lists the commands."));
        }
        let feed = self.io.feed();
        let is_plain = !self.any && !self.all && self.only.is_none() && self.io.format.is_none();
        if is_plain && feed.starts_with_solutions() {
            return self.io.job(batch::PLAN).check(feed, &self.hardware.answerer(Goal::Any)?);
        }
        self.run_on(feed)
    }

    fn run_on(&self, feed: Feed) -> Result<Status> {
        if let Some(verdict) = self.only {
            return self.io.job(Plan::FILTER).filter(feed, &self.hardware.answerer(Goal::Count(2))?, verdict);
        }
        if self.all {
            ensure!(self.hardware.backend != BackendName::Gpu, "--all runs on the processor only");
            let solver = self.hardware.simd.cpu()?.solver();
            let query = self.hardware.query(Goal::Count(self.limit.map_or(u64::MAX, NonZero::get)));
            return self.io.job(Plan { shape: Shape::Paragraph, ..PLAN }).enumerate(feed, solver, query);
        }
        let answerer = self.hardware.answerer(if self.any { Goal::Any } else { Goal::Solve })?;
        self.io.job(PLAN).each_answer(feed, &answerer, |_, answer, row| row.put_solution(answer))
    }
}
