//! `sudoku shuffle`.

use anyhow::Result;
use ninefold_core::Puzzle;
use ninefold_core::craft::Transform;

use super::Seed;
use crate::cli::job::{Job, Plan};
use crate::input::Batch;
use crate::pipeline::{Kind, Status};
use crate::report::{Report, Row, Style, Value};

const BAD_SOLUTIONS: Kind = Kind("solutions could not be read");

pub const ABOUT: &str = "Disguise each puzzle with a random symmetry, which keeps its logic";

#[derive(clap::Args, Debug)]
#[command(about = ABOUT, after_help = EXAMPLES)]
pub struct Args {
    /// The same seed gives the same disguises [default: a random one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[command(flatten)]
    job: Job,
}

const EXAMPLES: &str = "\
The puzzles stay in their order. A solution beside a puzzle is disguised with it, and follows it after a comma. With \
--format csv, a CSV keeps its header and other columns.

Examples:
  sudoku shuffle puzzles.txt
  sudoku shuffle --seed 2 --format csv data.csv --output augmented.csv";

impl Args {
    pub fn run(&self) -> Result<Status> {
        let (seed, feed) = (Seed::or_random(self.seed), self.job.input.feed());
        let keeps_columns = matches!(self.job.format, Some(Style::Csv | Style::Sheet)) && feed.preview().is_table;
        let plan = Plan::new(if keeps_columns { &[] } else { &["solution"] });
        self.job.run.run(feed, self.job.format, plan, || {
            Ok(|batch: &Batch, report: &mut Report| {
                report.each(|index, row| {
                    let transform = Transform::random(&mut seed.stream(batch.puzzles_before() + index as u64));
                    write(&transform, batch, index, row);
                    Ok(())
                })
            })
        })
    }
}

fn write(transform: &Transform, batch: &Batch, index: usize, row: &mut Row) {
    let puzzle = match batch.puzzle(index) {
        Puzzle::Givens(grid) => Value::Grid(&transform.apply(&grid)),
        Puzzle::Pencilmarks(board) => Value::Board(&transform.apply_to_board(&board)),
    };
    let solution = match batch.solution(index) {
        None => Value::Empty,
        Some(Ok(solution)) => Value::Grid(&transform.apply(&solution)),
        Some(Err(fault)) => {
            row.note(BAD_SOLUTIONS, format_args!("in the solution, {fault}"));
            row.output().raise(Status::Error);
            Value::Text("invalid")
        }
    };
    row.put_instead(puzzle, solution);
}
