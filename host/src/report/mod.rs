//! Words a command's results as lines, drawn grids, CSV or JSON Lines.
//!
//! A command names its columns once, and gives each puzzle's [`Value`]s to a [`Row`]. The rest happens here: the
//! user's own columns, `invalid` in the place of a bad record, and the messages that go with it.

mod csv;
mod marked;
mod row;
mod value;

use std::fmt::{self, Display, Write};

use anyhow::Result;
pub use marked::Marked;
pub use row::Row;
pub use value::Value;

use crate::input::Batch;
use crate::pipeline::{Kind, Output, Status};

const BAD_RECORDS: Kind = Kind("records could not be read");
const BAD_INPUTS: Kind = Kind("inputs could not be read");

/// The shape of the output.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Style {
    /// A line for each puzzle
    #[default]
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

impl Style {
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
    /// Nothing.
    Silent,
}

/// How a run's results are worded.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// What the user asked for.
    pub style: Style,
    /// What each record gets.
    pub shape: Shape,
    /// The names of a row's values.
    pub columns: &'static [&'static str],
    /// Whether the output is a terminal, where the user's text must not hold escape sequences.
    pub is_terminal: bool,
    /// Whether it may have colours.
    pub has_colour: bool,
}

/// The results of one batch.
pub struct Report<'a, 's> {
    layout: Layout,
    batch: &'a Batch,
    output: &'a mut Output<'s>,
}

impl<'a, 's> Report<'a, 's> {
    /// For this batch, into this output.
    pub fn new(layout: Layout, batch: &'a Batch, output: &'a mut Output<'s>) -> Self {
        Self { layout, batch, output }
    }

    /// What the rows go to.
    pub fn output(&mut self) -> &mut Output<'s> {
        self.output
    }

    /// Calls `write` with the index and the row of each puzzle, and reports the bad records between them.
    /// A command calls this once for each batch.
    #[inline]
    pub fn each(&mut self, mut write: impl FnMut(usize, &mut Row) -> Result<()>) -> Result<()> {
        let batch = self.batch;
        if !batch.is_empty() || !batch.bad_records().is_empty() {
            csv::write_heading(&self.layout, Some(batch), self.output.heading());
        }
        let mut row = Row::new(self.layout, Some(batch), self.output, batch.records_before());
        let mut start = 0;
        for bad in batch.bad_records().iter().map(Some).chain([None]) {
            let end = bad.map_or(batch.len(), |bad| bad.position);
            for index in start..end {
                row.begin(index)?;
                write(index, &mut row)?;
            }
            start = end;
            if let Some(bad) = bad {
                row.invalid(batch.text_of(bad), bad.fault)?;
                row.output().note(BAD_RECORDS, format_args!("{}: {}", batch.place_of(bad), bad.fault));
                row.output().raise(Status::Error);
            }
        }
        if let Some(failure) = batch.failure() {
            self.output.note(BAD_INPUTS, Printable(failure));
            self.output.mark_incomplete();
        }
        Ok(())
    }
}

/// The user's text, with its control characters escaped so that a terminal only shows them.
pub struct Printable<'a>(pub &'a str);

impl Display for Printable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '\t' | '\n' => f.write_char(character),
            _ if character.is_control() => character.escape_default().fmt(f),
            _ => f.write_char(character),
        })
    }
}
