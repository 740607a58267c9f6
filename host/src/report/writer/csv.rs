//! CSV: the user's own columns, or else the puzzle, and then ours under names that are not taken.

use std::borrow::Cow;

use ninefold_core::parse::{self, Fault, Table, is_named};
use ninefold_core::print::Slashed;

use super::{INVALID, Replacement, Writer, copy, first_solution, replaced};
use crate::input::{BadRecord, Batch, Container, Record};
use crate::report::value::push;
use crate::report::{Layout, Shape, Value};

pub(super) struct Csv {
    /// Whether it is for a spreadsheet, which must take no grid for a number and no field for a formula.
    pub is_sheet: bool,
}

impl Writer for Csv {
    fn heading(&self, layout: &Layout, batch: Option<&Batch>, bytes: &mut Vec<u8>) {
        let table = batch.and_then(Batch::table);
        let mut names: Vec<Vec<u8>> = match (table, batch.and_then(Batch::header)) {
            (Some(table), Some(header)) => table.fields(header).map(|span| header[span].into()).collect(),
            (Some(table), None) => (0..table.columns)
                .map(|at| if at == table.puzzle { "puzzle".into() } else { format!("column_{}", at + 1).into() })
                .collect(),
            (None, _) if batch.is_some() => vec!["puzzle".into()],
            (None, _) => Vec::new(),
        };
        for column in own_columns(layout, table) {
            names.push(free_name(column, &names).into());
        }
        for (at, name) in names.iter().enumerate() {
            if at > 0 {
                bytes.push(table.map_or(b',', |table| table.delimiter));
            }
            self.users_field(layout, name, bytes);
        }
        bytes.push(b'\n');
    }

    fn values(&self, layout: &Layout, record: Option<Record>, values: &[Value], bytes: &mut Vec<u8>) {
        let Some(record) = record else { return self.own_row(layout, None, values, bytes) };
        match record.table() {
            Some(table) => self.users_row(layout, table, record.excerpt().text, values, bytes),
            None => self.own_row(layout, Some(Value::puzzle_of(record)), values, bytes),
        }
    }

    fn rewritten(
        &self,
        layout: &Layout,
        record: Record,
        puzzle: Value,
        solutions: &[Replacement],
        bytes: &mut Vec<u8>,
    ) {
        let Some(table) = record.table() else {
            return self.own_row(layout, Some(puzzle), &[first_solution(solutions)], bytes);
        };
        let text = replaced(record, puzzle, solutions, |value, text| write_in_columns(table, value, text));
        self.users_row(layout, table, &text, &[], bytes);
    }

    fn invalid(&self, layout: &Layout, bad: &BadRecord, bytes: &mut Vec<u8>) {
        let table = if let Container::Row(table) = bad.excerpt.container { Some(table) } else { None };
        let columns = own_columns(layout, table);
        let mut values = vec![Value::Empty; columns.iter().position(|&name| name == "verdict").unwrap_or(0)];
        values.push(Value::Text(INVALID));
        let Some(table) = table else {
            let puzzle = if columns.is_empty() { Value::Text(INVALID) } else { Value::Empty };
            return self.own_row(layout, Some(puzzle), &values, bytes);
        };
        let mut text = bad.excerpt.text.to_vec();
        if bad.fault == Fault::OpenQuote {
            // The quote would swallow the rows after it.
            text.push(b'"');
        }
        // Without a column of ours, the word goes where the puzzle should be.
        if columns.is_empty() {
            let missing = (table.puzzle + 1).saturating_sub(table.fields(&text).count());
            text.resize(text.len() + missing, table.delimiter);
            let field = table.fields(&text).nth(table.puzzle).unwrap_or(0..0);
            text.splice(field, INVALID.bytes());
        }
        self.users_row(layout, table, &text, &values, bytes);
    }
}

/// The first of `name`, `name_2`, `name_3` and so on that no column has taken.
fn free_name(name: &str, taken: &[Vec<u8>]) -> String {
    let mut free = name.to_owned();
    let mut number = 1;
    while taken.iter().any(|column| is_named(column, &free)) {
        number += 1;
        free = format!("{name}_{number}");
    }
    free
}

/// The columns that we add. A CSV that is rewritten has its own for solutions.
fn own_columns(layout: &Layout, table: Option<&Table>) -> &'static [&'static str] {
    if layout.shape == Shape::Rewrite && table.is_some() { &[] } else { layout.columns }
}

/// Appends a grid as one field, or as 81 if the table has a column for each cell.
fn write_in_columns(table: &Table, value: Value, text: &mut Vec<u8>) {
    if table.grid_width == 1 {
        return value.write_bare(text);
    }
    for at in 0..81 {
        if at > 0 {
            text.push(table.delimiter);
        }
        match value {
            Value::Grid(grid) => text.push(b'0' + grid.values()[at]),
            _ => value.write_bare(text),
        }
    }
}

