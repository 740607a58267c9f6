use std::collections::HashSet;

use ninefold_core::craft::{Generated, Generator, Impossible, Request, Symmetry, canonical};
use ninefold_core::engine::Solver;
use ninefold_core::logic::{Level, rate};
use ninefold_core::{Cell, Digit, Grid};
use proptest::prelude::*;

use crate::support::seeded;
use crate::{is_minimal, rng, solvers, two_solutions};

/// With small batches, so that rounds often have to climb.
fn make(solver: Solver, request: &Request, seed: u64, count: usize) -> Vec<Generated> {
    let mut generator = Generator::<16>::new(request.clone()).unwrap();
    let mut rng = rng(seed);
    let mut made = Vec::new();
    for _ in 0..1000 {
        made.extend(generator.round(solver, &mut rng).flatten().take(count - made.len()));
        if made.len() == count {
            return made;
        }
    }
    panic!("{request:?} gave only {} puzzles", made.len());
}

fn has_symmetry(puzzle: &Grid, symmetry: Symmetry) -> bool {
    let is_kept_by = |image: fn(usize, usize) -> (usize, usize)| {
        let is_clue = |(row, column): (usize, usize)| puzzle.values()[9 * row + column] != 0;
        Cell::all().all(|cell| puzzle.get(cell).is_some() == is_clue(image(cell.row(), cell.column())))
    };
    match symmetry {
        Symmetry::None => true,
        Symmetry::Rotate180 => is_kept_by(|r, c| (8 - r, 8 - c)),
        Symmetry::Rotate90 => is_kept_by(|r, c| (c, 8 - r)),
        Symmetry::Mirror => is_kept_by(|r, c| (r, 8 - c)),
        Symmetry::Flip => is_kept_by(|r, c| (8 - r, c)),
        Symmetry::Diagonal => is_kept_by(|r, c| (c, r)),
        Symmetry::Antidiagonal => is_kept_by(|r, c| (8 - c, 8 - r)),
        Symmetry::Dihedral => is_kept_by(|r, c| (c, r)) && is_kept_by(|r, c| (r, 8 - c)),
    }
}

fn check(request: &Request, seed: u64, count: usize) {
    for Generated { puzzle, solution } in make(Solver::new(), request, seed, count) {
        assert_eq!(two_solutions(&puzzle), [solution], "{puzzle}");
        assert!(request.clues.contains(&puzzle.clues()), "{puzzle}");
        assert!(has_symmetry(&puzzle, request.symmetry), "{puzzle}");
        assert!(!request.is_minimal() || is_minimal(&puzzle, request.symmetry), "{puzzle}");
        assert!(request.level.is_none_or(|level| rate(&puzzle).unwrap().level() == level), "{puzzle}");
    }
}

proptest! {
    #![proptest_config(seeded(5))]

    #[test]
    fn puzzles_are_unique_symmetric_and_minimal(seed: u64) {
        for symmetry in Symmetry::ALL {
            check(&Request { symmetry, ..Request::default() }, seed, if symmetry == Symmetry::None { 16 } else { 2 });
        }
    }
}

#[test]
fn orbits_are_no_larger_than_they_must_be() {
    let orbits = |symmetry: Symmetry| Cell::all().map(|cell| symmetry.orbit(cell)).collect::<HashSet<_>>().len();
    assert_eq!(Symmetry::ALL.map(orbits), [81, 41, 21, 45, 45, 45, 45, 15]);
}

#[test]
fn every_level_is_delivered() {
    for level in Level::ALL {
        check(&Request { level: Some(level), ..Request::default() }, 1, 1);
    }
}

#[test]
fn rare_and_generous_numbers_of_clues_are_delivered() {
    let requests = [
        (17..=20, Symmetry::None, None),
        (28..=28, Symmetry::None, None),
        (22..=23, Symmetry::Rotate180, None),
        (30..=35, Symmetry::None, Some(Level::Diabolical)),
        (41..=41, Symmetry::Rotate90, Some(Level::Hard)),
        (81..=81, Symmetry::Dihedral, None),
    ];
    for (clues, symmetry, level) in requests {
        check(&Request { level, symmetry, clues }, 2, 2);
    }
}

#[test]
fn impossible_requests_are_refused() {
    let refusal = |clues, symmetry| Generator::<1>::new(Request { level: None, symmetry, clues }).err();
    assert_eq!(refusal(0..=16, Symmetry::None), Some(Impossible::TooFewClues));
    assert_eq!(refusal(30..=31, Symmetry::Rotate90), Some(Impossible::NoPattern));
    assert_eq!(refusal(82..=usize::MAX, Symmetry::None), Some(Impossible::NoPattern));
    assert_eq!(refusal(17..=17, Symmetry::None), None);
}

#[test]
fn a_seed_gives_the_same_puzzles_on_every_simd_level() {
    for request in [Request::default(), Request { clues: 21..=21, ..Request::default() }] {
        let expected = make(Solver::new(), &request, 3, 4);
        for solver in solvers() {
            assert_eq!(make(solver, &request, 3, 4), expected, "{:?}", solver.simd());
        }
    }
}

#[test]
fn solutions_are_unrelated_and_favour_no_digit() {
    let made = make(Solver::new(), &Request { clues: 81..=81, ..Request::default() }, 4, 1800);
    assert!(made.iter().all(|made| made.puzzle.is_solved()));
    assert_eq!(made.iter().map(|made| canonical(&made.puzzle)).collect::<HashSet<_>>().len(), made.len());
    for (cell, digit) in Cell::all().flat_map(|cell| Digit::ALL.map(|digit| (cell, digit))) {
        // 200 are expected, give or take 13.
        let times = made.iter().filter(|made| made.puzzle.get(cell) == Some(digit)).count();
        assert!((140..260).contains(&times), "{digit} is {times} times in {cell}");
    }
}
