//! Runs the firmware and the probe under QEMU, and fails if an answer is wrong or a budget is passed.

mod answers;
mod costs;

use std::io::Write;
use std::process::{Command, Output, Stdio};

use anyhow::{Context, Result, bail, ensure};
use ninefold_core::{Grid, parse};

const USAGE: &str = "usage:
  ninefold-check answers MACHINE FIRMWARE SUDOKU PUZZLES...
  ninefold-check costs PROBE MOST_FLASH MOST_RAM PUZZLES[=MOST_INSTRUCTIONS]...";

/// Grids that take the search down its rarer paths: no solution, many, a clash, and nothing given.
/// The first two are from Peter Norvig's "Solving Every Sudoku Puzzle".
const IMPROPER: [&str; 4] = [
    ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........",
    ".....6....59.....82....8....45........3........6..3.54...325..6..................",
    "11...............................................................................",
    ".................................................................................",
];

fn main() -> Result<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    match &args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["answers", machine, firmware, sudoku, sets @ ..] => answers::check(machine, firmware, sudoku, sets),
        ["costs", probe, flash, ram, sets @ ..] => costs::check(probe, flash.parse()?, ram.parse()?, sets),
        _ => bail!(USAGE),
    }
}

/// Up to `most` puzzles, evenly spread over a file whose lines start with 81 cells.
fn sample(path: &str, most: usize) -> Result<Vec<Grid>> {
    let text = std::fs::read_to_string(path).context(path.to_owned())?;
    let all: Vec<Grid> = text.lines().filter_map(|line| parse::line(line.as_bytes().get(..81)?).ok()).collect();
    ensure!(!all.is_empty(), "{path} has no puzzle");
    let count = most.min(all.len());
    Ok((0..count).map(|index| all[index * all.len() / count]).collect())
}

fn lines(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string() + "\n").collect()
}

/// Runs a program on a machine whose clock advances by the instruction.
fn emulate(machine: &str, program: &str, input: &[u8]) -> Result<Output> {
    let mut qemu = Command::new("timeout");
    qemu.args(["300", "qemu-system-arm", "-nodefaults", "-display", "none", "-semihosting"]);
    let output = run(qemu.args(["-icount", "shift=0,sleep=off", "-M", machine, "-kernel", program]), input)?;
    ensure!(output.status.success(), "{program}: {}: {}", output.status, String::from_utf8_lossy(&output.stderr));
    Ok(output)
}

fn run(command: &mut Command, input: &[u8]) -> Result<Output> {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let mut stdin = child.stdin.take().context("no pipe")?;
    std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input));
        Ok(child.wait_with_output()?)
    })
}
