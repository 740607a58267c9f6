//! Search nodes, one in each lane.

use fearless_simd::{Simd, prelude::*};

use super::lanes::{Cells, LaneSet, Word, get, set, splat};
use crate::Board;
use crate::engine::wide::triads::ALL;

/// A checksum that no node has, so that its next round counts as a change.
pub const UNSEEN: u16 = u16::MAX;

/// A node for each lane. Each is part of a puzzle: the solutions that its candidates allow.
#[derive(Clone, Copy)]
pub struct Nodes<S: Simd> {
    pub cells: Cells<S>,
    /// The index of the node's puzzle.
    pub owner: Word<S>,
    /// The sum of its cells after its last round. Cells only lose bits, so it changes whenever one does.
    pub checksum: Word<S>,
    /// The lanes that hold a node. The others hold stale words, which are swept along and ignored.
    pub live: LaneSet,
}

impl<S: Simd> Nodes<S> {
    /// No nodes.
    #[inline(always)]
    pub fn none(simd: S) -> Self {
        let zero = splat(simd, 0);
        Self { cells: [splat(simd, ALL); 81], owner: zero, checksum: zero, live: LaneSet::NONE }
    }

    /// Marks lanes whose cells were just filled as the root nodes of their owners.
    #[inline(always)]
    pub fn adopt(&mut self, simd: S, lanes: LaneSet, owners: Word<S>) {
        let adopted = lanes.mask(simd);
        self.owner = adopted.select(owners, self.owner);
        self.checksum = adopted.select(splat(simd, UNSEEN), self.checksum);
        self.live = self.live.or(lanes);
    }

    /// The index of the puzzle in one lane.
    #[inline(always)]
    pub fn owner(&self, lane: usize) -> u16 {
        get::<S>(&self.owner, lane)
    }

    /// Fills a lane's cells.
    #[inline(always)]
    pub fn write(&mut self, lane: usize, board: &Board) {
        for (cell, candidates) in self.cells.iter_mut().zip(board.cells()) {
            set::<S>(cell, lane, candidates.bits());
        }
    }

    /// Drops the nodes of a puzzle.
    #[inline(always)]
    pub fn forget(&mut self, owner: u16) {
        self.live = self.live.without(LaneSet::of(self.owner.simd_eq(owner)));
    }
}
