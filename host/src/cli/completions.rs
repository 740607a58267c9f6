//! `sudoku completions`.

use std::io::{self, Write};

use anyhow::Result;
use clap::CommandFactory;

use crate::pipeline::Status;

pub const ABOUT: &str = "Print a shell's completion script";

#[derive(clap::Args, Debug)]
#[command(about = ABOUT, after_help = EXAMPLES)]
pub struct Args {
    /// The shell
    shell: clap_complete::Shell,
}

const EXAMPLES: &str = "\
Examples:
  source <(sudoku completions bash)
  sudoku completions fish > ~/.config/fish/completions/sudoku.fish";

impl Args {
    pub fn run(&self) -> Result<Status> {
        // The generator panics if its writer fails, as a closed pipe does.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut super::Cli::command(), "sudoku", &mut script);
        io::stdout().write_all(&script)?;
        Ok(Status::Success)
    }
}
