//! Picks out the puzzles of a pool that would take dozens of guesses, for the [join](crate::engine::wide::layouts).

use fearless_simd::{Simd, prelude::*};

use super::books::Books;
use super::lanes::{LaneSet, not_unrolled, splat};
use super::nodes::Nodes;
use crate::engine::Query;
use crate::engine::wide::layouts::join;
use crate::engine::wide::macros::outlined;
use crate::engine::wide::triads::rest;

/// The trend stays within this of zero, so that it follows a batch whose puzzles change.
const MEMORY: i32 = 16;
/// While the trend is at its lowest, only one vector of stalled nodes in this many is looked at.
const GLANCE: u32 = 16;

pub struct Triage {
    is_on: bool,
    /// How many more roots have looked hard than have not. In an easier batch, even those that do are seldom worth a join.
    trend: i32,
    passed_over: u32,
}

impl Triage {
    pub fn new(query: Query) -> Self {
        Self { is_on: join::can_answer(query), trend: 0, passed_over: 0 }
    }

    /// Those of the stalled nodes that are the roots of hard puzzles.
    #[inline(always)]
    pub fn hard_roots<S: Simd>(&mut self, simd: S, stalled: &Nodes<S>, books: &mut Books) -> LaneSet {
        self.passed_over += 1;
        if !self.is_on || self.trend == -MEMORY && self.passed_over < GLANCE {
            return LaneSet::NONE;
        }
        // A root is the one node of a puzzle that has made no guess.
        let mut roots = LaneSet::NONE;
        for lane in stalled.live {
            roots.0 |= u32::from(books.answer(stalled.owner(lane)).guesses == 0) << lane;
        }
        if !roots.any() {
            return LaneSet::NONE;
        }
        self.passed_over = 0;
        let (open, pairs) = outlined!(simd, {
            let mut open = splat(simd, 0);
            let mut larger = splat(simd, 0);
            for &cell in not_unrolled(&stalled.cells) {
                open += rest(cell).min(1);
                larger += rest(rest(cell)).min(1);
            }
            (open, open - larger)
        });
        let fitting = roots.and(LaneSet::of(open.simd_le(join::MOST_OPEN)));
        // Only the plainly hard raise the trend. While it is up, those that the lone search would join are let through.
        let hard = fitting.and(LaneSet::of(pairs.simd_lt(join::MOST_PAIRS)));
        self.trend = (self.trend + 2 * hard.len() as i32 - roots.len() as i32).clamp(-MEMORY, MEMORY);
        if self.trend < 0 { LaneSet::NONE } else { fitting.and(LaneSet::of(pairs.simd_le(join::MOST_PAIRS))) }
    }
}
