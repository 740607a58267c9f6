//! Tells what one line is, without regard to its neighbours.

use super::scan::{Scan, Symbol, Symbols, value};
use super::{Fault, field};
use crate::{Candidates, Digit, Puzzle};

pub(super) enum Line {
    Empty,
    Comment,
    Rule,
    /// A title, a header or prose.
    Text,
    /// `[Puzzle]`, or another section of an `.sdk` file.
    Section {
        is_puzzle: bool,
    },
    Row(Row),
    /// A whole puzzle, or an attempt at one.
    Puzzle(Result<Puzzle, Fault>),
}

/// A row of a grid, or an attempt at one.
#[derive(Clone, Copy)]
pub(super) enum Row {
    /// Values, 0 for a blank, and the character that stood for one.
    Givens([u8; 9], Option<u8>),
    /// Nine of this character, which may be blanks or a rule; or nine [`EMPTY`] fields, which may be an empty line.
    Dashes(u8),
    Pencilmarks([Candidates; 9]),
    Damaged(Fault),
}

/// The blank of a row that has empty fields.
pub(super) const EMPTY: u8 = b',';

pub(super) fn classify(line: &[u8]) -> Line {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    match line.trim_ascii() {
        [] if line.len() < 8 => return Line::Empty,
        [b'#', ..] | [b'/', b'/', ..] | [b'"', b'#', ..] => return Line::Comment,
        [b'%', ..] => return Line::Text,
        [b'{' | b'[', ..] if memchr::memmem::find(line, b"\":").is_some() => return Line::Puzzle(Err(Fault::Embedded)),
        [b'{'] => return Line::Puzzle(Err(Fault::Embedded)),
        [b'[', name @ .., b']'] if name.len() > 2 && name.iter().all(u8::is_ascii_alphabetic) => {
            return Line::Section { is_puzzle: name.eq_ignore_ascii_case(b"puzzle") };
        }
        _ => {}
    }
    let find = || field::find(line).map(|(puzzle, _)| Line::Puzzle(puzzle));
    // A long line is most likely a puzzle, and a short one a row.
    if let Some(puzzle) = (line.len() >= 81).then(find).flatten() {
        return puzzle;
    }
    let bare = memchr::memchr(b'#', line).and_then(|at| line.get(..at)).unwrap_or(line);
    let scan = Scan::<9>::new(bare);
    let is_marked = scan.digits > 0 || scan.blank.is_some();
    if scan.holds(9) && (is_marked || scan.cells == 9) {
        return Line::Row(match scan.blank {
            Some(dash @ (b'-' | b'_' | b'*')) if scan.digits == 0 => Row::Dashes(dash),
            None if scan.digits == 0 => Row::Dashes(EMPTY),
            None if scan.digits < 9 => Row::Givens(scan.values, Some(EMPTY)),
            blank => Row::Givens(scan.values, blank),
        });
    }
    if !is_marked && scan.foreign + scan.bars == 0 {
        return Line::Empty;
    }
    if scan.digits == 0 && is_rule(bare) {
        return Line::Rule;
    }
    let row = if scan.bars == 10 { boxed(bare) } else { pencilmarks(bare, &scan) };
    row.or_else(|| numbers(line)).map(Line::Row).or_else(find).unwrap_or_else(|| damaged(bare, &scan))
}

/// What a line is that holds no clean row, and no puzzle in one word.
fn damaged(line: &[u8], scan: &Scan<9>) -> Line {
    let (cells, foreign) = (scan.cells - scan.padding, scan.foreign);
    match scan.first_foreign {
        _ if is_date(line.trim_ascii()) => Line::Text,
        first if scan.blank.is_none() && (8..=10).contains(&scan.runs) && cells > 10 && foreign <= 1 => {
            let count = if scan.runs == 9 { Fault::Run } else { Fault::RowCells(scan.runs) };
            Line::Row(Row::Damaged(first.map_or(count, Fault::Character)))
        }
        _ if field::is_other_size(line) && cells < 81 && scan.runs > 3 => Line::Row(Row::Damaged(Fault::Size)),
        _ if field::is_other_size(line) => Line::Puzzle(Err(Fault::Size)),
        _ if scan.holds(81) || (cells > 20 && foreign * 10 <= cells) => Line::Puzzle(field::spread(line)),
        None if cells == 0 => Line::Rule,
        None => Line::Row(Row::Damaged(Fault::RowCells(if scan.padding > 1 { scan.cells } else { cells }))),
        Some(character) if foreign == 1 && (8..=9).contains(&cells) => {
            Line::Row(Row::Damaged(Fault::Character(character)))
        }
        _ => Line::Text,
    }
}

