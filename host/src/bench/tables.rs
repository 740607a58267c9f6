//! What `bench` and `batch --sweep` print.

use std::io::Write;
use std::num::NonZero;

use anyhow::Result;
use indicatif::HumanCount;
use ninefold_core::Puzzles;

use super::{Benchmark, Timing};
use crate::input::{self, Input};
use crate::threads::affordable_threads;

/// Copies of the first puzzles of the sets in `puzzles/`, which the packaged crate lacks. A test keeps them equal.
const BUILT_IN: [(&str, &str); 3] =
    [("easy", include_str!("easy.txt")), ("minimal", include_str!("minimal.txt")), ("hard", include_str!("hard.txt"))];

/// The characters in the longest bar of a chart.
const BAR_WIDTH: f64 = 40.0;

/// The sets that are timed when no file is given, with their names.
pub fn built_in_sets() -> Vec<(String, Input)> {
    BUILT_IN.map(|(name, text)| (format!("{name} (built in)"), Input::Text(text.into()))).into()
}

/// Reads and times each named set, and writes a row for it.
pub fn write_timings(
    benchmark: Benchmark,
    sets: Vec<(String, Input)>,
    options: input::Options,
    out: &mut impl Write,
) -> Result<()> {
    let benchmark = affordable(benchmark);
    let Benchmark { backend, threads, batch_size, .. } = benchmark;
    let width = sets.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
    writeln!(out, "# {}, threads: {threads}, batch size: {batch_size}", backend.name())?;
    writeln!(out, "{:width$}    puzzles      best ns    median ns    puzzles/s    guesses", "set")?;
    for (name, input) in sets {
        let puzzles = input::read_all(input, options)?;
        let Timing { best_ns, median_ns, guesses } = benchmark.run(puzzles.as_puzzles())?;
        let count = puzzles.len();
        let rate = HumanCount((1e9 / best_ns) as u64).to_string();
        writeln!(out, "{name:width$} {count:>10} {best_ns:>12.1} {median_ns:>12.1} {rate:>12} {guesses:>10.2}")?;
    }
    Ok(())
}

/// Times the puzzles at each batch size that is a power of four, in the place of the benchmark's own, and charts them.
pub fn write_sweep(benchmark: Benchmark, puzzles: Puzzles, out: &mut impl Write) -> Result<()> {
    // A device takes so long over each call that small batches would only try the user's patience.
    let range = match benchmark.backend.batch_size() {
        Some(_) => 64..=1 << 18,
        None => 1..=puzzles.len().clamp(256, 1 << 16),
    };
    let powers_of_four = (0..10).map(|power| 1 << (2 * power));
    let mut rates = Vec::new();
    for batch_size in powers_of_four.filter(|size| range.contains(size)).filter_map(NonZero::new) {
        let timing = affordable(Benchmark { batch_size, ..benchmark }).run(puzzles)?;
        rates.push((batch_size, 1e9 / timing.median_ns));
    }
    let best = rates.iter().map(|&(_, rate)| rate).fold(0.0, f64::max);
    writeln!(out, "# {}, threads: {}\nbatch size  sudoku/second", benchmark.backend.name(), benchmark.threads)?;
    for (size, rate) in rates {
        let bar = "█".repeat((BAR_WIDTH * rate / best).round() as usize);
        writeln!(out, "{size:>10} {:>14}  {bar}", HumanCount(rate as u64).to_string())?;
    }
    Ok(())
}

/// The benchmark with no more threads than there is memory for.
fn affordable(benchmark: Benchmark) -> Benchmark {
    Benchmark { threads: affordable_threads(benchmark.threads, benchmark.batch_size), ..benchmark }
}
