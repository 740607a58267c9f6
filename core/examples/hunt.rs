//! Hunts for puzzles that make the engine slow, by hill-climbing from random sparse ones.
//!
//! `cargo run --release --example hunt -- grids|pencilmarks [SECONDS] [LEVEL] [SEED]` prints each new worst.

use std::time::{Duration, Instant};

use ninefold_core::engine::{Simd, Solver};
use ninefold_core::{Answer, Board, Candidates, Cell, Digit, Goal, Grid, Query};
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// A climb ends after this many changes in a row that made nothing worse.
const PATIENCE: u32 = 1500;
/// A puzzle that needs this many guesses is slow enough to end its climb.
const SUMMIT: u64 = 2_000_000;

type Change = fn(&Board, &mut Xoshiro256PlusPlus) -> Board;

fn main() {
    let argument = |index| std::env::args().nth(index);
    let number = |index, default| argument(index).map_or(default, |text| text.parse().expect("a number"));
    let level = |name| Simd::ALL.into_iter().find(|simd| simd.name() == name).expect("a SIMD level");
    let (change, first_changes): (Change, _) = match argument(1).as_deref() {
        Some("grids") => (change_a_clue, 36),
        Some("pencilmarks") => (change_a_mark, 400),
        _ => panic!("hunt for `grids` or `pencilmarks`"),
    };
    let end = Instant::now() + Duration::from_secs(number(2, 60));
    let solver = Solver::with_simd(argument(3).map_or(Simd::best(), level)).expect("a level of this processor");
    let mut random = Xoshiro256PlusPlus::seed_from_u64(number(4, 0));

    // The climb is by guesses, which unlike time are the same on every run.
    let cost = |puzzle: &Board, goal| {
        let (mut answer, start) = ([Answer::UNKNOWN], Instant::now());
        solver.run(puzzle, Query::new(goal).max_guesses(SUMMIT), &mut answer);
        (answer[0].guesses(), start.elapsed())
    };
    let (mut worst, mut tries) = (Duration::ZERO, 0u64);
    // The two passes of `Solve` have different weak spots.
    for goal in [Goal::Count(2), Goal::Solve].into_iter().cycle().take_while(|_| Instant::now() < end) {
        let changes = first_changes / 2 + random.next_u32() % first_changes;
        let mut puzzle = (0..changes).fold(Board::OPEN, |puzzle, _| change(&puzzle, &mut random));
        let (mut height, mut failures) = (0, 0);
        while failures < PATIENCE && height < SUMMIT && Instant::now() < end {
            let next = change(&puzzle, &mut random);
            let (guesses, _) = cost(&next, goal);
            (tries, failures) = (tries + 1, if guesses > height { 0 } else { failures + 1 });
            if guesses >= height {
                (puzzle, height) = (next, guesses);
            }
        }
        let (guesses, time) = (0..5).map(|_| cost(&puzzle, Goal::Solve)).min().unwrap_or_default();
        if time > worst {
            worst = time;
            println!("{} {guesses} guesses, {time:.1?}", text(&puzzle));
        }
    }
    println!("{tries} puzzles tried");
}

fn below(bound: usize, random: &mut impl Rng) -> usize {
    random.next_u32() as usize % bound.max(1)
}

/// Takes a clue away, writes one, or both, and leaves no clash.
fn change_a_clue(puzzle: &Board, random: &mut Xoshiro256PlusPlus) -> Board {
    loop {
        let (mut grid, kind) = (puzzle.singles(), below(4, random));
        if let Some(cell) = grid.filled().iter().nth(below(grid.clues(), random)).filter(|_| kind < 2) {
            grid.set(cell, None);
        }
        if kind > 0 {
            grid.set(Cell::ALL[below(81, random)], Some(Digit::ALL[below(9, random)]));
        }
        if grid.clash().is_none() {
            return Board::from(&grid);
        }
    }
}

fn change_a_mark(puzzle: &Board, random: &mut Xoshiro256PlusPlus) -> Board {
    let mut next = *puzzle;
    next[Cell::ALL[below(81, random)]] ^= Digit::ALL[below(9, random)];
    next
}

/// As a line of 81 characters if that says it all, or else of 729.
fn text(puzzle: &Board) -> String {
    let givens: Grid = puzzle.singles();
    if Board::from(&givens) == *puzzle {
        return givens.to_string();
    }
    let marks = |cell: &Candidates| Digit::ALL.map(|digit| if cell.contains(digit) { digit.to_ascii() } else { b'.' });
    puzzle.cells().iter().flat_map(marks).map(char::from).collect()
}
