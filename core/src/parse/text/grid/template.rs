//! The fast path through a large file of grids, which mostly differ in their cells alone.
//!
//! A *block* is a grid with the gap above it. One block is read line by line, and the next ones are only compared
//! with it. That gives what the general reader would, and a fuzz target and a test hold the two to that.

use super::Stretch;
use super::outline::{Ending, Outline};
use super::rows::Rows;
use crate::parse::text::classify::{Line, classify};
use crate::parse::text::lines::Lines;
use crate::parse::text::symbol::Symbol;
use crate::parse::text::{PlainRecord, cells};

/// The most bytes in a block. A grid that is drawn with box characters has about 600.
const LONGEST: usize = 768;

/// The most digits that may differ in a title such as `Grid 01`. With more, a line might be a row.
const LONGEST_NUMBER: usize = 6;

/// What a byte of a block may be, besides what it was in the first.
const ANY_DIGIT: u8 = 1;
const DOT: u8 = 2;

/// A block, and which of its bytes another block may differ in.
pub(super) struct Template<'a> {
    block: &'a [u8],
    /// For each byte, [`ANY_DIGIT`] and [`DOT`] as they apply.
    may_vary: [u8; LONGEST],
    /// Where each cell is in the block.
    places: [u16; 81],
    /// The position of its first row, and the position after its last.
    first_row: Lines<'a>,
    end: Lines<'a>,
    /// How many lines it has.
    lines: usize,
}

impl<'a> Template<'a> {
    /// The template of the block at `start`, if its cells are digits and dots.
    pub fn of(start: Lines<'a>) -> Option<Self> {
        let mut template =
            Self { block: &[], may_vary: [0; LONGEST], places: [0; 81], first_row: start, end: start, lines: 0 };
        let mut cells = 0;
        while cells < 81 {
            let position = template.end;
            let line = template.end.next().ok()??;
            let offset = position.offset - start.offset;
            let may_vary = template.may_vary.get_mut(offset..template.end.offset - start.offset)?;
            match classify(line) {
                Line::Row(_) if is_plain_row(line) => {
                    if cells == 0 {
                        template.first_row = position;
                    }
                    for (at, _) in line.iter().enumerate().filter(|&(_, &byte)| is_plain_cell(byte)) {
                        may_vary[at] = ANY_DIGIT | DOT;
                        *template.places.get_mut(cells)? = (offset + at) as u16;
                        cells += 1;
                    }
                }
                Line::Empty | Line::Rule => {}
                Line::Comment if cells > 0 => {}
                Line::Comment | Line::Text if cells == 0 => may_vary[number_in(line)].fill(ANY_DIGIT),
                _ => return None,
            }
        }
        template.block = start.text.get(start.offset..template.end.offset)?;
        template.lines = template.end.count - start.count;
        // After a lone CR, the next block might start with the rest of the line end.
        template.block.ends_with(b"\n").then_some(template)
    }

    /// Whether the next block is like it.
    #[inline]
    pub fn fits(&self, lines: &Lines) -> bool {
        let Some(block) = lines.ahead().get(..self.block.len()) else { return false };
        // No early exit, so that the loop is vectorised.
        block.iter().zip(self.block).zip(&self.may_vary).fold(true, |fits, ((&byte, &model), &may_vary)| {
            let kind = u8::from(byte.is_ascii_digit()) * ANY_DIGIT + u8::from(byte == b'.') * DOT;
            fits & ((byte == model) | (kind & may_vary != 0))
        })
    }

    /// The position after a block that fits.
    pub fn after<'t>(&self, lines: Lines<'t>) -> Lines<'t> {
        Lines { offset: lines.offset + self.block.len(), count: lines.count + self.lines, ..lines }
    }
}

/// Hands `take` each grid and its line for as long as the blocks are alike, and moves past them.
pub(in crate::parse::text) fn read_plain(
    lines: &mut Lines,
    stretch: &mut Stretch,
    mut take: impl FnMut(PlainRecord, usize),
) {
    let Some(template) = Template::of(*lines) else { return };
    let is_undivided = match Outline::read(Rows::new(template.first_row)).map(|outline| outline.ending()) {
        Ok(Ending::After(9)) => false,
        Ok(Ending::Undivided(_)) => true,
        _ => return,
    };
    let span = template.first_row.span_to(&template.end);
    let span = span.start - lines.offset..span.end - lines.offset;
    let lines_above = template.first_row.count - lines.count;
    // The block after a grid shows where that grid ends, so it must fit too.
    while template.fits(&template.after(*lines)) {
        let is_counted = stretch.is_in_step && stretch.rows >= 9;
        let block = lines.ahead();
        let cells = template.places.map(|place| block.get(usize::from(place)).copied().unwrap_or_default());
        let may_number_columns = cells[1..9] == *b"23456789" || cells[1..9] == *b"12345678";
        if !is_counted && (is_undivided || stretch.rows > 0 || may_number_columns) {
            return;
        }
        let Some(grid) = cells::plain(&cells) else { return };
        let span = lines.offset + span.start..lines.offset + span.end;
        take(
            PlainRecord { grid, puzzle_span: span.clone(), span, solution_start: None },
            lines.count + lines_above + 1,
        );
        stretch.rows = stretch.rows.saturating_sub(9);
        *lines = template.after(*lines);
    }
}

fn is_plain_cell(byte: u8) -> bool {
    byte.is_ascii_digit() || byte == b'.'
}

/// Whether a line is a row whatever digits and dots its cells are. With nine delimiters, a full row has a tenth field.
fn is_plain_row(line: &[u8]) -> bool {
    let delimiters = line.iter().filter(|&&byte| Symbol::of_byte(byte) == Symbol::Delimiter).count();
    let plain_cells = line.iter().filter(|&&byte| is_plain_cell(byte)).count();
    cells::characters::<9>(line).is_some() && plain_cells == 9 && delimiters < 9
}

/// The place of the number at the end of a title that is otherwise words, or else an empty place.
fn number_in(title: &[u8]) -> core::ops::Range<usize> {
    let digits = title.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    let words = &title[..title.len() - digits];
    let is_numbered =
        digits <= LONGEST_NUMBER && words.iter().all(|byte| byte.is_ascii_alphabetic() || b" #:".contains(byte));
    if is_numbered { words.len()..title.len() } else { 0..0 }
}
