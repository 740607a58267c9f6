//! All that can be checked of the GPU back end without a GPU, but for the committed PTX and its costs.

use std::env;
use std::path::Path;

use anyhow::{Result, ensure};
use regex_lite::Regex;
use xshell::{Shell, cmd};

use crate::generate::ptx;
use crate::tools;

/// Stands in for `compute-sanitizer`: it writes `$SANITIZER_SAYS` to the log that it is given, and runs the program.
const SANITIZER: &str = r#"#!/bin/sh
echo "$SANITIZER_SAYS" >"$6" && shift 6 && exec "$@"
"#;

pub fn check() -> Result<()> {
    the_whole_core_assembles()?;

    let sh = tools::shell()?;
    cmd!(sh, "cargo clippy -q --locked -p ninefold-gpu-kernel --features rust-cuda -- -D warnings").run()?;
    cmd!(sh, "cargo clippy -q --locked -p ninefold --features cuda --all-targets -- -D warnings").run()?;
    cmd!(sh, "cargo test -q --locked -p ninefold -p ninefold-test-driver --features cuda --lib --test gpu").run()?;
    // Windows links like this, so a driver function that we don't define is an error there even if nothing calls it.
    cmd!(sh, "cargo rustc -q --locked -p ninefold --features cuda --bin sudoku -- -Clink-arg=-Wl,--no-gc-sections")
        .run()?;

    let scratch = sh.create_temp_dir()?;
    let scratch = scratch.path();
    prepare_hardware_check(&sh, scratch)?;
    the_hardware_check_reports_a_fault(&sh, scratch)?;
    the_ptx_answers_as_the_processor_does(&sh)
}

fn the_whole_core_assembles() -> Result<()> {
    let file = ptx::compile("whole-core.ptx", &["--example", "whole_core"])?;
    let text = std::fs::read_to_string(&file)?;
    ensure!(text.contains(".entry whole_core("), "{} lacks its kernel", file.display());
    // Each function is assembled by itself, since all at once take over 19 GB. So nothing may be left to link.
    ensure!(!text.contains("\n.extern"), "{} leaves something to link", file.display());
    ptx::assemble(&file, "sm_90", &["--opt-level", "0", "--compile-only"])?;
    Ok(())
}

/// Makes `check-hardware` short, gives it a sanitizer, and sends its report to `scratch`.
fn prepare_hardware_check(sh: &Shell, scratch: &Path) -> Result<()> {
    sh.write_file(scratch.join("compute-sanitizer"), SANITIZER)?;
    cmd!(sh, "chmod +x {scratch}/compute-sanitizer").quiet().run()?;
    sh.set_var("PATH", format!("{}:{}", scratch.display(), env::var("PATH")?));
    sh.set_var("OUT", scratch);
    sh.set_var("PUZZLES", "3000");
    sh.set_var("TIMED", "10000");
    sh.set_var("BATCH_SIZES", "500");
    Ok(())
}

/// After a failed start-up test it must say why, and go on.
fn the_hardware_check_reports_a_fault(sh: &Shell, scratch: &Path) -> Result<()> {
    sh.copy_file("target/debug/deps/libninefold_test_driver.so", scratch.join("libcuda.so.1"))?;
    let output = cmd!(sh, "host/cuda/check-hardware target/debug/sudoku")
        .env("LD_LIBRARY_PATH", scratch)
        .env("TEST_DRIVER_FAULT", "count:0")
        .env("SANITIZER_SAYS", "Error: Device not supported")
        .ignore_status()
        .output()?;
    let report = sh.read_file(scratch.join("hardware-report.txt"))?;
    ensure!(output.status.code() == Some(1), "check-hardware: {}\n{report}", output.status);
    for line in [
        r"(?m)^    \| .*failed its start-up test",
        r"(?m)^in memory, cpu .* M puzzles/s",
        r"(?m)^racecheck .* skipped: compute-sanitizer can't run here",
    ] {
        ensure!(Regex::new(line)?.is_match(&report), "no line matches {line} in\n{report}");
    }
    Ok(())
}

fn the_ptx_answers_as_the_processor_does(sh: &Shell) -> Result<()> {
    let Some(simulator) = tools::outside(tools::SIMULATOR, "running the committed PTX") else { return Ok(()) };
    let sets = tools::outside(tools::PUBLIC_SETS, "the PTX on the public sets");
    cmd!(sh, "{simulator} host/cuda/check-hardware target/debug/sudoku")
        .args(sets.iter().map(|sets| sets.join("sukaku.txt")))
        .env("SANITIZER_SAYS", "ERROR SUMMARY: 0 errors")
        .run()?;

    if let Some(sets) = sets {
        let lab = sets.join("lab-medium.csv");
        let summary = cmd!(sh, "{simulator} target/debug/sudoku batch --backend gpu --propagate-only {lab}").read()?;
        // These are the counts that the lab's handout gives.
        ensure!(summary.starts_with("Boards: 10000\nBoards Solved: 9997\nErrors: 0\n"), "the lab got\n{summary}");
    }
    Ok(())
}