/// Whether a line without digits is drawn with strokes. Its corners may be `.`, `:` or `'`.
fn is_rule(line: &[u8]) -> bool {
    let mut strokes = 0;
    for symbol in Symbols(line) {
        match symbol {
            (Symbol::Rule, _) | (_, '-' | '_' | '*') => strokes += 1,
            (Symbol::Space | Symbol::Bar | Symbol::Delimiter, _) | (_, ':' | '.') => {}
            _ => return false,
        }
    }
    strokes >= 3
}

/// Whether it starts with a date in digits, which is otherwise much like a damaged row.
fn is_date(line: &[u8]) -> bool {
    let date = line.split(|&byte| byte == b' ').next().unwrap_or(line);
    [b'-', b'/', b'.'].into_iter().any(|mark| {
        let length = |part: &[u8]| if part.iter().all(u8::is_ascii_digit) { part.len() } else { 0 };
        let mut parts = date.split(|&byte| byte == mark).map(length);
        let parts = [parts.next(), parts.next(), parts.next(), parts.next()];
        matches!(parts, [Some(4), Some(1..=2), Some(1..=2), None] | [Some(1..=2), Some(1..=2), Some(4), None])
    })
}

/// A row with a bar on each side of every cell, where a space may be a blank or lie between candidates.
fn boxed(line: &[u8]) -> Option<Row> {
    let (mut cells, mut bars) = ([Candidates::NONE; 9], 0_usize);
    for symbol in Symbols(line) {
        match symbol {
            (Symbol::Bar, _) => bars += 1,
            (Symbol::Space, _) | (_, '.' | '0') => {}
            (Symbol::Cell, cell) => *cells.get_mut(bars.checked_sub(1)?)? |= Digit::new(value(cell))?,
            _ => return None,
        }
    }
    let values = cells.map(|cell| cell.first().map_or(0, Digit::get));
    Some(if cells.iter().all(|cell| cell.len() <= 1) { Row::Givens(values, None) } else { Row::Pencilmarks(cells) })
}

/// A row of nine fields as a data frame saves it, with `3.0` for a digit. A few that are no cells only damage it.
fn numbers(line: &[u8]) -> Option<Row> {
    let (mut values, mut fields, mut filled, mut foreign) = ([0; 9], 0, 0, 0);
    for field in line.split(|byte| b",;\t".contains(byte)) {
        let slot = values.get_mut(fields)?;
        match *field.trim_ascii() {
            [] => {}
            [cell @ (b'.' | b'0'..=b'9')] | [cell @ b'0'..=b'9', b'.', b'0'] => {
                (*slot, filled) = (value(cell.into()), filled + 1)
            }
            _ => foreign += 1,
        }
        fields += 1;
    }
    (fields == 9 && filled >= foreign.max(1) && foreign <= 2).then(|| {
        if foreign > 0 { Row::Damaged(Fault::Value) } else { Row::Givens(values, (filled < 9).then_some(EMPTY)) }
    })
}

/// A row of nine runs of candidates, where `!` stands for none.
fn pencilmarks(line: &[u8], scan: &Scan<9>) -> Option<Row> {
    if scan.runs + scan.foreign != 9 || scan.blank.is_some() {
        return None;
    }
    let (mut cells, mut runs, mut in_run) = ([Candidates::NONE; 9], 0_usize, false);
    for symbol in Symbols(line) {
        let bits = match symbol {
            (Symbol::Cell, cell) => 1 << value(cell) >> 1,
            (_, '!') => 0,
            (Symbol::Rule | Symbol::Other, _) => return None,
            _ => {
                in_run = false;
                continue;
            }
        };
        (runs, in_run) = (runs + usize::from(!in_run), true);
        *cells.get_mut(runs - 1)? |= Candidates::from_bits_truncate(bits);
    }
    // A digit that came twice would be missing from the count.
    (runs == 9 && cells.iter().map(|cell| cell.len()).sum::<usize>() == scan.digits).then_some(Row::Pencilmarks(cells))
}
