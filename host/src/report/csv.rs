//! The user's own columns, and the names that ours take beside them.

use ninefold_core::parse::{self, Table, is_named};
use ninefold_core::print::Slashed;

use super::value::push;
use super::{Layout, Printable, Shape, Style, Value};
use crate::input::Batch;

/// Appends the user's text as it is; on a terminal, with its control characters escaped.
#[inline]
pub(super) fn copy(layout: &Layout, text: &[u8], bytes: &mut Vec<u8>) {
    if layout.is_terminal {
        push(bytes, Printable(&String::from_utf8_lossy(text).replace("\r\n", "\n")));
    } else {
        bytes.extend_from_slice(text);
    }
}

/// Appends a row of the user's, padded to the table's width so that our columns stay under their names.
pub(super) fn write_row(layout: &Layout, table: &Table, text: &[u8], bytes: &mut Vec<u8>) {
    let mut fields = 0;
    if layout.style == Style::Sheet {
        for field in table.fields(text) {
            bytes.extend((fields > 0).then_some(table.delimiter));
            match parse::line(
                field.trim_ascii().strip_prefix(b"\"").and_then(|field| field.strip_suffix(b"\"")).unwrap_or(field),
            ) {
                Ok(grid) => push(bytes, Slashed(&grid)),
                Err(_) => copy(layout, field, bytes),
            }
            fields += 1;
        }
    } else {
        copy(layout, text, bytes);
        fields = table.fields(text).count();
    }
    bytes.extend(std::iter::repeat_n(table.delimiter, table.columns.saturating_sub(fields)));
}

/// A row of the user's, with another puzzle and, unless it is empty, another solution.
pub(super) fn replace(table: &Table, text: &[u8], puzzle: Value, solution: Value) -> Vec<u8> {
    // Without a header to name it, the solution is the next field that is long enough.
    let next_grid = || table.fields(text).enumerate().position(|(at, field)| at > table.puzzle && field.len() >= 81);
    let solution_at = table.solution.or_else(next_grid).filter(|_| !matches!(solution, Value::Empty));
    let mut row = Vec::with_capacity(text.len());
    for (at, field) in table.fields(text).enumerate() {
        row.extend((at > 0).then_some(table.delimiter));
        match at {
            _ if at == table.puzzle => puzzle.write_bare(&mut row),
            _ if Some(at) == solution_at => solution.write_bare(&mut row),
            _ => row.extend_from_slice(field),
        }
    }
    row
}

/// The header line, if the output has one. Without a batch, there is no puzzle but those in the command's columns.
pub(super) fn write_heading(layout: &Layout, batch: Option<&Batch>, bytes: &mut Vec<u8>) {
    let (table, header) = (batch.and_then(Batch::table), batch.and_then(Batch::header));
    match (layout.shape, layout.style, header) {
        (Shape::Silent, ..) => return,
        (Shape::Filter, Style::Line, Some(header)) => {
            copy(layout, header, bytes);
            return bytes
                .extend_from_slice(batch.filter(|batch| !batch.is_empty()).map_or(b"\n", |batch| batch.line_end(0)));
        }
        (_, Style::Csv | Style::Sheet, _) => {}
        _ => return,
    }
    let mut names: Vec<Vec<u8>> = match (table, header) {
        (Some(table), Some(header)) => table.fields(header).map(Vec::from).collect(),
        (Some(table), None) => (0..table.columns)
            .map(|at| if at == table.puzzle { "puzzle".into() } else { format!("column_{}", at + 1).into() })
            .collect(),
        (None, _) => batch.map(|_| "puzzle".into()).into_iter().collect(),
    };
    for &column in layout.columns {
        let numbered = (2..).map(|number| format!("{column}_{number}"));
        let is_free = |name: &String| !names.iter().any(|taken| is_named(taken, name));
        names.extend([column.to_owned()].into_iter().chain(numbered).find(is_free).map(Vec::from));
    }
    copy(layout, &names.join(&table.map_or(b',', |table| table.delimiter)), bytes);
    bytes.push(b'\n');
}
