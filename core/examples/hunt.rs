//! Hunts for grids that make the engine slow, by hill-climbing from random sparse ones.
//!
//! `cargo run --release --example hunt -- [SECONDS] [LEVEL] [SEED]` prints each new worst grid.

use std::time::{Duration, Instant};

use ninefold_core::engine::{Simd, Solver};
use ninefold_core::{Answer, Cell, Digit, Goal, Grid};
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// A climb ends after this many changes in a row that made nothing worse.
const PATIENCE: u32 = 3000;

fn main() {
    let argument = |index| std::env::args().nth(index);
    let number = |index, default| argument(index).map_or(default, |text| text.parse().expect("a number"));
    let level = |name| Simd::ALL.into_iter().find(|simd| simd.name() == name).expect("a SIMD level");
    let mut solver = Solver::with_simd(argument(2).map_or(Simd::best(), level)).expect("a level of this processor");
    let mut random = Xoshiro256PlusPlus::seed_from_u64(number(3, 0));
    let end = Instant::now() + Duration::from_secs(number(1, 60));

    // Guesses, unlike time, are the same on every run.
    let mut cost = |grid: &Grid| {
        let (mut answer, start) = ([Answer::UNKNOWN], Instant::now());
        solver.run(grid, Goal::Solve, &mut answer);
        (answer[0].guesses(), start.elapsed())
    };
    let (mut worst, mut tries) = (0, 0u64);
    while Instant::now() < end {
        let (mut grid, mut height, mut failures) = (Grid::EMPTY, 0, 0);
        for _ in 0..8 + random.next_u32() % 16 {
            grid = changed(&grid, &mut random);
        }
        while failures < PATIENCE && Instant::now() < end {
            let next = changed(&grid, &mut random);
            let (guesses, _) = cost(&next);
            (tries, failures) = (tries + 1, if guesses > height { 0 } else { failures + 1 });
            if guesses >= height {
                (grid, height) = (next, guesses);
            }
        }
        if height > worst {
            worst = height;
            println!("{grid} {height} guesses, {:.1?}", (0..5).map(|_| cost(&grid).1).min().unwrap_or_default());
        }
    }
    println!("{tries} grids tried");
}

/// With a clue taken away, a clue written, or both; and with no clash.
fn changed(grid: &Grid, random: &mut impl Rng) -> Grid {
    let mut below = |bound: usize| random.next_u32() as usize % bound.max(1);
    loop {
        let (mut next, kind) = (*grid, below(4));
        if let Some(cell) = grid.filled().iter().nth(below(grid.clues())).filter(|_| kind < 2) {
            next.set(cell, None);
        }
        if kind > 0 {
            next.set(Cell::ALL[below(81)], Some(Digit::ALL[below(9)]));
        }
        if next.clash().is_none() {
            return next;
        }
    }
}
