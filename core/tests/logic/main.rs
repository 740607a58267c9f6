//! Human techniques: that steps are true, that their reasons hold, and that ratings follow from them.

#[path = "../support/mod.rs"]
mod support;

mod examples;
mod properties;
mod reasons;

use ninefold_core::logic::{Effect, Rating, Step, Steps};
use ninefold_core::{Board, Cell};

/// Follows a puzzle to its end, and checks every step against the reference solver's solution and its own reason.
fn checked_steps(puzzle: &Board) -> (Vec<Step>, Rating) {
    let [solution] = support::true_solutions(puzzle, 2)[..] else { panic!("not unique: {puzzle:?}") };
    let mut steps = Steps::new(puzzle).unwrap();
    let mut taken = Vec::new();
    loop {
        let before = steps.board();
        let Some(step) = steps.next() else { break };
        let after = steps.board();
        assert!(after.allows(&solution), "a true digit is lost: {step}");
        assert!(Cell::all().all(|cell| after[cell].is_subset(before[cell])), "a candidate came back: {step}");
        match step.effect {
            Effect::Place(placed) => assert_eq!(steps.grid().get(placed.cell), Some(placed.digit), "{step}"),
            Effect::Remove(removals) => {
                let lost: usize = Cell::all().map(|cell| (before[cell] - after[cell]).len()).sum();
                assert!(removals.into_iter().all(|gone| (before[gone.cell] - after[gone.cell]).contains(gone.digit)));
                assert_eq!(removals.iter().count(), lost, "{step}");
                assert!(lost > 0 && lost == removals.len(), "{step}");
            }
        }
        assert!(reasons::holds(&step, &before), "the reason is wrong: {step}");
        assert!(reasons::names_its_cells(&step), "{step} rests on {}", step.cells());
        assert!(step.difficulty >= step.technique.base());
        taken.push(step);
    }
    assert_eq!(steps.grid(), &solution);
    (taken, steps.rating())
}
