//! The warp-instructions that the committed PTX takes for a puzzle, over every kernel and the start-up test.

use std::path::Path;

use anyhow::{Result, ensure};
use regex_lite::Regex;
use xshell::cmd;

use super::{Cost, Set};
use crate::{puzzles, tools};

/// Each is a set, the kernel that sees its puzzles first, and the most warp-instructions a puzzle.
const BUDGETS: [(Set, &str, u64); 9] = [
    (Set::Ours("easy.txt"), "search", 310),
    (Set::Ours("minimal.txt"), "search", 870),
    (Set::Ours("hard.txt"), "search", 900),
    (Set::Public("lab-medium.csv"), "search", 250),
    (Set::Public("17-clue.txt"), "search", 800),
    (Set::Public("top1465.txt"), "search", 3400),
    (Set::Public("hardest-11plus.txt"), "search", 18_000),
    (Set::Public("multi-solution.txt"), "search", 2400),
    (Set::Public("lab-medium.csv"), "per-cell", 3000),
];

/// A shorter set is repeated to this length, so that the threads spend most of their time in a steady state.
const LEAST_PUZZLES: usize = 10_000;

pub fn run() -> Result<()> {
    let Some(simulator) = tools::outside(tools::SIMULATOR, "the kernels' budgets") else { return Ok(()) };
    let sh = tools::shell()?;
    cmd!(sh, "cargo build -q --locked -p ninefold --features cuda").run()?;
    let mut costs = Vec::new();
    for (set, kernel, budget) in BUDGETS {
        if let Some(path) = set.path() {
            let name = format!("{}, {kernel}", puzzles::name(&path));
            costs.push(Cost { name, value: measure(&simulator, &path, kernel)?, budget: Some(budget) });
        }
    }
    super::report("warp-instructions a puzzle", &costs)
}

fn measure(simulator: &Path, set: &Path, kernel: &str) -> Result<u64> {
    let sh = tools::shell()?;
    let scratch = sh.create_temp_dir()?;
    let stats = scratch.path().join("stats");
    let input = scratch.path().join("puzzles");
    let once = puzzles::read(set)?;
    let repeated = once.repeat(LEAST_PUZZLES.div_ceil(once.len()));
    sh.write_file(&input, puzzles::lines(&repeated))?;

    let cpu = cmd!(sh, "target/debug/sudoku solve --backend cpu {input}").ignore_status().output()?;
    let gpu = cmd!(sh, "{simulator} --stats {stats} target/debug/sudoku solve --backend gpu {input}")
        .args(["--kernel", kernel, "--threads", "1"])
        .envs([("PTX_SIM_SMS", "1"), ("PTX_SIM_BLOCKS", "4")])
        .ignore_status()
        .output()?;
    let log = String::from_utf8(gpu.stderr)?;
    // Status 1 only says that a puzzle is improper.
    ensure!(matches!(gpu.status.code(), Some(0 | 1)), "{}: {}\n{log}", set.display(), gpu.status);
    ensure!(gpu.stdout == cpu.stdout, "{}: the kernels' answers are not the processor's", set.display());
    ensure!(
        !log.contains("budget"),
        "{}: the processor did some of the work, which is not counted:\n{log}",
        set.display()
    );

    let mut total = 0;
    for kernel in Regex::new(r" launch.*? ([\d,]+) warp-instructions")?.captures_iter(&sh.read_file(stats)?) {
        total += kernel[1].replace(',', "").parse::<u64>()?;
    }
    ensure!(total > 0, "the simulator counted nothing");
    Ok(total.div_ceil(repeated.len() as u64))
}
