//! Search nodes, one in each lane.

use crate::engine::lanes::{ALL, Cells, LaneSet, Lanes, NO_CELL};
use crate::engine::trail::Cursor;
use crate::{Board, Candidates, Cell};

/// A checksum that no node has, so that its next round counts as a change.
pub const UNSEEN: u16 = u16::MAX;

/// A node for each lane. Each is part of a puzzle: the solutions that its candidates allow.
#[derive(Clone, Copy)]
pub struct Nodes<L: Lanes> {
    pub cells: Cells<L>,
    /// The index of the node's puzzle.
    pub owner: L::Word,
    /// The cell of the guess that made the node.
    pub guessed: L::Word,
    /// The sum of its cells after its last round. Cells only lose bits, so it changes whenever one does.
    pub checksum: L::Word,
    /// The lanes that hold a node. The others hold stale words, which are swept along and ignored.
    pub live: LaneSet,
}

impl<L: Lanes> Nodes<L> {
    /// No nodes.
    #[inline(always)]
    pub fn none(l: L) -> Self {
        let (all, zero) = (l.splat(ALL), l.splat(0));
        Self { cells: [all; 81], owner: zero, guessed: zero, checksum: zero, live: LaneSet::NONE }
    }

    /// Marks lanes whose cells were just filled as the root nodes of their owners.
    #[inline(always)]
    pub fn adopt(&mut self, l: L, lanes: LaneSet, owners: L::Word) {
        let adopted = l.mask(lanes);
        self.owner = l.select(adopted, owners, self.owner);
        self.guessed = l.select(adopted, l.splat(NO_CELL), self.guessed);
        self.checksum = l.select(adopted, l.splat(UNSEEN), self.checksum);
        self.live = self.live.or(lanes);
    }

    /// Marks a lane whose cells were just filled as another node of the puzzle that it held before.
    #[inline(always)]
    pub fn revive(&mut self, lane: usize) {
        L::set(&mut self.checksum, lane, UNSEEN);
        self.live.insert(lane);
    }

    /// Fills a lane's cells.
    #[inline(always)]
    pub fn write(&mut self, lane: usize, board: &Board) {
        for (cell, candidates) in self.cells.iter_mut().zip(board.cells()) {
            L::set(cell, lane, candidates.bits());
        }
    }

    /// Copies out a lane's cells.
    #[inline(always)]
    pub fn read(&self, lane: usize, board: &mut Board) {
        for (candidates, cell) in board.cells_mut().iter_mut().zip(&self.cells) {
            *candidates = Candidates::from_bits_truncate(L::get(cell, lane));
        }
    }

    /// A cell of one lane.
    #[inline(always)]
    pub fn get(&self, lane: usize, cell: Cell) -> Candidates {
        Candidates::from_bits_truncate(L::get(&self.cells[cell.index()], lane))
    }

    /// Makes a guess: takes all but `keep` from a cell of one lane.
    #[inline(always)]
    pub fn restrict(&mut self, lane: usize, cell: Cell, keep: Candidates) {
        let kept = self.get(lane, cell) & keep;
        L::set(&mut self.cells[cell.index()], lane, kept.bits());
        L::set(&mut self.guessed, lane, cell.index() as u16);
        L::set(&mut self.checksum, lane, UNSEEN);
    }
}

/// The node in one lane.
pub struct InLane<'a, L: Lanes>(pub &'a mut Nodes<L>, pub usize);

#[rustfmt::skip]
impl<L: Lanes> Cursor for InLane<'_, L> {
    #[inline(always)] fn get(&self, cell: Cell) -> Candidates { self.0.get(self.1, cell) }
    #[inline(always)] fn restrict(&mut self, cell: Cell, keep: Candidates) { self.0.restrict(self.1, cell, keep) }
    #[inline(always)] fn save(&self, board: &mut Board) { self.0.read(self.1, board) }
    #[inline(always)] fn restore(&mut self, board: &Board) { self.0.write(self.1, board) }
}
