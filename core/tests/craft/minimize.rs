use ninefold_core::craft::{self, Minimizer, Symmetry, Transform};
use ninefold_core::engine::Solver;
use ninefold_core::logic::Improper;
use ninefold_core::{Answer, Cell, Count, Digit, Grid};
use proptest::prelude::*;

use crate::support::{grid, seeded};
use crate::{PROPER, is_minimal, rng, solvers, two_solutions};

fn minimize(solver: Solver, puzzles: &[Grid], symmetry: Symmetry, seed: u64) -> (Vec<Grid>, Vec<Count>) {
    let (mut puzzles, mut answers) = (puzzles.to_vec(), vec![Answer::UNKNOWN; puzzles.len()]);
    Minimizer::<2>::new().run(solver, &mut puzzles, symmetry, &mut rng(seed), &mut answers);
    (puzzles, answers.iter().map(Answer::count).collect())
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn keeps_the_solution_and_no_spare_clue(seed: u64, symmetry in prop::sample::select(&Symmetry::ALL[..])) {
        let puzzle = Transform::random(&mut rng(seed)).apply(&grid(PROPER));
        let solution = two_solutions(&puzzle)[0];
        let puzzles = [puzzle, solution, puzzle];
        let (minimal, _) = minimize(Solver::new(), &puzzles, symmetry, seed);
        prop_assert_eq!(minimal[0], minimal[2]);
        for (before, after) in puzzles.iter().zip(&minimal).take(2) {
            prop_assert!(before.keeps(after));
            prop_assert_eq!(two_solutions(after), [solution]);
            prop_assert!(is_minimal(after, symmetry));
        }
        for solver in solvers() {
            prop_assert_eq!(&minimize(solver, &puzzles, symmetry, seed).0, &minimal);
        }
    }
}

#[test]
fn leaves_improper_puzzles_alone() {
    let mut clashing = grid(PROPER);
    clashing.set(Cell::R1C1, Some(Digit::D3));
    let (after, counts) = minimize(Solver::new(), &[Grid::EMPTY, grid(PROPER), clashing], Symmetry::None, 1);
    assert_eq!(counts, [Count::AtLeast(2), Count::Exactly(1), Count::Exactly(0)]);
    assert_eq!([after[0], after[2]], [Grid::EMPTY, clashing]);
    assert!(after[1].clues() < grid(PROPER).clues());
}

#[test]
fn one_call_minimises_a_puzzle_or_says_why_not() {
    let minimal = craft::minimize(&grid(PROPER)).unwrap();
    assert!(grid(PROPER).keeps(&minimal) && is_minimal(&minimal, Symmetry::None));
    assert_eq!(two_solutions(&minimal), two_solutions(&grid(PROPER)));
    assert_eq!(craft::minimize(&Grid::EMPTY), Err(Improper::SeveralSolutions));
    assert_eq!(craft::minimize(&grid(&PROPER.replacen('.', "3", 1))), Err(Improper::NoSolution));
}

#[test]
#[should_panic(expected = "each puzzle needs one answer")]
fn a_puzzle_without_an_answer_is_not_passed_over() {
    let mut puzzles = [grid(PROPER); 2];
    Minimizer::<2>::new().run(Solver::new(), &mut puzzles, Symmetry::None, &mut rng(1), &mut [Answer::UNKNOWN]);
}
