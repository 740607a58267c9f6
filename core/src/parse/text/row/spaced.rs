//! Rows in which a space is a blank, so that a cell is known by where it stands.

use super::Content;
use crate::parse::Fault;
use crate::parse::text::cells::{self, CellList, MarkedRow};
use crate::parse::text::symbol::{Blanks, Symbol, Symbols, value};
use crate::{Candidates, Digit};

/// The length of nine cells with a space between each two, and with one after the last as well.
const WIDE_ROW: usize = 2 * 9 - 1;
const WIDE_ROW_AND_SPACE: usize = 2 * 9;

/// The bars of a row with one on each side of every cell, and of such a row with a label before it.
const BARS: usize = 9 + 1;
const BARS_WITH_LABEL: usize = BARS + 1;

/// A row of digits and spaces that has kept its full width: nine characters, or a space between each two.
pub(super) fn without_bars(line: &[u8]) -> Option<CellList<9>> {
    let is_wide =
        matches!(line.len(), WIDE_ROW | WIDE_ROW_AND_SPACE) && line.iter().skip(1).step_by(2).all(|&byte| byte == b' ');
    if is_wide {
        cells::with_spaces(&core::array::from_fn::<_, 9, _>(|at| line[2 * at]))
    } else {
        cells::with_spaces(line)
    }
}

/// A row whose bars show where the cells are, so that a space can be a blank: `|   4   | 6 5   |       |`, or a bar
/// on each side of every cell, as in Markdown.
pub(super) fn with_bars(line: &[u8]) -> Option<Content> {
    let mut bars = heapless::Vec::<usize, BARS_WITH_LABEL>::new();
    for (column, (symbol, _)) in Symbols(line).enumerate() {
        if symbol == Symbol::Bar {
            bars.push(column).ok()?;
        }
    }
    match bars[..] {
        [first, left, right, last] if left - first == right - left && last - right == right - left => {
            in_boxes(line, first + 1..last, left, right)
        }
        // Without outer bars, the first box may lack a space, and the spaces at the end are often trimmed.
        [left, right] if (left + 1..=left + 2).contains(&(right - left)) => in_boxes(line, 0..usize::MAX, left, right),
        _ if bars.len() == BARS => in_cells(line),
        _ if bars.len() == BARS_WITH_LABEL => in_labelled_cells(line),
        _ => None,
    }
}

/// Reads the columns `inside` of a row that has its middle box between the bars at `left` and `right`.
fn in_boxes(line: &[u8], inside: core::ops::Range<usize>, left: usize, right: usize) -> Option<Content> {
    // How far it is from one bar to the next. It must leave room for three cells.
    let pitch = right - left;
    let mut values = [0; 9];
    for (column, symbol) in Symbols(line).enumerate().filter(|(column, _)| inside.contains(column)) {
        match symbol {
            (Symbol::Space | Symbol::Bar, _) if pitch > 3 => {}
            (_, digit @ '1'..='9') if pitch > 3 => {
                let from_first_box = column + pitch - left - 1;
                let stack = from_first_box / pitch;
                let third_of_box = from_first_box % pitch * 3 / (pitch - 1);
                let slot = values.get_mut(3 * stack + third_of_box)?;
                if core::mem::replace(slot, value(digit)) != 0 {
                    return None;
                }
            }
            _ => return None,
        }
    }
    Some(Content::Givens(CellList { values, blanks: Blanks::SPACE }))
}

/// Reads a row of a Markdown table whose first column has the rows' numbers or letters.
fn in_labelled_cells(line: &[u8]) -> Option<Content> {
    let (label, cells) = line.split_at_checked(memchr::memchr_iter(b'|', line).nth(1)?)?;
    let Content::Givens(CellList { values, blanks }) = in_cells(cells)? else { return None };
    let mut label = label.iter().filter(|byte| byte.is_ascii_alphanumeric());
    match (label.next(), label.next()) {
        (Some(number @ b'0'..=b'9'), None) => {
            let values = core::array::from_fn(|at| if at == 0 { number - b'0' } else { values[at - 1] });
            Some(Content::Ten { cells: CellList { values, blanks }, is_padded: false })
        }
        (Some(b'A'..=b'Z' | b'a'..=b'z'), _) => Some(Content::Givens(CellList { values, blanks })),
        _ => None,
    }
}

/// Reads a row that has ten bars. A cell with several digits makes it a row of pencilmarks.
fn in_cells(line: &[u8]) -> Option<Content> {
    let mut cells = [Candidates::NONE; 9];
    let mut bars = 0_usize;
    for symbol in Symbols(line) {
        match symbol {
            (Symbol::Bar, _) => bars += 1,
            // Markdown puts stars round a bold digit.
            (Symbol::Space, _) | (_, '.' | '0' | '*' | '\t') => {}
            (Symbol::Cell, digit) => *cells.get_mut(bars.checked_sub(1)?)? |= Digit::new(value(digit))?,
            _ => return None,
        }
    }
    if cells.iter().any(|cell| cell.len() > 1) {
        let is_whole = cells.iter().all(|cell| !cell.is_empty());
        return Some(if is_whole {
            Content::Pencilmarks(MarkedRow { cells, entries: 0 })
        } else {
            Content::Damaged(Fault::Run)
        });
    }
    let values = cells.map(|cell| cell.first().map_or(0, Digit::get));
    let has_written_blank = line.iter().any(|byte| b".0".contains(byte));
    Some(Content::Givens(CellList { values, blanks: if has_written_blank { Blanks::OTHER } else { Blanks::SPACE } }))
}
