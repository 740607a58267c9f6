//! Tells a damaged row from a title, and says what is wrong with it.
//!
//! A damaged row that is taken for text still cuts its grid short, so the grid is reported either way. These rules
//! only give the true cause, and keep one damaged grid to one error.

use super::{Content, Row, without_comment};
use crate::parse::Fault;
use crate::parse::text::cells::Words;
use crate::parse::text::symbol::{CharCounts, Symbol, Symbols};
use crate::parse::text::token;

/// With more cells than this, a line is a damaged puzzle rather than a damaged row.
pub(in crate::parse::text) const MOST_CELLS: usize = 20;

/// With more cells than this, a line that has nothing else is a damaged row rather than a number.
pub(in crate::parse::text) const MOST_CELLS_OF_A_NUMBER: usize = 6;

/// How many cells a row has after one typing mistake at most.
const ABOUT_NINE: core::ops::RangeInclusive<usize> = 8..=10;

/// What a rule has found.
struct Damage {
    fault: Fault,
    may_be_title: bool,
}

/// What is wrong with a line that was meant as a row, if this one was.
pub(in crate::parse::text) fn damaged(line: &[u8]) -> Option<Row> {
    let line = without_comment(line);
    let counts = CharCounts::of(line);
    let words = Words::<9>::read(line);
    let Damage { fault, may_be_title } = row_of_a_larger_grid(&counts)
        .or_else(|| words_among_fields(&counts, &words))
        .or_else(|| unsound_pencilmarks(&counts))
        .or_else(|| miscounted(&counts, &words))
        .or_else(|| unknown_character(&counts))
        .or_else(|| miscounted_among_words(line))?;
    // Nine cells that make no row are oddly grouped, or have an empty field among written blanks.
    let fault = if fault == Fault::RowCells(9) { Fault::Grouping } else { fault };
    let has_bar = Symbols(line).any(|(symbol, _)| symbol == Symbol::Bar);
    let is_no_title = counts.cells > MOST_CELLS || (has_bar && counts.foreign == 0);
    Some(Row { content: Content::Damaged(fault), may_be_title: may_be_title && !is_no_title })
}

/// `1 . A . . F . . G . 3 . . . C .`
fn row_of_a_larger_grid(counts: &CharCounts) -> Option<Damage> {
    let is_row = counts.words > 3 && counts.cells < 81;
    (is_row && counts.is_other_size()).then_some(Damage { fault: Fault::Size, may_be_title: false })
}

/// `3,,,inf,2,8,,,1`. With few cells beside the words, it may be a title that a spreadsheet has padded.
fn words_among_fields(counts: &CharCounts, words: &Words<9>) -> Option<Damage> {
    let has_words = (1..=2).contains(&words.foreign) && counts.has_varied_foreign;
    let may_be_title = counts.words <= 2 * words.foreign;
    (words.count == 9 && has_words && counts.cells > 0).then_some(Damage { fault: Fault::Value, may_be_title })
}

/// `6 1359 8 12259 7 1o359 2 4 5`: runs of digits without a blank.
fn unsound_pencilmarks(counts: &CharCounts) -> Option<Damage> {
    let has_runs =
        counts.cells == counts.digits && ABOUT_NINE.contains(&counts.words) && counts.cells > *ABOUT_NINE.end();
    let fault = match counts.first_foreign {
        Some(typo) => Fault::Character(typo),
        None if counts.words == 9 => Fault::Run,
        None => Fault::RowCells(counts.words),
    };
    (has_runs && counts.foreign <= 1).then_some(Damage { fault, may_be_title: false })
}

/// `6.......7.` or `3,,,,2,8,,1`: nothing but cells, and not nine of them.
fn miscounted(counts: &CharCounts, words: &Words<9>) -> Option<Damage> {
    let (count, cells) = if words.foreign == 0 {
        // One empty field at the end is a trailing comma.
        (words.count - usize::from(words.padding == 1), words.count)
    } else {
        (counts.cells + words.count.saturating_sub(counts.words), counts.cells)
    };
    let may_be_title = cells <= MOST_CELLS_OF_A_NUMBER || (words.foreign == 0 && counts.words == 1);
    (counts.foreign == 0 && cells <= MOST_CELLS).then_some(Damage { fault: Fault::RowCells(count), may_be_title })
}

/// `6...o...7`, or `6OOOOOOO7` with a blank that we don't know.
fn unknown_character(counts: &CharCounts) -> Option<Damage> {
    let fault = Fault::Character(counts.first_foreign?);
    let symbols = counts.cells + counts.foreign;
    let is_typo = counts.foreign == 1 && (9..=10).contains(&symbols);
    (is_typo || (symbols == 9 && !counts.has_varied_foreign)).then_some(Damage { fault, may_be_title: !is_typo })
}

/// `board = [[5, 3, 0, 0, 7, 0, 0, 0],`
fn miscounted_among_words(line: &[u8]) -> Option<Damage> {
    let part = token::parts(line).max_by_key(|part| part.words)?;
    // A declaration has at most the two sizes in its brackets.
    let is_list = part.words > 2 && line.get(part.span)?.iter().any(|byte| b"[{".contains(byte));
    let is_row = (is_list || part.words > MOST_CELLS_OF_A_NUMBER) && part.cells <= MOST_CELLS;
    let may_be_title = !is_list && part.words <= *ABOUT_NINE.end();
    is_row.then_some(Damage { fault: Fault::RowCells(part.cells), may_be_title })
}
