//! `sudoku count`.

use std::num::NonZero;

use anyhow::Result;
use ninefold_core::{Count, Goal};

use super::answers;
use super::hardware::EngineArgs;
use super::job::Plan;
use super::options::JobArgs;
use super::solve::{Verdict, filter};
use crate::pipeline::Status;
use crate::report::Value;

pub const ABOUT: &str = "Print how many solutions each puzzle has";

#[derive(clap::Args, Debug)]
#[command(about = ABOUT, after_help = EXAMPLES)]
pub struct Args {
    /// Stop at this many solutions, and print N+
    #[arg(long, value_name = "N", default_value = "1000000")]
    limit: NonZero<u64>,
    /// Print only the records with this verdict, unchanged, in place of counts
    #[arg(long, value_name = "VERDICT", conflicts_with = "limit")]
    only: Option<Verdict>,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    job: JobArgs,
}

const EXAMPLES: &str = "\
Examples:
  sudoku count puzzle.txt
  sudoku count --limit 2 puzzles.txt | sort | uniq -c     # the fastest verdict: 0, 1 or 2+";

impl Args {
    pub fn run(&self) -> Result<Status> {
        let feed = self.job.input.feed();
        let limit = self.limit.get();
        if let Some(verdict) = self.only {
            return filter(&self.job, &self.engine, feed, verdict);
        }
        let at_limit = format!("{limit}+");
        let plan = Plan::new(&["count", "verdict"]);
        answers::each(feed, &self.job, &self.engine, Goal::Count(limit), plan, |_, answer, row| {
            let verdict = row.verdict(answer.count());
            match answer.count() {
                Count::Exactly(count) => row.put(&[Value::Count(count), Value::Implied(verdict)]),
                Count::AtLeast(_) => row.put(&[Value::Text(&at_limit), Value::Implied(verdict)]),
                Count::GaveUp => {
                    row.put(&[Value::Empty, Value::Text(verdict)]);
                    row.fail();
                }
            }
        })
    }
}
