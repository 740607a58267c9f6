//! An NVIDIA GPU, with the processor checking its answers and finishing what it leaves open.
//!
//! ```text
//!   auto --> session --> stream --> device --> cust --> driver --> libcuda
//!               |        (pack, copy, launch, copy back)
//!               +------> check
//! ```

#[cfg(feature = "cuda")]
mod auto;
#[cfg(feature = "cuda")]
mod check;
#[cfg(feature = "cuda")]
mod device;
#[cfg(feature = "cuda")]
mod driver;
#[cfg(feature = "cuda")]
mod session;
#[cfg(feature = "cuda")]
mod stream;

use std::time::Duration;

use anyhow::Result;

use super::{Backend, Cpu, Request};

/// The options of the GPU back end.
#[derive(clap::Args, Clone, Copy, Debug, Default)]
pub struct GpuArgs {
    /// Which GPU, as `sudoku info` numbers them [default: 0]
    #[arg(long, value_name = "N", help_heading = "Hardware")]
    pub device: Option<u32>,
    /// How the GPU goes about it
    #[arg(long, default_value = "search", help_heading = "Hardware")]
    pub kernel: Kernel,
    /// `--backend auto` takes the GPU for hard puzzles that would take the processor this much longer; 0 is always
    /// [default: 2]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "Hardware", hide_short_help = true)]
    pub gpu_threshold: Option<Duration>,
}

fn seconds(text: &str) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

/// The kernel that sees a puzzle first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Kernel {
    /// A thread for each puzzle
    #[default]
    Search,
    /// The lab's thread for each cell, and then the search for what that leaves open
    PerCell,
}

#[cfg(feature = "cuda")]
pub use device::list;

/// The GPU, or the reason why it can't be used.
#[cfg(feature = "cuda")]
pub fn open(cpu: Cpu, request: Request) -> Result<Box<dyn Backend>> {
    Ok(Box::new(session::Session::open(cpu, &request)?))
}

/// The processor, until the job shows itself to be worth a GPU.
#[cfg(feature = "cuda")]
pub fn auto(cpu: Cpu, request: Request) -> Box<dyn Backend> {
    Box::new(auto::Auto::new(cpu, request))
}

#[cfg(not(feature = "cuda"))]
pub fn list() -> Result<Vec<String>> {
    anyhow::bail!("this program was built without the `cuda` feature")
}

#[cfg(not(feature = "cuda"))]
pub fn open(cpu: Cpu, request: Request) -> Result<Box<dyn Backend>> {
    list().map(|_| auto(cpu, request))
}

#[cfg(not(feature = "cuda"))]
pub fn auto(cpu: Cpu, _: Request) -> Box<dyn Backend> {
    Box::new(cpu)
}
