//! One node in nine vectors: a lane for each box, and a word for each place in a box.
//!
//! ```text
//!   words   0 1 2      lanes   0 1 2 2 | 3 4 5 5 || 6 7 8 8 | 6 7 8 8      (the box in each lane)
//!           3 4 5              band 0    band 1     band 2    band 2
//!           6 7 8
//! ```
//!
//! A triad is three words, and so is each of its rivals in its box. Only its rivals in its line take a shuffle. The
//! seven spare lanes repeat real ones, so that no test needs a mask.

mod convert;
mod cursor;

use fearless_simd::{Simd, prelude::*, u8x32, u16x16};

use super::macros::table;
use super::triads::{ALL, allowed, if_single, optional, place_hidden_singles, rest, rivals, union};
use crate::engine::cursor::Progress;
use crate::engine::unroll::thrice;
pub use cursor::Spare;

type Word<S> = u16x16<S>;

/// A word for each place in a box, by row and then by column.
type Places<S> = [[Word<S>; 3]; 3];

/// The candidates of every cell.
#[derive(Clone, Copy)]
pub struct Boxes<S: Simd>(Places<S>);

const fn band_of(lane: usize) -> usize {
    [0, 1, 2, 2][lane / 4]
}

const fn stack_of(lane: usize) -> usize {
    [0, 1, 2, 2][lane % 4]
}

/// One lane for each box, as bits.
const REAL_LANES: u64 = 0x777;

/// The index of the cell in one lane of one word.
const fn cell_at(place: usize, lane: usize) -> usize {
    27 * band_of(lane) + 9 * (place / 3) + 3 * stack_of(lane) + place % 3
}

/// The shuffles that bring each lane the two other boxes of its band.
#[derive(Clone, Copy)]
struct Across<S: Simd>([u8x32<S>; 2]);

impl<S: Simd> Across<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        const fn source(byte: usize, turn: usize) -> u8 {
            (byte % 16 / 8 * 8 + (stack_of(byte / 2) + turn) % 3 * 2 + byte % 2) as u8
        }
        static SOURCES: [[u8; 32]; 2] = [table!(byte => 0; source(byte, 1)), table!(byte => 0; source(byte, 2))];
        // If the compiler could see them, it would make each shuffle two instructions.
        let [next, last] = *core::hint::black_box(&SOURCES);
        Self([u8x32::simd_from(simd, next), u8x32::simd_from(simd, last)])
    }

    #[inline(always)]
    fn of(self, word: Word<S>) -> [Word<S>; 2] {
        [word.swizzle_dyn_within_blocks(self.0[0]), word.swizzle_dyn_within_blocks(self.0[1])]
    }
}

/// The two other boxes of each lane's stack. With 128-bit registers, swapping the halves is free.
#[inline(always)]
fn down<S: Simd>(word: Word<S>) -> [Word<S>; 2] {
    let (low, high) = word.split();
    let swapped = low.slide::<4>(low);
    [swapped.combine(swapped), high.combine(low)]
}

#[inline(always)]
fn turned<S: Simd>(places: Places<S>) -> Places<S> {
    thrice!(column => thrice!(row => places[row][column]))
}

#[inline(always)]
fn sum<S: Simd>([a, b, c]: [Word<S>; 3]) -> Word<S> {
    a + b + c
}

/// Applies the rules of [`triads`](super::triads) to all three bands, or with `IS_STACKS` to all three stacks.
/// `lines` are the triads of every box, which lie along the chutes.
#[inline(always)]
fn sweep<S: Simd, const IS_STACKS: bool>(lines: Places<S>, across: Across<S>) -> Places<S> {
    let may = thrice!(line => union(lines[line]));
    let optional = thrice!(line => {
        let placed = union(thrice!(i => if_single(lines[line][i])));
        optional(if IS_STACKS { down(may[line]) } else { across.of(may[line]) }, rivals(may, line), placed)
    });
    thrice!(line => {
        let along = if IS_STACKS { down(optional[line]) } else { across.of(optional[line]) };
        let allowed = allowed(along, rivals(optional, line));
        let triad = if IS_STACKS { place_hidden_singles(lines[line], optional[line]) } else { lines[line] };
        thrice!(i => triad[i] & allowed)
    })
}

impl<S: Simd> Boxes<S> {
    /// Takes rounds until the node is dead or solved, or until one changes no more than `few` boxes.
    #[inline(always)]
    pub fn take_rounds(&mut self, few: u32) -> Progress<()> {
        let mut rows = self.0;
        let mut before = Word::splat(rows[0][0].simd, 0);
        let across = Across::new(before.simd);
        let progress = loop {
            rows = turned(sweep::<S, true>(turned(sweep::<S, false>(rows, across)), across));
            // Cells only lose bits, so a box has changed exactly if its sum has.
            let sums = sum(thrice!(row => sum(rows[row])));
            let least = thrice!(row => rows[row][0].min(rows[row][1]).min(rows[row][2]));
            if least[0].min(least[1]).min(least[2]).simd_eq(0).any_true() {
                break Progress::Dead;
            }
            if sums.simd_eq(ALL).all_true() {
                break if has_whole_units(rows, across) { Progress::Solved } else { Progress::Dead };
            }
            if (!sums.simd_eq(before).to_bitmask() & REAL_LANES).count_ones() <= few {
                break Progress::Stalled(());
            }
            before = sums;
        };
        self.0 = rows;
        progress
    }

    /// Keeps only the candidates that another node has too.
    #[inline(always)]
    pub fn intersect(&mut self, other: &Self) {
        thrice!(row => thrice!(column => self.0[row][column] &= other.0[row][column]));
    }

    /// How many cells are open, and how many of them have two candidates.
    #[inline(always)]
    pub fn census(&self) -> (u16, u16) {
        const IS_REAL: [u16; 16] = table!(lane => 0; (REAL_LANES >> lane & 1) as u16);
        let counts = sum(thrice!(row => sum(thrice!(column => {
            let rest_of_cell = rest(self.0[row][column]);
            rest_of_cell.min(1) + (rest(rest_of_cell).min(1) << 8)
        }))));
        let total = (counts * Word::simd_from(counts.simd, IS_REAL)).reduce_sum();
        (total & 0xff, (total & 0xff) - (total >> 8))
    }
}

/// Whether every unit has every digit. If no cell is empty and each box adds up to [`ALL`], that makes a solution:
/// nine cells that cover `ALL` and add up to no more hold one digit each.
#[inline(always)]
fn has_whole_units<S: Simd>(places: Places<S>, across: Across<S>) -> bool {
    let rows = thrice!(row => union(places[row]));
    let mut everywhere = union(rows);
    thrice!(line => {
        let column = union(turned(places)[line]);
        let [a, b] = across.of(rows[line]);
        let [c, d] = down(column);
        everywhere &= (rows[line] | a | b) & (column | c | d);
    });
    everywhere.simd_eq(ALL).all_true()
}
