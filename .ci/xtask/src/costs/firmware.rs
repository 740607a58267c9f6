//! The flash, RAM and instructions of `core/firmware/probe` on a Cortex-M0.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use ninefold_core::Grid;

use super::{Cost, Set};
use crate::cortex::{self, M0};
use crate::puzzles;

const FLASH_BUDGET: u64 = 8192;

/// The mean instructions that the roomy probe may take for a puzzle.
const INSTRUCTION_BUDGETS: [(Set, u64); 6] = [
    (Set::Ours("easy.txt"), 24_000),
    (Set::Ours("minimal.txt"), 57_000),
    (Set::Ours("hard.txt"), 58_000),
    (Set::Public("lab-medium.csv"), 20_000),
    (Set::Public("17-clue.txt"), 55_000),
    (Set::Public("hardest-11plus.txt"), 1_400_000),
];

/// How many puzzles of a set are measured.
const SAMPLE: usize = 1000;

/// A build of the probe. They differ in their number of spare boards.
struct Probe {
    name: &'static str,
    ram_budget: u64,
    has_instruction_budgets: bool,
}

const PROBES: [Probe; 2] = [
    Probe { name: "small", ram_budget: 2048, has_instruction_budgets: false },
    Probe { name: "roomy", ram_budget: 4608, has_instruction_budgets: true },
];

pub fn run() -> Result<()> {
    // The probe does not link if the core can panic.
    cortex::build("core/firmware", "ninefold-probe", M0)?;
    let sets: Vec<_> = INSTRUCTION_BUDGETS.iter().filter_map(|&(set, budget)| Some((set.path()?, budget))).collect();
    for probe in PROBES {
        super::report(probe.name, &probe.measure(&sets)?)?;
    }
    Ok(())
}

impl Probe {
    fn measure(&self, sets: &[(PathBuf, u64)]) -> Result<Vec<Cost>> {
        let program = M0.built(self.name);
        let improper = Run::of(&program, &puzzles::lines(puzzles::IMPROPER))?;
        let counts = improper.answers.iter().map(|(found, _)| *found);
        ensure!(counts.eq([0, 2, 0, 2]), "an improper grid got a wrong verdict");

        let mut stack = improper.stack;
        let mut costs = Vec::new();
        for (path, budget) in sets {
            let sample = puzzles::sample(path, SAMPLE)?;
            let run = Run::of(&program, &puzzles::lines(&sample))?;
            ensure!(run.answers.len() == sample.len(), "a puzzle of {} got no answer", path.display());
            for (puzzle, (found, solution)) in sample.iter().zip(&run.answers) {
                ensure!(*found == 1 && solution.is_some_and(|grid| grid.solves(puzzle)), "{puzzle} got a wrong answer");
            }
            stack = stack.max(run.stack);
            costs.push(Cost {
                name: format!("instructions, {}", puzzles::name(path)),
                value: run.mean_instructions,
                budget: self.has_instruction_budgets.then_some(*budget),
            });
        }
        let size = cortex::size(&program)?;
        costs.push(Cost { name: "flash, bytes".into(), value: size.flash, budget: Some(FLASH_BUDGET) });
        costs.push(Cost {
            name: "RAM with stack, bytes".into(),
            value: size.ram + stack,
            budget: Some(self.ram_budget),
        });
        Ok(costs)
    }
}

/// What the probe wrote. The top of its source gives the format.
struct Run {
    /// For each puzzle, how many solutions were found, and one of them.
    answers: Vec<(u64, Option<Grid>)>,
    mean_instructions: u64,
    /// The most bytes in use.
    stack: u64,
}

impl Run {
    fn of(program: &Path, input: &str) -> Result<Self> {
        const LAST_TWO_WORDS: usize = 8;
        let output = cortex::emulate(M0, program, input.as_bytes())?.stdout;
        let rest = &mut &output[..];
        let mut ticks = 0;
        let mut answers = Vec::new();
        while rest.len() > LAST_TWO_WORDS {
            ticks += take_word(rest)?;
            let found = take_word(rest)?;
            let solution = if let 1 | 2 = found { Grid::from_values(take(rest)?) } else { None };
            answers.push((found, solution));
        }
        let ticks_a_million = take_word(rest)?;
        let mean = (ticks * 1_000_000).checked_div(ticks_a_million * answers.len() as u64);
        Ok(Self { answers, mean_instructions: mean.context("the probe's clock did not run")?, stack: take_word(rest)? })
    }
}

fn take_word(bytes: &mut &[u8]) -> Result<u64> {
    Ok(u32::from_le_bytes(take(bytes)?).into())
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N]> {
    let (first, rest) = bytes.split_first_chunk().context("the probe's output is cut short")?;
    *bytes = rest;
    Ok(*first)
}
