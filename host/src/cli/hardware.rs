//! The options that choose what does the solving. The back end is chosen here and nowhere else.

use std::num::NonZero;

use anyhow::Result;
use ninefold_core::engine::Simd;
use ninefold_core::{Goal, Query};

use super::values;
use crate::backend::{Cpu, gpu};
use crate::job::Answerer;

/// A batch is held in memory, so a larger one is cut down to this many puzzles.
const BATCH_SIZE_LIMIT: NonZero<usize> = NonZero::new(1 << 20).unwrap();

/// The option of a command that uses the engine on the processor.
#[derive(clap::Args, Clone, Copy, Debug, Default)]
pub struct SimdArgs {
    /// The processor's vector instructions to use
    #[arg(long, default_value = "auto", hide_default_value = true, help_heading = "Hardware")]
    #[arg(value_parser = values::simd())]
    // The full path keeps clap from taking the option as optional: `auto` is `None`.
    pub simd: std::option::Option<Simd>,
}

impl SimdArgs {
    /// The processor at the level that is asked for.
    pub fn cpu(self) -> Result<Cpu> {
        Ok(self.simd.map_or(Ok(Cpu::new()), Cpu::with_simd)?)
    }
}

/// The back ends that can be asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum BackendName {
    /// The processor: a GPU is used only when it is asked for
    #[default]
    Auto,
    /// The processor's cores
    Cpu,
    /// An NVIDIA GPU
    Gpu,
}

/// The options of a command that can use any back end.
#[derive(clap::Args, Clone, Debug, Default)]
pub struct HardwareArgs {
    /// What does the solving
    #[arg(long, default_value = "auto", hide_default_value = true, help_heading = "Hardware")]
    pub backend: BackendName,
    #[command(flatten)]
    pub simd: SimdArgs,
    /// Which GPU, as `sudoku info` numbers them
    #[arg(long, value_name = "N", default_value = "0", help_heading = "Hardware")]
    device: u32,
    /// How the GPU goes about it
    #[arg(long, default_value = "search", value_parser = values::kernel(), help_heading = "Hardware")]
    kernel: gpu::Kernel,
    /// Puzzles in each call to the back end [default: what suits it]
    #[arg(long, value_name = "N", value_parser = batch_size, help_heading = "Hardware")]
    pub batch_size: Option<NonZero<usize>>,
    /// Give up on a puzzle that needs more guesses than this
    #[arg(long, value_name = "N")]
    pub max_guesses: Option<u64>,
}

fn batch_size(text: &str) -> Result<NonZero<usize>> {
    Ok(text.parse::<NonZero<usize>>()?.min(BATCH_SIZE_LIMIT))
}

/// Hides the GPU's options, through clap's `mut_args`, on a command whose time goes on human techniques. A GPU does
/// nothing for those.
pub fn hide_gpu_option(option: clap::Arg) -> clap::Arg {
    if ["backend", "device", "kernel"].contains(&option.get_id().as_str()) { option.hide(true) } else { option }
}

impl HardwareArgs {
    /// What to ask of each puzzle.
    pub fn query(&self, goal: Goal) -> Query {
        Query::new(goal).max_guesses(self.max_guesses.unwrap_or(u64::MAX))
    }

    /// Opens the back end that the options ask for, to be asked for this goal.
    pub fn answerer(&self, goal: Goal) -> Result<Answerer> {
        let cpu = self.simd.cpu()?;
        let batch_size = self.batch_size;
        let backend = match self.backend {
            BackendName::Auto | BackendName::Cpu => Box::new(cpu),
            BackendName::Gpu => gpu::open(cpu, gpu::Options { device: self.device, kernel: self.kernel, batch_size })?,
        };
        Ok(Answerer { backend, query: self.query(goal), batch_size })
    }
}
