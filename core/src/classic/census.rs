//! What one pass over a unit's cells shows. With it, most rules see at a glance that they have nothing to do.

use crate::Candidates;
use crate::model::places::Places;

/// How a unit's candidates are spread.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Census {
    /// The digits of the cells that have one candidate.
    pub placed: Candidates,
    /// The digits of the cells that have several.
    pub open: Candidates,
    /// The digits with at least one, two and three holders.
    held: [Candidates; 3],
    /// Nine bits for each size from 0 to 5: the places of the cells with that many candidates. Size 5 has all larger
    /// cells too.
    by_size: u64,
}

impl Census {
    #[inline]
    pub fn of(cells: &[Candidates; 9]) -> Self {
        let mut census = Self::default();
        for &cell in cells.iter().rev() {
            let [once, twice, thrice] = census.held;
            census.held = [once | cell, twice | (once & cell), thrice | (twice & cell)];
            let placed = if cell.len() == 1 { cell } else { Candidates::NONE };
            census.placed |= placed;
            census.open |= cell - placed;
            // Doubling moves the cells seen so far up one place, in all the sizes at once.
            census.by_size = census.by_size * 2 + (1 << (9 * cell.len().min(5)));
        }
        census
    }

    /// The places of the cells with this many candidates, at most 4.
    #[inline]
    pub fn sized(&self, size: usize) -> Places {
        Places::from_bits_truncate((self.by_size >> (9 * size)) as u16)
    }

    /// The digits with several holders.
    #[inline]
    pub fn shared(&self) -> Candidates {
        self.held[1]
    }

    /// The digits with exactly one holder.
    #[inline]
    pub fn held_once(&self) -> Candidates {
        self.held[0] - self.held[1]
    }

    /// The digits with exactly two holders.
    #[inline]
    pub fn held_twice(&self) -> Candidates {
        self.held[1] - self.held[2]
    }

    /// Whether every cell has a candidate, and no placed digit has a second holder.
    #[inline]
    pub fn is_sane(&self) -> bool {
        self.sized(0).is_empty() && (self.placed & self.shared()).is_empty()
    }

    /// Whether a group of this many cells can leave any other cell something to lose.
    #[inline]
    pub fn has_cells_beyond(&self, group: usize) -> bool {
        // In a sane unit the fixed cells share nothing, so they neither join a group nor lose to one.
        9 - self.sized(1).len() > group || !self.is_sane()
    }
}
