//! The jobs that have a back end answer each puzzle, and then word the answer.

use std::num::NonZero;

use anyhow::Result;
use ninefold_core::{Answer, Query, Verdict};

use super::Job;
use crate::backend::Backend;
use crate::input::{Batch, Feed, Record};
use crate::pipeline::{Status, Topic, warn};
use crate::report::{Report, Row};

const GIVEN_UP: Topic = Topic("puzzles were given up");

/// A back end, and what the user asks of it.
pub struct Answerer {
    pub backend: Box<dyn Backend>,
    pub query: Query,
    /// Puzzles in each call to the back end, if the user has chosen that.
    pub batch_size: Option<NonZero<usize>>,
}

impl Drop for Answerer {
    /// However the run has ended, the user learns of the work that a GPU left to the processor.
    fn drop(&mut self) {
        match self.backend.stragglers() {
            0 => {}
            1 => warn("sudoku: 1 puzzle outlasted the GPU's budget, and the processor finished it"),
            many => {
                warn(format_args!("sudoku: {many} puzzles outlasted the GPU's budget, and the processor finished them"))
            }
        }
    }
}

impl Job<'_> {
    /// Calls `write` with the record, the answer and the row of each puzzle of `feed`.
    pub fn each_answer(
        mut self,
        mut feed: Feed,
        answerer: &Answerer,
        write: impl Fn(Record, &Answer, &mut Row) + Sync,
    ) -> Result<Status> {
        self.size_batches(answerer, &mut feed);
        let write = &write;
        self.each_batch(feed, || {
            let mut worker = answerer.backend.worker();
            let mut answers = Vec::new();
            move |batch: &Batch, report: &mut Report| {
                answers.resize(batch.len(), Answer::UNKNOWN);
                worker.run(batch.puzzles(), answerer.query, &mut answers)?;
                report.each(|record, row| {
                    write(record, &answers[record.index()], row);
                    Ok(())
                })
            }
        })
    }

    /// Passes on the records whose answers have one verdict.
    pub fn filter(self, feed: Feed, answerer: &Answerer, wanted: Verdict) -> Result<Status> {
        self.each_answer(feed, answerer, |_, answer, row| {
            if answer.verdict() == wanted {
                row.keep();
            } else if answer.verdict() == Verdict::GaveUp {
                row.note(GIVEN_UP, "gave up, so it is left out");
                row.fail();
            }
        })
    }

    /// Sizes the batches as the user or the back end wants them. A device is only fast on full ones.
    pub(super) fn size_batches(&mut self, answerer: &Answerer, feed: &mut Feed) {
        let device_size = answerer.backend.batch_size();
        if device_size.is_some() {
            feed.wait_for_full_batches();
        }
        self.batch_size = answerer.batch_size.or(device_size);
    }
}
