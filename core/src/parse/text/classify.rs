//! Tells what one line is, without regard to its neighbours.

use super::row::{self, Content, Row};
use super::symbol::{Symbol, Symbols};
use super::{inline, phrase};
use crate::Candidates;

/// What a line is.
#[derive(Clone, Copy)]
pub(super) enum Line {
    Empty,
    Comment,
    /// A ruled line, or only the brackets of a list.
    Rule,
    /// A title, a header or prose.
    Text,
    /// `NA` or the like, which stands for a puzzle that is missing.
    Missing,
    /// `[Puzzle]`, or another section of an `.sdk` file.
    Section,
    /// A line of a JSON object.
    Json,
    Row(Row),
    /// A whole puzzle, or an attempt at one.
    Puzzle,
}

/// The most digits in a puzzle's number, as in `#12 <81>`.
const LONGEST_NUMBER: usize = 9;

/// Fewer strokes than this make no ruled line.
const FEWEST_STROKES: usize = 3;

/// Tells the commonest kinds of line quickly, and leaves the rest to [`classify_unusual`].
#[inline]
pub(super) fn classify(line: &[u8]) -> Line {
    match line {
        [] => Line::Empty,
        [b'#'] | [b'#', b' ', ..] => Line::Comment,
        [b'/', b'/', ..] | [b'%', ..] => Line::Comment,
        _ => match Row::plain(line) {
            Some(row) if !is_solved_grid(line, &row) => Line::Row(row),
            Some(_) => Line::Puzzle,
            None if is_rule(line) => Line::Rule,
            None => classify_unusual(line),
        },
    }
}

/// Tries the other kinds in turn. A line that has enough cells for a puzzle is never `Text`.
fn classify_unusual(line: &[u8]) -> Line {
    let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
    match text {
        [b'#', ..] | [b'"', b'#', ..] if !starts_with_error_value(text) && !is_numbered_puzzle(text) => Line::Comment,
        [b'/', b'/', ..] | [b'%', ..] => Line::Comment,
        _ if starts_with_key(text) => Line::Json,
        [b'[', name @ .., b']'] if name.len() > 2 && name.iter().all(u8::is_ascii_alphabetic) => Line::Section,
        _ if inline::has_puzzle_word(text) || text.starts_with(inline::SOLO_ID) => Line::Puzzle,
        _ if is_prose(text) => text_or_missing(text),
        _ if phrase::is_date(text) && text.len() < 81 => Line::Text,
        _ => Row::unusual(line).map_or_else(|| classify_unreadable(text), Line::Row),
    }
}

/// Tells what a line is that is neither a sound row nor a word of puzzle length.
fn classify_unreadable(text: &[u8]) -> Line {
    let has_only = |test: fn(Symbol) -> bool| Symbols(text).all(|(symbol, _)| test(symbol));
    if has_only(|symbol| matches!(symbol, Symbol::Space | Symbol::Delimiter)) {
        Line::Empty
    } else if matches!(text, b"[]" | b"{}") || (text.starts_with(b"#") && starts_with_error_value(text)) {
        Line::Missing
    } else if has_only(|symbol| !matches!(symbol, Symbol::Cell | Symbol::Other)) {
        Line::Rule
    } else if phrase::is_qqwing(text) {
        Line::Text
    } else if let Some(row) = row::damaged(text) {
        Line::Row(row)
    } else if inline::has_many_cells(text) {
        Line::Puzzle
    } else {
        text_or_missing(text)
    }
}

fn text_or_missing(text: &[u8]) -> Line {
    if phrase::has_missing_value(text) && !phrase::is_remark(text) { Line::Missing } else { Line::Text }
}

/// Whether a line starts with a word, and has too few cells and too little punctuation to be a row.
fn is_prose(text: &[u8]) -> bool {
    let cells = text.iter().filter(|&&byte| Symbol::of_byte(byte) == Symbol::Cell).count();
    let is_plain =
        text.iter().all(|&byte| byte == b' ' || matches!(Symbol::of_byte(byte), Symbol::Cell | Symbol::Other));
    matches!(text, [b'A'..=b'Z', b'a'..=b'z', b'a'..=b'z', ..])
        && !text.starts_with(b"None")
        && is_plain
        && cells <= row::MOST_CELLS_OF_A_NUMBER
}

/// Whether nine words of all nine digits are the rows of a solved grid. As candidates, they would be in order.
#[inline]
fn is_solved_grid(line: &[u8], row: &Row) -> bool {
    matches!(row.content, Content::Pencilmarks(marks) if marks.cells == [Candidates::ALL; 9])
        && memchr::memmem::find_iter(line, b"123456789").count() < 9
}

/// Whether a line is drawn with strokes. Its corners may be `.`, `:` or `'`.
#[inline]
fn is_rule(line: &[u8]) -> bool {
    // The commonest rules are known without a branch on each character.
    if line.iter().fold(true, |all, &byte| all & ((byte == b'-') | (byte == b'+') | (byte == b'='))) {
        return line.len() >= FEWEST_STROKES;
    }
    let mut strokes = 0;
    for symbol in Symbols(line) {
        match symbol {
            (Symbol::Stroke, _) | (_, '-' | '_' | '*') => strokes += 1,
            (Symbol::Space | Symbol::Bar | Symbol::Delimiter, _) | (_, ':' | '.') => {}
            _ => return false,
        }
    }
    strokes >= FEWEST_STROKES
}

/// Whether a line is `#12 <81>`. A puzzle after `#` and a space, or straight after the `#`, is commented out.
fn is_numbered_puzzle(line: &[u8]) -> bool {
    let digits = line.iter().skip(1).take_while(|byte| byte.is_ascii_digit()).count();
    let rest = line.get(1 + digits..).unwrap_or_default();
    let rest = rest.strip_prefix(b". ").or(rest.get(1..).filter(|_| inline::ends_word(rest[0], false)));
    (1..=LONGEST_NUMBER).contains(&digits) && rest.is_some_and(inline::has_puzzle_word)
}

/// Whether a line starts with a spreadsheet's error value, such as `#N/A`.
fn starts_with_error_value(line: &[u8]) -> bool {
    line.split(|byte| b" \t,;".contains(byte)).next().is_some_and(phrase::is_missing_value)
}

/// Whether a line's first word is `"key":`, even if its start is damaged.
fn starts_with_key(line: &[u8]) -> bool {
    let start = line.iter().take_while(|byte| b"{[ ".contains(byte)).count();
    let word = line.iter().skip(start).take(inline::SHORTEST_ATTEMPT).take_while(|byte| !b":,;".contains(byte));
    let key = line.get(start..=start + word.count()).unwrap_or_default();
    // A title such as `Book "Easy": 1` has a word before its quote.
    key.ends_with(b"\":") && (key.starts_with(b"\"") || !key.contains(&b' '))
}
