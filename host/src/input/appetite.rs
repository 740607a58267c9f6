//! Lets a back end that needs large batches say so, even once a run is under way.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The fewest puzzles that a batch should have, even if that means waiting for a pipe. It starts at 0.
#[derive(Clone, Debug, Default)]
pub struct Appetite(Arc<AtomicUsize>);

impl Appetite {
    /// Applies from the next batch on.
    pub fn set(&self, puzzles: usize) {
        self.0.store(puzzles, Relaxed);
    }

    pub(super) fn get(&self) -> usize {
        self.0.load(Relaxed)
    }
}
