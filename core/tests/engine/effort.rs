//! How much searching the answers take. A rule that stops firing or a poor choice of cell changes no answer, but it
//! changes the number of guesses, which is the same on every run. The record is of the x86 levels.
#![cfg(target_arch = "x86_64")]

use std::fmt::Write;

use ninefold_core::engine::{Method, Solver};
use ninefold_core::{Answer, Goal, Grid};
use proptest::collection::vec;

use crate::puzzles::{draw, part_of_a_solution, proper, spoilt};
use crate::support::grid;
use crate::{STUBBORN, by_method, hand_overs, solvers};

/// The guesses of a batch by the solver's own choice, and then by each method that it has.
fn guesses(solver: Solver, puzzles: &[Grid], goal: Goal) -> Vec<u64> {
    let mut own_choice = vec![Answer::UNKNOWN; puzzles.len()];
    solver.run(puzzles, goal, &mut own_choice);
    let methods = Method::ALL.into_iter().filter(|_| solver.simd().lanes() > 1);
    let ways = [own_choice].into_iter().chain(methods.map(|method| by_method(solver, method, puzzles.into(), goal)));
    ways.map(|answers| answers.iter().map(Answer::guesses).sum()).collect()
}

/// An exact count makes no guesses, but it reports its progress once for each part of its work.
#[cfg(feature = "simd")]
fn parts_of_count(puzzle: &Grid, words: usize) -> usize {
    let mut parts = 0;
    Solver::new().count_with_progress(&mut vec![0; words], puzzle, |_| {
        parts += 1;
        std::ops::ControlFlow::Continue(())
    });
    parts
}

/// After a change that is meant to move these numbers, and that the benchmarks bear out, copy them to `effort.txt`.
#[test]
fn the_guesses_are_those_on_record() {
    let minimal = draw(vec(proper(), 60));
    let hard = hand_overs::hard_puzzles(40);
    let sets = [
        ("minimal", minimal.clone(), Goal::Solve),
        ("hard", hard.clone(), Goal::Solve),
        ("mixed", [&minimal.repeat(5), &hard[..]].concat(), Goal::Count(2)),
        ("spoilt", draw(vec(spoilt(), 100)), Goal::Solve),
        ("least", draw(vec(part_of_a_solution(20..=36), 60)), Goal::Solve),
        ("several", draw(vec(part_of_a_solution(20..=26), 100)), Goal::Count(2)),
        ("counts", draw(vec(part_of_a_solution(26..=32), 40)), Goal::Count(1000)),
        ("stubborn", STUBBORN.map(|(line, _)| grid(line)).into(), Goal::Solve),
    ];
    let mut table = String::new();
    for solver in solvers() {
        for (name, puzzles, goal) in &sets {
            writeln!(table, "{}, {name}: {:?}", solver.simd(), guesses(solver, puzzles, *goal)).unwrap();
        }
    }
    #[cfg(feature = "simd")]
    for words in [1 << 16, Solver::WORKSPACE] {
        let sparse = draw(vec(part_of_a_solution(15..=20), 20));
        let parts: Vec<_> = sparse.iter().map(|puzzle| parts_of_count(puzzle, words)).collect();
        writeln!(table, "exact counts in {words} words: {parts:?}").unwrap();
    }
    let on_record: Vec<_> = include_str!("effort.txt").lines().collect();
    assert!(table.lines().all(|line| on_record.contains(&line)), "now:\n{table}");
}
