//! The options that say what a command reads and where it writes.

use std::num::NonZero;
use std::path::PathBuf;

use anyhow::Result;

use super::values;
use crate::input::{self, Feed, Input};
use crate::job::{Job, Plan};
use crate::pipeline::Destination;
use crate::report;
use crate::threads::default_threads;

/// What a command reads.
#[derive(clap::Args, Clone, Debug, Default)]
pub struct InputArgs {
    /// A file, - for standard input, or the puzzle itself [default: -]
    #[arg(value_name = "INPUT")]
    pub inputs: Vec<PathBuf>,
    /// The form of the input, if its content misleads
    #[arg(long, value_name = "FORMAT", value_parser = values::input_format(), help_heading = "Input")]
    #[arg(default_value = "auto", hide_default_value = true)]
    from: input::Format,
    /// The CSV column or JSON key that holds the puzzle
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    column: Option<String>,
}

impl InputArgs {
    pub fn options(&self) -> input::Options<'_> {
        input::Options { format: self.from, column: self.column.as_deref(), ..input::Options::default() }
    }

    /// What the arguments stand for, or standard input if there is none.
    pub fn inputs(&self) -> Vec<Input> {
        if self.inputs.is_empty() {
            return vec![Input::Stdin];
        }
        self.inputs.iter().cloned().map(Input::from_argument).collect()
    }

    pub fn feed(&self) -> Feed<'_> {
        Feed::new(self.inputs(), self.options())
    }
}

/// Where a command's results go, and how many threads make them.
#[derive(clap::Args, Clone, Debug, Default)]
pub struct OutputArgs {
    /// Write to this file, which is put in place only once it is complete
    #[arg(id = "output", long, short, value_name = "FILE", help_heading = "Output")]
    pub path: Option<PathBuf>,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", help_heading = "Hardware")]
    pub threads: Option<NonZero<usize>>,
}

impl OutputArgs {
    pub fn job(&self, plan: Plan, format: Option<report::Format>) -> Job<'_> {
        Job::new(plan, format, self.path.as_deref(), self.threads.unwrap_or_else(default_threads))
    }

    /// Opens the output, which must not be one of `inputs`, for a command that runs no job.
    pub fn open(&self, inputs: &[Input]) -> Result<Destination> {
        Destination::open(self.path.as_deref(), inputs)
    }
}

/// The options of a command that prints something for each puzzle that it reads.
#[derive(clap::Args, Clone, Debug, Default)]
pub struct IoArgs {
    #[command(flatten)]
    pub input: InputArgs,
    /// The shape of the output [default: line]
    #[arg(long, value_parser = values::output_format(), help_heading = "Output")]
    pub format: Option<report::Format>,
    #[command(flatten)]
    pub output: OutputArgs,
}

impl IoArgs {
    pub fn feed(&self) -> Feed<'_> {
        self.input.feed()
    }

    pub fn job(&self, plan: Plan) -> Job<'_> {
        self.output.job(plan, self.format)
    }
}
