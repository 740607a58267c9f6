//! The options that say what a command reads and where it writes.

use std::num::NonZero;
use std::path::PathBuf;

use anyhow::Result;
use ninefold_core::parse::Form;

use crate::input::{self, Feed, Format, Input};
use crate::pipeline::Destination;
use crate::report::Style;

/// The values of `--from`.
#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum InputFormat {
    /// Recognised by content
    #[default]
    Auto,
    /// A puzzle on each line
    #[value(aliases = ["linear", "sukaku", "sdm"])]
    Line,
    /// A puzzle in each row
    #[value(aliases = ["sheet", "tsv"])]
    Csv,
    /// Nine rows a puzzle
    #[value(aliases = ["standard", "pencilmarks", "sdk", "sdx", "ss"])]
    Grid,
    /// JSON or JSON Lines
    #[value(alias = "jsonl")]
    Json,
    /// OpenSudoku
    Xml,
}

/// The values of `--format`.
#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum OutputFormat {
    /// A line for each puzzle
    Line,
    /// Drawn grids
    Grid,
    /// The puzzle, or a CSV's own columns, and then ours
    Csv,
    /// CSV with a / between a grid's rows, so that a spreadsheet keeps it as text
    Sheet,
    /// JSON Lines
    #[value(alias = "jsonl")]
    Json,
}

impl From<OutputFormat> for Style {
    fn from(format: OutputFormat) -> Self {
        match format {
            OutputFormat::Line => Self::Line,
            OutputFormat::Grid => Self::Grid,
            OutputFormat::Csv => Self::Csv,
            OutputFormat::Sheet => Self::Sheet,
            OutputFormat::Json => Self::Json,
        }
    }
}

/// What a command reads.
#[derive(clap::Args, Clone, Debug, Default)]
pub struct InputArgs {
    /// A file, - for standard input, or the puzzle itself [default: -]
    #[arg(value_name = "INPUT")]
    pub inputs: Vec<PathBuf>,
    /// The form of the input, if its content misleads
    #[arg(long, value_name = "FORMAT", default_value = "auto", hide_default_value = true, help_heading = "Input")]
    from: InputFormat,
    /// The CSV column or JSON key that holds the puzzle
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    column: Option<String>,
}

impl InputArgs {
    /// How to read.
    pub fn options(&self) -> input::Options {
        let format = match self.from {
            InputFormat::Auto => Format::Auto,
            InputFormat::Line => Format::Text(Form::Lines),
            InputFormat::Csv => Format::Text(Form::Csv),
            InputFormat::Grid => Format::Text(Form::Grids),
            InputFormat::Json => Format::Json,
            InputFormat::Xml => Format::Xml,
        };
        // It lives as long as the run.
        let column = self.column.clone().map(|column| &*column.leak());
        input::Options { format, column, ..input::Options::default() }
    }

    /// The inputs' puzzles.
    pub fn feed(&self) -> Feed {
        let mut inputs: Vec<_> = self.inputs.iter().cloned().map(Input::from_argument).collect();
        if inputs.is_empty() {
            inputs.push(Input::Stdin);
        }
        Feed::new(inputs, self.options())
    }
}

/// Where a command's results go, and how many threads make them.
#[derive(clap::Args, Clone, Debug, Default)]
pub struct RunArgs {
    /// Write to this file, which is put in place only once it is complete
    #[arg(long, short, value_name = "FILE", help_heading = "Output")]
    pub output: Option<PathBuf>,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", help_heading = "Hardware")]
    pub threads: Option<NonZero<usize>>,
}

impl RunArgs {
    /// Opens the output, which must not be one of `inputs`.
    pub fn destination(&self, inputs: &[Input]) -> Result<Destination> {
        Destination::open(self.output.as_deref(), inputs)
    }
}

/// The options of a command that prints something for each puzzle that it reads.
#[derive(clap::Args, Clone, Debug, Default)]
pub struct JobArgs {
    /// What it reads.
    #[command(flatten)]
    pub input: InputArgs,
    /// The shape of the output [default: line]
    #[arg(long, help_heading = "Output")]
    format: Option<OutputFormat>,
    /// Where it writes.
    #[command(flatten)]
    pub run: RunArgs,
}

impl JobArgs {
    /// The style of the output, if one was asked for.
    pub fn style(&self) -> Option<Style> {
        self.format.map(Style::from)
    }
}
