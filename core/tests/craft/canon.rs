use ninefold_core::craft::{Transform, canonical};
use ninefold_core::{Board, Cell, Digit, Grid};
use proptest::prelude::*;
use rand_core::Rng;

use crate::support::{grid, seeded, true_solutions};
use crate::{PROPER, rng};

/// The 1,296 orders of nine lines that keep each three together.
fn line_orders() -> Vec<[usize; 9]> {
    const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let order = |n: usize| {
        let within = [n / 6 % 6, n / 36 % 6, n / 216];
        std::array::from_fn(|line| 3 * ORDERS[n % 6][line / 3] + ORDERS[within[line / 3]][line % 3])
    };
    (0..1296).map(order).collect()
}

/// Tries all 3,359,232 arrangements, naming the digits of each in the order that they appear.
fn brute_force(grid: &Grid) -> Grid {
    let orders = line_orders();
    let mut least = [9; 81];
    for (row_step, column_step) in [(9, 1), (1, 9)] {
        for rows in &orders {
            'arrangement: for columns in &orders {
                let mut names = [0; 10];
                let mut named = 0;
                let mut is_less = false;
                for (cell, least) in least.iter_mut().enumerate() {
                    let value = usize::from(grid.values()[rows[cell / 9] * row_step + columns[cell % 9] * column_step]);
                    if value != 0 && names[value] == 0 {
                        named += 1;
                        names[value] = named;
                    }
                    is_less |= names[value] < *least;
                    if is_less {
                        *least = names[value];
                    } else if names[value] > *least {
                        continue 'arrangement;
                    }
                }
            }
        }
    }
    Grid::from_values(least).unwrap()
}

/// Some of a solution's cells or, with `digits` given, cells that ignore the rules and use only that many digits.
fn scatter(seed: u64, percent: u32, digits: Option<u32>) -> Grid {
    let mut rng = rng(seed);
    let solution = true_solutions(&Board::from(&grid(PROPER)), 1)[0];
    Grid::from_fn(|cell| {
        let digit = digits.map_or(solution.get(cell), |digits| Digit::new((rng.next_u32() % digits) as u8 + 1));
        digit.filter(|_| rng.next_u32() % 100 < percent)
    })
}

/// Grids with many symmetries of their own, where nearly every choice is a tie.
fn regular_grids() -> [Grid; 8] {
    let patterns: [fn(usize, usize) -> usize; 8] = [
        |_, _| 0,
        |_, _| 5,
        |_, column| column + 1,
        |row, column| usize::from(row == column) + 1,
        |row, column| if row == column { row + 1 } else { 0 },
        |row, column| (row + column) % 9 + 1,
        |row, column| row / 3 * 3 + column / 3 + 1,
        |row, column| (row + column / 3) % 3 * 3 + (column + row / 3) % 3 + 1,
    ];
    patterns.map(|value| Grid::from_fn(|cell: Cell| Digit::new(value(cell.row(), cell.column()) as u8)))
}

#[test]
fn equals_a_brute_force_search() {
    let proper = [5, 20, 35, 60, 90, 100].map(|percent| scatter(1, percent, None));
    let improper = [(10, 1), (30, 2), (50, 9), (90, 4), (100, 2), (100, 9)];
    let improper = improper.map(|(percent, digits)| scatter(2, percent, Some(digits)));
    for grid in proper.iter().chain(&improper).chain(&regular_grids()[2..]) {
        assert_eq!(canonical(grid), brute_force(grid), "{grid}");
    }
}

#[test]
fn a_uniform_grid_keeps_its_shape() {
    let [empty, fives, ..] = regular_grids();
    assert_eq!(canonical(&empty), Grid::EMPTY);
    assert_eq!(canonical(&fives), Grid::from_fn(|_| Some(Digit::D1)));
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn ignores_a_shuffle(seed: u64, percent in 0..110u32, digits in proptest::option::of(1..=9u32)) {
        let grid = scatter(seed, percent, digits);
        let form = canonical(&grid);
        prop_assert_eq!(canonical(&Transform::random(&mut rng(seed)).apply(&grid)), form);
        prop_assert_eq!(canonical(&form), form);
        prop_assert!(form <= grid);
    }
}
