//! `sudoku canon`.

use std::collections::HashSet;
use std::sync::Mutex;

use anyhow::Result;
use ninefold_core::Grid;
use ninefold_core::craft::canonical;

use crate::cli::job::{self, Plan};
use crate::cli::options::JobArgs;
use crate::input::Batch;
use crate::pipeline::Status;
use crate::report::{Report, Shape, Value};

pub const ABOUT: &str = "Print the one form that a puzzle shares with all its disguises";

#[derive(clap::Args, Debug)]
#[command(about = ABOUT, after_help = EXAMPLES)]
pub struct Args {
    /// Print instead the first record of each form, as it was read
    #[arg(long)]
    dedupe: bool,
    #[command(flatten)]
    job: JobArgs,
}

const EXAMPLES: &str = "\
The form is the lexicographically least grid that can be reached by renaming digits, transposing, and reordering \
bands, stacks, and the rows or columns within them. A blank comes before every digit. Any grid has one, proper or not.

Examples:
  sudoku canon puzzles.txt | sort | uniq -d
  sudoku canon --dedupe data.csv --output distinct.csv";

const FORMS: Plan = Plan { takes_pencilmarks: false, ..Plan::new(&["canonical"]) };
const FIRSTS: Plan = Plan { columns: &[], shape: Shape::Filter, ..FORMS };

impl Args {
    pub fn run(&self) -> Result<Status> {
        if self.dedupe { self.print_firsts() } else { self.print_forms() }
    }

    fn print_forms(&self) -> Result<Status> {
        job::read(self.job.input.feed(), &self.job.run, FORMS.styled(self.job.style()), || {
            Ok(|_: &Batch, report: &mut Report| {
                report.each(|record, row| {
                    row.put(&[Value::Grid(&canonical(record.givens()))]);
                    Ok(())
                })
            })
        })
    }

    fn print_firsts(&self) -> Result<Status> {
        let seen = Mutex::new(HashSet::new());
        job::read(self.job.input.feed(), &self.job.run, FIRSTS.styled(self.job.style()), || {
            Ok(|batch: &Batch, report: &mut Report| {
                let forms: Vec<_> = batch.grids().iter().map(|grid| packed(&canonical(grid))).collect();
                report.output().wait_turn()?;
                let mut seen = seen.lock().unwrap();
                report.each(|record, row| {
                    if seen.insert(forms[record.index()]) {
                        row.keep();
                    }
                    Ok(())
                })
            })
        })
    }
}

/// Two cells a byte, since every form is kept to the end of the run.
fn packed(grid: &Grid) -> [u8; 41] {
    std::array::from_fn(|at| grid.values()[at] << 4 | grid.values()[80 - at])
}
