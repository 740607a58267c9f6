//! The job that counts every solution of each puzzle, however many there are.

use std::ops::ControlFlow;
use std::time::Instant;

use anyhow::Result;
use ninefold_core::{Answer, Count, Goal, Puzzle, Solver};

use super::Job;
use crate::input::{Batch, Feed};
use crate::pipeline::{BAR_DELAY, Output, Status};
use crate::report::{Report, Value};

/// A batch is first counted this far, which is much faster for proper puzzles than counting them one by one.
const TOGETHER: u64 = 16;

impl Job<'_> {
    /// Prints each puzzle's count and verdict.
    pub fn count_exactly(self, feed: Feed, solver: Solver) -> Result<Status> {
        self.each_batch(feed, || {
            let mut answers = Vec::new();
            let mut workspace = vec![0; Solver::WORKSPACE];
            move |batch: &Batch, report: &mut Report| {
                answers.resize(batch.len(), Answer::UNKNOWN);
                solver.run_in(&mut workspace, batch.puzzles(), Goal::Count(TOGETHER), &mut answers);
                report.each(|record, row| {
                    let answer = &answers[record.index()];
                    let verdict = Value::Implied(row.verdict(answer).name());
                    if let Count::Exactly(count) = answer.count() {
                        row.put(&[Value::Count(count), verdict]);
                    } else {
                        let count = count_alone(solver, &mut workspace, &record.puzzle(), row.output())?;
                        row.put(&[Value::Number(&count), verdict]);
                    }
                    Ok(())
                })
            }
        })
    }
}

fn count_alone(solver: Solver, workspace: &mut [u32], puzzle: &Puzzle, output: &mut Output) -> Result<u128> {
    let start = Instant::now();
    let mut shown = Ok(());
    let count = solver.count_with_progress(workspace, puzzle, |part| {
        if start.elapsed() > BAR_DELAY {
            shown = output.show_part(part);
        }
        if shown.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    shown.map(|()| count.expect("only a failure stops the count"))
}
