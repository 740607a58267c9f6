//! Notices that a search is stuck, and steers it towards the cells where it keeps failing.
//!
//! A sparse grid can hide a small contradiction in one corner. Guessing elsewhere proves that same
//! contradiction again under every arrangement of the rest of the grid; guessing in the corner ends the search.

use super::best::Best;
use super::lanes::{Cells, LaneSet, Lanes};

/// This many turns at guessing, with no new puzzle or solution, mean that the search is stuck. A turn counts
/// for more the more lanes it splits, but a dive from the empty grid stays within patience at every width.
const PATIENCE: u16 = 1024;
const MOST_FOR_A_TURN: usize = 4;

/// Recent dead ends by cell, shared by all lanes.
#[derive(Clone)]
pub struct Blame {
    waited: u16,
    dead_ends: [u8; 81],
}

impl Blame {
    pub const NONE: Self = Self { waited: 0, dead_ends: [0; 81] };

    #[inline(always)]
    pub fn is_stuck(&self) -> bool {
        self.waited >= PATIENCE
    }

    #[inline(always)]
    pub fn note_guesses(&mut self, lanes: LaneSet) {
        self.waited = PATIENCE.min(self.waited + lanes.len().min(MOST_FOR_A_TURN) as u16);
    }

    #[inline(always)]
    pub fn note_progress(&mut self) {
        self.waited = 0;
    }

    /// Each `dead` lane blames its emptied cells and the cell of its last guess.
    #[inline(always)]
    pub fn note_dead_ends<L: Lanes>(&mut self, l: L, cells: &Cells<L>, guessed: L::Word, dead: LaneSet) {
        let mut most = 0;
        for (index, (count, &cell)) in (0..).zip(self.dead_ends.iter_mut().zip(cells)) {
            let accused = l.is_zero(l.min(cell, guessed ^ l.splat(index)));
            *count = count.saturating_add(l.lanes(accused).and(dead).len() as u8);
            most = most.max(*count);
        }
        if most == u8::MAX {
            self.dead_ends.iter_mut().for_each(|count| *count /= 2);
        }
    }

    /// The index of the open cell with the most blame, less eight for each candidate.
    #[inline(always)]
    pub fn most_blamed<L: Lanes>(&self, l: L, cells: &Cells<L>) -> L::Word {
        let mut best = Best::above(l, 0);
        for (index, (&count, &cell)) in (0..).zip(self.dead_ends.iter().zip(cells)) {
            let rank = l.splat(u16::from(count) + 80) - l.shl(l.size(cell), 3);
            best.offer(l, l.splat(index), l.select(l.is_zero(l.rest(cell)), l.splat(0), rank));
        }
        best.cell
    }
}
