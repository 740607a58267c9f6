//! What is printed for one puzzle.

use std::fmt::{self, Display};

use anyhow::Result;
use ninefold_core::parse::Fault;
use ninefold_core::print::{Drawn, Pencilmarks};
use ninefold_core::{CellSet, Count, Grid};

use super::value::push;
use super::{Layout, Shape, Style, Value, csv};
use crate::input::Batch;
use crate::pipeline::{Kind, Output, Status};

const CLASHES: Kind = Kind("puzzles have givens that clash");

/// ANSI styles: the givens are bold, and the rest is cyan.
const GIVEN: &str = "1";
const FOUND: &str = "36";

/// Takes what is printed for one puzzle. `write!` adds free text, which suits any style but a table.
pub struct Row<'a, 's> {
    layout: Layout,
    batch: Option<&'a Batch>,
    output: &'a mut Output<'s>,
    index: usize,
    /// How many records have been begun, in the whole run.
    records: u64,
    /// How many times this record has been given values.
    puts: u64,
}

impl<'a, 's> Row<'a, 's> {
    pub(super) fn new(layout: Layout, batch: Option<&'a Batch>, output: &'a mut Output<'s>, records: u64) -> Self {
        Self { layout, batch, output, index: 0, records, puts: 0 }
    }

    /// The row of a run's result with this number, from 0, for a command that has no input.
    pub fn numbered(layout: Layout, output: &'a mut Output<'s>, number: u64) -> Result<Self> {
        if output.heading().is_empty() {
            csv::write_heading(&layout, None, output.heading());
        }
        let mut row = Self::new(layout, None, output, number);
        row.begin(0)?;
        Ok(row)
    }

    #[inline(always)]
    pub(super) fn begin(&mut self, index: usize) -> Result<()> {
        let is_paragraph = match self.layout.shape {
            Shape::Line => self.layout.style == Style::Grid,
            Shape::Paragraph => !self.layout.style.is_table(),
            Shape::Filter | Shape::Silent => false,
        };
        if is_paragraph && self.records > 0 {
            self.output.bytes().push(b'\n');
        }
        (self.index, self.records, self.puts) = (index, self.records + 1, 0);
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
        if self.layout.style != Style::Line {
            return self.put_styled(values);
        }
        let bytes = self.output.bytes();
        let start = bytes.len();
        for value in values.iter().filter(|value| !matches!(value, Value::Empty | Value::Implied(_))) {
            if bytes.len() > start {
                bytes.push(b' ');
            }
            value.write_bare(bytes);
        }
        bytes.push(b'\n');
    }

    /// Prints the puzzle's record as it was read. A command's `Shape` is then `Filter`.
    pub fn keep(&mut self) {
        let Some(batch) = self.batch else { return };
        let text = batch.text(self.index);
        if self.layout.style != Style::Line || text.is_empty() {
            let puzzle = [self.puzzle()];
            self.put(if self.layout.style.is_table() { &[] } else { &puzzle });
            return self.output.bytes().extend((self.layout.style == Style::Grid).then_some(b'\n'));
        }
        let is_grid = batch.table().is_none() && memchr::memchr2(b'\n', b'\r', text).is_some();
        csv::copy(&self.layout, text, self.output.bytes());
        (0..=usize::from(is_grid)).for_each(|_| self.output.bytes().extend_from_slice(batch.line_end(self.index)));
    }

    /// Prints this puzzle and solution, if there is one, in the place of the record's. A CSV keeps its other fields;
    /// elsewhere the command's one column is the solution.
    pub fn put_instead(&mut self, puzzle: Value, solution: Value) {
        let record = self.batch.and_then(|batch| Some((batch.table()?, batch.text(self.index))));
        match self.layout.style {
            Style::Line => {
                let bytes = self.output.bytes();
                puzzle.write_bare(bytes);
                bytes.extend((!matches!(solution, Value::Empty)).then_some(b','));
                solution.write_bare(bytes);
                bytes.push(b'\n');
            }
            Style::Grid => self.put_drawn(&[puzzle, solution]),
            Style::Json => self.put_json(puzzle, self.layout.columns, &[solution]),
            Style::Csv | Style::Sheet => {
                let text = record.map(|(table, text)| csv::replace(table, text, puzzle, solution));
                self.put_csv(&text.unwrap_or_default(), puzzle, &[solution]);
            }
        }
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
        match self.batch {
            Some(batch) => self.output.note(kind, format_args!("{}: {message}", batch.place(self.index))),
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
        if let Some(clash) = self.givens().and_then(Grid::clash) {
            self.note(CLASHES, clash);
        }
    }

    fn givens(&self) -> Option<&'a Grid> {
        self.batch.map(|batch| &batch.grids()[self.index])
    }

