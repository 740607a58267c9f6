//! One lane has bits to spare, and spends them on sweeping three chutes at once.
//!
//! A word holds the cell at the same place in each stack, so the board is 27 words:
//!
//! ```text
//!   bits   29    28-20    19    18-10    9    8-0
//!          .    stack 2   .    stack 1   .   stack 0      Each `.` catches the carry of the field below it.
//! ```
//!
//! They are swept as one chute, whose boxes stand for the bands.

use core::num::Wrapping;

use super::infer::{Status, Swept, judge};
use super::lanes::{Cells, Lanes, Scalar, thrice};
use super::nodes::{ALL, Nodes};
use super::sweep::{Chute, Sweep, Triads, sweep_band, sweep_stack, triads, union};

const FIELD: usize = 10;
/// Every digit, in every field.
const FULL: u32 = ALL as u32 * (1 | 1 << FIELD | 1 << (2 * FIELD));

const BANDS: Chute = Chute::Band(0);

/// Packing costs a third of a sweep, so a step may make this many. The threads of a GPU keep in step instead.
const MOST_SWEEPS: u32 = if Scalar::FRUGAL { 8 } else { 1 };

/// [`Lanes::round`] for one lane.
#[inline(always)]
pub fn round(nodes: &mut Nodes<Scalar>, deduce: bool, repeat: bool) -> Status {
    let packed = Packed { deduce };
    let mut words = [0; 27];
    pack(&nodes.cells, &mut words);
    let (mut sum, mut sweeps_left) = (0, if repeat { MOST_SWEEPS } else { 1 });
    let (dead, settled) = loop {
        let mut by_column = triads([FULL]);
        sweep_band::<_, _, _, true>(packed, &mut words, 0, &mut by_column);
        let placed = thrice!(column => thrice!(band => by_column[band][column][0]));
        sweep_stack::<_, _, true>(packed, &mut words, 0, &placed);

        let (before, mut everywhere) = (core::mem::take(&mut sum), u32::MAX);
        for triad in words.as_chunks::<3>().0 {
            thrice!(i => (sum, everywhere) = (triad[i].wrapping_add(sum), everywhere & (triad[i] + FULL)));
        }
        sweeps_left -= 1;
        // The sum wraps, so a change may rarely pass for none. That only brings a guess forward.
        let (dead, settled, looks_solved) = (everywhere & !FULL != carries(FULL), sum == before, sum == 3 * FULL);
        if dead || settled || looks_solved || sweeps_left == 0 {
            break (dead, settled && repeat);
        }
    };
    let checksum = unpack(&words, &mut nodes.cells);
    judge(Scalar, nodes, Swept { checksum, dead: Scalar.lanes(dead), settled: Scalar.lanes(settled) })
}

#[inline(always)]
fn pack(cells: &Cells<Scalar>, words: &mut [u32; 27]) {
    for (band, rows) in cells.as_chunks::<27>().0.iter().enumerate() {
        for (line, row) in rows.as_chunks::<9>().0.iter().enumerate() {
            thrice!(i => {
                let fields = thrice!(stack => u32::from(row[3 * stack + i].0) << (stack * FIELD));
                words[BANDS.at(line, band, i)] = union::<Packed>(fields);
            });
        }
    }
}

/// Returns the sum of the cells.
#[inline(always)]
fn unpack(words: &[u32; 27], cells: &mut Cells<Scalar>) -> Wrapping<u16> {
    let mut sum = Wrapping(0);
    for (band, rows) in cells.as_chunks_mut::<27>().0.iter_mut().enumerate() {
        for (line, row) in rows.as_chunks_mut::<9>().0.iter_mut().enumerate() {
            thrice!(i => {
                let word = words[BANDS.at(line, band, i)];
                let fields = [word as u16 & ALL, (word >> FIELD) as u16 & ALL, (word >> (2 * FIELD)) as u16];
                thrice!(stack => row[3 * stack + i] = Wrapping(fields[stack]));
                sum += fields[0] + fields[1] + fields[2];
            });
        }
    }
    sum
}

#[derive(Clone, Copy)]
struct Packed {
    deduce: bool,
}

impl Sweep for Packed {
    type Digits = u32;

    const ROLLED: bool = Scalar::FRUGAL;

    #[inline(always)]
    fn no_digit(self) -> u32 {
        0
    }

    #[inline(always)]
    fn any_digit(self) -> u32 {
        FULL
    }

    #[inline(always)]
    fn if_single(self, digits: u32) -> u32 {
        // Within a field, adding `FULL` subtracts one.
        digits & !occupied(digits & (digits + FULL))
    }

    #[inline(always)]
    fn or_else(self, digits: u32, fallback: u32) -> u32 {
        digits | fallback & !occupied(digits)
    }

    #[inline(always)]
    fn deduces(self) -> bool {
        self.deduce
    }

    #[inline(always)]
    fn stack(self, _: usize) -> Chute {
        Chute::Packed
    }

    /// The rest of a row is in the word's other fields. What spills past the last is masked by the rule's other terms.
    #[inline(always)]
    fn along_row(self, triads: &Triads<u32>, line: usize, band: usize) -> [u32; 2] {
        let word = triads[line][band];
        [word >> FIELD | word << (2 * FIELD), word >> (2 * FIELD) | word << FIELD]
    }
}

/// The spare bit above each field that is not empty.
#[inline(always)]
const fn carries(word: u32) -> u32 {
    (word + FULL) & !FULL
}

/// Every digit, in each field that is not empty.
#[inline(always)]
const fn occupied(word: u32) -> u32 {
    carries(word) - (carries(word) >> (FIELD - 1))
}
