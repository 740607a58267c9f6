//! What a command says about one puzzle: its results, its messages and its part in the exit status.

use std::fmt::{self, Display};

use anyhow::Result;
use ninefold_core::Count;

use super::value::push;
use super::writer::{self, Lines, Replacement, Writer};
use super::{Layout, Shape, Style, Value};
use crate::input::{BadRecord, Record};
use crate::pipeline::{Kind, Output, Status};

const CLASHES: Kind = Kind("puzzles have givens that clash");

/// Takes what is printed for one puzzle. `write!` adds free text, which suits any style but a table.
pub struct Row<'a, 's> {
    layout: Layout,
    /// The puzzle's record, unless the command has no input.
    record: Option<Record<'a>>,
    output: &'a mut Output<'s>,
    /// How many records have been begun, in the whole run.
    records: u64,
    /// Whether this record has been given values.
    has_values: bool,
}

impl<'a, 's> Row<'a, 's> {
    pub(super) fn new(layout: Layout, output: &'a mut Output<'s>, records: u64) -> Self {
        Self { layout, record: None, output, records, has_values: false }
    }

    /// The row of a run's result with this number, from 0, for a command that has no input.
    pub fn numbered(layout: Layout, output: &'a mut Output<'s>, number: u64) -> Result<Self> {
        if output.heading().is_empty() {
            writer::of(layout.style).heading(&layout, None, output.heading());
        }
        let mut row = Self::new(layout, output, number);
        row.begin(None)?;
        Ok(row)
    }

    #[inline(always)]
    pub(super) fn begin(&mut self, record: Option<Record<'a>>) -> Result<()> {
        let is_paragraph = match self.layout.shape {
            Shape::Line | Shape::Rewrite => self.layout.style == Style::Grid,
            Shape::Paragraph => !self.layout.style.is_table(),
            Shape::Filter | Shape::Silent => false,
        };
        if is_paragraph && self.records > 0 {
            self.output.bytes().push(b'\n');
        }
        self.record = record;
        self.records += 1;
        self.has_values = false;
        self.output.spill()
    }

    /// How the output is worded.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// What the row goes to.
    pub fn output(&mut self) -> &mut Output<'s> {
        self.output
    }

    /// Prints a value for each of the command's columns. A puzzle may have any number of such lines.
    #[inline(always)]
    pub fn put(&mut self, values: &[Value]) {
        // The commonest style is called directly, so that it is inlined.
        if self.layout.style == Style::Line {
            return Lines.values(&self.layout, self.record, values, self.output.bytes());
        }
        if self.layout.style == Style::Grid && self.has_values && matches!(values, [Value::Grid(_), ..]) {
            self.output.bytes().push(b'\n');
        }
        self.has_values = true;
        writer::of(self.layout.style).values(&self.layout, self.record, values, self.output.bytes());
    }

    /// Prints the puzzle's record as it was read. A command's `Shape` is then `Filter`.
    pub fn keep(&mut self) {
        if let Some(record) = self.record {
            writer::of(self.layout.style).record(&self.layout, record, self.output.bytes());
        }
    }

    /// Prints the puzzle's record with another puzzle and other solutions. A command's `Shape` is then `Rewrite`.
    pub fn rewrite(&mut self, puzzle: Value, solutions: &[Replacement]) {
        if let Some(record) = self.record {
            writer::of(self.layout.style).rewritten(&self.layout, record, puzzle, solutions, self.output.bytes());
        }
    }

    /// Holds the place of a bad record.
    pub(super) fn invalid(&mut self, bad: &BadRecord) -> Result<()> {
        self.begin(None)?;
        if !matches!(self.layout.shape, Shape::Filter | Shape::Silent) {
            writer::of(self.layout.style).invalid(&self.layout, bad, self.output.bytes());
        }
        Ok(())
    }

    /// For `write!`.
    pub fn write_fmt(&mut self, text: fmt::Arguments) {
        push(self.output.bytes(), text);
    }

    /// Makes the exit status at least 1.
    #[inline]
    pub fn fail(&mut self) {
        self.output.raise(Status::Failure);
    }

    /// A message about this puzzle, which gets `FILE:LINE:` before it.
    pub fn note(&mut self, kind: Kind, message: impl Display) {
        match self.record {
            Some(record) => self.output.note(kind, format_args!("{}: {message}", record.location())),
            None => self.output.note(kind, format_args!("sudoku: {message}")),
        }
    }

    /// The word for a puzzle with this many solutions. If its givens clash, a message names them.
    #[inline]
    pub fn verdict(&mut self, count: Count) -> &'static str {
        match count {
            Count::Exactly(0) => {
                self.note_clash();
                "none"
            }
            Count::Exactly(1) => "unique",
            Count::AtLeast(..=1) => "solved",
            Count::Exactly(_) | Count::AtLeast(_) => "multiple",
            Count::GaveUp => "gave-up",
        }
    }

    #[cold]
    fn note_clash(&mut self) {
        if let Some(clash) = self.record.and_then(|record| record.givens().clash()) {
            self.note(CLASHES, clash);
        }
    }
}
