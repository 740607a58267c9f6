use std::cell::RefCell;
use std::collections::HashSet;

use ninefold_core::classic::{Event, Options, Solver, Stage, Unobserved};
use ninefold_core::{Board, Candidates, Cell, Grid};
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use crate::support::{seeded, true_solutions};
use crate::{board, boards, literal, pencilmarks};

#[test]
fn no_rule_removes_a_digit_of_any_solution() {
    const LIMIT: usize = 12;
    let fired = RefCell::new(HashSet::new());
    let check = |puzzle: Board| {
        let solutions = true_solutions(&puzzle, LIMIT);
        prop_assume!(solutions.len() < LIMIT);
        let mut observer = |event: Event<'_>| {
            if let Event::Removed { rule, cell, digits, .. } = event {
                fired.borrow_mut().insert(rule);
                let needed: Candidates = solutions.iter().filter_map(|solution| solution.get(cell)).collect();
                assert_eq!(needed & digits, Candidates::NONE, "{rule} in {cell}");
            }
        };
        let report = Solver::<0>::new().solve(&puzzle, Options::default(), &mut observer).unwrap();
        prop_assert!(report.verdict.sane && solutions.iter().all(|solution| report.board.allows(solution)));
        Ok(())
    };
    TestRunner::new(seeded(200)).run(&pencilmarks(20..45, 0..1), check).unwrap();
    assert_eq!(fired.into_inner().len(), 8, "every rule was put to the test");
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn settling_follows_the_literal_rules_even_past_a_contradiction(puzzle in boards()) {
        let mut iterations = Vec::new();
        let mut replayed = puzzle;
        let mut observer = |event: Event<'_>| match event {
            Event::Iterated(changes) => iterations.push(changes),
            Event::Removed { cell, digits, .. } => replayed[cell] ^= digits,
            _ => {}
        };
        let report = Solver::<0>::new().solve(&puzzle, Options::default(), &mut observer).unwrap();
        let mut expected = puzzle;
        prop_assert_eq!(iterations, literal::settle(&mut expected));
        prop_assert_eq!((report.board, replayed, report.verdict), (expected, expected, literal::verdict(&expected)));
    }
}

#[test]
fn every_guess_settles_as_the_literal_rules_do() {
    let mut settled = None;
    let mut expected = Vec::new();
    let mut seen = Vec::new();
    let mut observer = |event: Event<'_>| match (event, settled) {
        (Event::Finished(Stage::Rules, report), _) => settled = Some(report.board),
        (Event::Guessed(_, cell, digit), Some(mut trial)) => {
            trial[cell] = digit.into();
            expected.extend(literal::settle(&mut trial));
        }
        (Event::Iterated(changes), Some(_)) => seen.push(changes),
        _ => {}
    };
    let options = Options { breadth_first: true, ..Options::default() };
    Solver::<0>::new().solve(&board(crate::L4_19), options, &mut observer).unwrap();
    assert!(seen.len() > 20);
    assert_eq!(seen, expected);
}

#[test]
fn clashing_givens_are_refused() {
    let mut puzzle = Board::from(&Grid::EMPTY);
    puzzle[Cell::R1C1] = Candidates::from_bits_truncate(1);
    puzzle[Cell::R9C1] = Candidates::from_bits_truncate(1);
    let clash = Solver::<0>::new().solve(&puzzle, Options::default(), &mut Unobserved).unwrap_err();
    assert_eq!(clash.cells, [Cell::R1C1, Cell::R9C1]);
}
