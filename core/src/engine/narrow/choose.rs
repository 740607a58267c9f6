//! Which cell to guess in. Every question is put to all 81 cells at once.

use super::bits::{
    CellBits, FIELD, FIRST_BAND, FIRST_STACK, FULL, count, each, least, majority, other_fields, parity, union,
};
use super::node::{Node, thirds};
use crate::Cell;
use crate::engine::unroll::{others, thrice};

/// How many candidates each cell of a [`Node`] has.
#[derive(Clone, Copy, Debug)]
pub struct Sizes {
    odd: CellBits,
    /// The cells with two or more.
    open: CellBits,
    /// The cells with four or more.
    large: CellBits,
}

/// A cell in which to [split](Node::split) a node.
#[derive(Clone, Copy, Debug)]
pub struct OpenCell(pub(super) CellBits);

impl Sizes {
    #[inline(always)]
    pub(super) fn of(node: &Node) -> Self {
        let mut sizes = Self { odd: [0; 3], open: [0; 3], large: [0; 3] };
        each!(column => {
            // The groups are added first, and then the fields.
            let ones = transpose(thrice!(row => parity(node.place(row, column))));
            let twos = transpose(thrice!(row => majority(node.place(row, column))));
            sizes.odd[column] = parity(ones);
            sizes.open[column] = (majority(ones) | union(twos)) & FULL;
            sizes.large[column] = majority(twos) | majority(ones) & union(twos);
        });
        sizes
    }

    #[inline(always)]
    pub(super) fn has_empty_cell(&self) -> bool {
        union(thrice!(column => !(self.odd[column] | self.open[column]))) & FULL != 0
    }

    #[inline(always)]
    pub(super) fn open_cells(&self) -> u32 {
        count(self.open)
    }

    /// Of the cells with two candidates, or else three, the one with the best score. A cell scores a point for each
    /// open cell that is diagonal to it in its box, and for each closed cell that is in line with it there.
    ///
    /// On the hardest puzzles this needs about 70 guesses, where the first cell with two candidates needs 115.
    #[inline(always)]
    pub fn most_telling(&self) -> OpenCell {
        let other_rows = thrice!(column => other_fields(self.open[column]));
        // The binary digits of every cell's score, the highest first.
        let mut score = [[0; 3]; 4];
        each!(column => {
            let (left, right) = others(column);
            let [a, b] = other_rows[left];
            let [c, d] = other_rows[right];
            let [above, below] = other_rows[column];
            let points = [[a, b, c], [d, !above, !below], [!self.open[left], !self.open[right], 0]];
            let ones = thrice!(i => parity(points[i]));
            let twos = thrice!(i => majority(points[i]));
            let carry = majority(ones) & parity(twos);
            score[0][column] = majority(twos) & carry;
            score[1][column] = majority(twos) ^ carry;
            score[2][column] = majority(ones) ^ parity(twos);
            score[3][column] = parity(ones);
        });

        let small = thrice!(column => !self.large[column]);
        let even = thrice!(column => !self.odd[column]);
        best_of(self.open, &[small, even, score[0], score[1], score[2], score[3]])
    }

    /// The first open cell in reading order. Guessing there meets the solutions in lexicographic order.
    #[inline(always)]
    pub fn first_open(&self) -> OpenCell {
        // The first band that has one, then the first row of that band, and then the first box of that row.
        const WISHES: [CellBits; 6] = [
            [FIRST_BAND; 3],
            [FIRST_BAND << 3; 3],
            [FIELD; 3],
            [FIELD << 9; 3],
            [FIRST_STACK; 3],
            [FIRST_STACK << 1; 3],
        ];
        best_of(self.open, &WISHES)
    }
}

impl OpenCell {
    pub(super) fn cell(self) -> Option<Cell> {
        let column = self.0.iter().position(|&word| word != 0)?;
        let (line, stack) = thirds(self.0[column].trailing_zeros() as usize);
        let (row, band) = thirds(line);
        Cell::new(27 * band + 9 * row + 3 * stack + column)
    }
}

/// Puts the three fields of word `i` into field `i` of the three results, in some order.
#[cfg_attr(not(target_os = "none"), inline(always))]
fn transpose([a, b, c]: [u32; 3]) -> [u32; 3] {
    let pick = |low, middle, high| low & FIELD | middle & FIELD << 9 | high & FIELD << 18;
    [pick(a, b, c), other_fields(pick(c, a, b))[0], other_fields(pick(b, c, a))[1]]
}

/// Narrows `cells` down to each of the `wishes` in turn, passing over any that would leave none, and takes one.
#[cfg_attr(not(target_os = "none"), inline(always))]
fn best_of(mut cells: CellBits, wishes: &[CellBits; 6]) -> OpenCell {
    for wish in wishes {
        let both = thrice!(column => cells[column] & wish[column]);
        let has_any = union(both) != 0;
        cells = thrice!(column => if has_any { both[column] } else { cells[column] });
    }
    OpenCell(least(cells))
}
