//! What a depth-first search needs of a node, whatever its layout.

use super::ledger::Ledger;
use crate::{Board, Candidates, Cell, Grid};

/// What a step of inference left of a node.
#[derive(Clone, Copy, Debug)]
pub enum Progress<Stall> {
    /// Its last round closed a cell, so another step may close more.
    Changing,
    /// It needs a guess. This is what was learnt of it, for choosing one.
    Stalled(Stall),
    /// It is a solution, and has been checked against all the rules.
    Solved,
    /// It has no solution.
    Dead,
}

/// The candidates of every cell, in some layout that a [`Walk`](super::walk::Walk) can search.
pub trait Cursor: Copy {
    /// What inference learnt of a node that needs a guess.
    type Stall;
    /// Where the nodes from before the latest guesses are kept.
    type Spare: ?Sized;

    /// Infers for a bounded time, as far as the ledger's goal allows and its pass repays.
    fn settle(&mut self, ledger: &Ledger) -> Progress<Self::Stall>;
    /// The open cell where a guess does the most.
    fn best_cell(&self, stall: &Self::Stall) -> Option<Cell>;
    /// The first open cell in reading order.
    fn first_cell(&self, stall: &Self::Stall) -> Option<Cell>;
    /// The candidates of a cell.
    fn get(&self, cell: Cell) -> Candidates;
    /// Takes all but `keep` from a cell.
    fn restrict(&mut self, cell: Cell, keep: Candidates);
    /// Takes the candidates of a board in place of its own.
    fn load(&mut self, board: &Board);
    /// Its candidates.
    fn board(&self) -> Board;
    /// Puts the digits of a solved node in a grid.
    fn write_solution(&self, grid: &mut Grid);

    /// How many nodes `spare` can keep.
    fn room(spare: &Self::Spare) -> usize;
    /// Keeps a copy in a place. Places are first used in order.
    fn save(&self, spare: &mut Self::Spare, place: usize);
    /// Becomes the copy in a place.
    fn restore(&mut self, spare: &Self::Spare, place: usize);
}
