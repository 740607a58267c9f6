//! What answers puzzles: the processor or a GPU. A back end knows only puzzles and answers.
//!
//! A [`Runner`] shares a slice of puzzles among threads, each of which has a [`Worker`] of one [`Backend`].

mod cpu;
pub mod gpu;
mod runner;

use std::num::NonZero;

pub use cpu::Cpu;
use ninefold_core::engine::{Puzzles, Simd};
use ninefold_core::{Answer, Query};
pub use runner::Runner;

/// A kind of hardware, shared by all of a run's threads.
pub trait Backend: Send + Sync {
    /// Makes what one thread needs in order to use it.
    fn worker(&self) -> Box<dyn Worker + '_>;

    /// How many puzzles a thread should hand over at once, if it is a device, which is only fast on large batches.
    fn batch_size(&self) -> Option<NonZero<usize>> {
        None
    }

    /// How many puzzles so far have outlasted a device's budget of steps, and been finished by the processor.
    fn stragglers(&self) -> usize {
        0
    }

    /// A few words for reports, such as `cpu (avx2)`.
    fn name(&self) -> String;
}

/// One thread's share of a back end.
pub trait Worker {
    /// Answers each puzzle, at the same index of `answers`, which must be as long.
    ///
    /// # Errors
    /// [`Error::GpuFailed`], if a device fails or gives a wrong answer.
    fn run(&mut self, puzzles: Puzzles, query: Query, answers: &mut [Answer]) -> Result<(), Error>;

    /// Does the same in several calls of [`run`](Self::run), each on at most `size` puzzles.
    ///
    /// # Errors
    /// The first error of those calls.
    fn run_in_chunks(
        &mut self,
        size: NonZero<usize>,
        puzzles: Puzzles,
        query: Query,
        answers: &mut [Answer],
    ) -> Result<(), Error> {
        for (index, answers) in answers.chunks_mut(size.get()).enumerate() {
            self.run(part(puzzles, index * size.get(), answers.len()), query, answers)?;
        }
        Ok(())
    }
}

/// Why puzzles were not answered.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The processor lacks the instructions that were asked for.
    #[error("this processor has no {}; its best is {}", .0.name(), Simd::best().name())]
    NoSimd(Simd),
    /// The GPU can't be opened, or has failed its start-up test.
    #[error("no GPU can be used: {0}")]
    NoGpu(gpu::Error),
    /// The GPU failed during a run. Only a sample of its verdicts is checked, so earlier ones may be wrong too.
    #[error("the GPU failed, so trust none of this run's answers: {0}")]
    GpuFailed(gpu::Error),
    /// The caller cancelled the run.
    #[error("the run was cancelled")]
    Cancelled,
}

/// The puzzles that go with a part of their answers.
fn part(puzzles: Puzzles, start: usize, count: usize) -> Puzzles {
    puzzles.get(start..start + count).expect("there is a puzzle for each answer")
}

/// Whether two searches of a puzzle, or of two disguises of it, may both have counted rightly.
#[cfg(any(feature = "cli", feature = "cuda"))]
pub(crate) fn counts_agree(goal: ninefold_core::Goal, first: &Answer, second: &Answer) -> bool {
    use ninefold_core::{Count, Goal};

    match (goal, first.count(), second.count()) {
        (Goal::Propagate, first, second) => first == second,
        // Searches guess in different orders, so one may run out of guesses where the other does not.
        (_, Count::GaveUp, _) | (_, _, Count::GaveUp) => true,
        // A search for one solution may or may not learn that it is the only one.
        (Goal::Any, first, second) => (first == Count::Exactly(0)) == (second == Count::Exactly(0)),
        (_, first, second) => first == second,
    }
}
