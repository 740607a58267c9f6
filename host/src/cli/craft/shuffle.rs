//! `sudoku shuffle`.

use anyhow::Result;
use ninefold_core::Puzzle;
use ninefold_core::craft::{Seed, Transform};

use crate::cli::options::IoArgs;
use crate::cli::values;
use crate::input::Record;
use crate::job::Plan;
use crate::pipeline::{Status, Topic};
use crate::report::{INVALID, Replacement, Row, Shape, Value};

const PLAN: Plan = Plan { shape: Shape::Rewrite, ..Plan::new(&["solution"]) };

const BAD_SOLUTIONS: Topic = Topic("solutions could not be read");

pub const ABOUT: &str = "Disguise each puzzle with a random symmetry, which keeps its logic";

#[derive(clap::Args, Debug)]
#[command(about = ABOUT, after_help = EXAMPLES)]
pub struct Args {
    /// The same seed gives the same disguises [default: a random one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[command(flatten)]
    io: IoArgs,
}

const EXAMPLES: &str = "\
The puzzles stay in their order. Every solution beside a puzzle is disguised with it, and follows it after a comma. \
With --format csv or json, a record of that kind keeps its other fields.

Examples:
  sudoku shuffle puzzles.txt
  sudoku shuffle --seed 2 --format csv data.csv --output augmented.csv";

impl Args {
    pub fn run(&self) -> Result<Status> {
        let seed = Seed(values::seed_or_random(self.seed));
        self.io.job(PLAN).each_record(self.io.feed(), |record, row| {
            write(&Transform::random(&mut seed.stream(record.number())), record, row);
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
        let value = grid.as_ref().map_or(Value::Text(INVALID), Value::Grid);
        replacements.push(Replacement { span: span.clone(), value });
    }
    row.rewrite(puzzle, &replacements);
}
