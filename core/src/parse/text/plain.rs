//! The quick way through the clean lines and CSV rows that large files are made of.
//!
//! It takes only lines that the general reader would read alike, and leaves it all others. A fuzz target and a test
//! hold the two to that.

use core::ops::Range;

use super::inline::{SHORTEST_ATTEMPT, ends_word};
use super::{Table, cells};
use crate::Grid;

/// The record of a clean line. Its spans are places in the piece of text that was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlainRecord {
    /// The puzzle.
    pub grid: Grid,
    /// The line, without its end.
    pub span: Range<usize>,
    /// Where the puzzle's 81 bytes start.
    pub puzzle_start: usize,
    /// Where the 81 bytes of the solution beside it start.
    pub solution_start: Option<usize>,
}

/// Reads the line at `start` if it is a puzzle, with at most a short id before it, a solution and a short note.
#[inline(always)]
pub(super) fn line(text: &[u8], start: usize) -> Option<PlainRecord> {
    let (grid, puzzle_start) = match grid_at(text, start) {
        Some(grid) => (grid, start),
        None => {
            let id =
                text.get(start..)?.iter().take(SHORTEST_ATTEMPT - 1).take_while(|byte| byte.is_ascii_alphanumeric());
            let id_end = start + id.count();
            (grid_at(text, id_end + 1).filter(|_| text.get(id_end) == Some(&b' '))?, id_end + 1)
        }
    };
    let mut end = puzzle_start + 81;
    let mut solution_start = None;
    let mut note_start = end;
    while !is_line_end(*text.get(end)?) {
        let is_parted = ends_word(text[end], false);
        if is_parted && solution_start.is_none() && is_full_at(text, end + 1) {
            solution_start = Some(end + 1);
            end += 82;
            note_start = end;
        } else if (end == note_start && !is_parted) || end - note_start == SHORTEST_ATTEMPT - 1 || text[end] == b'+' {
            return None;
        } else {
            end += 1;
        }
    }
    // A full grid with anything beside it may be a solution.
    (end - start == 81 || grid.clues() < 81).then_some(PlainRecord {
        grid,
        span: start..end,
        puzzle_start,
        solution_start,
    })
}

/// Reads the row at `start` if it has no quotes, a puzzle with blanks in its column, at most one solution, and
/// otherwise only short fields.
#[inline(always)]
pub(super) fn row(text: &[u8], start: usize, table: &Table) -> Option<PlainRecord> {
    let mut puzzle = None;
    let mut solution_start = None;
    let mut at = start;
    for column in 0.. {
        let is_solution = table.is_solution(column);
        if column == table.puzzle {
            puzzle = Some((grid_at(text, at)?, at));
            at += 81;
        } else if (is_solution || !table.is_named) && solution_start.is_none() && is_full_at(text, at) {
            solution_start = Some(at);
            at += 81;
        } else if is_solution {
            return None;
        } else {
            let longest = if table.is_named { 80 } else { SHORTEST_ATTEMPT - 1 };
            let is_ordinary =
                |&&byte: &&u8| byte != table.delimiter && (byte.is_ascii_alphanumeric() || b"_-. ".contains(&byte));
            at += text.get(at..)?.iter().take(longest).take_while(is_ordinary).count();
        }
        match *text.get(at)? {
            byte if byte == table.delimiter => at += 1,
            byte if is_line_end(byte) => break,
            _ => return None,
        }
    }
    let (grid, puzzle_start) = puzzle.filter(|(grid, _)| grid.clues() < 81)?;
    Some(PlainRecord { grid, span: start..at, puzzle_start, solution_start })
}

#[inline(always)]
fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

#[inline(always)]
fn grid_at(text: &[u8], start: usize) -> Option<Grid> {
    cells::plain(text.get(start..)?.first_chunk()?)
}

/// Whether 81 digits start here.
#[inline(always)]
fn is_full_at(text: &[u8], start: usize) -> bool {
    let Some(cells) = text.get(start..).and_then(<[u8]>::first_chunk::<81>) else { return false };
    // No early exit, so that the loop is vectorised.
    cells.iter().fold(0, |most, byte| byte.wrapping_sub(b'1').max(most)) < 9
}
