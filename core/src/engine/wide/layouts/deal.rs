//! Deals, and the boxes that they must fit.
//!
//! A deal is a word with a field of ten bits for each line: nine for its digits, and a guard bit for carries.

use fearless_simd::{Simd, prelude::*};

use crate::Board;
use crate::engine::unroll::thrice;
use crate::engine::wide::macros::table;

const DIGITS: u32 = 0o777;
/// The lowest bit of each field.
pub const LINES: u32 = 1 | 1 << 10 | 1 << 20;
/// Every digit in every line.
pub const EVERY: u32 = DIGITS * LINES;
const GUARDS: u32 = LINES << 9;

/// How many deals an empty box has.
pub const MOST_DEALS: usize = 1680;

/// The digits of one line.
#[inline(always)]
pub const fn line(deal: u32, line: usize) -> u32 {
    deal >> (10 * line) & DIGITS
}

/// The 84 sets of three digits.
const TRIPLES: [u32; 84] = {
    let mut digits: u32 = 0;
    table!(_index => 0; {
        digits += 1;
        while digits.count_ones() != 3 {
            digits += 1;
        }
        digits
    })
};

/// For each set of digits, the [`TRIPLES`] that have one of them, as bits.
static MEETING: [u128; 512] = table!(digits => 0; {
    let mut meeting = 0;
    let mut triple = 0;
    while triple < TRIPLES.len() {
        meeting |= ((TRIPLES[triple] & digits as u32 != 0) as u128) << triple;
        triple += 1;
    }
    meeting
});

/// The deals that have one triple in their first line. Zeros, which fit no box, fill up the last vector.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Completions([u32; 32]);

/// How many ways there are to split six digits between two lines.
const COMPLETIONS_EACH: usize = 20;

static COMPLETIONS: [Completions; 84] = table!(triple => Completions([0; 32]); {
    let first = TRIPLES[triple];
    let mut completions = Completions([0; 32]);
    let mut len = 0;
    let mut index = 0;
    while index < TRIPLES.len() {
        let second = TRIPLES[index];
        if first & second == 0 {
            completions.0[len] = first | second << 10 | (DIGITS ^ first ^ second) << 20;
            len += 1;
        }
        index += 1;
    }
    completions
});

/// The candidates of a box, seen by rows or by columns. Word `i` has cell `i` of each line, in a deal's fields.
#[derive(Clone, Copy, Default)]
pub struct View(pub [u32; 3]);

impl View {
    /// Of the box whose first cell has this index, with so many cells from line to line and from place to place.
    #[inline(always)]
    pub fn new(board: &Board, first: usize, line_step: usize, place_step: usize) -> Self {
        Self(thrice!(place => {
            let [a, b, c] = thrice!(line => u32::from(board.cells()[first + line * line_step + place * place_step].bits()));
            a | b << 10 | c << 20
        }))
    }

    /// The digits that each line cannot hold.
    #[inline(always)]
    pub fn barred(self) -> u32 {
        EVERY & !(self.0[0] | self.0[1] | self.0[2])
    }

    /// The deals in which each line has only its own candidates, and one for each of its cells.
    #[inline(always)]
    pub fn fits<S: Simd>(self, deals: S::u32s) -> S::mask32s {
        // Adding all nine digits carries into the guard bit of every field that is not empty.
        let [a, b, c] = thrice!(place => (deals & self.0[place]) + EVERY);
        (a & b & c & GUARDS | deals & self.barred()).simd_eq(GUARDS)
    }

    /// For each line, the [`TRIPLES`] that it may hold.
    #[inline(always)]
    pub fn triples(self) -> [u128; 3] {
        thrice!(index => {
            let [a, b, c] = thrice!(place => MEETING[line(self.0[place], index) as usize]);
            a & b & c & !MEETING[line(self.barred(), index) as usize]
        })
    }

    /// Lists the deals that fit and have one of `triples` in this line, and returns how many there are.
    #[inline(always)]
    pub fn list_deals<S: Simd>(self, simd: S, line: usize, mut triples: u128, list: &mut [u32]) -> Option<usize> {
        let shift = 10 * line as u32;
        let mut len = 0;
        while triples != 0 {
            let completions = &COMPLETIONS.get(triples.trailing_zeros() as usize)?.0;
            triples &= triples - 1;
            for completions in completions.chunks_exact(S::u32s::LEN).take(COMPLETIONS_EACH.div_ceil(S::u32s::LEN)) {
                let completions = S::u32s::from_slice(simd, completions);
                let deals = (completions << shift | completions >> (30 - shift)) & EVERY;
                append::<S>(list, &mut len, deals, self.fits::<S>(deals))?;
            }
        }
        Some(len as usize)
    }

    /// Whether the box's deals heed all of its candidates, so that two which cross fill it rightly. They do unless a
    /// cell has lost a digit that the rest of its row and the rest of its column both keep, as with pencilmarks.
    #[inline(always)]
    pub fn is_plain(self) -> bool {
        let cells = thrice!(index => thrice!(place => line(self.0[place], index)));
        let mut placed = 0;
        let mut lost = 0;
        for (index, cells) in cells.iter().enumerate() {
            for (&cell, word) in cells.iter().zip(self.0) {
                let across = line(word, 0) | line(word, 1) | line(word, 2);
                let is_closed = cell.is_power_of_two();
                placed |= if is_closed { cell } else { 0 };
                lost |= if is_closed { 0 } else { across & !line(self.barred(), index) & !cell };
            }
        }
        lost & !placed == 0
    }
}

/// Writes the `chosen` lanes of a vector at the end of a list. It needs room for the whole vector.
#[inline(always)]
pub fn append<S: Simd>(list: &mut [u32], len: &mut u32, words: S::u32s, chosen: S::mask32s) -> Option<()> {
    words.compress(chosen).store_slice(list.get_mut(*len as usize..*len as usize + S::u32s::LEN)?);
    *len += chosen.to_bitmask().count_ones();
    Some(())
}