    fn puzzle(&self) -> Value<'a> {
        let marks = self.batch.and_then(|batch| batch.pencilmarks(self.index));
        marks.map(Value::Board).or(self.givens().map(Value::Grid)).unwrap_or(Value::Empty)
    }

    fn put_styled(&mut self, values: &[Value]) {
        match self.layout.style {
            Style::Line | Style::Grid => self.put_drawn(values),
            Style::Json => self.put_json(self.puzzle(), self.layout.columns, values),
            Style::Csv | Style::Sheet => {
                let text = self.batch.map_or(&[][..], |batch| batch.text(self.index));
                self.put_csv(text, self.puzzle(), values);
            }
        }
    }

    fn put_drawn(&mut self, values: &[Value]) {
        let colours = self
            .layout
            .has_colour
            .then(|| [(self.givens().map_or(CellSet::ALL, Grid::filled), GIVEN), (CellSet::ALL, FOUND)]);
        let (bytes, mut is_in_line) = (self.output.bytes(), false);
        if self.puts > 0 && matches!(values, [Value::Grid(_), ..]) {
            bytes.push(b'\n');
        }
        self.puts += 1;
        for &value in values.iter().filter(|value| !matches!(value, Value::Empty | Value::Implied(_))) {
            let is_drawn = matches!(value, Value::Grid(_) | Value::Board(_));
            bytes.extend(is_in_line.then_some(if is_drawn { b'\n' } else { b' ' }));
            match value {
                Value::Grid(grid) => {
                    push(bytes, Drawn::coloured(grid, colours.as_ref().map_or(&[], |colours| colours)))
                }
                Value::Board(board) => push(bytes, Pencilmarks(board)),
                _ => value.write_bare(bytes),
            }
            bytes.extend(is_drawn.then_some(b'\n'));
            is_in_line = !is_drawn;
        }
        bytes.extend(is_in_line.then_some(b'\n'));
    }

    fn put_csv(&mut self, text: &[u8], puzzle: Value, values: &[Value]) {
        let (table, style, bytes) = (self.batch.and_then(Batch::table), self.layout.style, self.output.bytes());
        let delimiter = table.map_or(b',', |table| table.delimiter);
        match table {
            Some(table) => csv::write_row(&self.layout, table, text, bytes),
            None => puzzle.write_csv(bytes, style, delimiter),
        }
        for at in 0..self.layout.columns.len() {
            if at > 0 || self.batch.is_some() {
                bytes.push(delimiter);
            }
            values.get(at).unwrap_or(&Value::Empty).write_csv(bytes, style, delimiter);
        }
        bytes.push(b'\n');
    }

    fn put_json(&mut self, puzzle: Value, names: &[&str], values: &[Value]) {
        let (bytes, mut opening) = (self.output.bytes(), b'{');
        let puzzle = self.batch.map(|_| (&"puzzle", &puzzle));
        for (name, value) in puzzle.into_iter().chain(names.iter().zip(values)) {
            bytes.extend_from_slice(&[std::mem::replace(&mut opening, b','), b'"']);
            bytes.extend_from_slice(name.as_bytes());
            bytes.extend_from_slice(b"\":");
            value.write_json(bytes);
        }
        bytes.extend_from_slice(b"}\n");
    }

    /// Holds the place of a bad record.
    pub(super) fn invalid(&mut self, text: &[u8], fault: Fault) -> Result<()> {
        const INVALID: Value = Value::Text("invalid");
        self.begin(0)?;
        match self.layout.style {
            _ if matches!(self.layout.shape, Shape::Filter | Shape::Silent) => {}
            Style::Line | Style::Grid => self.output.bytes().extend_from_slice(b"invalid\n"),
            Style::Json => {
                self.put_json(Value::Empty, &["verdict", "error"], &[INVALID, Value::Text(&fault.to_string())])
            }
            Style::Csv | Style::Sheet => {
                let columns = self.layout.columns;
                let at = columns.iter().position(|&name| name == "verdict").unwrap_or(0);
                let values: Vec<_> = (0..=at).map(|column| if column == at { INVALID } else { Value::Empty }).collect();
                // Its open quote would swallow the rows after it.
                let closed = if fault == Fault::OpenQuote { &b"\""[..] } else { b"" };
                self.put_csv(
                    &[text, closed].concat(),
                    if columns.is_empty() { INVALID } else { Value::Empty },
                    &values,
                );
            }
        }
        Ok(())
    }
}
