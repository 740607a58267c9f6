//! Notices that a search is stuck, and steers it towards the cells where it keeps failing.
//!
//! A sparse grid can hide a small contradiction in one corner. Guessing elsewhere proves that same
//! contradiction again under every arrangement of the rest of the grid; guessing in the corner ends the search.

use crate::Cell;
use crate::engine::cursor::Cursor;

/// After this many guesses with no solution, a search may be stuck. The hardest proper grids take a few hundred.
const PATIENCE: u32 = 1024;
/// A search acts as stuck for one guess in this many. Each then takes some twenty times as long.
const SPELL: u32 = 32;

/// How long a search has gone without a solution, and its recent dead ends by cell.
#[derive(Clone)]
pub struct Blame {
    waited: u32,
    /// For how many more guesses it acts as stuck.
    spell: u32,
    dead_ends: [u8; 81],
}

impl Blame {
    pub const NONE: Self = Self { waited: 0, spell: 0, dead_ends: [0; 81] };

    #[inline(always)]
    pub fn is_stuck(&self) -> bool {
        self.spell > 0
    }

    /// A search cannot tell whether it is stuck or merely long, so it shares its time between the two. It acts as
    /// stuck for a spell each time that its wait doubles: from 1,024 guesses to 1,056, from 2,048 to 2,112, and so on.
    #[inline(always)]
    pub fn note_guess(&mut self) {
        self.waited = self.waited.wrapping_add(1);
        let has_doubled = self.waited >= PATIENCE && self.waited & (self.waited - 1) == 0;
        self.spell = if has_doubled { self.waited / SPELL } else { self.spell.saturating_sub(1) };
    }

    #[inline(always)]
    pub fn note_progress(&mut self) {
        self.waited = 0;
        self.spell = 0;
    }

    /// A dead node blames its emptied cells and the cell of its last guess. Older blame fades by halves.
    #[inline(never)]
    pub fn note_dead_end(&mut self, node: &impl Cursor, guessed: Option<Cell>) {
        let mut most = 0;
        for (count, cell) in self.dead_ends.iter_mut().zip(Cell::all()) {
            *count += u8::from(node.get(cell).is_empty() | (guessed == Some(cell)));
            most = most.max(*count);
        }
        if most == u8::MAX {
            self.dead_ends.iter_mut().for_each(|count| *count /= 2);
        }
    }

    /// The open cell with the most blame, less eight for each candidate. The first wins a tie.
    #[inline(never)]
    pub fn most_blamed(&self, node: &impl Cursor) -> Option<Cell> {
        let mut best = (0, None);
        for (&count, cell) in self.dead_ends.iter().zip(Cell::all()) {
            let size = node.get(cell).len();
            let rank = if size > 1 { usize::from(count) + 80 - 8 * size } else { 0 };
            if rank > best.0 {
                best = (rank, Some(cell));
            }
        }
        best.1
    }
}
