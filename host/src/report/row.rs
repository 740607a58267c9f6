//! What a command says about one puzzle: its results, its messages and its part in the exit status.

use std::fmt::{self, Display};

use anyhow::Result;
use ninefold_core::{Answer, Verdict};

use super::value::push;
use super::writer::{self, Lines, Replacement, Writer};
use super::{Format, Layout, Shape, Value};
use crate::input::{BadRecord, Record};
use crate::pipeline::{Output, Status, Topic};

const CLASHES: Topic = Topic("puzzles have givens that clash");

/// Takes what is printed for one puzzle. `write!` adds free text, which suits any format but a table.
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
            writer::of(layout.format).heading(&layout, None, output.heading());
        }
        let mut row = Self::new(layout, output, number);
        row.begin(None)?;
        Ok(row)
    }

    /// Moves on to the next record.
    #[inline(always)]
    pub(super) fn begin(&mut self, record: Option<Record<'a>>) -> Result<()> {
        let is_paragraph = match self.layout.shape {
            Shape::Line | Shape::Rewrite => self.layout.format == Format::Grid,
            Shape::Paragraph => !self.layout.format.is_table(),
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

    /// The page that the row goes to.
    pub fn output(&mut self) -> &mut Output<'s> {
        self.output
    }

    /// Prints a value for each of the command's columns. A puzzle may have any number of such lines.
    #[inline(always)]
    pub fn put(&mut self, values: &[Value]) {
        // The commonest format is called directly, so that it is inlined.
        if self.layout.format == Format::Line {
            return Lines.values(&self.layout, self.record, values, self.output.bytes());
        }
        debug_assert!(!self.layout.format.is_table() || values.len() == self.layout.columns.len());
        if self.layout.format == Format::Grid && self.has_values && matches!(values, [Value::Grid(_), ..]) {
            self.output.bytes().push(b'\n');
        }
        self.has_values = true;
        writer::of(self.layout.format).values(&self.layout, self.record, values, self.output.bytes());
    }

    /// Prints the puzzle, and then the values. A table has a column for the puzzle in any case.
    pub fn put_after_puzzle(&mut self, values: &[Value]) {
        match self.record {
            Some(record) if !self.layout.format.is_table() => self.put(&[&[Value::puzzle_of(record)], values].concat()),
            _ => self.put(values),
        }
    }

    /// Prints an answer's solution and verdict, as `solve` does. Anything but a lone solution fails the run.
    #[inline(always)]
    pub fn put_solution(&mut self, answer: &Answer) {
        let verdict = self.verdict(answer);
        match (answer.solution(), verdict) {
            (Some(solution), Verdict::Unique | Verdict::Solved) => {
                self.put(&[Value::Grid(solution), Value::Implied(verdict.name())]);
            }
            (solution, _) => {
                self.put(&[solution.map_or(Value::Empty, Value::Grid), Value::Text(verdict.name())]);
                self.fail();
            }
        }
    }

    /// Prints a verdict in the last column, and nothing in the others.
    pub fn put_verdict(&mut self, verdict: Verdict) {
        let mut values = vec![Value::Empty; self.layout.columns.len() - 1];
        values.push(Value::Text(verdict.name()));
        self.put(&values);
    }

    /// Prints the puzzle's record as it was read. A command's `Shape` is then `Filter`.
    pub fn keep(&mut self) {
        if let Some(record) = self.record {
            writer::of(self.layout.format).record(&self.layout, record, self.output.bytes());
        }
    }

    /// Prints the puzzle's record with another puzzle and other solutions. A command's `Shape` is then `Rewrite`.
    pub fn rewrite(&mut self, puzzle: Value, solutions: &[Replacement]) {
        if let Some(record) = self.record {
            writer::of(self.layout.format).rewritten(&self.layout, record, puzzle, solutions, self.output.bytes());
        }
    }

    /// Holds the place of a bad record.
    pub(super) fn invalid(&mut self, bad: &BadRecord) -> Result<()> {
        self.begin(None)?;
        if !matches!(self.layout.shape, Shape::Filter | Shape::Silent) {
            writer::of(self.layout.format).invalid(&self.layout, bad, self.output.bytes());
        }
        Ok(())
    }

    /// Appends free text. This is the method that `write!` calls.
    pub fn write_fmt(&mut self, text: fmt::Arguments) {
        push(self.output.bytes(), text);
    }

    /// Makes the exit status at least 1.
    #[inline]
    pub fn fail(&mut self) {
        self.output.raise(Status::Failure);
    }

    /// Adds a message about this puzzle, which gets `FILE:LINE:` before it.
    pub fn note(&mut self, topic: Topic, message: impl Display) {
        match self.record {
            Some(record) => self.output.note(topic, format_args!("{}: {message}", record.location())),
            None => self.output.note(topic, format_args!("sudoku: {message}")),
        }
    }

    /// The verdict of an answer to this puzzle. If that is for givens that clash, a message names them.
    #[inline]
    pub fn verdict(&mut self, answer: &Answer) -> Verdict {
        let verdict = answer.verdict();
        if verdict == Verdict::NoSolution {
            self.note_clash();
        }
        verdict
    }

    #[cold]
    fn note_clash(&mut self) {
        if let Some(clash) = self.record.and_then(|record| record.givens().clash()) {
            self.note(CLASHES, clash);
        }
    }
}
