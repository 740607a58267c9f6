//! The job that drops every puzzle that is a disguise of an earlier one.

use std::collections::HashSet;
use std::sync::Mutex;

use anyhow::Result;
use ninefold_core::Grid;
use ninefold_core::craft::canonical;

use super::Job;
use crate::input::{Batch, Feed};
use crate::pipeline::Status;
use crate::report::Report;

impl Job<'_> {
    /// Passes on the first record of each canonical form.
    pub fn dedupe(self, feed: Feed) -> Result<Status> {
        let seen = Mutex::new(HashSet::new());
        self.each_batch(feed, || {
            |batch: &Batch, report: &mut Report| {
                let forms: Vec<_> = batch.grids().iter().map(|grid| packed(&canonical(grid))).collect();
                report.output().wait_turn()?;
                let mut seen = seen.lock().unwrap();
                report.each(|record, row| {
                    if seen.insert(forms[record.index()]) {
                        row.keep();
                    }
                    Ok(())
                })
            }
        })
    }
}

/// Packs two cells into a byte, one from each end, since every form is kept to the end of the run.
fn packed(grid: &Grid) -> [u8; 41] {
    std::array::from_fn(|at| grid.values()[at] << 4 | grid.values()[80 - at])
}
