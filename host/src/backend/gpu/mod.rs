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
mod error;
#[cfg(feature = "cuda")]
mod pool;
#[cfg(feature = "cuda")]
mod start_up;
#[cfg(feature = "cuda")]
mod stream;
#[cfg(feature = "cuda")]
mod unused;

use std::num::NonZero;

pub use error::Error;

use super::{Backend, Cpu};

/// Which GPU is used, and how.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// The GPU's number, as [`list`] gives it.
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

/// Describes each GPU in a line, which starts with its number.
///
/// # Errors
/// The reason why there is none.
pub fn list() -> Result<Vec<String>, Error> {
    #[cfg(feature = "cuda")]
    return device::list();
    #[cfg(not(feature = "cuda"))]
    Err(Error::NotBuilt)
}

/// Opens a GPU and tests it. `cpu` checks its answers, and finishes the searches that it leaves open.
///
/// # Errors
/// [`NoGpu`](super::Error::NoGpu), with the reason why it can't be used.
#[cfg_attr(not(feature = "cuda"), expect(unused_variables))]
pub fn open(cpu: Cpu, options: Options) -> Result<Box<dyn Backend>, super::Error> {
    #[cfg(feature = "cuda")]
    return start_up::open_tested(cpu, options).map_err(super::Error::NoGpu);
    #[cfg(not(feature = "cuda"))]
    Err(super::Error::NoGpu(Error::NotBuilt))
}
