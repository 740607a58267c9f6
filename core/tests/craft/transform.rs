use std::collections::HashSet;

use ninefold_core::craft::Transform;
use ninefold_core::{Board, Cell, Digit, Grid};
use proptest::prelude::*;

use crate::support::{SOLUTION, grid, seeded, true_solutions};
use crate::{PROPER, rng};

proptest! {
    #![proptest_config(seeded(50))]

    #[test]
    fn the_solutions_move_with_the_puzzle(seed: u64) {
        let puzzle = grid(PROPER);
        let transform = Transform::random(&mut rng(seed));
        let solution = true_solutions(&Board::from(&puzzle), 2)[0];
        let moved = Board::from(&transform.apply(&puzzle));
        prop_assert_eq!(true_solutions(&moved, 2), [transform.apply(&solution)]);
        prop_assert_eq!(transform.apply_to_board(&Board::from(&puzzle)), moved);
        prop_assert_eq!(transform.apply_to_puzzle(&Board::from(&puzzle).into()), moved.into());
        prop_assert_eq!(transform.apply_to_puzzle(&puzzle.into()), moved.singles().into());
    }

    #[test]
    fn the_inverse_undoes_it(seed: u64) {
        let transform = Transform::random(&mut rng(seed));
        let solution = grid(SOLUTION);
        prop_assert_eq!(transform.inverse().apply(&transform.apply(&solution)), solution);
        prop_assert_eq!(transform.inverse().inverse(), transform);
        prop_assert_eq!(Transform::IDENTITY.apply(&solution), solution);
    }
}

#[test]
fn two_clues_of_a_row_reach_every_place_that_they_can() {
    let mut pair = Grid::EMPTY;
    pair.set(Cell::R1C1, Some(Digit::D1));
    pair.set(Cell::R1C2, Some(Digit::D1));
    let mut rng = rng(1);
    let seen: HashSet<Grid> = (0..40_000).map(|_| Transform::random(&mut rng).apply(&pair)).collect();
    // Either way round: 27 box-lines, three pairs of cells in each, nine digits.
    assert_eq!(seen.len(), 2 * 27 * 3 * 9);
}
