//! The files that are generated and committed.

pub mod chart;
pub mod header;
pub mod ptx;

use std::fs;

use anyhow::{Context, Result, ensure};

use crate::tools;

/// Whether a generated file is written, or only compared.
#[derive(Clone, Copy, clap::Args)]
pub struct Mode {
    /// Write nothing, and fail if the committed file is out of date
    #[arg(long)]
    check: bool,
}

impl Mode {
    pub const CHECK: Self = Self { check: true };

    /// Puts `text` in the file at `path`, or checks that it is there. `task` is the one that writes the file.
    fn update(self, path: &str, text: &[u8], task: &str) -> Result<()> {
        let file = tools::root().join(path);
        if self.check {
            let committed = fs::read(file).with_context(|| format!("cannot read {path}"))?;
            ensure!(committed == text, "{path} is out of date: run `cargo xtask {task}`");
            Ok(())
        } else {
            fs::write(file, text).with_context(|| format!("cannot write {path}"))
        }
    }
}
