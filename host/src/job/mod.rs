//! What the commands do. A [`Job`] joins an input, the pipeline and a report, and each kind of job has a file.

mod answer;
mod check;
mod count;
mod dedupe;
mod enumerate;
mod generate;

use std::io::{self, Write};
use std::num::NonZero;
use std::path::Path;

pub use answer::Answerer;
use anyhow::Result;
pub use generate::{GaveUp, Order};

use crate::input::{Batch, Feed, Record};
use crate::pipeline::{Destination, Output, Pipeline, Status, Supply};
use crate::report::{Format, Layout, Report, Row, Shape};

/// What a command prints, whatever its options.
#[derive(Clone, Copy)]
pub struct Plan {
    /// The names of its values in CSV and JSON, where they follow the puzzle.
    pub columns: &'static [&'static str],
    /// What each puzzle gets.
    pub shape: Shape,
    /// Whether it takes pencilmarks. If not, they are bad records.
    pub takes_pencilmarks: bool,
    /// Whether a lone puzzle on a terminal is drawn, unless a format is asked for.
    pub draws_lone: bool,
}

impl Plan {
    /// The plan of a command that prints some of the records as they were read.
    pub const FILTER: Self = Self { shape: Shape::Filter, ..Self::new(&[]) };

    /// The plan of a command that prints a line of these values for each puzzle.
    pub const fn new(columns: &'static [&'static str]) -> Self {
        Self { columns, shape: Shape::Line, takes_pencilmarks: true, draws_lone: false }
    }
}

/// Writes what follows all of a run's results.
type Summary<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

/// One run of a command.
pub struct Job<'a> {
    plan: Plan,
    /// The format that the user has asked for.
    format: Option<Format>,
    /// The file to write, in the place of standard output.
    output: Option<&'a Path>,
    threads: NonZero<usize>,
    /// Puzzles in a batch, if the pipeline is not to choose.
    batch_size: Option<NonZero<usize>>,
    summary: Option<Summary<'a>>,
}

impl<'a> Job<'a> {
    pub fn new(plan: Plan, format: Option<Format>, output: Option<&'a Path>, threads: NonZero<usize>) -> Self {
        Self { plan, format, output, threads, batch_size: None, summary: None }
    }

    /// Calls `write` with the record and the row of each puzzle of `feed`.
    pub fn each_record(self, feed: Feed, write: impl Fn(Record, &mut Row) + Sync) -> Result<Status> {
        self.each_batch(feed, || {
            |_: &Batch, report: &mut Report| {
                report.each(|record, row| {
                    write(record, row);
                    Ok(())
                })
            }
        })
    }

    /// Works through `feed`. Each thread calls `new_work` once, to get the function that it calls on each of its batches.
    pub fn each_batch<W>(self, mut feed: Feed, new_work: impl Fn() -> W + Sync) -> Result<Status>
    where
        W: FnMut(&Batch, &mut Report) -> Result<()>,
    {
        if !self.plan.takes_pencilmarks {
            feed.refuse_pencilmarks();
        }
        let destination = Destination::open(self.output, feed.inputs())?;
        let layout = self.layout(&destination, || feed.has_one_record());
        self.run(&feed, destination, || {
            let mut work = new_work();
            move |batch: &Batch, output: &mut Output| work(batch, &mut Report::new(layout, batch, output))
        })
    }

    /// `is_lone` may have to wait for input, so it is only asked if its answer matters.
    fn layout(&self, destination: &Destination, is_lone: impl FnOnce() -> bool) -> Layout {
        let is_terminal = destination.is_terminal();
        let format = match self.format {
            Some(format) => format,
            None if self.plan.draws_lone && is_terminal && is_lone() => Format::Grid,
            None => Format::Line,
        };
        Layout { format, shape: self.plan.shape, columns: self.plan.columns, is_terminal }
    }

    fn run<S: Supply, W>(self, supply: &S, destination: Destination, new_work: impl Fn() -> W + Sync) -> Result<Status>
    where
        W: FnMut(&S::Item, &mut Output) -> Result<()>,
    {
        let is_quiet = self.plan.shape == Shape::Silent;
        let pipeline = Pipeline { threads: self.threads, batch_size: self.batch_size, is_quiet };
        let (status, mut destination) = pipeline.run(supply, destination, new_work)?;
        if let Some(summary) = self.summary {
            summary(&mut destination)?;
        }
        destination.commit()?;
        Ok(status)
    }
}
