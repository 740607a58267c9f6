//! The job that prints every solution of each puzzle.

use std::ops::ControlFlow;

use anyhow::Result;
use ninefold_core::{Answer, Board, Goal, Grid, Query, Solver, Verdict};

use super::Job;
use crate::input::{Batch, Feed};
use crate::pipeline::Status;
use crate::report::{Report, Row, Value};

impl Job<'_> {
    /// Prints each solution that `query` counts, or else the puzzle's verdict.
    pub fn enumerate(self, feed: Feed, solver: Solver, query: Query) -> Result<Status> {
        self.each_batch(feed, || {
            let mut answers = Vec::new();
            move |batch: &Batch, report: &mut Report| {
                // Proper puzzles are answered far faster together than one by one.
                answers.resize(batch.len(), Answer::UNKNOWN);
                solver.run(batch.puzzles(), Query::new(Goal::Solve).max_guesses(query.max_guesses), &mut answers);
                report.each(|record, row| {
                    match answers[record.index()].outcome().unique() {
                        Some(solution) => put(&solution, row),
                        None => put_all(solver, &record.puzzle().board(), query, row)?,
                    }
                    Ok(())
                })
            }
        })
    }
}

fn put_all(solver: Solver, puzzle: &Board, query: Query, row: &mut Row) -> Result<()> {
    let mut written = Ok(());
    let answer = solver.enumerate(puzzle, query, |solution| {
        put(solution, row);
        written = row.output().spill();
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    if matches!(answer.verdict(), Verdict::NoSolution | Verdict::GaveUp) {
        row.put_solution(&answer);
    }
    written
}

#[inline]
fn put(solution: &Grid, row: &mut Row) {
    row.put(&[Value::Grid(solution), Value::Implied(Verdict::Solved.name())]);
}
