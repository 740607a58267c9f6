//! Random solved grids, made without a search.
//!
//! First each stack deals its digits to its nine upright triads, so that every box and column has each digit once. A
//! band then has three digits in each column and each digit in three columns, and by Kőnig's edge-colouring theorem
//! its columns can always be ordered so that no row repeats a digit. Every solved grid can come about in this way.

use rand_core::Rng;

use super::random::{below, shuffled};
use crate::{Digit, Grid};

/// The three digits of one column within one band.
type Triad = [Digit; 3];

/// A random solved grid. Every one can come about, though not with exactly equal chance.
pub fn random_solution(rng: &mut impl Rng) -> Grid {
    let stacks = [(); 3].map(|()| random_stack(rng));
    let bands = [0, 1, 2].map(|band| {
        let mut columns = core::array::from_fn(|column| shuffled(rng, stacks[column / 3][band][column % 3]));
        order_columns(&mut columns);
        columns
    });
    Grid::from_fn(|cell| Some(bands[cell.row() / 3][cell.column()][cell.row() % 3]))
}

/// The triads of one stack, by band and column.
fn random_stack(rng: &mut impl Rng) -> [[Triad; 3]; 3] {
    use core::array::from_fn;
    let digits = shuffled(rng, Digit::ALL);
    // From band to band a digit moves one column left or right, and every triad sends the same number each way.
    // Choosing 0, 1, 2 or 3 from each of three triads can be done in 1, 27, 27 and 1 ways.
    let leftward = below(rng, 1 + 27 + 27 + 1).div_ceil(27);
    let step = |slot| if slot < leftward { 1 } else { 2 };
    from_fn(|band| from_fn(|column| from_fn(|slot| digits[(column + band * step(slot)) % 3 * 3 + slot])))
}

/// Reorders the digits within each column of a band until no row holds one twice.
fn order_columns(columns: &mut [Triad; 9]) {
    // By digit and row, the column that has it there, among the cells settled so far.
    let mut holders = [[None::<u8>; 3]; 9];
    for column in 0..9 {
        for row in 0..3 {
            let mut digit = columns[column][row];
            let mut evicted = holders[digit.index()][row].replace(column as u8);
            let [top, middle, _] = holders[digit.index()].map(|holder| usize::from(holder.is_some()));
            // The first row that lacks the digit, found without a branch.
            let spare = top + (top & middle);
            // An evicted digit trades places with the one in the first row that lacks it, which may evict another.
            while let Some(other) = evicted {
                let triad = &mut columns[usize::from(other)];
                triad.swap(row, spare);
                holders[digit.index()][spare] = Some(other);
                digit = triad[row];
                holders[digit.index()][spare] = None;
                evicted = holders[digit.index()][row].replace(other);
            }
        }
    }
}
