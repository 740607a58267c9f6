//! `sudoku convert`.

use anyhow::Result;
use ninefold_core::print::{Linear, Pencilmarks, Standard};

use super::job::{InputArgs, Plan, RunArgs};
use crate::input::Batch;
use crate::pipeline::{Kind, Status};
use crate::report::{Report, Row, Shape, Style, Value};

const FLATTENED: Kind = Kind("puzzles lost their pencilmarks");

/// Write puzzles in another form
#[derive(clap::Args, Debug)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The form to write
    #[arg(long, alias = "format", value_name = "FORMAT")]
    to: Form,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    run: RunArgs,
}

const EXAMPLES: &str = "\
Examples:
  sudoku convert --to line puzzles.opensudoku
  sudoku convert --to sheet data.csv --output for-excel.csv
  sudoku convert -i standard.txt -O linear.txt      # the classic converter: -i or -I, and -o or -O";

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Form {
    /// 81 characters, with . for a blank
    Line,
    /// The classic 81 digits, with 0 for a blank
    Linear,
    /// The classic nine rows with commas
    Standard,
    /// A drawn grid
    Grid,
    /// A ruled grid of candidates
    Pencilmarks,
    /// 729 characters of candidates
    Sukaku,
    /// CSV; one that is read keeps its columns
    Csv,
    /// CSV with a / between a grid's rows, so that a spreadsheet keeps it as text
    Sheet,
    /// JSON Lines
    #[value(alias = "jsonl")]
    Json,
}

impl Args {
    pub fn run(&self) -> Result<Status> {
        let (style, shape) = match self.to {
            Form::Line | Form::Linear | Form::Sukaku => (Style::Line, Shape::Line),
            Form::Standard | Form::Pencilmarks => (Style::Line, Shape::Paragraph),
            Form::Grid => (Style::Grid, Shape::Line),
            Form::Csv => (Style::Csv, Shape::Line),
            Form::Sheet => (Style::Sheet, Shape::Line),
            Form::Json => (Style::Json, Shape::Line),
        };
        self.run.run(self.input.feed(), Some(style), Plan { shape, ..Plan::new(&[]) }, || {
            Ok(|batch: &Batch, report: &mut Report| {
                report.each(|index, row| {
                    self.write(batch, index, row);
                    Ok(())
                })
            })
        })
    }

    #[inline]
    fn write(&self, batch: &Batch, index: usize, row: &mut Row) {
        let grid = &batch.grids()[index];
        match self.to {
            Form::Line | Form::Grid => row.put(&[Value::Grid(grid)]),
            Form::Linear => writeln!(row, "{}", Linear(grid)),
            Form::Standard => writeln!(row, "{}", Standard(grid)),
            Form::Pencilmarks => return writeln!(row, "{}", Pencilmarks(&batch.puzzle(index).board())),
            Form::Sukaku => return row.put(&[Value::Board(&batch.puzzle(index).board())]),
            Form::Csv | Form::Sheet | Form::Json => return row.put(&[]),
        }
        if batch.pencilmarks(index).is_some_and(|marks| *marks != grid.into()) {
            row.note(FLATTENED, "this form has no pencilmarks, so only the cells with one candidate are kept");
        }
    }
}
