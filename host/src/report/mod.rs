//! Words a command's results as lines, drawn grids, CSV or JSON Lines.
//!
//! A command names its columns once, and gives each puzzle's [`Value`]s to a [`Row`], which hands them to the writer
//! of the chosen [`Format`]. The rest happens here: the user's own fields, `invalid` in the place of a bad record, and
//! the messages that go with it.

pub mod classic;
mod marked;
mod row;
pub mod steps;
mod value;
mod writer;

use anyhow::Result;
pub use row::Row;
pub use value::Value;
pub use writer::{INVALID, Replacement};

use crate::input::{Batch, Record};
use crate::pipeline::{Output, Status, Topic};

const BAD_RECORDS: Topic = Topic("records could not be read");
const BAD_INPUTS: Topic = Topic("inputs could not be read");

/// The format of the output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A line for each puzzle.
    Line,
    /// Drawn grids.
    Grid,
    /// The puzzle, or a CSV's own columns, and then ours.
    Csv,
    /// CSV in which a spreadsheet takes nothing for a number that is not one, nor anything for a formula.
    Sheet,
    /// JSON Lines.
    Json,
}

impl Format {
    /// Whether it has named columns, the puzzle among them, and so no room for free text.
    pub const fn is_table(self) -> bool {
        matches!(self, Self::Csv | Self::Sheet | Self::Json)
    }
}

/// What a command prints for each record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A line.
    Line,
    /// Any number of lines. Outside tables, an empty line parts one record's from the next.
    Paragraph,
    /// The record itself, or nothing. The CSV header is kept, and a bad record leaves no trace.
    Filter,
    /// The record with other grids in it. A CSV keeps its columns; elsewhere the one column is the solution.
    Rewrite,
    /// Nothing.
    Silent,
}

/// How a run's results are worded.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// The format of the output.
    pub format: Format,
    /// What each record gets.
    pub shape: Shape,
    /// The names of a row's values.
    pub columns: &'static [&'static str],
    /// Whether the output is a terminal. Boards then have colours, and the user's text must hold no escape sequence.
    pub is_terminal: bool,
}

/// The results of one batch.
pub struct Report<'a, 's> {
    layout: Layout,
    batch: &'a Batch,
    output: &'a mut Output<'s>,
}

impl<'a, 's> Report<'a, 's> {
    pub fn new(layout: Layout, batch: &'a Batch, output: &'a mut Output<'s>) -> Self {
        Self { layout, batch, output }
    }

    /// The page that the rows go to.
    pub fn output(&mut self) -> &mut Output<'s> {
        self.output
    }

    /// Calls `write` with each puzzle's record and row, and reports the bad records between them.
    /// A command calls this once for each batch.
    #[inline]
    pub fn each(&mut self, mut write: impl FnMut(Record, &mut Row) -> Result<()>) -> Result<()> {
        let batch = self.batch;
        if batch.has_records() && self.layout.shape != Shape::Silent {
            writer::of(self.layout.format).heading(&self.layout, Some(batch), self.output.heading());
        }
        let mut row = Row::new(self.layout, self.output, batch.records_before());
        for (records, bad) in batch.runs() {
            for record in records {
                row.begin(Some(record))?;
                write(record, &mut row)?;
            }
            if let Some(bad) = bad {
                row.invalid(&bad)?;
                row.output().note(BAD_RECORDS, format_args!("{}: {}", bad.location, bad.fault));
                row.output().raise(Status::Error);
            }
        }
        if let Some(failure) = batch.error() {
            self.output.note(BAD_INPUTS, failure);
            self.output.mark_incomplete();
        }
        Ok(())
    }
}
