//! The fast path through the clean lines and CSV rows that large files are made of.
//!
//! It takes only lines that the general reader would read alike, and leaves it all others. A fuzz target and a test
//! hold the two to that.

use core::ops::Range;

use super::cells::VECTOR;
use super::inline::{SHORTEST_ATTEMPT, ends_word};
use super::{Table, cells};
use crate::Grid;

/// The record of a clean line or grid. Its spans are places in the piece of text that was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlainRecord {
    /// The puzzle.
    pub grid: Grid,
    /// Its lines, without the last line end.
    pub span: Range<usize>,
    /// The puzzle alone.
    pub puzzle_span: Range<usize>,
    /// Where the 81 bytes of the solution beside it start.
    pub solution_start: Option<usize>,
}

/// The most bytes of an id or a note that are sure to be no attempt at a puzzle, even with quotes round them.
const LONGEST_NOTE: usize = SHORTEST_ATTEMPT - 3;

/// Under a header, other fields are looked at only if they are as long as a grid.
const LONGEST_NAMED_FIELD: usize = 81 - 3;

/// Reads the line at `start` if it is a puzzle, with at most an id before it, a solution and a note.
#[inline(always)]
pub(super) fn line(text: &[u8], start: usize) -> Option<PlainRecord> {
    let (grid, puzzle_start) = match grid_at(text, start) {
        Some(grid) if text.get(start + 81) == Some(&b'\n') => {
            let span = start..start + 81;
            return Some(PlainRecord { grid, puzzle_span: span.clone(), span, solution_start: None });
        }
        Some(grid) => (grid, start),
        None => {
            let id_end = skip(text, start, LONGEST_NOTE, |byte| byte.is_ascii_alphanumeric());
            (grid_at(text, id_end + 1).filter(|_| text.get(id_end) == Some(&b' '))?, id_end + 1)
        }
    };
    let puzzle_span = puzzle_start..puzzle_start + 81;
    let mut end = puzzle_span.end;
    let mut solution_start = None;
    if !is_line_end(*text.get(end)?) {
        // One to three bytes part a solution from its puzzle, as in `,` or `:1:`.
        solution_start =
            (end + 1..=end + 3).find(|&at| text.get(at - 1).is_some_and(is_parting) && is_full_at(text, at));
        let note_start = solution_start.map_or(end, |at| at + 81);
        let has_no_sign = |byte| byte != b'+' && !is_line_end(byte);
        end = skip(text, note_start, LONGEST_NOTE, has_no_sign);
        let is_parted =
            [puzzle_span.end, note_start].iter().all(|&at| at == end || text.get(at).is_some_and(is_parting));
        let is_gap_sound = solution_start.is_none_or(|at| !is_line_end(text[at - 2]));
        if !(is_parted && is_gap_sound && is_line_end(*text.get(end)?)) {
            return None;
        }
    }
    // A full grid with anything beside it may be a solution.
    (end - start == 81 || has_blank(&grid)).then_some(PlainRecord {
        grid,
        span: start..end,
        puzzle_span,
        solution_start,
    })
}

/// What the fast path needs to know about a table.
pub(super) struct Columns {
    delimiter: u8,
    puzzle: usize,
    /// A bit for each of the first columns that must hold a solution.
    solutions: u64,
    is_named: bool,
    /// The column after which a header has named no grid.
    last_grid: Option<u32>,
}

impl Columns {
    pub fn of(table: &Table) -> Option<Self> {
        let solutions = table.solution_columns().try_fold(0, |bits, at| Some(bits | 1_u64.checked_shl(at.into())?))?;
        let Table { delimiter, puzzle, is_named, .. } = *table;
        let last_grid =
            table.solution_columns().map(u32::from).chain(u32::try_from(puzzle).ok()).max().filter(|_| is_named);
        (table.grid_width == 1).then_some(Self { delimiter, puzzle, solutions, is_named, last_grid })
    }

