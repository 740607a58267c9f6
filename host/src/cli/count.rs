//! `sudoku count`.

use std::num::NonZero;

use anyhow::{Result, ensure};
use ninefold_core::{Count, Goal, Verdict};

use super::hardware::{BackendName, HardwareArgs};
use super::options::IoArgs;
use super::values;
use crate::job::Plan;
use crate::pipeline::Status;
use crate::report::Value;

pub const ABOUT: &str = "Print how many solutions each puzzle has";

#[derive(clap::Args, Debug)]
#[command(about = ABOUT, after_help = EXAMPLES)]
pub struct Args {
    /// Stop at this many solutions, and print N+
    #[arg(long, value_name = "N", default_value = "1000000")]
    limit: NonZero<u64>,
    /// Count them all, however many, on the processor
    #[arg(long, conflicts_with_all = ["limit", "only", "max_guesses", "batch_size"])]
    exact: bool,
    /// Print only the records with this verdict, unchanged, in place of counts
    #[arg(long, value_name = "VERDICT", value_parser = values::verdict(), conflicts_with = "limit")]
    only: Option<Verdict>,
    #[command(flatten)]
    hardware: HardwareArgs,
    #[command(flatten)]
    io: IoArgs,
}

const EXAMPLES: &str = "\
Examples:
  sudoku count puzzle.txt
  sudoku count --exact sparse.txt                         # even the empty grid
  sudoku count --limit 2 puzzles.txt | sort | uniq -c     # the fastest verdict: 0, 1 or 2+";

const PLAN: Plan = Plan::new(&["count", "verdict"]);

impl Args {
    pub fn run(&self) -> Result<Status> {
        let feed = self.io.feed();
        if let Some(verdict) = self.only {
            return self.io.job(Plan::FILTER).filter(feed, &self.hardware.answerer(Goal::Count(2))?, verdict);
        }
        if self.exact {
            ensure!(
                self.hardware.backend != BackendName::Gpu,
                "--exact counts on the processor, not with --backend gpu"
            );
            return self.io.job(PLAN).count_exactly(feed, self.hardware.simd.cpu()?.solver());
        }
        let answerer = self.hardware.answerer(Goal::Count(self.limit.get()))?;
        let at_limit = Count::AtLeast(self.limit.get()).to_string();
        self.io.job(PLAN).each_answer(feed, &answerer, |_, answer, row| {
            let verdict = row.verdict(answer);
            match answer.count() {
                Count::Exactly(count) => row.put(&[Value::Count(count), Value::Implied(verdict.name())]),
                Count::AtLeast(_) => row.put(&[Value::Text(&at_limit), Value::Implied(verdict.name())]),
                Count::GaveUp => {
                    row.put_verdict(verdict);
                    row.fail();
                }
            }
        })
    }
}
