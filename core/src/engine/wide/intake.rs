//! Brings the puzzles of a batch into free lanes, in order.

use fearless_simd::Simd;

use super::nodes::Nodes;
use super::transpose;
use super::vector::Vector;
use crate::Board;
use crate::engine::Puzzles;
use crate::engine::lanes::{LaneSet, Lanes, outlined};
use crate::engine::ledger::Ledger;

pub struct Intake<'a> {
    puzzles: Puzzles<'a>,
    /// The indices of those not yet taken.
    left: core::ops::Range<u16>,
}

impl<'a> Intake<'a> {
    pub fn new(puzzles: Puzzles<'a>) -> Self {
        Self { puzzles, left: 0..puzzles.len() as u16 }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.left.is_empty()
    }

    /// Puts a puzzle that was taken earlier back in a lane.
    #[inline(always)]
    pub fn write_again<L: Lanes>(&self, nodes: &mut Nodes<L>, lane: usize) {
        if let Some(puzzle) = self.puzzles.board(L::get(&nodes.owner, lane).into()) {
            nodes.write(lane, &puzzle);
        }
    }

    /// Puts the next puzzles that the ledger admits into the free lanes of `nodes`.
    #[inline(always)]
    pub fn fill<S: Simd>(&mut self, l: Vector<S>, nodes: &mut Nodes<Vector<S>>, ledger: &mut Ledger) {
        outlined!(l, {
            let (mut owners, mut filled, mut left) = (nodes.owner, LaneSet::NONE, self.left.clone());
            for lane in Vector::<S>::EVERY_LANE.without(nodes.live) {
                let Some(owner) = left.find(|&owner| ledger.admit(owner)) else { break };
                Vector::<S>::set(&mut owners, lane, owner);
                filled.insert(lane);
            }
            self.left = left;
            let index = |lane| usize::from(Vector::<S>::get(&owners, lane));
            match self.puzzles {
                Puzzles::Givens(grids) if transpose::pays::<S>(filled) => {
                    transpose::write_grids(l, &mut nodes.cells, filled, |lane| &grids[index(lane)]);
                }
                Puzzles::Pencilmarks(boards) if transpose::pays::<S>(filled) => {
                    transpose::write_boards(l, &mut nodes.cells, filled, |lane| &boards[index(lane)]);
                }
                Puzzles::Givens(grids) => filled.for_each(|lane| nodes.write(lane, &Board::from(&grids[index(lane)]))),
                Puzzles::Pencilmarks(boards) => filled.for_each(|lane| nodes.write(lane, &boards[index(lane)])),
            }
            nodes.adopt(l, filled, owners);
        });
    }
}
