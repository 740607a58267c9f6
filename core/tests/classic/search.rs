use ninefold_core::classic::{Event, Observer, Options, Random, Report, Rules, Solver, Start, Unobserved};
use ninefold_core::{Board, Cell, Digit};
use proptest::prelude::*;
use rand_core::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::support::{grid, seeded, true_solutions};
use crate::{L4_19, L4_27_TEST2, board, boards};

fn depth_first(max_depth: usize) -> Options {
    Options { depth_first: true, max_depth, ..Options::default() }
}

fn solve(puzzle: &Board, options: Options<impl Start>) -> Report {
    Solver::<81>::new().solve(puzzle, options, &mut Unobserved).unwrap()
}

fn rules() -> impl Strategy<Value = Rules> {
    prop_oneof![Just(Rules::All), Just(Rules::PlacedDigits)]
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn an_unlimited_search_wins_exactly_when_there_is_a_solution(puzzle in boards(), rules in rules(), seed: u64) {
        let options = Options { rules, max_trials: 2000, ..depth_first(81) }.starting(Random(Xoshiro256PlusPlus::seed_from_u64(seed)));
        let report = solve(&puzzle, options);
        prop_assume!(!report.gave_up);
        prop_assert_eq!(report.verdict.is_win(), !true_solutions(&puzzle, 1).is_empty());
        let solution = report.board.singles();
        prop_assert_eq!(report.verdict.is_win(), solution.is_solved() && puzzle.allows(&solution));
    }

    #[test]
    fn observing_changes_no_result(puzzle in boards(), rules in rules(), breadth_first: bool, depth in 0..4usize, start in 0..81usize) {
        let options = Options { rules, breadth_first, max_trials: 300, start: Cell::ALL[start], ..depth_first(depth) };
        let observed = Solver::<81>::new().solve(&puzzle, options, &mut |_: Event<'_>| {}).unwrap();
        prop_assert_eq!(observed, solve(&puzzle, options));
    }
}

#[test]
fn a_refuted_cell_ends_the_scan() {
    let report = solve(&board(L4_19), depth_first(20));
    assert!(report.board.singles().solves(&grid(L4_19)));
    assert!(report.depth_first.unwrap().values < 100, "{report:?}");
}

#[test]
fn a_guess_that_changes_nothing_still_counts_under_one_rule() {
    // The first cell's 1 is in none of its peers.
    let mut puzzle = Board::OPEN;
    for peer in Cell::R1C1.peers().iter() {
        puzzle[peer] -= Digit::D1;
    }
    let report = solve(&puzzle, Options { rules: Rules::PlacedDigits, max_trials: 10_000, ..depth_first(81) });
    assert!(report.verdict.is_win());
}

#[test]
fn the_capacity_limits_the_depth_as_the_option_does() {
    let puzzle = board(L4_27_TEST2);
    let limited = |depth| Options { max_trials: 500, ..depth_first(depth) };
    assert_eq!(Solver::<3>::new().solve(&puzzle, limited(81), &mut Unobserved), Ok(solve(&puzzle, limited(3))));
    assert_eq!(Solver::<0>::new().solve(&puzzle, limited(81), &mut Unobserved), Ok(solve(&puzzle, limited(0))));
    assert!(Solver::<16>::new().solve(&puzzle, limited(81), &mut Unobserved).unwrap().verdict.is_win());
}

#[test]
fn a_search_that_gives_up_leaves_the_board_as_the_rules_did() {
    let report = solve(&Board::OPEN, Options { breadth_first: true, max_trials: 1000, ..depth_first(4) });
    let plain = solve(&Board::OPEN, Options::default());
    assert_eq!((report.gave_up, report.board, report.tally), (true, plain.board, plain.tally));
    assert_eq!((report.breadth_first.unwrap().values, report.depth_first.unwrap().values), (729, 271));
}

#[test]
fn an_observer_can_interrupt_a_search() {
    struct Patience(u32);
    impl Observer for Patience {
        fn interrupts(&self) -> bool {
            self.0 == 0
        }
        fn observe(&mut self, event: Event<'_>) {
            self.0 -= u32::from(matches!(event, Event::Guessed(..)));
        }
    }
    let report = Solver::<4>::new().solve(&Board::OPEN, depth_first(4), &mut Patience(7)).unwrap();
    assert_eq!((report.gave_up, report.depth_first.unwrap().values), (true, 7));
}

#[test]
fn a_level_takes_the_documented_memory() {
    assert!(size_of::<Solver<100>>() <= 100 * 184 + size_of::<usize>(), "{}", size_of::<Solver<100>>());
}
