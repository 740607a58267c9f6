//! What a walk needs of [`Boxes`]: where to guess, and how.

use fearless_simd::{Simd, prelude::*};

use super::{Across, Boxes, Places, Word, cell_at, down, sum, turned};
use crate::engine::cursor::{Cursor, Progress};
use crate::engine::ledger::{Ledger, Pass};
use crate::engine::unroll::thrice;
use crate::engine::wide::macros::table;
use crate::engine::wide::triads::rest;
use crate::{Board, Candidates, Cell, Grid};

/// The nodes from before the latest guesses. A walk that goes back further makes a node again from the root.
pub type Spare<S> = heapless::Vec<Boxes<S>, 24>;

/// The index of the cell in each lane of each word.
static CELLS: [[u16; 16]; 9] = table!(place => [0; 16]; table!(lane => 0; cell_at(place, lane) as u16));

/// The word and the lane of each cell.
static HOMES: [(u8, u8); 81] =
    table!(cell => (0, 0); ((cell / 9 % 3 * 3 + cell % 3) as u8, (cell / 27 * 4 + cell % 9 / 3) as u8));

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
        highest(thrice!(row => thrice!(column => scarcity[row][column] + rows[row] + columns[column])))
    }

    #[inline(always)]
    fn first_cell(&self, (): &()) -> Option<Cell> {
        highest(thrice!(row => thrice!(column => rest(self.0[row][column]).min(1) << 12)))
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
        self.write_grid(grid);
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

/// The first cell of the highest rank, provided that it has one of the top four bits. The low seven must be clear.
#[inline(always)]
fn highest<S: Simd>(ranks: Places<S>) -> Option<Cell> {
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
