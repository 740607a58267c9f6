use ninefold_core::craft::Transform;
use ninefold_core::logic::{Difficulty, Improper, Level, Rating, Steps, Technique, rate, rate_unique};
use ninefold_core::{Board, Candidates, Cell, Count, Digit, Grid};
use proptest::prelude::*;
use rand_core::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::checked_steps;
use crate::examples::examples;
use crate::support::{grid, seeded};

/// An example puzzle in other clothes.
fn disguised() -> impl Strategy<Value = Board> {
    (prop::sample::select(examples().map(|example| example.puzzle).collect::<Vec<_>>()), any::<u64>()).prop_map(
        |(puzzle, seed)| Transform::random(&mut Xoshiro256PlusPlus::seed_from_u64(seed)).apply_to_board(&puzzle),
    )
}

/// A solution, to which each of these in turn is added as candidates unless that would allow a second.
fn loosened(additions: Vec<(Cell, Candidates)>) -> impl Strategy<Value = Board> {
    (disguised(), Just(additions).prop_shuffle()).prop_map(|(puzzle, additions)| {
        let mut steps = Steps::new(&puzzle).unwrap();
        steps.by_ref().for_each(drop);
        additions.into_iter().fold(steps.board(), |board, (cell, digits)| {
            let mut looser = board;
            looser[cell] |= digits;
            if looser.count(2) == Count::Exactly(1) { looser } else { board }
        })
    })
}

fn minimal() -> impl Strategy<Value = Board> {
    loosened(Cell::all().map(|cell| (cell, Candidates::ALL)).collect())
}

/// A minimal puzzle with some givens blurred into several candidates, and some blanks narrowed.
fn pencilmarks() -> impl Strategy<Value = Board> {
    let halves = [0b0_1010_1011, 0b1_0101_0100].map(Candidates::from_bits_truncate);
    loosened(Cell::all().flat_map(|cell| halves.map(|half| (cell, half))).collect())
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn no_step_is_wrong_on_random_puzzles(puzzle in minimal()) {
        checked_steps(&puzzle);
    }

    #[test]
    fn no_step_is_wrong_on_the_examples_however_they_are_turned(puzzle in disguised()) {
        checked_steps(&puzzle);
    }

    #[test]
    fn the_rating_is_the_hardest_step_before_any_search(puzzle in disguised()) {
        let steps: Vec<_> = Steps::new(&puzzle).unwrap().collect();
        let counted = steps.split_inclusive(|step| step.technique == Technique::Search).next().unwrap();
        let rating = rate(&puzzle).unwrap();
        prop_assert_eq!(Some(rating.difficulty), counted.iter().map(|step| step.difficulty).max());
        prop_assert_eq!(rating.is_lower_bound(), steps.iter().any(|step| step.technique == Technique::Search));
    }

    #[test]
    fn a_ceiling_hides_the_ratings_above_it_and_no_others(puzzle in disguised(), offset in -3..3_i8) {
        let rating = rate(&puzzle).unwrap();
        let near = Difficulty::from_tenths(rating.difficulty.tenths().saturating_add_signed(offset));
        for ceiling in Level::ALL.map(Level::ceiling).into_iter().chain([near]) {
            prop_assert_eq!(rate_unique(&puzzle, ceiling), (rating.difficulty <= ceiling).then_some(rating));
        }
    }

    /// The search skips what has not changed since it last looked. A fresh start skips nothing.
    #[test]
    fn each_step_is_as_easy_as_a_fresh_start_finds(puzzle in disguised()) {
        let mut steps = Steps::new(&puzzle).unwrap();
        let solution = crate::support::true_solutions(&puzzle, 1)[0];
        loop {
            let mut fresh = Steps::of_unique(&steps.board(), &solution);
            // A fresh start takes a naked single for a given.
            let comparable = fresh.grid() == steps.grid();
            let Some(step) = steps.next() else { break };
            prop_assert!(!comparable || fresh.next() == Some(step));
        }
    }

    #[test]
    fn any_board_is_worked_to_an_end(masks in prop::collection::vec(any::<[u16; 2]>(), 81), dense: bool) {
        let digits = |[a, b]: [u16; 2]| Candidates::from_bits_truncate(if dense { a | b } else { a });
        let board = Board::new(Cell::ALL.map(|cell| digits(masks[cell.index()])));
        let ones = Grid::from_fn(|_| Some(Digit::D1));
        // Each step fills a cell or removes a candidate.
        prop_assert!(Steps::of_unique(&board, &ones).map(|step| step.to_string()).take(900).count() <= 729);
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn no_step_is_wrong_on_pencilmarks(puzzle in pencilmarks()) {
        checked_steps(&puzzle);
    }
}

#[test]
fn an_improper_puzzle_gets_its_verdict() {
    let clash = Board::from(&grid(&format!("11{}", ".".repeat(79))));
    for (puzzle, verdict) in [(Board::OPEN, Improper::SeveralSolutions), (clash, Improper::NoSolution)] {
        assert_eq!(rate(&puzzle), Err(verdict));
        assert_eq!(Steps::new(&puzzle).err(), Some(verdict));
    }
}

#[test]
fn a_full_grid_takes_no_step() {
    let full = Board::from(&crate::support::true_solutions(&Board::OPEN, 1)[0]);
    assert_eq!(checked_steps(&full), (Vec::new(), Rating::default()));
    assert_eq!(rate(&full).unwrap().to_string(), "0.0 easy none");
}

#[test]
fn levels_change_at_their_bounds() {
    let names = [14, 15, 24, 25, 49, 50, 89, 90].map(|tenths| Difficulty::from_tenths(tenths).level().name());
    assert_eq!(names, ["easy", "medium", "medium", "hard", "hard", "diabolical", "diabolical", "extreme"]);
}
