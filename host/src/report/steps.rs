//! Words the steps of `explain` and `hint`, as lines, as a table's rows, or under boards that mark them.

use std::fmt::Display;

use ninefold_core::logic::{Effect, Reason, Step, Steps};
use ninefold_core::{CellSet, Puzzle, Verdict};

use super::marked::Marked;
use super::{Format, Row, Value};

/// The names of a step's values in a table.
pub const COLUMNS: &[&str] =
    &["step", "difficulty", "technique", "explanation", "places", "removes", "cells", "verdict"];

/// Prints every step.
pub fn put_all(steps: Steps, row: &mut Row) {
    if row.layout().format == Format::Grid {
        return draw_all(steps, row);
    }
    for (number, step) in (1..).zip(steps) {
        put(number, &step, row);
    }
}

/// Prints the first of a puzzle's steps.
pub fn put_first(mut steps: Steps, puzzle: Puzzle, row: &mut Row) {
    let before = Marked::new(&steps, row.layout().is_terminal);
    let Some(step) = steps.next() else { return };
    if row.layout().format == Format::Grid {
        // From bare givens, a digit that is placed without a chain can be seen without pencilmarks.
        let is_plain = matches!(step.reason, Reason::Single(_) | Reason::Locked { .. } | Reason::HiddenSubset { .. })
            && matches!((puzzle, step.effect), (Puzzle::Givens(_), Effect::Place(_)));
        let marked = before.showing(&step);
        writeln!(row, "{}", if is_plain { marked.without_candidates() } else { marked });
        writeln!(row, "{}", Marked::LEGEND);
    }
    put(1, &step, row);
}

fn put_line(step: &Step, row: &mut Row) {
    writeln!(row, "{} {} {step}", step.difficulty, step.technique);
}

fn put(number: u64, step: &Step, row: &mut Row) {
    if !row.layout().format.is_table() {
        return put_line(step, row);
    }
    let (places, removes) = match step.effect {
        Effect::Place(candidate) => (candidate.to_string(), String::new()),
        Effect::Remove(removals) => (String::new(), words(removals.iter())),
    };
    row.put(&[
        Value::Count(number),
        Value::Number(&step.difficulty),
        Value::Text(step.technique.name()),
        Value::Text(&step.to_string()),
        Value::Text(&places),
        Value::Text(&removes),
        Value::Text(&words(step.cells().iter())),
        Value::Text(Verdict::Unique.name()),
    ]);
}

fn words(items: impl Iterator<Item: Display>) -> String {
    items.map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}

/// Prints each step under a board that marks it. A run of singles shares one board, or they would crowd out the rest.
fn draw_all(mut steps: Steps, row: &mut Row) {
    let has_colour = row.layout().is_terminal;
    writeln!(row, "{}", Marked::LEGEND);
    let mut singles: Vec<Step> = Vec::new();
    loop {
        let before = Marked::new(&steps, has_colour);
        let step = steps.next();
        if let Some(single @ Step { reason: Reason::Single(_), .. }) = step {
            singles.push(single);
            continue;
        }
        if !singles.is_empty() {
            let filled: CellSet = singles.iter().filter_map(|single| Some(single.effect.placed()?.cell)).collect();
            writeln!(row, "\n{}", before.just_filled(filled).without_candidates());
            for single in singles.drain(..) {
                put_line(&single, row);
            }
        }
        let Some(step) = step else { break };
        writeln!(row, "\n{}", before.showing(&step));
        put_line(&step, row);
    }
    writeln!(row, "\nRating: {}", steps.rating());
}
