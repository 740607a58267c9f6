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

use fearless_simd::{Simd, prelude::*, u8x16, u8x32, u16x16};

use super::macros::table;
use super::triads::{ALL, allowed, if_single, optional, place_hidden_singles, rest, rivals, union};
use crate::engine::ledger::{Ledger, Pass};
use crate::engine::narrow::Progress;
use crate::engine::unroll::thrice;
use crate::engine::walk::Cursor;
use crate::{Board, Candidates, Cell, Grid};

type Word<S> = u16x16<S>;

/// A word for each place in a box, by row and then by column.
type Places<S> = [[Word<S>; 3]; 3];

/// The candidates of every cell.
#[derive(Clone, Copy)]
pub struct Boxes<S: Simd>(Places<S>);

/// The nodes from before the latest guesses. A walk that goes back further makes a node again from the root.
pub type Spare<S> = heapless::Vec<Boxes<S>, 24>;

const fn band_of(lane: usize) -> usize {
    [0, 1, 2, 2][lane / 4]
}

const fn stack_of(lane: usize) -> usize {
    [0, 1, 2, 2][lane % 4]
}

/// One lane for each box, as bits.
const REAL_LANES: u64 = 0x777;

/// The index of the cell in each lane of each word.
static CELLS: [[u16; 16]; 9] = table!(place => [0; 16]; table!(lane => 0; cell_at(place, lane) as u16));

const fn cell_at(place: usize, lane: usize) -> usize {
    27 * band_of(lane) + 9 * (place / 3) + 3 * stack_of(lane) + place % 3
}

