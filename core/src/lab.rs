//! The constraint propagation of Grinnell College's GPU lab, one cell at a time.
//!
//! Placed digits are removed from their peers until nothing changes. For many puzzles at once,
//! [`Goal::Propagate`](crate::Goal::Propagate) reaches the same fixed point in vector lanes.

use crate::{Board, Candidates, Cell};

/// What is left of a cell's candidates without the digits placed in its peers.
///
/// It only reads, through `candidates`, so a thread for each cell can take the step between two barriers.
#[inline]
pub fn step(cell: Cell, candidates: impl Fn(Cell) -> Candidates) -> Candidates {
    let mut left = candidates(cell);
    for unit in cell.units() {
        for &peer in unit.cells() {
            let held = candidates(peer);
            if peer != cell && held.single().is_some() {
                left -= held;
            }
        }
    }
    left
}

/// Takes [`step`] in every cell until nothing changes. A cell left empty shows that there is no solution.
pub fn propagate(board: &mut Board) {
    loop {
        let before = *board;
        for cell in Cell::all() {
            board[cell] = step(cell, |peer| board[peer]);
        }
        if *board == before {
            return;
        }
    }
}
