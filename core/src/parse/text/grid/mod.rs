//! Reads a puzzle that is written as nine rows.
//!
//! [`rows`] finds the rows and the gaps between them, [`outline`] judges where the grid ends, [`stretch`] counts
//! ahead where no gap shows that, and [`puzzle`] puts the nine rows together. [`template`] is a fast path through
//! many grids that are laid out alike.

mod outline;
mod puzzle;
mod rows;
mod stretch;
mod template;

use outline::{Ending, Outline};
use rows::{Gap, PlacedRow, Rows};
pub(super) use stretch::Stretch;
pub(super) use template::read_plain;

use super::lines::{Lines, NeedMore};
use super::row::Content;
use super::{Fault, Record, Rest};
use crate::Puzzle;

/// Fewer rows than this, left over after some grids, are a grid's extra rows rather than a short grid.
const FEWEST_ROWS: usize = 3;

/// What the line at some position turns out to start.
#[expect(clippy::large_enum_variant, reason = "the core has no allocator")]
pub(super) enum GridStart {
    /// A grid, sound or not, of this many rows.
    Grid(Record, usize),
    /// Nothing: it is a rule, an empty line or a heading.
    Nothing,
    /// Nothing: it is a number or the like, and no row of its kind follows.
    Title,
}

/// What stands above a grid's first row.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Heading {
    None,
    ColumnNumbers,
}

/// Reads from a line that looks like a row, and moves past what it starts.
#[inline]
pub(super) fn read(lines: &mut Lines, stretch: &mut Stretch) -> Result<GridStart, NeedMore> {
    let start = *lines;
    let outline = Outline::read(Rows::new(start))?;
    let Some(first) = outline.rows.first().filter(|first| first.line == start.count) else {
        lines.next()?;
        return Ok(GridStart::Nothing);
    };
    if stretch.rows == 0 {
        let second = outline.rows.get(1);
        if first.row.may_be_title && !second.is_some_and(|second| second.row.may_be_title && second.gap == Gap::NONE) {
            lines.next()?;
            return Ok(GridStart::Title);
        }
        if first.row.may_number_columns() || first.row.may_be_gap() {
            return under_heading(lines, &outline, stretch);
        }
    }
    grid(lines, &outline, stretch)
}

/// Reads from a first row that may be none: it numbers the columns, or is the empty line or header above a grid.
fn under_heading(lines: &mut Lines, outline: &Outline, stretch: &mut Stretch) -> Result<GridStart, NeedMore> {
    let first = outline.rows[0].row;
    let mut below = *lines;
    below.next()?;
    let is_ruled_off = outline.gap_after(1) != outline.gap_after(2) && outline.gap_after(1) != Gap::NONE;
    if below.rest == Rest::Typed && outline.is_whole() && !is_ruled_off {
        return grid(lines, outline, stretch);
    }
    let lower = Outline::read(Rows::new(below))?;
    let has_second_gap = first.is_empty_fields() && outline.rows.get(1).is_some_and(|next| next.row.is_empty_fields());
    let is_whole_with_first = outline.is_whole() && !is_ruled_off;
    let is_whole_without_first = lower.is_whole() && lower.pattern().is_some();
    match (is_whole_with_first, is_whole_without_first) {
        // Either the first row or the last is a spreadsheet's empty line, and nothing shows which.
        (true, true) if first.is_empty_fields() => Ok(fault(lines, outline, 10, Fault::FirstRow)),
        // Column numbers above eight rows look like nine rows, until they clash with them. In a grid with gaps between
        // its bands, the gaps show the loss instead.
        (true, _) if first.may_number_columns() && outline.gap_after(3) == Gap::NONE && has_clash(outline) => {
            Ok(fault(lines, outline, 9, Fault::FirstRow))
        }
        (false, true) if first.may_number_columns() => {
            let heading = *lines;
            let mut record = whole(lines, &lower, Heading::ColumnNumbers);
            record.span.start = heading.offset;
            Ok(GridStart::Grid(record, 9))
        }
        (false, true) if first.is_empty_fields() && are_joined_grids(*lines, outline)? => grid(lines, outline, stretch),
        (false, is_lower_whole) if is_ruled_off || has_second_gap || (is_lower_whole && first.is_empty_fields()) => {
            *lines = below;
            Ok(GridStart::Nothing)
        }
        _ => grid(lines, outline, stretch),
    }
}

