//! `sudoku convert`.

use std::path::PathBuf;

use anyhow::Result;
use clap::ArgGroup;
use ninefold_core::print::{Linear, Pencilmarks, Standard};

use super::classic::refuse_to_overwrite;
use super::options::{InputArgs, OutputArgs};
use crate::input::Record;
use crate::job::Plan;
use crate::pipeline::{Status, Topic};
use crate::report::{Format, Row, Shape, Value};

const FLATTENED: Topic = Topic("puzzles lost their pencilmarks");

pub const ABOUT: &str = "Write puzzles in another form";

#[derive(clap::Args, Debug)]
#[command(about = ABOUT, after_help = EXAMPLES)]
#[command(group = ArgGroup::new("classic_in").conflicts_with_all(["to", "inputs"]).requires("any_out"))]
#[command(group = ArgGroup::new("any_out").args(["output", "linear_out"]))]
pub struct Args {
    /// The form to write
    #[arg(long, alias = "format", value_name = "FORMAT", required_unless_present = "classic_in")]
    to: Option<Target>,
    /// Read this file, in standard format; -o then writes a new file in standard format
    #[arg(short = 'i', value_name = "FILE", group = "classic_in", help_heading = "Classic converter")]
    standard_in: Option<PathBuf>,
    /// Read this file, in linear format
    #[arg(short = 'I', value_name = "FILE", group = "classic_in", help_heading = "Classic converter")]
    linear_in: Option<PathBuf>,
    /// Write a new file in linear format
    #[arg(short = 'O', value_name = "FILE", conflicts_with = "to", help_heading = "Classic converter")]
    linear_out: Option<PathBuf>,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
}

const EXAMPLES: &str = "\
Examples:
  sudoku convert --to line puzzles.opensudoku
  sudoku convert --to sheet data.csv --output for-excel.csv
  sudoku convert -i standard.txt -O linear.txt      # the classic converter: -i or -I, and -o or -O";

/// The values of `--to`: the formats of every command, and more ways to write a puzzle as plain text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Target {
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
        let target = self.to.unwrap_or(if self.linear_out.is_some() { Target::Linear } else { Target::Standard });
        if let Some(input) = self.standard_in.or(self.linear_in) {
            self.input.inputs = vec![input];
            self.output.path = self.linear_out.or(self.output.path);
            if let Some(path) = &self.output.path {
                refuse_to_overwrite(path)?;
            }
        }
        let (format, shape) = match target {
            Target::Line | Target::Linear | Target::Sukaku => (Format::Line, Shape::Line),
            Target::Standard | Target::Pencilmarks => (Format::Line, Shape::Paragraph),
            Target::Grid => (Format::Grid, Shape::Line),
            Target::Csv => (Format::Csv, Shape::Line),
            Target::Sheet => (Format::Sheet, Shape::Line),
            Target::Json => (Format::Json, Shape::Line),
        };
        let job = self.output.job(Plan { shape, ..Plan::new(&[]) }, Some(format));
        job.each_record(self.input.feed(), |record, row| target.write(record, row))
    }
}

impl Target {
    #[inline]
    fn write(self, record: Record, row: &mut Row) {
        let grid = record.givens();
        match self {
            Target::Line | Target::Grid => row.put(&[Value::Grid(grid)]),
            Target::Linear => writeln!(row, "{}", Linear(grid)),
            Target::Standard => writeln!(row, "{}", Standard(grid)),
            Target::Pencilmarks => return writeln!(row, "{}", Pencilmarks(&record.puzzle().board())),
            Target::Sukaku => return row.put(&[Value::Board(&record.puzzle().board())]),
            Target::Csv | Target::Sheet | Target::Json => return row.put(&[]),
        }
        if record.pencilmarks().is_some_and(|marks| *marks != grid.into()) {
            row.note(FLATTENED, "this form has no pencilmarks, so only the cells with one candidate are kept");
        }
    }
}
