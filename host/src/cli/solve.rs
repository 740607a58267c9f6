//! `sudoku solve`.

use std::io::{self, IsTerminal};
use std::num::NonZero;
use std::ops::ControlFlow;

use anyhow::{Result, bail, ensure};
use clap::Subcommand;
use ninefold_core::{Answer, Count, Goal};

use super::hardware::{Choice, EngineArgs};
use super::job::{self, Plan};
use super::options::JobArgs;
use super::{Command, answers, batch};
use crate::input::{Batch, Feed};
use crate::pipeline::{Kind, Status};
use crate::report::{Report, Row, Shape, Value};
use crate::terminal::warn;

const PLAN: Plan = Plan { draws_lone: true, ..Plan::new(&["solution", "verdict"]) };

const GIVEN_UP: Kind = Kind("puzzles were given up");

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
    #[arg(long, value_name = "VERDICT")]
    only: Option<Verdict>,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    job: JobArgs,
}

const EXAMPLES: &str = "\
Each puzzle gets a line: its solution; the least of its solutions and `multiple`; `none`; or `gave-up`.

Examples:
  sudoku solve puzzles.txt
  sudoku solve --all --limit 10 puzzle.sdk
  sudoku solve --format csv data.csv --output solved.csv
  sudoku solve --only unique data.csv > proper.csv";

/// What `--only` selects by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Verdict {
    None = 0,
    Unique = 1,
    Multiple = 2,
}

impl Args {
    pub fn run(&self) -> Result<Status> {
        self.run_on(self.job.input.feed())
    }

    /// Without a command: a CSV that holds solutions is checked, as in the lab, unless an option asks for solutions.
    pub fn run_or_batch(self) -> Result<Status> {
        let inputs = &self.job.input.inputs;
        if let Some(name) = inputs
            .iter()
            .filter(|path| !path.exists())
            .filter_map(|path| path.to_str())
            .find(|name| Command::has_subcommand(name))
        {
            bail!("the command must come first: sudoku {name} [OPTIONS] [INPUT]...");
        }
        if inputs.is_empty() && io::stdin().is_terminal() {
            warn("Type or paste puzzles, and end with Ctrl-D. `sudoku --help` lists the commands.");
        }
        let feed = self.job.input.feed();
        let is_plain = !self.any && !self.all && self.only.is_none() && self.job.style().is_none();
        if is_plain && feed.starts_with_solutions() {
            return batch::Args::plain(self.engine, self.job.run).run_on(feed);
        }
        self.run_on(feed)
    }

    fn run_on(&self, feed: Feed) -> Result<Status> {
        if let Some(verdict) = self.only {
            return filter(&self.job, &self.engine, feed, verdict);
        }
        if self.all {
            return self.enumerate(feed);
        }
        let goal = if self.any { Goal::Any } else { Goal::Solve };
        answers::each(feed, &self.job, &self.engine, goal, PLAN, |_, answer, row| write(answer, row))
    }

    fn enumerate(&self, feed: Feed) -> Result<Status> {
        ensure!(self.engine.backend != Choice::Gpu, "--all runs on the processor only");
        let cpu = self.engine.simd.cpu()?;
        let query = self.engine.query(Goal::Count(self.limit.map_or(u64::MAX, NonZero::get)));
        job::read(feed, &self.job.run, Plan { shape: Shape::Paragraph, style: self.job.style(), ..PLAN }, || {
            let solver = cpu.solver();
            let mut verdicts = Vec::new();
            Ok(move |batch: &Batch, report: &mut Report| {
                // Proper puzzles are answered far faster together than one by one.
                verdicts.resize(batch.len(), Answer::UNKNOWN);
                solver.run(batch.puzzles(), self.engine.query(Goal::Solve), &mut verdicts);
                report.each(|record, row| {
                    let verdict = &verdicts[record.index()];
                    if let (Count::Exactly(1), Some(solution)) = (verdict.count(), verdict.solution()) {
                        row.put(&[Value::Grid(solution), Value::Implied("solved")]);
                        return Ok(());
                    }
                    let mut written = Ok(());
                    let answer = solver.enumerate(&record.puzzle().board(), query, |solution| {
                        row.put(&[Value::Grid(solution), Value::Implied("solved")]);
                        written = row.output().spill();
                        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                    });
                    if matches!(answer.count(), Count::Exactly(0) | Count::GaveUp) {
                        write(&answer, row);
                    }
                    written
                })
            })
        })
    }
}

#[inline(always)]
fn write(answer: &Answer, row: &mut Row) {
    let verdict = row.verdict(answer.count());
    match (answer.solution(), answer.count()) {
        (Some(solution), Count::Exactly(1) | Count::AtLeast(1)) => {
            row.put(&[Value::Grid(solution), Value::Implied(verdict)])
        }
        (solution, _) => {
            row.put(&[solution.map_or(Value::Empty, Value::Grid), Value::Text(verdict)]);
            row.fail();
        }
    }
}

/// Passes on the records with one verdict.
pub fn filter(job: &JobArgs, engine: &EngineArgs, feed: Feed, verdict: Verdict) -> Result<Status> {
    let plan = Plan { shape: Shape::Filter, ..Plan::new(&[]) };
    answers::each(feed, job, engine, Goal::Count(2), plan, |_, answer, row| match answer.count() {
        Count::Exactly(found) | Count::AtLeast(found) if found == verdict as u64 => row.keep(),
        Count::GaveUp => {
            row.note(GIVEN_UP, "gave up, so it is left out");
            row.fail();
        }
        _ => {}
    })
}
