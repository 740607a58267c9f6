//! `sudoku shuffle`.

use anyhow::Result;
use ninefold_core::Puzzle;
use ninefold_core::craft::Transform;

use super::seed_or_random;
use crate::cli::job::{self, Plan};
use crate::cli::options::JobArgs;
use crate::input::{Batch, Record};
use crate::pipeline::{Kind, Status};
use crate::report::{Replacement, Report, Row, Shape, Value};

const PLAN: Plan = Plan { shape: Shape::Rewrite, ..Plan::new(&["solution"]) };

const BAD_SOLUTIONS: Kind = Kind("solutions could not be read");

pub const ABOUT: &str = "Disguise each puzzle with a random symmetry, which keeps its logic";

#[derive(clap::Args, Debug)]
#[command(about = ABOUT, after_help = EXAMPLES)]
pub struct Args {
    /// The same seed gives the same disguises [default: a random one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[command(flatten)]
    job: JobArgs,
}

const EXAMPLES: &str = "\
The puzzles stay in their order. Every solution beside a puzzle is disguised with it, and follows it after a comma. \
With --format csv or json, a record of that kind keeps its other fields.

Examples:
  sudoku shuffle puzzles.txt
  sudoku shuffle --seed 2 --format csv data.csv --output augmented.csv";

impl Args {
    pub fn run(&self) -> Result<Status> {
        let seed = seed_or_random(self.seed);
        job::read(self.job.input.feed(), &self.job.run, PLAN.styled(self.job.style()), || {
            Ok(|_: &Batch, report: &mut Report| {
                report.each(|record, row| {
                    write(&Transform::random(&mut seed.stream(record.number())), record, row);
                    Ok(())
                })
            })
        })
    }
}

fn write(transform: &Transform, record: Record, row: &mut Row) {
    let puzzle = match record.puzzle() {
        Puzzle::Givens(grid) => Value::Grid(&transform.apply(&grid)),
        Puzzle::Pencilmarks(board) => Value::Board(&transform.apply_to_board(&board)),
    };
    let solutions: Vec<_> =
        record.solutions().map(|solution| (solution.span, solution.grid.map(|grid| transform.apply(&grid)))).collect();
    let mut replacements = Vec::new();
    for (span, grid) in &solutions {
        if let Err(fault) = grid {
            row.note(BAD_SOLUTIONS, format_args!("in the solution, {fault}"));
            row.output().raise(Status::Error);
        }
        replacements
            .push(Replacement { span: span.clone(), value: grid.as_ref().map_or(Value::Text("invalid"), Value::Grid) });
    }
    row.rewrite(puzzle, &replacements);
}