impl Csv {
    /// Appends a row for an input that has no columns of its own.
    fn own_row(&self, layout: &Layout, puzzle: Option<Value>, values: &[Value], bytes: &mut Vec<u8>) {
        let start = bytes.len();
        if let Some(puzzle) = puzzle {
            self.own_field(puzzle, b',', bytes);
        }
        self.own_fields(layout.columns, values, b',', bytes);
        if puzzle.is_none() {
            // Nothing came before the first delimiter.
            bytes.remove(start);
        }
        bytes.push(b'\n');
    }

    /// Appends a row of the user's, with our values under their names. A short row is padded, and the fields of a long
    /// one that have no name come last.
    fn users_row(&self, layout: &Layout, table: &Table, text: &[u8], values: &[Value], bytes: &mut Vec<u8>) {
        let columns = own_columns(layout, Some(table));
        let delimiters = memchr::memchr_iter(table.delimiter, text).count();
        // A row with the right number of fields and no quotes is copied whole, which is far faster than splitting it.
        if !self.is_sheet && delimiters + 1 == table.columns && memchr::memchr(b'"', text).is_none() {
            copy(layout, text, bytes);
            self.own_fields(columns, values, table.delimiter, bytes);
            return bytes.push(b'\n');
        }
        let mut fields = table.fields(text);
        for at in 0..table.columns {
            if at > 0 {
                bytes.push(table.delimiter);
            }
            self.users_field(layout, &text[fields.next().unwrap_or(0..0)], bytes);
        }
        self.own_fields(columns, values, table.delimiter, bytes);
        for extra in fields {
            bytes.push(table.delimiter);
            self.users_field(layout, &text[extra], bytes);
        }
        bytes.push(b'\n');
    }

    /// Appends a field for each column, with a delimiter before it.
    #[inline(always)]
    fn own_fields(&self, columns: &[&str], values: &[Value], delimiter: u8, bytes: &mut Vec<u8>) {
        for at in 0..columns.len() {
            bytes.push(delimiter);
            self.own_field(values.get(at).copied().unwrap_or(Value::Empty), delimiter, bytes);
        }
    }

    #[inline(always)]
    fn own_field(&self, value: Value, delimiter: u8, bytes: &mut Vec<u8>) {
        match value {
            Value::Grid(grid) if self.is_sheet => push(bytes, Slashed(grid)),
            Value::Text(text) | Value::Implied(text) if needs_quotes(text.as_bytes(), &[delimiter]) => {
                bytes.extend(quoted(text.as_bytes()));
            }
            _ => value.write_bare(bytes),
        }
    }

    /// Appends a field of the user's as it is, or for a spreadsheet in a form that stays text.
    #[inline]
    fn users_field(&self, layout: &Layout, field: &[u8], bytes: &mut Vec<u8>) {
        if !self.is_sheet {
            return copy(layout, field, bytes);
        }
        let mut content = unquoted(field);
        if let Ok(grid) = parse::line(content.trim_ascii()) {
            return push(bytes, Slashed(&grid));
        }
        if is_formula(&content) {
            content.to_mut().insert(0, b'\'');
        }
        // A spreadsheet may split at another delimiter than the file's, and so start a formula in mid-field.
        if needs_quotes(&content, b",;\t|") {
            content = quoted(&content).into();
        }
        copy(layout, &content, bytes);
    }
}

/// Whether a spreadsheet would work a field out rather than show it. A signed number is only a number.
fn is_formula(content: &[u8]) -> bool {
    let text = content.trim_ascii();
    let is_number = |digits: &[u8]| digits.iter().all(|byte| byte.is_ascii_digit() || b".,".contains(byte));
    match text {
        [b'+' | b'-', rest @ ..] => {
            !is_number(rest) && str::from_utf8(text).map_or(true, |text| text.parse::<f64>().is_err())
        }
        [b'=' | b'@', ..] => true,
        _ => false,
    }
}

#[inline]
fn needs_quotes<const N: usize>(text: &[u8], delimiters: &[u8; N]) -> bool {
    text.iter().any(|byte| matches!(byte, b'"' | b'\r' | b'\n') || delimiters.iter().any(|delimiter| delimiter == byte))
}

fn quoted(text: &[u8]) -> Vec<u8> {
    let pieces: Vec<_> = text.split(|&byte| byte == b'"').collect();
    [b"\"", &pieces.join(&b"\"\""[..])[..], b"\""].concat()
}

/// A field's content: a doubled quote within quotes is one, and the other quotes go.
fn unquoted(field: &[u8]) -> Cow<'_, [u8]> {
    let Some(mut rest) = field.trim_ascii().strip_prefix(b"\"") else { return Cow::Borrowed(field) };
    let mut content = Vec::with_capacity(rest.len());
    while let Some(quote) = memchr::memchr(b'"', rest) {
        content.extend_from_slice(&rest[..quote]);
        rest = &rest[quote + 1..];
        if let Some(after_pair) = rest.strip_prefix(b"\"") {
            content.push(b'"');
            rest = after_pair;
        }
    }
    content.extend_from_slice(rest);
    Cow::Owned(content)
}
