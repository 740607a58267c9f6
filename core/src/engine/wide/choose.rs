//! Which cell to guess in.

use super::sweep::majority;
use crate::engine::best::Best;
use crate::engine::lanes::{Cells, Lanes, NO_CELL, thrice};
use crate::engine::triads::{Chute, Triads, union};

/// For each lane, the index of the cell to guess in, then of two more for when there are lanes to spare.
/// `NO_CELL` stands for those that a rule does not name, and for the first if no cell is open.
pub type Choice<L> = [<L as Lanes>::Word; 3];

/// A choice of just this cell.
#[inline(always)]
pub fn alone<L: Lanes>(l: L, cell: L::Word) -> Choice<L> {
    [cell, l.splat(NO_CELL), l.splat(NO_CELL)]
}

/// The best of each band, best first. Guesses that far apart seldom imply each other.
#[inline(always)]
fn in_order<L: Lanes>(l: L, mut bands: [Best<L>; 3]) -> Choice<L> {
    for (first, second) in [(1, 2), (0, 1), (1, 2)] {
        let (a, b) = (bands[first], bands[second]);
        bands[first].offer(l, b.cell, b.rank);
        bands[second] = Best { rank: l.min(a.rank, b.rank), cell: a.cell ^ b.cell ^ bands[first].cell };
    }
    thrice!(band => bands[band].cell)
}

/// The first open cell, which meets solutions in lexicographic order.
#[inline(always)]
pub fn first_open<L: Lanes>(l: L, cells: &Cells<L>) -> Choice<L> {
    let (mut first, mut index) = (l.splat(NO_CELL), l.splat(NO_CELL));
    for &cell in cells.iter().rev() {
        index = index - l.splat(1);
        first = l.select(l.is_zero(l.rest(cell)), first, index);
    }
    alone(l, first)
}

/// Ranks a cell in the top four bits: 15 for two candidates, down to 8 for nine, and 0 for one.
#[inline(always)]
fn scarcity<L: Lanes>(l: L, cell: L::Word) -> L::Word {
    l.shl(l.splat(1) - l.size(cell), 12)
}

const ANY_OPEN_CELL: u16 = 0xfff;

/// The first open cell with the fewest candidates.
#[inline(always)]
pub fn smallest<L: Lanes>(l: L, cells: &Cells<L>) -> Choice<L> {
    let (mut bands, mut index) = ([Best::above(l, ANY_OPEN_CELL); 3], l.splat(0));
    for (best, cells) in bands.iter_mut().zip(cells.as_chunks::<27>().0) {
        for &cell in cells {
            best.offer(l, index, scarcity(l, cell));
            index = index + l.splat(1);
        }
    }
    in_order(l, bands)
}

/// Of the open cells with the fewest candidates, the one whose digits would do most to its peers.
///
/// Placing a digit strikes it from every peer. Each such candidate counts 1, or 3 if it is *tense*: one of
/// two in its cell, or of two in some unit, so that striking it forces another digit. On the hardest
/// puzzles this needs 40% fewer guesses than breaking ties by how full the cell's units are.
#[inline(always)]
pub fn most_telling<L: Lanes>(l: L, cells: &Cells<L>) -> Choice<L> {
    let zero = l.splat(0);
    let mut crowded_columns = [[zero; 3]; 3];
    for (stack, columns) in crowded_columns.iter_mut().enumerate() {
        (*columns, _) = crowded(l, cells, Chute::Stack(stack));
    }

    // The weight of each triad: by band, row and stack; and by band, stack and column.
    let mut across = [[[Weights::<L>([l.splat(1); 3]); 3]; 3]; 3];
    let mut down = across;
    for band in 0..3 {
        let (crowded_rows, crowded_boxes) = crowded(l, cells, Chute::Band(band));
        for stack in 0..3 {
            let mut columns = [Weights([zero; 3]); 3];
            for row in 0..3 {
                let triad = Chute::Band(band).triad(cells, row, stack);
                let crowded = crowded_rows[row] & crowded_boxes[stack];
                let weights = thrice!(i => Weights::of(l, triad[i], crowded & crowded_columns[stack][i]));
                across[band][row][stack] = weights[0].plus(weights[1]).plus(weights[2]);
                columns = thrice!(i => columns[i].plus(weights[i]));
            }
            down[band][stack] = columns;
        }
    }

    let mut bands = [Best::above(l, ANY_OPEN_CELL); 3];
    for (band, (best, across)) in bands.iter_mut().zip(&across).enumerate() {
        let rows: [Weights<L>; 3] = thrice!(row => across[row][0].plus(across[row][1]).plus(across[row][2]));
        for stack in 0..3 {
            // The box and the rest of the column, less this triad, which the row counts.
            let whole_box = across[0][stack].plus(across[1][stack]).plus(across[2][stack]);
            let (next, last) = (&down[(band + 1) % 3][stack], &down[(band + 2) % 3][stack]);
            let columns = thrice!(i => whole_box.plus(next[i]).plus(last[i]));
            for (row, whole_row) in rows.iter().enumerate() {
                let rest_of_row = whole_row.minus(across[row][stack]);
                let first = l.splat(Chute::Band(band).at(row, stack, 0) as u16);
                let triad = Chute::Band(band).triad(cells, row, stack);
                thrice!(i => {
                    let weight = rest_of_row.plus(columns[i]).total_of(l, triad[i]);
                    best.offer(l, first + l.splat(i as u16), scarcity(l, triad[i]) | l.shr(weight, 4));
                });
            }
        }
    }
    in_order(l, bands)
}

