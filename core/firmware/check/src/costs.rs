//! Reads the probe's flash, RAM and instruction counts on a Cortex-M0, and holds them to their budgets.

use std::process::Command;

use anyhow::{Context, Result, ensure};
use ninefold_core::Grid;

use crate::{IMPROPER, emulate, lines, run, sample};

/// How many puzzles of a set are measured.
const SAMPLE: usize = 1000;

pub fn check(probe: &str, most_flash: u32, most_ram: u32, sets: &[&str]) -> Result<()> {
    let improper = Run::of(probe, &lines(IMPROPER))?;
    ensure!(improper.answers.iter().map(|answer| answer.0).eq([0, 2, 0, 2]), "a wrong verdict on an improper grid");
    let mut stack = improper.stack;
    let mut costs = Vec::new();
    for set in sets {
        let (path, most) = set.split_once('=').map_or((*set, None), |(path, most)| (path, Some(most)));
        let puzzles = sample(path, SAMPLE)?;
        let run = Run::of(probe, &lines(&puzzles))?;
        ensure!(run.answers.len() == puzzles.len(), "{path}: a puzzle was not answered");
        for (puzzle, (found, solution)) in puzzles.iter().zip(&run.answers) {
            ensure!(*found == 1 && solution.is_some_and(|grid| grid.solves(puzzle)), "a wrong answer to {puzzle}");
        }
        stack = stack.max(run.stack);
        let name = path.rsplit('/').next().unwrap_or(path);
        costs.push((format!("instructions, {name}"), run.mean_instructions, most.map(str::parse).transpose()?));
    }
    let [text, data, bss] = sections(probe)?;
    costs.push(("flash, bytes".into(), text + data, Some(most_flash)));
    costs.push(("RAM with stack, bytes".into(), data + bss + stack, Some(most_ram)));

    println!("{probe}");
    for (name, cost, most) in &costs {
        println!("  {name:34}{cost:9}{}", most.map_or(String::new(), |most| format!(" of {most}")));
    }
    costs.iter().try_for_each(|(name, cost, most)| {
        ensure!(most.is_none_or(|most| *cost <= most), "over budget: {name}");
        Ok(())
    })
}

/// What the probe wrote.
struct Run {
    answers: Vec<(u32, Option<Grid>)>,
    mean_instructions: u32,
    stack: u32,
}

impl Run {
    fn of(probe: &str, input: &str) -> Result<Self> {
        let output = emulate("microbit", probe, input.as_bytes())?.stdout;
        let (mut rest, mut ticks, mut answers) = (&output[..], 0, Vec::new());
        while rest.len() > 8 {
            ticks += u64::from(u32::from_le_bytes(take(&mut rest)?));
            let found = u32::from_le_bytes(take(&mut rest)?);
            answers.push((found, if let 1 | 2 = found { Grid::from_values(take(&mut rest)?) } else { None }));
        }
        let ticks_a_million = u64::from(u32::from_le_bytes(take(&mut rest)?));
        let mean = (ticks * 1_000_000).checked_div(ticks_a_million * answers.len() as u64).context("no clock")?;
        Ok(Self { answers, mean_instructions: mean.try_into()?, stack: u32::from_le_bytes(take(&mut rest)?) })
    }
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N]> {
    let (first, rest) = bytes.split_first_chunk().context("the probe's output is cut short")?;
    *bytes = rest;
    Ok(*first)
}

/// The bytes of code and constants, of initialised data, and of zeroed data.
fn sections(program: &str) -> Result<[u32; 3]> {
    let table = String::from_utf8(run(Command::new("size").arg(program), &[])?.stdout)?;
    let sizes: Vec<u32> = table.split_whitespace().filter_map(|word| word.parse().ok()).collect();
    sizes.first_chunk().copied().context("`size` printed no sizes")
}
