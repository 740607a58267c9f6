//! Which cell to guess in. Each rule gives every lane a cell's index, or `NO_CELL` if none is open.

use fearless_simd::{Simd, prelude::*};

use super::lanes::{Cells, NO_CELL, Word, splat};
use super::sweep::{Chute, Triads};
use crate::engine::unroll::thrice;
use crate::engine::wide::macros::outlined;
use crate::engine::wide::triads::{majority, rest, union};

/// Ranks a cell in the top four bits: 15 for two candidates, down to 8 for nine, and 0 for one.
#[inline(always)]
fn scarcity<S: Simd>(simd: S, cell: Word<S>) -> Word<S> {
    (splat(simd, 1) - cell.count_ones()) << 12
}

/// The open cell with the highest rank so far, in each lane. The first wins a tie.
struct Best<S: Simd> {
    rank: Word<S>,
    cell: Word<S>,
}

impl<S: Simd> Best<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        // No closed cell ranks above this.
        Self { rank: splat(simd, 0xfff), cell: splat(simd, NO_CELL) }
    }

    #[inline(always)]
    fn offer(&mut self, cell: Word<S>, rank: Word<S>) {
        let highest = self.rank.max(rank);
        self.cell = highest.simd_eq(self.rank).select(self.cell, cell);
        self.rank = highest;
    }
}

/// The first open cell with the fewest candidates.
#[inline(always)]
pub fn smallest<S: Simd>(simd: S, cells: &Cells<S>) -> Word<S> {
    outlined!(simd, {
        let mut best = Best::<S>::new(simd);
        let mut index = splat(simd, 0);
        for &cell in cells {
            best.offer(index, scarcity(simd, cell));
            index += splat(simd, 1);
        }
        best.cell
    })
}

/// Of the open cells with the fewest candidates, the one whose digits would do most to its peers.
///
/// Placing a digit strikes it from every peer. Each such candidate counts 1, or 3 if it is *tense*: one of
/// two in its cell, or of two in some unit, so that striking it forces another digit. On the hardest
/// puzzles this needs 40% fewer guesses than breaking ties by how full the cell's units are.
#[inline(always)]
pub fn most_telling<S: Simd>(simd: S, cells: &Cells<S>) -> Word<S> {
    outlined!(simd, weigh_peers(simd, cells))
}

#[inline(always)]
fn weigh_peers<S: Simd>(simd: S, cells: &Cells<S>) -> Word<S> {
    let zero = splat(simd, 0);
    let mut crowded_columns = [[zero; 3]; 3];
    for (stack, columns) in crowded_columns.iter_mut().enumerate() {
        (*columns, _) = crowded(simd, cells, Chute::Stack(stack));
    }

    // The weight of each triad: by band, row and stack; and by band, stack and column.
    let mut across = [[[Weights::<S>([splat(simd, 1); 3]); 3]; 3]; 3];
    let mut down = across;
    for band in 0..3 {
        let (crowded_rows, crowded_boxes) = crowded(simd, cells, Chute::Band(band));
        for stack in 0..3 {
            let mut columns = [Weights::<S>([zero; 3]); 3];
            for row in 0..3 {
                let triad = Chute::Band(band).triad(cells, row, stack);
                let crowded = crowded_rows[row] & crowded_boxes[stack];
                let weights = thrice!(i => Weights::of(simd, triad[i], crowded & crowded_columns[stack][i]));
                across[band][row][stack] = weights[0].plus(weights[1]).plus(weights[2]);
                columns = thrice!(i => columns[i].plus(weights[i]));
            }
            down[band][stack] = columns;
        }
    }

    let mut best = Best::<S>::new(simd);
    for (band, across) in across.iter().enumerate() {
        let rows: [Weights<S>; 3] = thrice!(row => across[row][0].plus(across[row][1]).plus(across[row][2]));
        for stack in 0..3 {
            // The box and the rest of the column, less this triad, which the row counts.
            let whole_box = across[0][stack].plus(across[1][stack]).plus(across[2][stack]);
            let (next, last) = (&down[(band + 1) % 3][stack], &down[(band + 2) % 3][stack]);
            let columns = thrice!(i => whole_box.plus(next[i]).plus(last[i]));
            for (row, whole_row) in rows.iter().enumerate() {
                let rest_of_row = whole_row.minus(across[row][stack]);
                let first = splat(simd, Chute::Band(band).at(row, stack, 0) as u16);
                let triad = Chute::Band(band).triad(cells, row, stack);
                thrice!(i => {
                    let weight = rest_of_row.plus(columns[i]).total_of(simd, triad[i]);
                    best.offer(first + i as u16, scarcity(simd, triad[i]) | weight >> 4);
                });
            }
        }
    }
    best.cell
}

