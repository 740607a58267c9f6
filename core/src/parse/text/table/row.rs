//! Reads one row of a table.

use core::ops::Range;

use super::{Table, header, texts};
use crate::parse::Fault;
use crate::parse::text::lines::{Lines, NeedMore};
use crate::parse::text::record::{completes, full};
use crate::parse::text::{Record, inline, is_named, phrase};

/// The most lines in a row, so that a stray quote costs one row rather than the rest of the file.
const MOST_LINES: usize = 100;

/// Whether a line that starts like a comment is a row, as `# 2 in the book,<81>` is.
pub(in crate::parse::text) fn is_row_after_all(table: &Table, line: &[u8]) -> bool {
    let is_puzzle = |field| header::is_meant_as_puzzle(field) || phrase::is_remnant(field);
    table.puzzle > 0 && texts(line, table.delimiter).nth(table.puzzle).is_some_and(is_puzzle)
}

/// Reads the row that starts at `lines`, and moves past it. A repeated header is no record.
pub(in crate::parse::text) fn read_row(
    table: &Table,
    column: Option<&str>,
    lines: &mut Lines,
) -> Result<Option<Record>, NeedMore> {
    let start = *lines;
    lines.next()?;
    let mut record = match closed_end(table, start, *lines)? {
        None => Record::new(Err(Fault::OpenQuote), 0..0),
        Some(end) => {
            *lines = end;
            let row = start.text_to(&end);
            if table.is_named { by_names(table, row, column.is_some()) } else { by_content(table, row) }
        }
    };
    if record.puzzle.is_err() {
        match header::repeats(table, start.text_to(lines), column) {
            Some(true) => return Ok(None),
            Some(false) if record.puzzle == Err(Fault::NoPuzzle) => record.puzzle = Err(Fault::SecondHeader),
            _ => {}
        }
    }
    record.place_at(start.span_to(lines));
    Ok(Some(record))
}

/// Where the row ends whose first line ends at `first`, unless a quote in it is never closed.
fn closed_end<'a>(table: &Table, start: Lines<'a>, first: Lines<'a>) -> Result<Option<Lines<'a>>, NeedMore> {
    // A line that is a row by itself, with a puzzle in its column, is not the inside of a quote.
    let is_row = |line| {
        memchr::memchr_iter(b'"', line).count().is_multiple_of(2)
            && table.fields(line).count() >= table.columns.min(2)
            && texts(line, table.delimiter).nth(table.puzzle).is_some_and(inline::has_puzzle_word)
    };
    let has_puzzle = || inline::has_puzzle_word(start.text_to(&first));
    let mut end = first;
    while table.is_open(start.text_to(&end)) {
        if end.count - start.count == MOST_LINES || end.next()?.is_none_or(|line| is_row(line) && has_puzzle()) {
            return Ok(None);
        }
    }
    Ok(Some(end))
}

/// The place of the grid that starts in this column.
fn grid_at(table: &Table, row: &[u8], column: usize) -> Option<Range<usize>> {
    let mut fields = table.fields(row).skip(column).take(table.grid_width);
    let first = fields.next()?;
    Some(first.start..fields.last().unwrap_or(first).end)
}

/// Reads a row under a header that names the puzzle's column.
fn by_names(table: &Table, row: &[u8], is_asked_for: bool) -> Record {
    let text = |span: &Range<usize>| row.get(span.clone()).unwrap_or_default();
    let Some(span) = grid_at(table, row, table.puzzle) else { return Record::new(Err(Fault::NoPuzzle), 0..0) };
    let mut record = read_field(row, span.clone());
    for (column, field) in table.fields(row).enumerate().filter(|&(column, _)| column != table.puzzle) {
        let is_solution = table.is_solution(column);
        let field =
            if is_solution && table.grid_width > 1 { grid_at(table, row, column).unwrap_or(field) } else { field };
        if field.len() < 81 {
            if is_solution && states_solution(text(&field)) {
                record.add_solution(field);
            }
            continue;
        }
        let field = inside_quotes(row, field);
        let grid = inline::field(text(&field));
        if !is_asked_for && grid != record.puzzle && completes(&record.puzzle, &grid) {
            // The columns are swapped, or misnamed.
            record.add_grid(grid, field);
        } else if is_solution || completes(&grid, &record.puzzle) {
            record.add_solution(field);
        }
    }
    // A field that was lost or gained may have moved the solution into the puzzle's column.
    if !is_asked_for && full(&record.puzzle).is_some() && table.fields(row).count() != table.columns {
        record.puzzle = Err(Fault::OnlySolution);
    }
    record
}

/// The record of one field, which may be a position of HoDoKu's, or have a solution in it too.
fn read_field(row: &[u8], span: Range<usize>) -> Record {
    let span = inside_quotes(row, span);
    let text = row.get(span.clone()).unwrap_or_default();
    if let Some(puzzle) = inline::list(text).filter(|_| text.len() == 81) {
        return Record::new(Ok(puzzle), span);
    }
    let mut record = inline::record(text);
    record.place_at(span.clone());
    if record.solutions().is_empty() {
        record.puzzle_span = span;
    }
    record
}

/// The place of a field's 81 characters, if it is those in quotes. Otherwise it is the whole field's.
fn inside_quotes(row: &[u8], field: Range<usize>) -> Range<usize> {
    match row.get(field.clone()) {
        Some([b'"', inner @ .., b'"']) if inner.len() == 81 && !inner.contains(&b'"') => field.start + 1..field.end - 1,
        _ => field,
    }
}

/// Whether a field under a name such as `solved` is meant as a solution.
fn states_solution(field: &[u8]) -> bool {
    !["", "true", "false"].iter().any(|word| is_named(field, word))
}

/// Reads a row by what its fields hold.
fn by_content(table: &Table, row: &[u8]) -> Record {
    let text = |span: &Range<usize>| row.get(span.clone()).unwrap_or_default();
    let others = table.fields(row).enumerate().filter(|&(column, _)| !table.is_solution(column));
    let mut grids = others.filter(|(_, span)| header::is_meant_as_puzzle(text(span))).map(|(_, span)| span);
    let own = table.fields(row).nth(table.puzzle).unwrap_or(0..0);
    let mut record = match grids.next() {
        Some(span) => read_field(row, span),
        // The line may be of another form, as when two files have been joined.
        None if !table.names_solutions() && inline::list(row).is_some() => return inline::record(row),
        None => read_field(row, own.clone()),
    };
    for span in grids.map(|span| inside_quotes(row, span)) {
        record.add_grid(inline::field(text(&span)), span);
    }
    let has_remnant = || texts(row, table.delimiter).any(|field| phrase::is_remnant(phrase::unquoted(field)));
    if record.is_lone_full_grid() && (record.puzzle_span != inside_quotes(row, own.clone()) || has_remnant()) {
        return Record::new(read_field(row, own.clone()).puzzle.and(Err(Fault::OnlySolution)), own);
    }
    for (_, span) in table.fields(row).enumerate().filter(|&(column, _)| table.is_solution(column)) {
        if states_solution(text(&span)) {
            record.add_solution(inside_quotes(row, span));
        }
    }
    record
}
