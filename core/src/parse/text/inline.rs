//! Reads the puzzles and solutions that are written within one line or one field, among whatever else is there.

use core::ops::Range;

use super::cells::{self, VECTOR, Words};
use super::record::full;
use super::symbol::{CharCounts, Symbol};
use super::{Fault, Record, hodoku, phrase, row, token};
use crate::{Grid, Puzzle};

/// A word of this many cells is too long for a number or a date, and so is meant as a puzzle.
pub(super) const SHORTEST_ATTEMPT: usize = 27;

/// A shorter word with a letter in it is taken for a hash or an id. A longer one may be a puzzle with a typo.
const SHORTEST_WITH_TYPO: usize = 60;

/// No proper puzzle has fewer clues, so a text with fewer digits can't hold one in a form that we don't know.
pub(super) const FEWEST_CLUES: usize = 17;

/// The shortest list of 81 cells is 80 commas, which is an empty grid in a spreadsheet.
const SHORTEST_LIST: usize = 80;

/// How a game ID of Simon Tatham's Solo starts.
pub(super) const SOLO_ID: &[u8] = b"3x3:";

/// Reads the puzzle in one line or one field: 81 cells that touch or stand apart, or 729 pencilmarks.
///
/// # Errors
/// If the text holds no puzzle, or a damaged one.
pub fn field(text: &[u8]) -> Result<Puzzle, Fault> {
    match text.try_into().ok().and_then(cells::plain) {
        Some(grid) => Ok(Puzzle::Givens(grid)),
        None => list(text).map_or_else(|| record(text).puzzle, Ok),
    }
}

/// Reads the text of one of a record's [`solutions`](Record::solutions).
///
/// # Errors
/// If the text is not a grid.
#[inline(always)]
pub fn solution(text: &[u8]) -> Result<Grid, Fault> {
    match text.try_into().ok().and_then(cells::plain) {
        Some(grid) => Ok(grid),
        None => field(text).map(|puzzle| puzzle.givens()),
    }
}

/// Reads a text that is the 81 cells of a puzzle and punctuation, such as a JSON array, and nothing more.
pub fn list(text: &[u8]) -> Option<Puzzle> {
    if text.len() < SHORTEST_LIST {
        return None;
    }
    let cells = cells::characters(text).or_else(|| cells::with_spaces(text)).or_else(|| Words::read(text).exactly(81));
    Grid::from_values(cells.filter(|cells| !cells.blanks.are_inconsistent())?.values).map(Puzzle::Givens)
}

/// Whether a text has a word that is meant as a puzzle, sound or not.
pub(super) fn has_puzzle_word(text: &[u8]) -> bool {
    puzzle_words(text).next().is_some()
}

/// Whether a text has enough cells to be a puzzle in some form, known to us or not, and is not mostly prose.
pub(super) fn has_many_cells(text: &[u8]) -> bool {
    let counts = CharCounts::of(text);
    // Many cells with a typo or two: a tenth at most is something else.
    let is_dense = counts.cells > row::MOST_CELLS && counts.foreign * 10 <= counts.cells;
    // Enough digits in nine words or more, such as rows with a blank that we don't know.
    let has_rows = counts.digits >= FEWEST_CLUES && counts.foreign <= counts.cells && counts.words >= 9;
    is_dense
        || has_rows
        || (counts.is_other_size() && counts.foreign == 0)
        || token::parts(text).any(|part| part.cells > row::MOST_CELLS)
        || list(text).is_some()
}

