//! Costs that are counted and not timed, so that they are the same on any machine and CI can hold them to budgets.

pub mod firmware;
pub mod gpu;

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::tools;

#[derive(clap::Args)]
pub struct Args {
    of: Subject,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Subject {
    /// Flash, RAM and instructions on a Cortex-M0, under QEMU
    Firmware,
    /// The kernels' warp-instructions, under a simulator
    Gpu,
}

impl Args {
    pub fn run(&self) -> Result<()> {
        match self.of {
            Subject::Firmware => firmware::run(),
            Subject::Gpu => gpu::run(),
        }
    }
}

/// A file of puzzles that has a budget.
#[derive(Clone, Copy)]
enum Set {
    /// In `puzzles/`.
    Ours(&'static str),
    /// From outside the repository.
    Public(&'static str),
}

impl Set {
    /// Where it is, unless it has to be skipped.
    fn path(self) -> Option<PathBuf> {
        match self {
            Self::Ours(name) => Some(tools::root().join("puzzles").join(name)),
            Self::Public(name) => tools::outside(&format!("{}/{name}", tools::PUBLIC_SETS), "its budget"),
        }
    }
}

/// One measurement.
struct Cost {
    name: String,
    value: u64,
    budget: Option<u64>,
}

/// Prints every cost, and then fails if one is over its budget.
fn report(title: &str, costs: &[Cost]) -> Result<()> {
    println!("{title}");
    for Cost { name, value, budget } in costs {
        println!("  {name:34}{value:9}{}", budget.map_or(String::new(), |budget| format!(" of {budget}")));
    }
    for Cost { name, value, budget } in costs {
        ensure!(budget.is_none_or(|budget| *value <= budget), "over budget: {name}");
    }
    Ok(())
}