    /// Reads the row at `start` if it has a puzzle with blanks in its column, at most one solution, and otherwise only
    /// short fields of ordinary characters.
    #[inline(always)]
    pub fn row(&self, text: &[u8], start: usize) -> Option<PlainRecord> {
        let mut puzzle_start = None;
        let mut solution_start = None;
        let mut at = start;
        for column in 0.. {
            let is_solution = 1_u64.checked_shl(column).is_some_and(|bit| self.solutions & bit != 0);
            let is_quoted = text.get(at) == Some(&b'"');
            at += usize::from(is_quoted);
            if column as usize == self.puzzle {
                puzzle_start = Some(at);
                at += 81;
            } else if (is_solution || !self.is_named) && solution_start.is_none() && is_full_at(text, at) {
                solution_start = Some(at);
                at += 81;
            } else if is_solution {
                return None;
            } else {
                let longest = if self.is_named { LONGEST_NAMED_FIELD } else { LONGEST_NOTE };
                at = skip(text, at, longest, |byte| ORDINARY[usize::from(byte)]);
            }
            if is_quoted && text.get(at) != Some(&b'"') {
                return None;
            }
            at += usize::from(is_quoted);
            if Some(column) == self.last_grid && text.get(at) == Some(&self.delimiter) {
                // The rest need not be split, if it is too short for a grid and has no quote.
                let end = skip(text, at, LONGEST_NAMED_FIELD, |byte| byte > b'"');
                if is_line_end(*text.get(end)?) {
                    at = end;
                    break;
                }
            }
            match *text.get(at)? {
                byte if byte == self.delimiter => at += 1,
                byte if is_line_end(byte) => break,
                _ => return None,
            }
        }
        let puzzle_start = puzzle_start?;
        let grid = grid_at(text, puzzle_start).filter(has_blank)?;
        Some(PlainRecord { grid, span: start..at, puzzle_span: puzzle_start..puzzle_start + 81, solution_start })
    }
}

/// The bytes that can neither end a field nor make a line anything but a row.
static ORDINARY: [bool; 256] = {
    let mut ordinary = [false; 256];
    let mut byte = 0_u8;
    while byte < 128 {
        ordinary[byte as usize] = byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'.' | b' ');
        byte += 1;
    }
    ordinary
};

/// The end of the bytes from `start` that pass a test, of which there are `most` at most.
#[inline(always)]
fn skip(text: &[u8], start: usize, most: usize, test: impl Fn(u8) -> bool) -> usize {
    let ahead = text.get(start..).unwrap_or_default();
    let ahead = ahead.get(..most).unwrap_or(ahead);
    start + ahead.iter().position(|&byte| !test(byte)).unwrap_or(ahead.len())
}

#[inline(always)]
fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

#[inline(always)]
fn is_parting(&byte: &u8) -> bool {
    ends_word(byte, false) && !is_line_end(byte)
}

#[inline(always)]
fn grid_at(text: &[u8], start: usize) -> Option<Grid> {
    cells::plain(text.get(start..)?.first_chunk()?)
}

#[inline(always)]
fn has_blank(grid: &Grid) -> bool {
    // Nearly every puzzle has a blank among its first cells, which one vector instruction finds.
    grid.values()[..VECTOR].iter().fold(false, |any, &value| any | (value == 0)) || grid.clues() < 81
}

/// Whether 81 digits start here.
#[inline(always)]
fn is_full_at(text: &[u8], start: usize) -> bool {
    let Some(cells) = text.get(start..).and_then(<[u8]>::first_chunk::<81>) else { return false };
    let mut most = [cells[80].wrapping_sub(b'1'); VECTOR];
    for chunk in cells.as_chunks::<VECTOR>().0 {
        for lane in 0..VECTOR {
            most[lane] = most[lane].max(chunk[lane].wrapping_sub(b'1'));
        }
    }
    most.iter().fold(true, |all, &value| all & (value < 9))
}
