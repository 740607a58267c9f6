//! `sudoku info`.

use std::io::{self, Write};

use anyhow::Result;
use ninefold_core::engine::Simd;

use crate::backend::gpu;
use crate::pipeline::Status;
use crate::threads::default_threads;

pub const ABOUT: &str = "Show the version, and the hardware that can be used";

#[derive(clap::Args, Debug)]
#[command(about = ABOUT)]
pub struct Args {}

impl Args {
    pub fn run(&self) -> Result<Status> {
        let mut out = io::stdout().lock();
        let levels: Vec<_> = Simd::ALL.into_iter().filter(|simd| simd.is_available()).map(Simd::name).collect();
        writeln!(out, "Version: {}", env!("CARGO_PKG_VERSION"))?;
        writeln!(
            out,
            "SIMD: {}, {} lanes (available: {})",
            Simd::best().name(),
            Simd::best().lanes(),
            levels.join(", ")
        )?;
        writeln!(out, "Threads: {}", default_threads())?;
        for line in gpu::list().unwrap_or_else(|reason| vec![format!("none: {reason}")]) {
            writeln!(out, "GPU: {line}")?;
        }
        Ok(Status::Success)
    }
}
