//! `sudoku convert`.

use std::path::PathBuf;

use anyhow::Result;
use clap::ArgGroup;
use ninefold_core::print::{Linear, Pencilmarks, Standard};

use super::classic::refuse_to_overwrite;
use super::job::{self, Plan};
use super::options::{InputArgs, RunArgs};
use crate::input::{Batch, Record};
use crate::pipeline::{Kind, Status};
use crate::report::{Report, Row, Shape, Style, Value};

const FLATTENED: Kind = Kind("puzzles lost their pencilmarks");

pub const ABOUT: &str = "Write puzzles in another form";

#[derive(clap::Args, Debug)]
#[command(about = ABOUT, after_help = EXAMPLES)]
#[command(group = ArgGroup::new("classic_in").conflicts_with_all(["to", "inputs"]).requires("any_out"))]
#[command(group = ArgGroup::new("any_out").args(["output", "linear_out"]))]
pub struct Args {
    /// The form to write
    #[arg(long, alias = "format", value_name = "FORMAT", required_unless_present = "classic_in")]
    to: Option<Form>,
    /// Read this file, in standard format; -o then writes a new file in standard format
    #[arg(short = 'i', value_name = "FILE", group = "classic_in", help_heading = "Classic converter")]
    standard_in: Option<PathBuf>,
    /// The same, in linear format
    #[arg(short = 'I', value_name = "FILE", group = "classic_in", help_heading = "Classic converter")]
    linear_in: Option<PathBuf>,
    /// Write a new file in linear format
    #[arg(short = 'O', value_name = "FILE", conflicts_with = "to", help_heading = "Classic converter")]
    linear_out: Option<PathBuf>,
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
    pub fn run(mut self) -> Result<Status> {
        let form = self.to.unwrap_or(if self.linear_out.is_some() { Form::Linear } else { Form::Standard });
        if let Some(input) = self.standard_in.or(self.linear_in) {
            self.input.inputs = vec![input];
            self.run.output = self.linear_out.or(self.run.output);
            self.run.output.as_deref().map(refuse_to_overwrite).transpose()?;
        }
        let (style, shape) = match form {
            Form::Line | Form::Linear | Form::Sukaku => (Style::Line, Shape::Line),
            Form::Standard | Form::Pencilmarks => (Style::Line, Shape::Paragraph),
            Form::Grid => (Style::Grid, Shape::Line),
            Form::Csv => (Style::Csv, Shape::Line),
            Form::Sheet => (Style::Sheet, Shape::Line),
            Form::Json => (Style::Json, Shape::Line),
        };
        job::read(self.input.feed(), &self.run, Plan { shape, style: Some(style), ..Plan::new(&[]) }, || {
            Ok(|_: &Batch, report: &mut Report| {
                report.each(|record, row| {
                    form.write(record, row);
                    Ok(())
                })
            })
        })
    }
}

impl Form {
    #[inline]
    fn write(self, record: Record, row: &mut Row) {
        let grid = record.givens();
        match self {
            Form::Line | Form::Grid => row.put(&[Value::Grid(grid)]),
            Form::Linear => writeln!(row, "{}", Linear(grid)),
            Form::Standard => writeln!(row, "{}", Standard(grid)),
            Form::Pencilmarks => return writeln!(row, "{}", Pencilmarks(&record.puzzle().board())),
            Form::Sukaku => return row.put(&[Value::Board(&record.puzzle().board())]),
            Form::Csv | Form::Sheet | Form::Json => return row.put(&[]),
        }
        if record.pencilmarks().is_some_and(|marks| *marks != grid.into()) {
            row.note(FLATTENED, "this form has no pencilmarks, so only the cells with one candidate are kept");
        }
    }
}
