//! Brings the puzzles of a batch into free lanes, in order.

use fearless_simd::Simd;

use super::books::Books;
use super::lanes::{LaneSet, get, set};
use super::nodes::Nodes;
use super::transpose;
use crate::engine::Puzzles;
use crate::engine::wide::macros::outlined;
use crate::{Answer, Board};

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

    /// Puts the next puzzles into the free lanes of `nodes`, and opens their ledgers.
    #[inline(always)]
    pub fn fill<S: Simd>(&mut self, simd: S, nodes: &mut Nodes<S>, books: &mut Books) {
        outlined!(simd, {
            let mut owners = nodes.owner;
            let mut filled = LaneSet::NONE;
            for (lane, owner) in LaneSet::all::<S>().without(nodes.live).zip(self.left.clone()) {
                *books.answer(owner) = Answer::NO_SOLUTION_YET;
                set::<S>(&mut owners, lane, owner);
                filled.insert(lane);
            }
            self.left.start += filled.len() as u16;
            let index = |lane| usize::from(get::<S>(&owners, lane));
            match self.puzzles {
                Puzzles::Givens(grids) if transpose::pays::<S>(filled) => {
                    transpose::write_grids(simd, &mut nodes.cells, filled, |lane| &grids[index(lane)]);
                }
                Puzzles::Pencilmarks(boards) if transpose::pays::<S>(filled) => {
                    transpose::write_boards(simd, &mut nodes.cells, filled, |lane| &boards[index(lane)]);
                }
                Puzzles::Givens(grids) => filled.for_each(|lane| nodes.write(lane, &Board::from(&grids[index(lane)]))),
                Puzzles::Pencilmarks(boards) => filled.for_each(|lane| nodes.write(lane, &boards[index(lane)])),
            }
            nodes.adopt(simd, filled, owners);
        });
    }
}
