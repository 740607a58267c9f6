use ninefold_core::craft::{GenerateError, Generated, Generator, Impossible, Request, Symmetry, generate};
use ninefold_core::logic::{Level, rate};

use crate::{is_minimal, two_solutions};

fn first(request: &Request, seed: u64, count: usize) -> Vec<Generated> {
    Generator::<8>::new(request.clone()).unwrap().series(seed).take(count).map(Result::unwrap).collect()
}

#[test]
fn one_call_makes_a_puzzle_to_order() {
    let request = Request { level: Some(Level::Hard), symmetry: Symmetry::Rotate180, ..Request::default() };
    let [made, again, other] = [1, 1, 2].map(|seed| generate(request.clone(), seed).unwrap());
    assert_eq!(two_solutions(&made.puzzle), [made.solution]);
    assert!(is_minimal(&made.puzzle, Symmetry::Rotate180));
    assert_eq!(rate(&made.puzzle).unwrap().level(), Level::Hard);
    assert!(made == again && made != other);
    assert_eq!(generate(Request { clues: 0..=16, ..request }, 1), Err(Impossible::TooFewClues.into()));
}

#[test]
fn a_series_is_its_rounds_one_after_another() {
    for request in [Request::default(), Request { clues: 21..=21, ..Request::default() }] {
        let mut generator = Generator::<8>::new(request.clone()).unwrap();
        let mut by_rounds = Vec::new();
        for number in 0..4 {
            by_rounds.extend(generator.series(5).round(number).flatten());
        }
        assert!(by_rounds.len() > 1);
        assert_eq!(first(&request, 5, by_rounds.len()), by_rounds);
    }
}

#[test]
fn two_requests_share_no_solution() {
    let mirrored = first(&Request { symmetry: Symmetry::Mirror, ..Request::default() }, 1, 8);
    let flipped = first(&Request { symmetry: Symmetry::Flip, ..Request::default() }, 1, 8);
    assert!(mirrored.iter().all(|one| flipped.iter().all(|other| one.solution != other.solution)));
}

#[test]
fn a_series_gives_up_once_and_ends() {
    // A full grid takes no step, so none is hard.
    let mut generator =
        Generator::<8>::new(Request { level: Some(Level::Hard), clues: 81..=81, ..Request::default() }).unwrap();
    assert_eq!(generator.series(1).max_tries(50).take(3).collect::<Vec<_>>(), [Err(GenerateError::GaveUp(50))]);
}

#[test]
fn the_bound_is_for_each_puzzle_and_counts_only_failures() {
    let mut generator = Generator::<8>::new(Request::default()).unwrap();
    assert_eq!(generator.series(1).max_tries(1).take(20).flatten().count(), 20);
}

/// This is the first puzzle that `sudoku generate --seed 1` prints.
#[test]
fn a_seed_keeps_its_meaning() {
    let mut generator: Generator = Generator::new(Request::default()).unwrap();
    assert_eq!(
        generator.series(1).next().unwrap().unwrap().puzzle.to_string(),
        "2....8...3...4..29....371.4..5......76.........31...5.1...7..6...4.6.5.......53.."
    );
}
