//! `cargo xtask`: the tools of contributors and of CI. `docs/contributing.md` says when to use each.

mod bench;
mod check;
mod cortex;
mod costs;
mod generate;
mod puzzles;
mod tools;

use anyhow::Result;
use clap::Parser;

use crate::generate::Mode;

/// Ninefold's tools for contributors
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Compile the kernels to host/cuda/kernels.ptx, and list their sizes in kernels.txt
    Ptx(Mode),
    /// Write core/ffi/include/ninefold.h from the C library's source
    Header(Mode),
    /// Draw docs/speed.svg from the table in docs/benchmarks.md
    Chart(Mode),
    /// Measure the firmware or the kernels, and fail if a cost is over its budget
    Costs(costs::Args),
    /// Time the engine against a tdoku that you have built, and print a table for docs/benchmarks.md
    Bench(bench::Args),
    /// Run the checks that need more than `cargo test`
    Check(check::Args),
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Ptx(mode) => generate::ptx::run(mode),
        Task::Header(mode) => generate::header::run(mode),
        Task::Chart(mode) => generate::chart::run(mode),
        Task::Costs(args) => args.run(),
        Task::Bench(args) => args.run(),
        Task::Check(args) => args.run(),
    }
}
