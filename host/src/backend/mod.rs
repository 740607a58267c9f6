//! What answers a batch of puzzles. The back end is chosen here and nowhere else.

mod cpu;
mod gpu;

use std::num::NonZero;

use anyhow::{Context, Result};
pub use cpu::Cpu;
pub use gpu::{GpuArgs, Kernel};
use ninefold_core::engine::{Puzzles, Simd};
use ninefold_core::{Answer, Query};

use crate::input::Appetite;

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

/// The back ends that can be asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Choice {
    /// The faster one for the job
    #[default]
    Auto,
    /// The processor's cores
    Cpu,
    /// An NVIDIA GPU
    Gpu,
}

/// What a back end is chosen by.
#[derive(Clone, Debug)]
pub struct Request {
    /// What the user asked for.
    pub choice: Choice,
    /// The processor's level, if not its best.
    pub simd: Option<Simd>,
    /// Which GPU, and how it is used.
    pub gpu: GpuArgs,
    /// The puzzles in a batch, if the user has chosen.
    pub batch_size: Option<NonZero<usize>>,
    /// Where to ask the input for full batches.
    pub appetite: Appetite,
    /// The size of the input, if it is known.
    pub bytes: Option<u64>,
}

/// The back end for a job.
pub fn choose(request: Request) -> Result<Box<dyn Backend>> {
    let cpu = Cpu::new(request.simd)?;
    match request.choice {
        Choice::Auto => Ok(gpu::auto(cpu, request)),
        Choice::Cpu => Ok(Box::new(cpu)),
        Choice::Gpu => gpu::open(cpu, request).context("no GPU can be used"),
    }
}

/// A line about each GPU, or the reason why none can be used.
pub fn gpus() -> Result<Vec<String>> {
    gpu::list()
}