/// Reads a line as one record, whose spans are places in the line.
pub(super) fn record(line: &[u8]) -> Record {
    let mut record = Record::new(Err(Fault::NoPuzzle), 0..0);
    // The fault of what may be a puzzle with its cells apart. It counts only if nothing better is found.
    let mut list_fault = None;
    let mut done = 0;
    for span in puzzle_words(line) {
        let grid = read_word(line.get(span.clone()).unwrap_or_default());
        list_fault = list_fault.or(add_lists(line, done..span.start, &mut record));
        done = span.end;
        record.add_grid(grid, span);
    }
    list_fault = list_fault.or(add_lists(line, done..line.len(), &mut record));

    let word = line.get(record.puzzle_span.clone()).unwrap_or_default();
    if record.puzzle.is_err() {
        // Its words may be the rows or the bands of one puzzle.
        if let Some(puzzle) = list(line) {
            return Record::new(Ok(puzzle), 0..line.len());
        }
        if word.is_empty() {
            let is_mostly_cells = CharCounts::of(line).foreign <= 2;
            record.puzzle = Err(list_fault.filter(|_| !is_mostly_cells).unwrap_or_else(|| diagnose(line)));
        }
        return record;
    }
    if let Some(fault) = list_fault
        && full(&record.puzzle).is_some()
    {
        // The full grid is the solution of the damaged list.
        record.puzzle = Err(fault);
    } else if record.is_lone_full_grid() && words(line, false).any(phrase::is_remnant) {
        record.puzzle = Err(Fault::OnlySolution);
    } else if word.len() > 81 && word.contains(&b'+') {
        record.game = hodoku::game(word).ok();
    }
    if record.puzzle_span.start > 0 {
        hodoku::apply_deletions(line, &mut record);
    }
    record
}

/// Adds the grids whose cells stand apart in this part of a line, and returns the fault of the first that is damaged.
#[inline]
fn add_lists(line: &[u8], span: Range<usize>, record: &mut Record) -> Option<Fault> {
    let text = line.get(span.clone()).filter(|text| text.len() >= SHORTEST_ATTEMPT)?;
    if let Some(puzzle) = list(text) {
        record.add_grid(Ok(puzzle), span);
        return None;
    }
    let mut fault = None;
    for part in token::parts(text).filter(|part| part.cells >= SHORTEST_ATTEMPT) {
        let cells = text.get(part.span.clone())?;
        match list(cells) {
            Some(puzzle) => record.add_grid(Ok(puzzle), span.start + part.span.start..span.start + part.span.end),
            None => fault = fault.or(Some(diagnose(cells))),
        }
    }
    fault
}

/// Whether a byte ends a word. In a link, the slashes and the question mark do too.
#[inline]
pub(super) fn ends_word(byte: u8, is_link: bool) -> bool {
    static ENDS: [bool; 256] = {
        let characters = b" \t\r\n,;:#\"'`|=&()[]{}<>";
        let mut ends = [false; 256];
        let mut at = 0;
        while at < characters.len() {
            ends[characters[at] as usize] = true;
            at += 1;
        }
        ends
    };
    ENDS[usize::from(byte)] || (is_link && matches!(byte, b'/' | b'?'))
}

fn words(line: &[u8], is_link: bool) -> impl Iterator<Item = &[u8]> {
    line.split(move |&byte| ends_word(byte, is_link))
}

/// The place of each word that is meant as a puzzle.
fn puzzle_words(line: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    let mut is_link = false;
    core::iter::from_fn(move || {
        loop {
            let at = start;
            let rest = line.get(at..)?;
            is_link |= starts_link(rest);
            // Most of a long word is digits and dots, which are passed over a vector at a time.
            let is_plain = |chunk: &&[u8; VECTOR]| {
                chunk.iter().fold(true, |all, &byte| all & (byte.is_ascii_digit() | (byte == b'.')))
            };
            let passed = VECTOR * rest.as_chunks().0.iter().take_while(is_plain).count();
            let word = rest.get(..passed + words(rest.get(passed..)?, is_link).next()?.len())?;
            start += word.len() + 1;
            let word = if is_link { word.strip_suffix(b".html").unwrap_or(word) } else { word };
            is_link &= !matches!(rest.get(word.len()), Some(b' ' | b'\t' | b',' | b'"'));
            // Five vectors of digits and dots, and little else, are a puzzle without a closer look.
            let is_plain_puzzle = passed >= 5 * VECTOR && word.len() < passed + VECTOR;
            if is_plain_puzzle || is_rounded(word) || is_meant_as_puzzle(word) {
                return Some(at..at + word.len());
            }
        }
    })
}

/// Whether a text starts with what follows `https:`, or with a site's name and a slash.
#[inline]
fn starts_link(text: &[u8]) -> bool {
    match text {
        [b'/', b'/', ..] => true,
        [first, ..] if first.is_ascii_alphabetic() && Symbol::of_byte(*first) != Symbol::Cell => {
            text.iter().find(|byte| !byte.is_ascii_alphanumeric() && !b".-".contains(byte)) == Some(&b'/')
        }
        _ => false,
    }
}

