//! `sudoku explain` and `sudoku hint`.

use std::fmt::Display;

use anyhow::Result;
use ninefold_core::logic::{Effect, Reason, Step, Steps};
use ninefold_core::{CellSet, Goal, Outcome, Puzzle};

use super::answers;
use super::hardware::{EngineArgs, hide_gpu_option};
use super::job::Plan;
use super::options::JobArgs;
use crate::pipeline::Status;
use crate::report::{Marked, Row, Shape, Style, Value};

pub const ABOUT_EXPLAIN: &str = "Print the steps by which a person could solve each puzzle, always the easiest first";

#[derive(clap::Args, Debug)]
#[command(about = ABOUT_EXPLAIN, after_help = EXPLAIN_EXAMPLES)]
pub struct Explain {
    #[command(flatten)]
    args: Args,
}

const EXPLAIN_EXAMPLES: &str = "\
Each step gets a line: its value on Sudoku Explainer's scale, its technique, what it shows and why. A lone puzzle \
on a terminal also gets boards that mark the cells involved. Where no technique applies, the step is `search`.

Examples:
  sudoku explain puzzle.txt
  sudoku explain --format grid puzzle.txt | less
  sudoku explain --format json puzzles.txt";

pub const ABOUT_HINT: &str = "Print the easiest next step of each puzzle, with its reason";

#[derive(clap::Args, Debug)]
#[command(about = ABOUT_HINT, after_help = HINT_EXAMPLES)]
pub struct Hint {
    #[command(flatten)]
    args: Args,
}

const HINT_EXAMPLES: &str = "\
The line is the first that `explain` prints. Give pencilmarks to go on from candidates that you have ruled out.

Examples:
  sudoku hint 3...28..12..9...459...........25.6....6...3....8.13.........4.97....9..2...57....
  sudoku hint --format json pencilmarks.txt";

#[derive(clap::Args, Debug)]
#[command(mut_args = hide_gpu_option)]
struct Args {
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    job: JobArgs,
}

const COLUMNS: &[&str] = &["step", "difficulty", "technique", "explanation", "places", "removes", "cells", "verdict"];

impl Explain {
    pub fn run(&self) -> Result<Status> {
        self.args.run(Shape::Paragraph, |mut steps, _, row| {
            if row.layout().style == Style::Grid {
                return draw_all(steps, row);
            }
            (1..).zip(&mut steps).for_each(|(number, step)| put(number, &step, row));
        })
    }
}

impl Hint {
    pub fn run(&self) -> Result<Status> {
        self.args.run(Shape::Line, |mut steps, puzzle, row| {
            let before = Marked::new(&steps, row.layout().has_colour);
            let Some(step) = steps.next() else { return };
            if row.layout().style == Style::Grid {
                // From bare givens, a digit that is placed without a chain can be seen without pencilmarks.
                let is_plain =
                    matches!(step.reason, Reason::Single(_) | Reason::Locked { .. } | Reason::HiddenSubset { .. })
                        && matches!((puzzle, step.effect), (Puzzle::Givens(_), Effect::Place(_)));
                let marked = before.showing(&step);
                writeln!(row, "{}", if is_plain { marked.without_candidates() } else { marked });
                writeln!(row, "{}", Marked::LEGEND);
            }
            put(1, &step, row);
        })
    }
}

impl Args {
    /// Calls `write` on each puzzle that has one solution and an empty cell.
    fn run(&self, shape: Shape, write: impl Fn(Steps, Puzzle, &mut Row) + Sync) -> Result<Status> {
        let plan = Plan { shape, draws_lone: true, ..Plan::new(COLUMNS) };
        answers::each(self.job.input.feed(), &self.job, &self.engine, Goal::Solve, plan, |record, answer, row| {
            let puzzle = record.puzzle();
            let verdict = row.verdict(answer.count());
            match answer.outcome() {
                Outcome::Unique(solution) if solution == puzzle.givens() => put_verdict("solved", row),
                Outcome::Unique(solution) => write(Steps::of_unique(&puzzle.board(), &solution), puzzle, row),
                _ => {
                    put_verdict(verdict, row);
                    row.fail();
                }
            }
        })
    }
}

fn put_verdict(verdict: &str, row: &mut Row) {
    let mut values = [Value::Empty; COLUMNS.len()];
    values[COLUMNS.len() - 1] = Value::Text(verdict);
    row.put(&values);
}

fn put_line(step: &Step, row: &mut Row) {
    writeln!(row, "{} {} {step}", step.difficulty, step.technique);
}

fn put(number: u64, step: &Step, row: &mut Row) {
    if !row.layout().style.is_table() {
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
        Value::Text("unique"),
    ]);
}

fn words(items: impl Iterator<Item: Display>) -> String {
    items.map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}

/// Each step comes under a board that marks it. A run of singles shares one, lest they drown the rest.
fn draw_all(mut steps: Steps, row: &mut Row) {
    let has_colour = row.layout().has_colour;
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
            singles.drain(..).for_each(|single| put_line(&single, row));
        }
        let Some(step) = step else { break };
        writeln!(row, "\n{}", before.showing(&step));
        put_line(&step, row);
    }
    writeln!(row, "\nRating: {}", steps.rating());
}
