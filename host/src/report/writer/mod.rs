//! A writer for each format of the output.

mod csv;
mod drawn;
mod json;
mod lines;

use std::ops::Range;

pub(super) use lines::Lines;

use super::value::push;
use super::{Format, Layout, Value};
use crate::input::{BadRecord, Batch, Record};
use crate::printable::Printable;

/// What stands in the place of a bad record.
pub const INVALID: &str = "invalid";

/// A value that takes the place of a part of a record.
#[derive(Clone)]
pub struct Replacement<'a> {
    /// The part's place in the record's text.
    pub span: Range<usize>,
    /// What is to stand there.
    pub value: Value<'a>,
}

/// Appends results to `bytes` in one format.
pub(super) trait Writer: Sync {
    /// Appends what comes before all results. There is no batch if the command has no input.
    fn heading(&self, _: &Layout, _: Option<&Batch>, _bytes: &mut Vec<u8>) {}

    /// Appends a value for each of the layout's columns.
    fn values(&self, layout: &Layout, record: Option<Record>, values: &[Value], bytes: &mut Vec<u8>);

    /// Appends a record as it was read, as far as the format allows.
    fn record(&self, layout: &Layout, record: Record, bytes: &mut Vec<u8>) {
        self.values(layout, Some(record), &[], bytes);
    }

    /// Appends a record with another puzzle, and these in the place of its solutions.
    fn rewritten(&self, layout: &Layout, record: Record, puzzle: Value, solutions: &[Replacement], bytes: &mut Vec<u8>);

    /// Appends what holds the place of a bad record.
    fn invalid(&self, _: &Layout, _: &BadRecord, bytes: &mut Vec<u8>) {
        push(bytes, format_args!("{INVALID}\n"));
    }
}

/// The writer of a format.
pub(super) fn of(format: Format) -> &'static dyn Writer {
    match format {
        Format::Line => &Lines,
        Format::Grid => &drawn::Drawings,
        Format::Csv => &csv::Csv { is_sheet: false },
        Format::Sheet => &csv::Csv { is_sheet: true },
        Format::Json => &json::JsonLines,
    }
}

/// Appends the user's text as it is; on a terminal, with its control characters escaped.
#[inline]
fn copy(layout: &Layout, text: &[u8], bytes: &mut Vec<u8>) {
    if layout.is_terminal {
        push(bytes, Printable(&String::from_utf8_lossy(text).replace("\r\n", "\n")));
    } else {
        bytes.extend_from_slice(text);
    }
}

/// A record's text with another puzzle and other solutions, each of which `write` appends.
fn replaced(record: Record, puzzle: Value, solutions: &[Replacement], write: impl Fn(Value, &mut Vec<u8>)) -> Vec<u8> {
    let excerpt = record.excerpt();
    let mut replacements = vec![Replacement { span: excerpt.puzzle, value: puzzle }];
    replacements.extend_from_slice(solutions);
    replacements.sort_by_key(|replacement| replacement.span.start);
    let mut text = Vec::with_capacity(excerpt.text.len());
    let mut done = 0;
    for Replacement { span, value } in replacements {
        // A damaged solution may have been named twice.
        if let Some(between) = excerpt.text.get(done..span.start) {
            text.extend_from_slice(between);
            write(value, &mut text);
            done = span.end;
        }
    }
    text.extend_from_slice(excerpt.text.get(done..).unwrap_or_default());
    text
}

/// The value of a format that has one column for a record's solutions.
fn first_solution<'a>(solutions: &[Replacement<'a>]) -> Value<'a> {
    solutions.first().map_or(Value::Empty, |solution| solution.value)
}
