//! The depth-first search of one puzzle: one node, and the [`Trail`] that leads to it.
//!
//! It is written once, for any [`Cursor`]: the one lane of firmware, or a node that is spread over vectors.

mod blame;
mod pairing;
mod trail;

use super::cursor::{Cursor, Progress};
use super::ledger::{Ledger, Pass};
use crate::Board;
use blame::Blame;
use trail::Trail;

/// The depth-first search of one puzzle.
#[derive(Clone)]
pub struct Walk<C> {
    node: C,
    /// Whether the node is still to be searched. If not, the next step begins by backtracking.
    is_live: bool,
    root: C,
    trail: Trail,
    blame: Blame,
}

impl<C: Cursor> Walk<C> {
    /// With nothing to search. From an empty node it is all zeros, so that placing it takes no copy.
    #[inline(always)]
    pub const fn idle(root: C) -> Self {
        Self { node: root, is_live: false, root, trail: Trail::new(), blame: Blame::NONE }
    }

    /// At the root of a puzzle.
    #[inline(always)]
    #[cfg(feature = "simd")]
    pub fn new(root: C) -> Self {
        Self { is_live: true, ..Self::idle(root) }
    }

    /// Goes to the root of another puzzle.
    pub fn reroot(&mut self, root: &Board) {
        self.root.load(root);
        self.blame = Blame::NONE;
        self.restart();
    }

    /// Goes back to the root.
    #[inline(always)]
    pub fn restart(&mut self) {
        self.node = self.root;
        self.is_live = true;
        self.trail.clear();
        self.blame.note_progress();
    }

    /// About how many times the work so far must double before the search ends.
    #[cfg(feature = "simd")]
    pub fn doublings_left(&self) -> usize {
        self.trail.unturned()
    }

    /// Takes one step, with the same `spare` nodes as the last. Returns `false` when none was left to take.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn step(&mut self, spare: &mut C::Spare, ledger: &mut Ledger) -> bool {
        if !self.is_live && !self.trail.backtrack(spare, &mut self.node, &self.root) {
            return false;
        }
        self.is_live = match self.node.settle(ledger) {
            Progress::Changing => true,
            Progress::Stalled(_) if self.blame.is_stuck() && self.pair_off() => true,
            Progress::Stalled(stall) => return self.guess(&stall, spare, ledger),
            Progress::Solved => {
                self.record(ledger);
                false
            }
            Progress::Dead => {
                if self.blame.is_stuck() {
                    self.blame.note_dead_end(&self.node, self.trail.guessed());
                }
                false
            }
        };
        true
    }

    /// The end of a step whose node has stalled. Returns `false` if the ledger allows no more guesses, which ends
    /// the search.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn guess(&mut self, stall: &C::Stall, spare: &mut C::Spare, ledger: &mut Ledger) -> bool {
        if ledger.charge().is_break() {
            return false;
        }
        self.blame.note_guess();
        let cell = if self.blame.is_stuck() {
            ledger.note_disorder();
            self.blame.most_blamed(&self.node)
        } else if ledger.pass == Pass::Count {
            self.node.best_cell(stall)
        } else {
            self.node.first_cell(stall)
        };
        // A node that has no open cell and yet is not solved has some digit twice.
        self.is_live = cell.is_some();
        if let Some(cell) = cell {
            self.trail.descend(spare, &mut self.node, cell, self.blame.is_stuck());
        }
        true
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn record(&mut self, ledger: &mut Ledger) {
        self.blame.note_progress();
        #[rustfmt::skip]
        let flow = ledger.record(#[inline(always)] |grid| self.node.write_solution(grid));
        if flow.is_break() {
            if ledger.pass == Pass::Least {
                self.trail.rewind_to_order();
            } else {
                self.trail.clear();
            }
        }
    }

    /// Returns whether the pairing struck a candidate.
    #[inline(never)]
    fn pair_off(&mut self) -> bool {
        let mut board = self.node.board();
        let has_struck = pairing::pair_off::<{ pairing::SIDE_BY_SIDE }>(&mut board);
        if has_struck {
            self.node.load(&board);
        }
        has_struck
    }
}
