//! Builds programs for Cortex-M processors, and runs them under QEMU.

use std::path::{Path, PathBuf};
use std::process::Output;

use anyhow::{Context, Result, ensure};
use xshell::cmd;

use crate::tools;

/// A processor, as each tool names it.
#[derive(Clone, Copy)]
pub struct Machine {
    /// Rust's target.
    pub target: &'static str,
    /// GCC's options.
    pub gcc: &'static [&'static str],
    /// QEMU's board.
    pub board: &'static str,
}

pub const M0: Machine = Machine { target: "thumbv6m-none-eabi", gcc: &["-mcpu=cortex-m0"], board: "microbit" };

pub const M4: Machine =
    Machine { target: "thumbv7em-none-eabihf", gcc: &["-mcpu=cortex-m4", "-mfloat-abi=hard"], board: "mps2-an386" };

impl Machine {
    /// The path of a file that [`build`] has made.
    pub fn built(self, file: &str) -> PathBuf {
        tools::cross_dir().join(self.target).join("release").join(file)
    }
}

/// Makes a release build of a package of the workspace in `folder`.
pub fn build(folder: &str, package: &str, Machine { target, .. }: Machine) -> Result<()> {
    let sh = tools::cross_shell()?;
    sh.change_dir(folder);
    Ok(cmd!(sh, "cargo build -q --locked --release -Zbuild-std=core --target {target} -p {package}").run()?)
}

/// Runs a program on a board whose clock advances by the instruction, and fails if the program does.
pub fn emulate(Machine { board, .. }: Machine, program: &Path, input: &[u8]) -> Result<Output> {
    let sh = tools::shell()?;
    let qemu = cmd!(sh, "timeout 300 qemu-system-arm -nodefaults -display none -semihosting -icount shift=0,sleep=off");
    let output = qemu.args(["-M", board, "-kernel"]).arg(program).stdin(input).ignore_status().output()?;
    ensure!(output.status.success(), "{}: {}: {}", program.display(), output.status, output.stderr.escape_ascii());
    Ok(output)
}

/// The bytes that a program takes before it runs.
pub struct Size {
    pub flash: u64,
    /// This leaves out the stack.
    pub ram: u64,
}

pub fn size(program: &Path) -> Result<Size> {
    let sh = tools::shell()?;
    let table = cmd!(sh, "size {program}").read()?;
    let numbers: Vec<u64> = table.split_whitespace().filter_map(|word| word.parse().ok()).collect();
    let [code, initialised, zeroed] = *numbers.first_chunk().context("`size` printed no sizes")?;
    Ok(Size { flash: code + initialised, ram: initialised + zeroed })
}
