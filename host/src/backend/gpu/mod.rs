//! An NVIDIA GPU, with the processor checking its answers and finishing what it leaves open.
//!
//! ```text
//!   dispatch --> pool --> stream --> device --> cust --> driver --> libcuda
//!      |            (copy in, launch, copy back)
//!      +-------> check
//! ```

#[cfg(feature = "cuda")]
mod check;
#[cfg(feature = "cuda")]
mod device;
#[cfg(feature = "cuda")]
mod dispatch;
#[cfg(feature = "cuda")]
mod driver;
#[cfg(feature = "cuda")]
mod pool;
#[cfg(feature = "cuda")]
mod start_up;
#[cfg(feature = "cuda")]
mod stream;
#[cfg(feature = "cuda")]
mod unused;

use std::num::NonZero;

use anyhow::Result;

use super::{Backend, Cpu};

/// Which GPU is used, and how.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Its number, as [`list`] gives it.
    pub device: u32,
    /// The kernel that sees a puzzle first.
    pub kernel: Kernel,
    /// The puzzles that a thread hands over at once, if the device is not to decide.
    pub batch_size: Option<NonZero<usize>>,
}

/// The kernel that sees a puzzle first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kernel {
    /// A thread for each puzzle.
    #[default]
    Search,
    /// The lab's thread for each cell, and then the search for what that leaves open.
    PerCell,
}

#[cfg(feature = "cuda")]
pub use device::list;

/// The GPU, or the reason why it can't be used. `cpu` checks its answers.
#[cfg(feature = "cuda")]
pub fn open(cpu: Cpu, options: Options) -> Result<Box<dyn Backend>> {
    use anyhow::Context;

    let gpu = dispatch::Gpu::open(cpu, options)?;
    start_up::test(&gpu).with_context(|| format!("{} failed its start-up test", gpu.name()))?;
    Ok(Box::new(gpu))
}

#[cfg(not(feature = "cuda"))]
const NOT_BUILT: &str = "this program was built without the `cuda` feature";

/// Fails, because this build has no `cuda` feature.
#[cfg(not(feature = "cuda"))]
pub fn list() -> Result<Vec<String>> {
    anyhow::bail!(NOT_BUILT)
}

/// Fails, because this build has no `cuda` feature.
#[cfg(not(feature = "cuda"))]
pub fn open(_: Cpu, _: Options) -> Result<Box<dyn Backend>> {
    anyhow::bail!(NOT_BUILT)
}
