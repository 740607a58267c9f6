//! The checks that need other targets, emulators or an installed program. `.ci/run` runs them all.

mod ffi;
mod firmware;
mod gpu;
mod install;
mod portable;

use std::time::Instant;

use anyhow::{Context, Result};
use clap::ValueEnum;

use crate::costs;
use crate::generate::{self, Mode};

#[derive(clap::Args)]
pub struct Args {
    /// Which to run [default: all]
    checks: Vec<Check>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Check {
    /// The PTX, the header and the chart are up to date
    Generated,
    /// The core builds for four small targets, and with each feature alone
    Targets,
    /// The command type-checks for Windows and macOS
    Desktops,
    /// The core and the C library type-check with the oldest Rust that we promise
    Oldest,
    /// The engine's tests pass on NEON, under QEMU
    Neon,
    /// The engine chooses rightly on x86 without AVX-512 or AVX, under QEMU
    Dispatch,
    /// The firmware answers as the host does, under QEMU
    Firmware,
    /// The firmware is within its budgets
    FirmwareCosts,
    /// The C library's example and test pass, on the host and under QEMU
    Ffi,
    /// The GPU back end works under the test driver and the simulator
    Gpu,
    /// The kernels are within their budgets
    GpuCosts,
    /// The command installs from the last commit, and works under GNU parallel
    Install,
    /// The packaged crates are complete, and the command installs from them
    Package,
}

impl Args {
    pub fn run(&self) -> Result<()> {
        let checks = if self.checks.is_empty() { Check::value_variants() } else { &self.checks };
        for check in checks {
            let start = Instant::now();
            check.run().with_context(|| format!("the check {check:?} failed"))?;
            println!("== {check:?}: done in {} s", start.elapsed().as_secs());
        }
        Ok(())
    }
}

impl Check {
    fn run(self) -> Result<()> {
        match self {
            Self::Generated => generated(),
            Self::Targets => portable::small_targets(),
            Self::Desktops => portable::desktops(),
            Self::Oldest => portable::oldest_rust(),
            Self::Neon => portable::neon(),
            Self::Dispatch => portable::older_x86(),
            Self::Firmware => firmware::check(),
            Self::FirmwareCosts => costs::firmware::run(),
            Self::Ffi => ffi::check(),
            Self::Gpu => gpu::check(),
            Self::GpuCosts => costs::gpu::run(),
            Self::Install => install::from_git(),
            Self::Package => install::from_packages(),
        }
    }
}

fn generated() -> Result<()> {
    generate::chart::run(Mode::CHECK)?;
    generate::header::run(Mode::CHECK)?;
    generate::ptx::run(Mode::CHECK)
}
