//! `sudoku minimize`.

use anyhow::Result;
use ninefold_core::craft::{Minimizer, Seed, Symmetry};
use ninefold_core::{Answer, Verdict};

use crate::cli::hardware::SimdArgs;
use crate::cli::options::IoArgs;
use crate::cli::values;
use crate::input::Batch;
use crate::job::Plan;
use crate::pipeline::Status;
use crate::report::{Report, Value};

pub const ABOUT: &str = "Take away every clue that a puzzle can spare";

#[derive(clap::Args, Debug)]
#[command(about = ABOUT, after_help = EXAMPLES)]
pub struct Args {
    /// Take clues away only in sets with this pattern
    #[arg(long, value_parser = values::symmetry(), ignore_case = true, default_value = "none")]
    symmetry: Symmetry,
    /// Decides the order in which clues are tried; another seed may leave other clues
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    io: IoArgs,
    #[command(flatten)]
    simd: SimdArgs,
}

const EXAMPLES: &str = "\
The result has the same solution, and would have several without any one of its clues. It need not be the smallest \
such puzzle. A puzzle that is not unique gets `multiple` or `none`.

Examples:
  sudoku minimize puzzles.txt
  sudoku minimize --symmetry rotate180 solved-grids.txt";

const PLAN: Plan = Plan { takes_pencilmarks: false, draws_lone: true, ..Plan::new(&["minimal", "verdict"]) };

impl Args {
    pub fn run(&self) -> Result<Status> {
        let solver = self.simd.cpu()?.solver();
        self.io.job(PLAN).each_batch(self.io.feed(), || {
            let mut minimizer = Box::<Minimizer>::default();
            move |batch: &Batch, report: &mut Report| {
                let mut puzzles = batch.grids().to_vec();
                let mut answers = vec![Answer::UNKNOWN; batch.len()];
                minimizer.run(solver, &mut puzzles, self.symmetry, &mut Seed(self.seed).stream(0), &mut answers);
                report.each(|record, row| {
                    let verdict = row.verdict(&answers[record.index()]);
                    if verdict == Verdict::Unique {
                        row.put(&[Value::Grid(&puzzles[record.index()]), Value::Implied(verdict.name())]);
                    } else {
                        row.put_verdict(verdict);
                        row.fail();
                    }
                    Ok(())
                })
            }
        })
    }
}
