//! Reads a list of 81 cells in program code, which a formatter has wrapped at any width.

use super::lines::{Lines, NeedMore};
use super::symbol::Symbol;
use super::{Record, inline, token};

/// A formatter may give each cell and each bracket a line of its own.
const MOST_LINES: usize = 81 + 2 * 10;

/// The list that starts on the next line, if that is one. Then `lines` moves past it.
///
/// A closing bracket must follow the 81st cell, so that a list which is short of a cell never borrows one.
pub(super) fn read(lines: &mut Lines) -> Result<Option<Record>, NeedMore> {
    let is_closing = |byte: &u8| Symbol::of_byte(*byte) == Symbol::Close;
    let mut end = *lines;
    let mut cells = 0;
    for count in 0..MOST_LINES {
        let Some(line) = end.next()? else { break };
        let is_continued =
            line.trim_ascii_end().ends_with(b",") || (line.contains(&b'[') && !line.iter().any(is_closing));
        let more = token::parts(line).map(|part| part.words).max().unwrap_or(0);
        cells += more;
        if cells > 81
            || (count == 0 && !is_continued)
            || (more == 0 && !line.iter().any(|byte| b"[](){}".contains(byte)))
        {
            break;
        }
        if cells == 81 && line.iter().any(is_closing) {
            let mut record = inline::record(lines.text_to(&end));
            if count == 0 || record.puzzle.is_err() {
                break;
            }
            record.place_at(lines.span_to(&end));
            record.line = lines.count + 1;
            *lines = end;
            return Ok(Some(record));
        }
    }
    Ok(None)
}
