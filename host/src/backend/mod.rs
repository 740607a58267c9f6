//! What answers a batch of puzzles. A back end knows only puzzles and answers.

mod cpu;
pub mod gpu;

use std::num::NonZero;

use anyhow::Result;
pub use cpu::Cpu;
use ninefold_core::engine::Puzzles;
use ninefold_core::{Answer, Query};

/// A kind of hardware, shared by all of a run's threads.
pub trait Backend: Sync {
    /// What one thread needs of it: memory, a stream.
    fn worker(&self) -> Result<Box<dyn Worker + '_>>;

    /// How many puzzles it wants at once, if the pipeline's choice won't do.
    fn batch_size(&self) -> Option<NonZero<usize>> {
        None
    }

    /// A few words for reports, such as `cpu (avx2)`.
    fn name(&self) -> String;
}

/// One thread's share of a back end.
pub trait Worker {
    /// Answers each puzzle, at the same index of `answers`, which is as long.
    fn run(&mut self, puzzles: Puzzles, query: Query, answers: &mut [Answer]) -> Result<()>;
}