/// Whether a word is long enough for a puzzle, and made mostly of cells.
fn is_meant_as_puzzle(word: &[u8]) -> bool {
    if word.len() < SHORTEST_ATTEMPT {
        return false;
    }
    let digits = count(word, |byte| byte.is_ascii_digit());
    let strokes = count(word, |byte| matches!(byte, b'-' | b'_' | b'*' | b'+'));
    let others = count(word, |byte| matches!(byte, b'.' | b'x' | b'X' | b'?' | b'/'));
    let cells = digits + strokes + others;
    // Over eight tenths strokes make a ruled line, and nine tenths cells make a puzzle.
    let is_ruled_line = digits == 0 && strokes * 10 > word.len() * 8;
    !is_ruled_line
        && match word.len() {
            ..SHORTEST_WITH_TYPO => cells == word.len(),
            // The length of a 9x9, 16x16 or 25x25 puzzle is enough, whatever stands for its blanks.
            81 | 256 | 625 => digits + others >= FEWEST_CLUES,
            length => cells * 10 >= length * 9 || has_one_unknown_blank(word),
        }
}

/// Whether a word is 81 cells with a blank that takes several bytes, such as `·` or `□`.
fn has_one_unknown_blank(word: &[u8]) -> bool {
    let counts = CharCounts::of(word);
    counts.cells + counts.foreign == 81 && !counts.has_varied_foreign
}

fn count(word: &[u8], test: impl Fn(u8) -> bool) -> usize {
    // Sums of bytes are vectorised best, and one of 128 cannot overflow.
    word.chunks(128).map(|chunk| usize::from(chunk.iter().map(|&byte| u8::from(test(byte))).sum::<u8>())).sum()
}

/// Whether it is a number such as `4.3E+77`.
fn is_rounded(word: &[u8]) -> bool {
    let [mantissa @ .., b'E' | b'e', b'+', b'3'..=b'8', b'0'..=b'9'] = word else { return false };
    !mantissa.is_empty() && mantissa.iter().all(|&byte| byte.is_ascii_digit() || byte == b'.')
}

/// Reads a word that is meant as a puzzle.
fn read_word(word: &[u8]) -> Result<Puzzle, Fault> {
    if let Some(grid) = word.try_into().ok().and_then(cells::plain) {
        return Ok(Puzzle::Givens(grid));
    }
    if is_rounded(word) {
        return Err(Fault::Rounded);
    }
    if let Ok(marks) = word.try_into() {
        return super::sukaku(marks).map(Puzzle::Pencilmarks);
    }
    if word.contains(&b'+') {
        return hodoku::game(word).map(|game| Puzzle::Givens(hodoku::position(&game)));
    }
    let grid = cells::characters(word).and_then(|cells| Grid::from_values(cells.values));
    grid.map(Puzzle::Givens).ok_or_else(|| diagnose(word))
}

/// Why a text is not 81 cells.
fn diagnose(text: &[u8]) -> Fault {
    let counts = CharCounts::of(text);
    let is_number = text.iter().all(u8::is_ascii_digit) && text.contains(&b'0') && !text.starts_with(b"0");
    let words = Words::<81>::read(text);
    match counts.first_foreign {
        _ if text.trim_ascii_start().starts_with(SOLO_ID) => Fault::GameId,
        _ if counts.is_other_size() => Fault::Size,
        _ if words.foreign == 0 && words.count == 81 && words.padding == 0 => Fault::Value,
        _ if words.foreign == 0 && words.count > row::MOST_CELLS => Fault::Cells(words.count - words.padding.min(1)),
        Some(character) if counts.cells > counts.foreign || !counts.has_varied_foreign && counts.cells > 0 => {
            Fault::Character(character)
        }
        Some(_) => Fault::NoPuzzle,
        None if counts.cells == 0 => Fault::NoPuzzle,
        None if is_number && counts.cells < 81 => Fault::LeadingZeros(counts.cells),
        None if counts.words == 81 && counts.cells > 81 => Fault::Run,
        None if counts.cells == 81 => Fault::Grouping,
        None => Fault::Cells(counts.cells),
    }
}
