//! Tells what one line is, without regard to its neighbours.

use super::cells::{Scan, Symbol, symbols};
use super::{Fault, field};
use crate::{Candidates, Puzzle};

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
    /// Nine of this character, which may be blanks or a rule.
    Dashes(u8),
    Pencilmarks([Candidates; 9]),
    Damaged(Fault),
}

pub(super) fn classify(line: &[u8]) -> Line {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    match line.trim_ascii() {
        [b'#', ..] | [b'/', b'/', ..] | [b'"', b'#', ..] => return Line::Comment,
        [b'%', ..] => return Line::Text,
        [b'[', name @ .., b']'] if name.len() > 2 && name.iter().all(u8::is_ascii_alphabetic) => {
            return Line::Section { is_puzzle: name.eq_ignore_ascii_case(b"puzzle") };
        }
        _ => {}
    }
    let bare = line.split(|&byte| byte == b'#').next().unwrap_or(line);
    let scan = Scan::<9>::new(bare);
    let is_marked = scan.digits > 0 || scan.blank.is_some();
    if scan.holds(9) && (is_marked || scan.cells == 9) {
        return Line::Row(match scan.blank {
            Some(dash @ (b'-' | b'_' | b'*')) if scan.digits == 0 => Row::Dashes(dash),
            blank => Row::Givens(scan.values, blank),
        });
    }
    if !is_marked && scan.foreign + scan.rules == 0 && !bare.contains(&b'|') {
        return Line::Empty;
    }
    if scan.digits == 0 && is_rule(bare) {
        return Line::Rule;
    }
    if let Some((puzzle, _)) = field::find(line) {
        return Line::Puzzle(puzzle);
    }
    if let Some(row) = boxed(bare).or_else(|| pencilmarks(bare, &scan)) {
        return Line::Row(row);
    }
    damaged(bare, &scan)
}

/// What a line is that holds no clean row, and no puzzle in one word.
fn damaged(line: &[u8], scan: &Scan<9>) -> Line {
    let cells = scan.cells - scan.padding;
    let foreign = scan.foreign + scan.rules;
    match scan.first_foreign {
        _ if is_date(line.trim_ascii()) => Line::Text,
        _ if field::is_other_size(line) && cells < 81 && scan.runs > 3 => Line::Row(Row::Damaged(Fault::Size)),
        _ if field::is_other_size(line) => Line::Puzzle(Err(Fault::Size)),
        _ if scan.holds(81) || (cells > 20 && foreign * 10 <= cells) => Line::Puzzle(field::spread(line)),
        None if foreign == 0 && cells == 0 => Line::Rule,
        None if foreign == 0 => {
            Line::Row(Row::Damaged(Fault::RowCells(if scan.padding > 1 { scan.cells } else { cells })))
        }
        Some(character) if foreign == 1 && (8..=9).contains(&cells) => {
            Line::Row(Row::Damaged(Fault::Character(character)))
        }
        _ => Line::Text,
    }
}

/// Whether a line without digits is drawn with strokes. Its corners may be `.`, `:` or `'`.
fn is_rule(line: &[u8]) -> bool {
    let mut strokes = 0;
    for symbol in symbols(line) {
        match symbol {
            Symbol::Rule | Symbol::Blank(b'-' | b'_' | b'*') => strokes += 1,
            Symbol::Other(':') | Symbol::Blank(b'.') | Symbol::Space | Symbol::Bar | Symbol::Delimiter(_) => {}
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
    for symbol in symbols(line) {
        match symbol {
            Symbol::Bar => bars += 1,
            Symbol::Digit(digit) => *cells.get_mut(bars.checked_sub(1)?)? |= digit,
            Symbol::Space | Symbol::Blank(b'.' | b'0') => {}
            _ => return None,
        }
    }
    (bars == 10).then(|| match cells.iter().all(|cell| cell.len() <= 1) {
        true => Row::Givens(cells.map(|cell| cell.first().map_or(0, |digit| digit.get())), None),
        false => Row::Pencilmarks(cells),
    })
}

/// A row of nine runs of candidates.
fn pencilmarks(line: &[u8], scan: &Scan<9>) -> Option<Row> {
    if scan.runs != 9 || scan.blank.is_some() {
        return None;
    }
    let (mut cells, mut done, mut in_run) = ([Candidates::NONE; 9], 0, false);
    for symbol in symbols(line) {
        match symbol {
            Symbol::Digit(digit) if !cells.get(done)?.contains(digit) => *cells.get_mut(done)? |= digit,
            Symbol::Void => {}
            Symbol::Space | Symbol::Bar | Symbol::Delimiter(_) => {
                done += usize::from(core::mem::take(&mut in_run));
                continue;
            }
            _ => return None,
        }
        in_run = true;
    }
    Some(Row::Pencilmarks(cells))
}