/// The digits with three or more places in each line, and in each box, of a chute. They come [`spaced`].
#[inline(always)]
fn crowded<S: Simd>(simd: S, cells: &Cells<S>, chute: Chute) -> ([Word<S>; 3], [Word<S>; 3]) {
    // Each digit's count in each triad, in binary.
    let (mut ones, mut twos): (Triads<Word<S>>, Triads<Word<S>>) = ([[splat(simd, 0); 3]; 3], [[splat(simd, 0); 3]; 3]);
    for line in 0..3 {
        thrice!(bx => {
            let triad = chute.triad(cells, line, bx);
            (ones[line][bx], twos[line][bx]) = (triad[0] ^ triad[1] ^ triad[2], majority(triad));
        });
    }
    let lines = thrice!(line => three_or_more(simd, ones[line], twos[line]));
    let boxes = thrice!(bx => three_or_more(simd, thrice!(line => ones[line][bx]), thrice!(line => twos[line][bx])));
    (lines, boxes)
}

#[inline(always)]
fn three_or_more<S: Simd>(simd: S, ones: [Word<S>; 3], twos: [Word<S>; 3]) -> Word<S> {
    spaced(simd, (ones[0] & ones[1] & ones[2]) | majority(twos) | (union(ones) & union(twos)))
}

/// Moves the digits 4-6 up to bit 5 and 7-9 up to bit 10, leaving room to count in.
#[inline(always)]
fn spaced<S: Simd>(simd: S, digits: Word<S>) -> Word<S> {
    digits + (digits & splat(simd, 0o770)) * splat(simd, 3) + (digits & splat(simd, 0o700)) * splat(simd, 12)
}

/// A five-bit counter for each digit, three to a word. An overflow, as on a nearly empty grid, only makes
/// for a poorer guess.
///
/// ```text
///              bits 10-15   5-9   0-4
///   word 0     digit  7      4     1
///   word 1            8      5     2
///   word 2            9      6     3
/// ```
#[derive(Clone, Copy)]
struct Weights<S: Simd>([Word<S>; 3]);

/// A 1 in each counter of a word.
const UNITS: u16 = 1 | 1 << 5 | 1 << 10;

impl<S: Simd> Weights<S> {
    /// Of one cell, given the digits that are crowded in all three of its units.
    #[inline(always)]
    fn of(simd: S, cell: Word<S>, crowded: Word<S>) -> Self {
        let digits = spaced(simd, cell);
        let tense = rest(rest(cell)).simd_eq(0).select(digits, digits & !crowded);
        let twice = tense << 1;
        Self(thrice!(k => ((digits >> k as u32) & splat(simd, UNITS)) | ((twice >> k as u32) & splat(simd, 2 * UNITS))))
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self(thrice!(k => self.0[k] + other.0[k]))
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Self(thrice!(k => self.0[k] - other.0[k]))
    }

    /// The sum of these digits' counters, in the top six bits. Multiplying a word by the digits, spaced in
    /// the opposite order, gathers the chosen counters there. Each is first made even, or its last bit would
    /// land in the top one.
    #[inline(always)]
    fn total_of(self, simd: S, digits: Word<S>) -> Word<S> {
        let reversed = (digits << 10) | ((digits & 0o070) << 2) | (digits >> 6);
        let [a, b, c] = thrice!(k => (self.0[k] & splat(simd, !UNITS)) * ((reversed >> k as u32) & splat(simd, UNITS)));
        a + b + c
    }
}
