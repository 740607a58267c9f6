//! What a [`Walk`](crate::engine::walk::Walk) needs of a [`Node`].

use super::bits::{FIELD, FIELDS, each, union};
use super::node::{gather, scatter, thirds};
use super::{Node, Sizes};
use crate::engine::cursor::{Cursor, Progress};
use crate::engine::ledger::Ledger;
use crate::engine::unroll::thrice;
use crate::{Board, Candidates, Cell, Goal, Grid};

impl Cursor for Node {
    type Stall = Sizes;
    type Spare = [Board];

    #[inline(always)]
    fn settle(&mut self, ledger: &Ledger) -> Progress<Sizes> {
        self.take_rounds(ledger.query.goal != Goal::Propagate)
    }

    #[inline(always)]
    fn best_cell(&self, sizes: &Sizes) -> Option<Cell> {
        sizes.most_telling().cell()
    }

    #[inline(always)]
    fn first_cell(&self, sizes: &Sizes) -> Option<Cell> {
        sizes.first_open().cell()
    }

    fn get(&self, cell: Cell) -> Candidates {
        let (row, column, bx) = locate(cell);
        let groups = self.place(row, column);
        gather(union(thrice!(group => (groups[group] >> bx & FIELDS) << (3 * group))))
    }

    fn restrict(&mut self, cell: Cell, keep: Candidates) {
        let (row, column, bx) = locate(cell);
        let struck = !scatter(keep);
        each!(group => self.0[group][row][column] &= !((struck >> (3 * group) & FIELDS) << bx));
    }

    #[inline(never)]
    fn load(&mut self, board: &Board) {
        self.fill(|index| board.cells()[index]);
    }

    #[inline(always)]
    fn board(&self) -> Board {
        let mut board = Board::new([Candidates::NONE; 81]);
        for (candidates, cell) in board.cells_mut().iter_mut().zip(Cell::all()) {
            *candidates = self.get(cell);
        }
        board
    }

    #[inline(always)]
    fn write_solution(&self, grid: &mut Grid) {
        self.write_grid(grid);
    }

    #[inline(always)]
    fn room(spare: &[Board]) -> usize {
        spare.len()
    }

    /// A board has room for 81 sets of nine bits, and so for the node's fields as they are.
    fn save(&self, spare: &mut [Board], place: usize) {
        let Some(board) = spare.get_mut(place) else { return };
        let words = self.0.as_flattened().as_flattened();
        for (fields, word) in board.cells_mut().as_chunks_mut().0.iter_mut().zip(words) {
            *fields = thrice!(field => Candidates::from_bits_truncate((word >> (9 * field) & FIELD) as u16));
        }
    }

    fn restore(&mut self, spare: &[Board], place: usize) {
        let Some(board) = spare.get(place) else { return };
        let words = self.0.as_flattened_mut().as_flattened_mut();
        for (word, fields) in words.iter_mut().zip(board.cells().as_chunks::<3>().0) {
            *word = union(thrice!(field => u32::from(fields[field].bits()) << (9 * field)));
        }
    }
}

/// A cell's row and column within its box, and its box.
#[inline(always)]
fn locate(cell: Cell) -> (usize, usize, usize) {
    let (triad, column) = thirds(cell.index());
    let (line, stack) = thirds(triad);
    let (band, row) = thirds(line);
    (row, column, 3 * band + stack)
}
