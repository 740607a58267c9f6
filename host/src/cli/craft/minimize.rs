//! `sudoku minimize`.

use anyhow::Result;
use ninefold_core::craft::{Minimizer, Symmetry};
use ninefold_core::{Answer, Count};

use super::{Seed, symmetry_parser};
use crate::cli::hardware::SimdArgs;
use crate::cli::job::{self, Plan};
use crate::cli::options::JobArgs;
use crate::input::Batch;
use crate::pipeline::Status;
use crate::report::{Report, Value};

pub const ABOUT: &str = "Take away every clue that a puzzle can spare";

#[derive(clap::Args, Debug)]
#[command(about = ABOUT, after_help = EXAMPLES)]
pub struct Args {
    /// Take clues away only in sets with this pattern
    #[arg(long, value_parser = symmetry_parser(), ignore_case = true, default_value = "none")]
    symmetry: Symmetry,
    /// Decides the order in which clues are tried; another seed may leave other clues
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    job: JobArgs,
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
        let cpu = self.simd.cpu()?;
        job::read(self.job.input.feed(), &self.job.run, PLAN.styled(self.job.style()), || {
            let (solver, mut minimizer) = (cpu.solver(), Box::<Minimizer>::default());
            Ok(move |batch: &Batch, report: &mut Report| {
                let (mut puzzles, mut answers) = (batch.grids().to_vec(), vec![Answer::UNKNOWN; batch.len()]);
                minimizer.run(solver, &mut puzzles, self.symmetry, &mut Seed(self.seed).stream(0), &mut answers);
                report.each(|record, row| {
                    let index = record.index();
                    let verdict = row.verdict(answers[index].count());
                    if answers[index].count() == Count::Exactly(1) {
                        row.put(&[Value::Grid(&puzzles[index]), Value::Implied(verdict)]);
                    } else {
                        row.put(&[Value::Empty, Value::Text(verdict)]);
                        row.fail();
                    }
                    Ok(())
                })
            })
        })
    }
}
