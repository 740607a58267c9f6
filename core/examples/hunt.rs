//! Hunts for puzzles that make the engine slow, by hill-climbing from random ones of a family.
//!
//! `cargo run --release --example hunt -- FAMILY [SECONDS] [LEVEL] [SEED]` prints each new worst.

use std::time::{Duration, Instant};

use ninefold_core::engine::{Simd, Solver};
use ninefold_core::{Answer, Board, Candidates, Cell, Digit, Goal, Grid, Query};
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

/// A climb ends after this many changes in a row that made nothing worse.
const PATIENCE: u32 = 1500;
/// A puzzle that needs this many guesses is slow enough to end its climb.
const SUMMIT: u64 = 10_000_000;

/// Where its climbs start, and how they take a step.
struct Family {
    name: &'static str,
    start: fn(&mut Random) -> Board,
    change: fn(&Board, &mut Random) -> Board,
}

const FAMILIES: [Family; 5] = [
    Family { name: "grids", start: |random| after_changes(36, change_a_clue, random), change: change_a_clue },
    Family { name: "pencilmarks", start: |random| after_changes(400, change_a_mark, random), change: change_a_mark },
    Family { name: "partitions", start: partition, change: copy_or_change_marks },
    Family { name: "pigeonholes", start: pigeonholes, change: copy_or_change_marks },
    Family { name: "miscounts", start: miscount, change: copy_or_change_marks },
];

fn main() {
    let argument = |index| std::env::args().nth(index);
    let number = |index, default| argument(index).map_or(default, |text| text.parse().expect("a number"));
    let Some(family) = FAMILIES.iter().find(|family| Some(family.name) == argument(1).as_deref()) else {
        panic!("hunt for one of {:?}", FAMILIES.map(|family| family.name));
    };
    let end = Instant::now() + Duration::from_secs(number(2, 60));
    let level = argument(3).map_or(Simd::best(), |name| name.parse().expect("a SIMD level"));
    let solver = Solver::with_simd(level).expect("a level of this processor");
    let mut random = Random::seed_from_u64(number(4, 0));

    // The climb is by guesses, which unlike time are the same on every run.
    let cost = |puzzle: &Board, goal| {
        let mut answer = [Answer::UNKNOWN];
        let start = Instant::now();
        solver.run(puzzle, Query::new(goal).max_guesses(SUMMIT), &mut answer);
        (answer[0].guesses(), start.elapsed())
    };
    let mut worst = Duration::ZERO;
    let mut tries = 0u64;
    // The two passes of `Solve` have different weak spots.
    for goal in [Goal::Count(2), Goal::Solve].into_iter().cycle().take_while(|_| Instant::now() < end) {
        let mut puzzle = (family.start)(&mut random);
        let mut height = 0;
        let mut failures = 0;
        while failures < PATIENCE && height < SUMMIT && Instant::now() < end {
            let next = (family.change)(&puzzle, &mut random);
            let (guesses, _) = cost(&next, goal);
            tries += 1;
            failures = if guesses > height { 0 } else { failures + 1 };
            if guesses >= height {
                (puzzle, height) = (next, guesses);
            }
        }
        let (guesses, time) = (0..3).map(|_| cost(&puzzle, Goal::Solve)).min().unwrap_or_default();
        if time > worst {
            worst = time;
            let verdict = cost(&puzzle, Goal::Count(2)).1;
            println!("{} {guesses} guesses, {time:.1?}; {verdict:.1?} for the verdict", text(&puzzle));
        }
    }
    println!("{tries} puzzles tried");
}

fn below(bound: usize, random: &mut impl Rng) -> usize {
    random.next_u32() as usize % bound.max(1)
}

/// So many of nine things, as bits.
fn some_of_nine(count: usize, random: &mut Random) -> u16 {
    let mut bits = 0u16;
    while (bits.count_ones() as usize) < count {
        bits |= 1 << below(9, random);
    }
    bits
}

/// The empty board after about so many changes.
fn after_changes(about: usize, change: fn(&Board, &mut Random) -> Board, random: &mut Random) -> Board {
    (0..about / 2 + below(about, random)).fold(Board::OPEN, |puzzle, _| change(&puzzle, random))
}

/// The digits are cut into two sets, and some of the cells are held to one or the other.
fn partition(random: &mut Random) -> Board {
    let digits = Candidates::from_bits_truncate(some_of_nine(3 + below(2, random), random));
    let choices = 3 + below(5, random);
    Board::new(std::array::from_fn(|_| {
        [digits, !digits].get(below(choices, random)).copied().unwrap_or(Candidates::ALL)
    }))
}

/// Some cells of a row share as many digits, and some rows hold a digit in as many columns. One change overfills them.
fn pigeonholes(random: &mut Random) -> Board {
    let size = 4 + below(3, random);
    let [rows, columns, cells, digits] = [(); 4].map(|()| some_of_nine(size, random));
    let row = below(9, random);
    let mut board = Board::OPEN;
    for cell in Cell::all() {
        if cell.row() == row && cells >> cell.column() & 1 == 1 {
            board[cell] = Candidates::from_bits_truncate(digits);
        }
        if rows >> cell.row() & 1 == 1 && columns >> cell.column() & 1 == 0 {
            board[cell] -= Digit::D1;
        }
    }
    board
}

/// Some rows hold the same digits as that many columns, once the cells that they share are left out. Here the marks
/// leave the rows too few of some digits, which no one unit and no one digit shows.
fn miscount(random: &mut Random) -> Board {
    let size = 2 + below(3, random);
    let [rows, columns] = [(); 2].map(|()| some_of_nine(size, random));
    let digits = Candidates::from_bits_truncate(some_of_nine(3 + below(4, random), random));
    let mut board = Board::OPEN;
    for cell in Cell::all() {
        let is_in_rows = rows >> cell.row() & 1 == 1;
        let is_in_columns = columns >> cell.column() & 1 == 1;
        if is_in_rows != is_in_columns && below(3, random) > 0 {
            board[cell] = if is_in_rows { digits } else { !digits };
        }
    }
    board
}

/// Changes a mark, or gives one cell the marks of another, which keeps a family's pattern.
fn copy_or_change_marks(puzzle: &Board, random: &mut Random) -> Board {
    if below(2, random) == 0 {
        return change_a_mark(puzzle, random);
    }
    let mut next = *puzzle;
    next[Cell::ALL[below(81, random)]] = puzzle[Cell::ALL[below(81, random)]];
    next
}

/// Takes a clue away, writes one, or both, and leaves no clash.
fn change_a_clue(puzzle: &Board, random: &mut Random) -> Board {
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

fn change_a_mark(puzzle: &Board, random: &mut Random) -> Board {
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
