//! The ledgers of a batch. A puzzle is known by its index, its *owner*, which each of its nodes carries.

use fearless_simd::Simd;

use super::infer;
use super::lanes::LaneSet;
use super::nodes::Nodes;
use super::transpose;
use crate::engine::ledger::Ledger;
use crate::engine::query::{Answer, End, Query};
use crate::engine::wide::lone;
use crate::engine::wide::macros::outlined;

/// A puzzle that takes this many guesses may be stuck, and only a walk can free itself.
const MOST_GUESSES: u64 = 400;

pub struct Books<'a> {
    pub query: Query,
    pub answers: &'a mut [Answer],
}

impl Books<'_> {
    #[inline(always)]
    pub fn answer(&mut self, owner: u16) -> &mut Answer {
        &mut self.answers[usize::from(owner)]
    }

    #[inline(always)]
    fn ledger(&mut self, owner: u16) -> Ledger<'_, '_> {
        Ledger::new(self.query, self.answer(owner), None)
    }

    /// Leaves a puzzle to be searched alone, once the batch is done. The caller drops its nodes.
    #[inline(always)]
    pub fn put_off(&mut self, owner: u16) {
        if !self.ledger(owner).is_over() {
            self.answer(owner).end = End::PutOff;
        }
    }

    /// Records the solutions among the `full` nodes. Returns the lanes whose puzzles need no more search.
    #[inline(always)]
    pub fn report<S: Simd>(&mut self, simd: S, nodes: &Nodes<S>, full: LaneSet) -> LaneSet {
        outlined!(simd, {
            let solved = full.and(infer::solved(simd, &nodes.cells));
            let mut finished = LaneSet::NONE;
            if self.ledger(0).wants_grids() {
                transpose::read_grids(simd, &nodes.cells, solved, |lane, solution| {
                    if self.ledger(nodes.owner(lane)).record(|grid| *grid = *solution).is_break() {
                        finished.insert(lane);
                    }
                });
            } else {
                for lane in solved {
                    if self.ledger(nodes.owner(lane)).record(|_| {}).is_break() {
                        finished.insert(lane);
                    }
                }
            }
            finished
        })
    }

    /// Counts a guess in each of these lanes. Returns those whose puzzles are given up, or put off, instead.
    #[inline(always)]
    pub fn charge<S: Simd>(&mut self, nodes: &Nodes<S>, lanes: LaneSet) -> LaneSet {
        let patience = lone::patience(self.query);
        let mut refused = LaneSet::NONE;
        for lane in lanes {
            let owner = nodes.owner(lane);
            if self.answer(owner).guesses >= MOST_GUESSES || self.answer(owner).found >= patience {
                self.put_off(owner);
                refused.insert(lane);
            } else if self.ledger(owner).charge().is_break() {
                refused.insert(lane);
            }
        }
        refused
    }
}