/// Whether rows come out in nines, and not in the tens that a spreadsheet's empty line beside each grid would make.
fn are_joined_grids(lines: Lines, outline: &Outline) -> Result<bool, NeedMore> {
    let Ending::Undivided(pattern) = outline.ending() else { return Ok(false) };
    let stretch = Stretch::count(Rows::new(lines), pattern)?;
    // Grids in tens would leave no row over, or one if they also have an empty line at the other end.
    Ok(stretch.is_in_step && stretch.rows % 10 > 1)
}

/// Whether the first nine rows are a puzzle with blanks whose givens clash.
fn has_clash(outline: &Outline) -> bool {
    let puzzle = puzzle::from_rows(core::array::from_fn(|at| &outline.rows[at].row), Heading::None);
    puzzle.is_ok_and(|(puzzle, _)| puzzle.givens().clues() < 81 && puzzle.givens().clash().is_some())
}

/// Reads the grid that an outline starts with, sound or not.
#[inline]
fn grid(lines: &mut Lines, outline: &Outline, stretch: &mut Stretch) -> Result<GridStart, NeedMore> {
    let ending = outline.ending();
    if let (Ending::Undivided(pattern), 0) = (ending, stretch.rows) {
        *stretch = Stretch::count(Rows::new(*lines), pattern)?;
    }
    let start = match ending {
        _ if stretch.rows > 0 && !stretch.is_in_step => {
            let rows = if stretch.rows < 9 + FEWEST_ROWS { stretch.rows } else { 9 };
            fault(lines, outline, rows, Fault::Undivided)
        }
        // The count has shown that this gap is a band's, however wide it is.
        Ending::After(3 | 6) if stretch.rows >= 9 && outline.has_three_bands() => {
            GridStart::Grid(whole(lines, outline, Heading::None), 9)
        }
        Ending::After(9) | Ending::Undivided(_) => GridStart::Grid(whole(lines, outline, Heading::None), 9),
        Ending::After(rows) => fault(lines, outline, rows, Fault::Rows(rows)),
    };
    if let GridStart::Grid(_, rows) = start {
        // After a record of another length than about a grid's, the count says nothing about where the next starts.
        stretch.rows = if (8..=10).contains(&rows) { stretch.rows.saturating_sub(rows) } else { 0 };
    }
    Ok(start)
}

/// The record of an outline's first nine rows.
#[inline]
fn whole(lines: &mut Lines, outline: &Outline, heading: Heading) -> Record {
    let rows = &outline.rows;
    let read = puzzle::from_rows(core::array::from_fn(|at| &rows[at].row), heading);
    let mut record = take(lines, &rows[8], read.map(|(puzzle, _)| puzzle).map_err(|(fault, _)| fault));
    record.line = 1 + rows[read.err().map_or(0, |(_, at)| at)].line;
    if let Ok((puzzle, entries @ 1..)) = read {
        record.game = Some(puzzle::game(&puzzle.board(), entries));
    }
    // A spreadsheet's empty line after the grid must not be taken for the next one's first row.
    if let Some(tenth) = outline.spreadsheet_gap() {
        lines.offset = tenth.end;
        lines.count = tenth.line + 1;
    }
    record
}

/// The record of an outline's first `count` rows, which are no grid. A damaged row among them is the likelier cause.
fn fault(lines: &mut Lines, outline: &Outline, count: usize, cause: Fault) -> GridStart {
    let rows = outline.rows.get(..count).unwrap_or(&outline.rows);
    let damage = rows.iter().find_map(|placed| match placed.row.content {
        // As many rows as each has cells are a 4x4 or 6x6 puzzle.
        Content::Damaged(Fault::RowCells(cells @ (4 | 6))) if cells == count => Some((Fault::Size, placed.line)),
        Content::Damaged(fault) => Some((fault, placed.line)),
        _ => None,
    });
    let (fault, line) = damage.unwrap_or((cause, lines.count));
    let Some(last) = rows.last() else { return GridStart::Nothing };
    let mut record = take(lines, last, Err(fault));
    record.line = line + 1;
    GridStart::Grid(record, rows.len())
}

/// Moves past a record's last row.
#[inline]
fn take(lines: &mut Lines, last: &PlacedRow, puzzle: Result<Puzzle, Fault>) -> Record {
    let start = *lines;
    lines.offset = last.end;
    lines.count = last.line + 1;
    Record::new(puzzle, start.span_to(lines))
}
