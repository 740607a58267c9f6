//! Where a depth-first search is in its tree, in a few hundred bytes: the path of decisions to its node.
//!
//! The nodes from before the latest guesses are kept, as far as the caller has room. An older one is made
//! again by replaying the path on the puzzle, so more room only saves time.

use heapless::Vec;

use crate::engine::cursor::Cursor;
use crate::{Candidates, Cell, Digit};

/// What the path says of a cell.
#[derive(Clone, Copy)]
enum Decision {
    /// It holds this digit; the greater ones are yet to be tried.
    Trying(Digit),
    /// It holds a digit greater than this.
    Above(Digit),
    /// It holds this digit, the last that was left.
    Settled(Digit),
}

impl Decision {
    fn candidates(self) -> Candidates {
        match self {
            Self::Trying(digit) | Self::Settled(digit) => digit.into(),
            Self::Above(digit) => Candidates::from_bits_truncate(u16::MAX << digit.get()),
        }
    }
}

/// The untried branches of a node. Every call must be given the same `spare` nodes.
#[derive(Clone)]
pub struct Trail {
    /// Only the last decision may leave its cell open, so no cell is here twice.
    path: Vec<(Cell, Decision), 81, u8>,
    /// The spare nodes are a ring. This many of them, ending before `top`, belong to the latest `Trying`s.
    saved: u8,
    top: u8,
    /// How many decisions, from the first, were made before the search was stuck.
    orderly: u8,
    /// Whether to come back to the end of the path itself, rather than to its next branch.
    rewound: bool,
}

impl Trail {
    /// At the root of a puzzle.
    pub const fn new() -> Self {
        Self { path: Vec::new(), saved: 0, top: 0, orderly: 0, rewound: false }
    }

    /// The cell of the latest guess.
    #[inline(always)]
    pub fn guessed(&self) -> Option<Cell> {
        self.path.last().map(|&(cell, _)| cell)
    }

    /// Drops every untried branch.
    #[inline(always)]
    pub fn clear(&mut self) {
        self.path.clear();
        (self.saved, self.orderly, self.rewound) = (0, 0, false);
    }

    /// How many of the decisions, from the first, are still on their first branch.
    #[cfg(feature = "simd")]
    pub fn unturned(&self) -> usize {
        self.path.iter().take_while(|(_, decision)| matches!(decision, Decision::Trying(_))).count()
    }

    /// Ends the search for the least solution, unless it reached one while stuck, by guessing out of order. That
    /// shows only that there is a solution where those guesses began, so it goes back there.
    #[inline(always)]
    pub fn rewind_to_order(&mut self) {
        if usize::from(self.orderly) < self.path.len() {
            self.path.truncate(self.orderly.into());
            (self.saved, self.rewound) = (0, true);
        } else {
            self.clear();
        }
    }

    /// Guesses the least candidate of an open cell, and leaves the others for later.
    #[inline(always)]
    pub fn descend<C: Cursor>(&mut self, spare: &mut C::Spare, node: &mut C, mut cell: Cell, is_stuck: bool) {
        let mut orderly = usize::from(self.orderly) == self.path.len() && !is_stuck;
        if let Some((last, decision @ Decision::Above(_))) = self.path.last_mut() {
            if let Some(digit) = node.get(*last).single() {
                *decision = Decision::Settled(digit);
            } else {
                // The same decision goes on, and is as orderly as it was.
                (cell, orderly) = (*last, false);
                self.path.pop();
            }
        }
        let Some(digit) = node.get(cell).first() else { return };
        self.orderly += u8::from(orderly);
        // There is room, since the cell is open and those on the path are not.
        let _ = self.path.push((cell, Decision::Trying(digit)));
        let room = ring_size::<C>(spare);
        if room > 0 {
            node.save(spare, self.top.into());
            self.saved = room.min(self.saved + 1);
            self.top = if self.top + 1 == room { 0 } else { self.top + 1 };
        }
        node.restrict(cell, digit.into());
    }

    /// Takes the node to the latest untried branch. Returns `false` if there is none.
    #[inline(always)]
    pub fn backtrack<C: Cursor>(&mut self, spare: &C::Spare, node: &mut C, root: &C) -> bool {
        if !core::mem::take(&mut self.rewound) && self.advance().is_none() {
            return false;
        }
        if let Some(&(cell, decision)) = self.path.last().filter(|_| self.saved > 0) {
            self.saved -= 1;
            self.top = if self.top == 0 { ring_size::<C>(spare) } else { self.top }.wrapping_sub(1);
            node.restore(spare, self.top.into());
            node.restrict(cell, decision.candidates());
        } else {
            *node = *root;
            for &(cell, decision) in &self.path {
                node.restrict(cell, decision.candidates());
            }
        }
        true
    }

    /// Turns the path to the other branch of the latest guess that has one.
    #[inline(always)]
    fn advance(&mut self) -> Option<()> {
        loop {
            let (_, decision) = self.path.last_mut()?;
            if let Decision::Trying(digit) = *decision {
                *decision = Decision::Above(digit);
                return Some(());
            }
            self.path.pop();
            self.orderly = self.orderly.min(self.path.len() as u8);
        }
    }
}

/// No path could use more than 81 nodes.
#[inline(always)]
fn ring_size<C: Cursor>(spare: &C::Spare) -> u8 {
    C::room(spare).min(81) as u8
}
