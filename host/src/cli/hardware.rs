//! The options that choose what does the solving. The back end is chosen here and nowhere else.

use std::num::NonZero;

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use ninefold_core::engine::Simd;
use ninefold_core::{Goal, Query};

use crate::backend::{Backend, Cpu, gpu};

/// A batch is held in memory, so a larger one is cut down to this many puzzles.
const MAX_BATCH_SIZE: NonZero<usize> = NonZero::new(1 << 20).unwrap();

/// The option of a command that uses the engine on the processor.
#[derive(clap::Args, Clone, Copy, Debug, Default)]
pub struct SimdArgs {
    /// The processor's vector instructions to use
    #[arg(long, default_value = "auto", hide_default_value = true, value_parser = simd_parser(), help_heading = "Hardware")]
    // The full path keeps clap from taking the option as optional: `auto` is `None`.
    pub simd: std::option::Option<Simd>,
}

fn simd_parser() -> impl TypedValueParser<Value = Option<Simd>> {
    PossibleValuesParser::new(["auto"].into_iter().chain(Simd::ALL.map(Simd::name)))
        .map(|name| Simd::ALL.into_iter().find(|simd| simd.name() == name))
}

impl SimdArgs {
    /// The processor at that level.
    pub fn cpu(self) -> Result<Cpu> {
        Cpu::new(self.simd)
    }
}

/// The back ends that can be asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Choice {
    /// The processor: a GPU is used only when it is asked for
    #[default]
    Auto,
    /// The processor's cores
    Cpu,
    /// An NVIDIA GPU
    Gpu,
}

/// The values of `--kernel`.
#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum KernelName {
    /// A thread for each puzzle
    #[default]
    Search,
    /// The lab's thread for each cell, and then the search for what that leaves open
    PerCell,
}

/// The options of a command that can use any back end.
#[derive(clap::Args, Clone, Debug, Default)]
pub struct EngineArgs {
    /// What does the solving
    #[arg(long, default_value = "auto", hide_default_value = true, help_heading = "Hardware")]
    pub backend: Choice,
    /// The processor's level.
    #[command(flatten)]
    pub simd: SimdArgs,
    /// Which GPU, as `sudoku info` numbers them
    #[arg(long, value_name = "N", default_value = "0", help_heading = "Hardware")]
    device: u32,
    /// How the GPU goes about it
    #[arg(long, default_value = "search", help_heading = "Hardware")]
    kernel: KernelName,
    /// Puzzles in each call to the back end [default: what suits it]
    #[arg(long, value_name = "N", value_parser = batch_size, help_heading = "Hardware")]
    pub batch_size: Option<NonZero<usize>>,
    /// Give up on a puzzle that needs more guesses than this
    #[arg(long, value_name = "N")]
    pub max_guesses: Option<u64>,
}

fn batch_size(text: &str) -> Result<NonZero<usize>> {
    Ok(text.parse::<NonZero<usize>>()?.min(MAX_BATCH_SIZE))
}

/// For clap's `mut_args`, on a command whose time goes on human techniques, which a GPU does nothing for.
pub fn hide_gpu_option(option: clap::Arg) -> clap::Arg {
    if ["backend", "device", "kernel"].contains(&option.get_id().as_str()) { option.hide(true) } else { option }
}

impl EngineArgs {
    /// What to ask of each puzzle.
    pub fn query(&self, goal: Goal) -> Query {
        Query::new(goal).max_guesses(self.max_guesses.unwrap_or(u64::MAX))
    }

    /// The back end that the options ask for.
    pub fn backend(&self) -> Result<Box<dyn Backend>> {
        let cpu = self.simd.cpu()?;
        match self.backend {
            Choice::Auto | Choice::Cpu => Ok(Box::new(cpu)),
            Choice::Gpu => gpu::open(cpu, self.gpu_options()).context("no GPU can be used"),
        }
    }

    fn gpu_options(&self) -> gpu::Options {
        let kernel = match self.kernel {
            KernelName::Search => gpu::Kernel::Search,
            KernelName::PerCell => gpu::Kernel::PerCell,
        };
        gpu::Options { device: self.device, kernel, batch_size: self.batch_size }
    }
}
