//! `cargo xtask`: the tools of contributors and of CI. `docs/contributing.md` says when to use each.

mod bench;
mod puzzles;
mod tdoku;

use anyhow::Result;
use clap::Parser;

/// Ninefold's tools for contributors
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Time the engine against a tdoku that you have built, and print a table for docs/benchmarks.md
    Bench(bench::Args),
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Bench(args) => args.run(),
    }
}
