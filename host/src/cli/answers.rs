//! The job of a command that has a back end answer each puzzle, and then words the answer.

use anyhow::Result;
use ninefold_core::{Answer, Goal};

use super::hardware::EngineArgs;
use super::job::{self, Plan};
use super::options::JobArgs;
use crate::backend::Backend;
use crate::input::{Batch, Feed, Record};
use crate::pipeline::Status;
use crate::report::{Report, Row};

/// Calls `write` with the record, the answer and the row of each puzzle of `feed`.
pub fn each(
    mut feed: Feed,
    args: &JobArgs,
    engine: &EngineArgs,
    goal: Goal,
    plan: Plan,
    write: impl Fn(Record, &Answer, &mut Row) + Sync,
) -> Result<Status> {
    let backend = engine.backend()?;
    let plan = suit_batches(&*backend, engine, &mut feed, plan.styled(args.style()));
    let query = engine.query(goal);
    let write = &write;
    job::read(feed, &args.run, plan, || {
        let mut worker = backend.worker()?;
        let mut answers = Vec::new();
        Ok(move |batch: &Batch, report: &mut Report| {
            answers.resize(batch.len(), Answer::UNKNOWN);
            worker.run(batch.puzzles(), query, &mut answers)?;
            report.each(|record, row| {
                write(record, &answers[record.index()], row);
                Ok(())
            })
        })
    })
}

/// Sizes a run's batches as the user or the back end wants them. A device is only fast on full ones.
pub fn suit_batches<'a>(backend: &dyn Backend, engine: &EngineArgs, feed: &mut Feed, plan: Plan<'a>) -> Plan<'a> {
    if backend.batch_size().is_some() {
        feed.wait_for_full_batches();
    }
    Plan { batch_size: engine.batch_size.or(backend.batch_size()), ..plan }
}