/// The word and the lane of each cell.
static HOMES: [(u8, u8); 81] =
    table!(cell => (0, 0); ((cell / 9 % 3 * 3 + cell % 3) as u8, (cell / 27 * 4 + cell % 9 / 3) as u8));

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
    #[inline(always)]
    pub fn from_board(simd: S, board: &Board) -> Self {
        let mut node = Self([[Word::splat(simd, 0); 3]; 3]);
        node.load(board);
        node
    }

    #[inline(always)]
    pub fn from_grid(simd: S, grid: &Grid) -> Self {
        // The low and the high byte of the candidates of a cell that holds each value.
        const LOW: [u8; 16] = table!(value => 0; Candidates::BITS_BY_VALUE[value] as u8);
        const HIGH: [u8; 16] = table!(value => 0; (Candidates::BITS_BY_VALUE[value] >> 8) as u8);
        // The last band is read from this far before its row, to stay within the grid.
        const EARLY: usize = 7;
        const SOURCES: [u8; 32] = table!(byte => 0; (3 * stack_of(byte / 2) + byte / 16 * EARLY) as u8);
        const ODD_QUARTERS: [u8; 32] = table!(byte => 0; (byte / 8 % 2) as u8);

        let low = u8x32::block_splat(u8x16::simd_from(simd, LOW));
        let high = u8x32::block_splat(u8x16::simd_from(simd, HIGH));
        let is_odd_quarter = u8x32::simd_from(simd, ODD_QUARTERS).simd_eq(1);
        Self(thrice!(row => {
            let bands = thrice!(band => {
                u8x16::from_slice(simd, &grid.values()[27 * band + 9 * row - band / 2 * EARLY..][..16])
            });
            thrice!(column => {
                let sources = u8x32::simd_from(simd, SOURCES) + column as u8;
                let even = bands[0].combine(bands[2]).swizzle_dyn_within_blocks(sources);
                let odd = bands[1].combine(bands[2]).swizzle_dyn_within_blocks(sources);
                let values = is_odd_quarter.select(odd, even);
                let low: Word<S> = low.swizzle_dyn_within_blocks(values).bitcast();
                let high: Word<S> = high.swizzle_dyn_within_blocks(values).bitcast();
                low >> 8 | high << 8
            })
        }))
    }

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

    /// The first cell of the highest rank, provided that it has one of the top four bits. The low seven must be clear.
    #[inline(always)]
    fn highest(ranks: Places<S>) -> Option<Cell> {
        static FROM_THE_END: [[u16; 16]; 9] =
            table!(place => [0; 16]; table!(lane => 0; 127 - cell_at(place, lane) as u16));
        let rows = thrice!(row => {
            let [a, b, c] = thrice!(column => {
                ranks[row][column] | Word::simd_from(ranks[0][0].simd, FROM_THE_END[3 * row + column])
            });
            a.max(b).max(c)
        });
        let top = rows[0].max(rows[1]).max(rows[2]).reduce_max();
        Cell::new(usize::from(!top & 127)).filter(|_| top >> 12 != 0)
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

impl<S: Simd> Cursor for Boxes<S> {
    type Stall = ();
    type Spare = Spare<S>;

    /// Below the root, the last round or two before a fixed point cost more than they find.
    #[inline(always)]
    fn settle(&mut self, ledger: &Ledger) -> Progress<()> {
        self.take_rounds(if ledger.pass == Pass::Count { 1 } else { 3 })
    }

    /// Of the open cells with the fewest candidates, the one with the most open peers.
    #[inline(always)]
    fn best_cell(&self, (): &()) -> Option<Cell> {
        // A rank has four bits of scarcity, which are zero for a closed cell, and then five that count open peers.
        let scarcity = thrice!(row => thrice!(column => !(self.0[row][column].count_ones() - 2) << 12));
        let open = thrice!(row => thrice!(column => scarcity[row][column].min(1 << 7)));
        let across = Across::new(open[0][0].simd);
        let triads = thrice!(row => sum(open[row]));
        let rows = thrice!(row => {
            let [a, b] = across.of(triads[row]);
            a + b + sum(triads)
        });
        let columns = thrice!(column => {
            let [a, b] = down(sum(turned(open)[column]));
            a + b
        });
        Self::highest(thrice!(row => thrice!(column => scarcity[row][column] + rows[row] + columns[column])))
    }

    #[inline(always)]
    fn first_cell(&self, (): &()) -> Option<Cell> {
        Self::highest(thrice!(row => thrice!(column => rest(self.0[row][column]).min(1) << 12)))
    }

    #[inline(always)]
    fn get(&self, cell: Cell) -> Candidates {
        let (place, lane) = HOMES[cell.index()];
        Candidates::from_bits_truncate(self.0.as_flattened()[usize::from(place).min(8)][usize::from(lane) % 16])
    }

    #[inline(always)]
    fn restrict(&mut self, cell: Cell, keep: Candidates) {
        let place = usize::from(HOMES[cell.index()].0).min(8);
        let word = &mut self.0.as_flattened_mut()[place];
        let is_cell = Word::simd_from(word.simd, CELLS[place]).simd_eq(cell.index() as u16);
        *word = is_cell.select(*word & keep.bits(), *word);
    }

    #[inline(always)]
    fn load(&mut self, board: &Board) {
        thrice!(row => thrice!(column => {
            let word = &mut self.0[row][column];
            *word = Word::from_fn(word.simd, |lane| board.cells()[cell_at(3 * row + column, lane)].bits());
        }));
    }

    #[inline(always)]
    fn board(&self) -> Board {
        let mut board = Board::OPEN;
        thrice!(row => thrice!(column => thrice!(band => thrice!(stack => {
            let lane = 4 * band + stack;
            let candidates = Candidates::from_bits_truncate(self.0[row][column][lane]);
            board.cells_mut()[cell_at(3 * row + column, lane)] = candidates;
        }))));
        board
    }

    #[inline(always)]
    fn write_solution(&self, grid: &mut Grid) {
        // Multiplying by a lone bit is a shift, and each of the nine leaves different top four bits.
        const DE_BRUIJN: u16 = 0x09af;
        const DIGITS: [u8; 16] = [1, 2, 3, 6, 4, 0, 7, 0, 0, 5, 9, 0, 0, 8, 0, 0];
        // Where each cell of a row is, once the first two columns share a word and the third has one of its own.
        const SOURCES: [u8; 32] = table!(byte => 0; ((byte % 16 / 3 * 2 + byte % 16 % 3 % 2) % 8) as u8);
        const COLUMNS: [u8; 32] = table!(byte => 0; (byte % 16 % 3) as u8);

        let simd = self.0[0][0].simd;
        let digits = u8x32::block_splat(u8x16::simd_from(simd, DIGITS));
        let is_third = u8x32::simd_from(simd, COLUMNS).simd_eq(2);
        let rows = thrice!(row => {
            let [a, b, c] = thrice!(column => (self.0[row][column] * DE_BRUIJN) >> 12);
            thrice!(band => {
                let sources = u8x32::simd_from(simd, SOURCES) + (band % 2 * 8) as u8;
                let first_two = (a | b << 8).to_bytes().swizzle_dyn_within_blocks(sources);
                let windows = is_third.select(c.to_bytes().swizzle_dyn_within_blocks(sources), first_two);
                let (low, high) = digits.swizzle_dyn_within_blocks(windows).split();
                if band < 2 { low } else { high }
            })
        });
        // Each row runs over into the next, which is stored after it. The last has no room to.
        let values = grid.values_mut();
        thrice!(band => thrice!(row => match values.get_mut(27 * band + 9 * row..27 * band + 9 * row + 16) {
            Some(room) => rows[row][band].store_slice(room),
            None => values[72..].copy_from_slice(&rows[row][band].as_slice()[..9]),
        }));
    }

    #[inline(always)]
    fn room(spare: &Spare<S>) -> usize {
        spare.capacity()
    }

    #[inline(always)]
    fn save(&self, spare: &mut Spare<S>, place: usize) {
        match spare.get_mut(place) {
            Some(node) => *node = *self,
            None => _ = spare.push(*self),
        }
    }

    #[inline(always)]
    fn restore(&mut self, spare: &Spare<S>, place: usize) {
        if let Some(node) = spare.get(place) {
            *self = *node;
        }
    }
}
