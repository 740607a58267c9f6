//! Times the classic solver, without reading or printing, and checks each solution.
//!
//! ```text
//! cargo run --release --example classic_bench -- -b puzzles/classic/*.txt
//! ```

use std::num::NonZero;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::Parser;
use ninefold_core::classic::{Options, Solver, Unobserved};

/// Prints the mean over all puzzles of each one's best time.
#[derive(Parser)]
struct Args {
    /// Search breadth-first
    #[arg(short)]
    breadth_first: bool,
    /// Search depth-first, to any depth
    #[arg(short = 'r')]
    depth_first: bool,
    /// How often to go through the puzzles
    #[arg(long, default_value = "5")]
    rounds: NonZero<u32>,
    /// Files of puzzles
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

fn main() -> Result<()> {
    let Args { breadth_first, depth_first, rounds, files } = Args::parse();
    let options = Options { breadth_first, depth_first, max_depth: 81, ..Options::default() };
    let mut puzzles = Vec::new();
    for file in files {
        puzzles.extend(ninefold::read(file)?.as_puzzles().iter().map(|puzzle| puzzle.board()));
    }

    let mut solver: Solver = Solver::new();
    let mut results = vec![(Duration::MAX, false); puzzles.len()];
    for _ in 0..rounds.get() {
        for (puzzle, (best, won)) in puzzles.iter().zip(&mut results) {
            let start = Instant::now();
            let report = solver.solve(puzzle, options, &mut Unobserved)?;
            *best = start.elapsed().min(*best);
            *won = report.verdict.is_win();
            let grid = report.board.singles();
            ensure!(!*won || puzzle.is_solved_by(&grid), "wrong solution {grid}");
        }
    }

    let wins = results.iter().filter(|(_, won)| *won).count();
    let mean = results.iter().map(|(best, _)| best.as_secs_f64()).sum::<f64>() / puzzles.len() as f64;
    println!("{} puzzles, {wins} won, {:.2} µs per puzzle", puzzles.len(), mean * 1e6);
    Ok(())
}