/// The digits with three or more places in each line, and in each box, of a chute. They come [`spaced`].
#[inline(always)]
fn crowded<L: Lanes>(l: L, cells: &Cells<L>, chute: Chute) -> ([L::Word; 3], [L::Word; 3]) {
    // Each digit's count in each triad, in binary.
    let (mut ones, mut twos): (Triads<L::Word>, Triads<L::Word>) = ([[l.splat(0); 3]; 3], [[l.splat(0); 3]; 3]);
    for line in 0..3 {
        thrice!(bx => {
            let triad = chute.triad(cells, line, bx);
            (ones[line][bx], twos[line][bx]) = (triad[0] ^ triad[1] ^ triad[2], majority::<L>(triad));
        });
    }
    let lines = thrice!(line => three_or_more(l, ones[line], twos[line]));
    let boxes = thrice!(bx => three_or_more(l, thrice!(line => ones[line][bx]), thrice!(line => twos[line][bx])));
    (lines, boxes)
}

#[inline(always)]
fn three_or_more<L: Lanes>(l: L, ones: [L::Word; 3], twos: [L::Word; 3]) -> L::Word {
    spaced(l, (ones[0] & ones[1] & ones[2]) | majority::<L>(twos) | (union::<L>(ones) & union::<L>(twos)))
}

/// Moves the digits 4-6 up to bit 5 and 7-9 up to bit 10, leaving room to count in.
#[inline(always)]
fn spaced<L: Lanes>(l: L, digits: L::Word) -> L::Word {
    digits + (digits & l.splat(0o770)) * l.splat(3) + (digits & l.splat(0o700)) * l.splat(12)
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
struct Weights<L: Lanes>([L::Word; 3]);

/// A 1 in each counter of a word.
const UNITS: u16 = 1 | 1 << 5 | 1 << 10;

impl<L: Lanes> Weights<L> {
    /// Of one cell, given the digits that are crowded in all three of its units.
    #[inline(always)]
    fn of(l: L, cell: L::Word, crowded: L::Word) -> Self {
        let digits = spaced(l, cell);
        let tense = l.select(l.is_zero(l.rest(l.rest(cell))), digits, digits & !crowded);
        let twice = l.shl(tense, 1);
        Self(thrice!(k => (l.shr(digits, k as u32) & l.splat(UNITS)) | (l.shr(twice, k as u32) & l.splat(2 * UNITS))))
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
    fn total_of(self, l: L, digits: L::Word) -> L::Word {
        let reversed = l.shl(digits, 10) | l.shl(digits & l.splat(0o070), 2) | l.shr(digits, 6);
        let [a, b, c] = thrice!(k => (self.0[k] & l.splat(!UNITS)) * (l.shr(reversed, k as u32) & l.splat(UNITS)));
        a + b + c
    }
}
