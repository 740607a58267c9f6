//! Runs a command on every core, and writes what it prints in input order.
//!
//! Every thread does the same. It takes a batch from the [`Supply`], works on it, and hands its page of output to the
//! sink, where whoever holds the next page in order writes it. So a batch stays in one core's cache from input to output.

mod destination;
mod messages;
mod sink;
mod supply;

use std::num::NonZero;
use std::time::Instant;

use anyhow::Result;
pub use destination::Destination;
pub use messages::{BAR_DELAY, Status, Topic, warn};
pub use sink::Output;
use sink::Sink;
pub use supply::{Progress, Supply};

use crate::threads::{self, BatchSize, MAX_BATCH_SIZE, affordable_threads};

/// How a run is spread over threads.
#[derive(Clone, Copy, Debug)]
pub struct Pipeline {
    /// The most threads. They start one by one, while there is work left.
    pub threads: NonZero<usize>,
    /// Puzzles in a batch. By default it starts at one and adapts to how long they take.
    pub batch_size: Option<NonZero<usize>>,
    /// Whether the command prints nothing before the end, so that a progress bar is never in its way.
    pub is_quiet: bool,
}

impl Pipeline {
    /// Works through `supply`, and gives the destination back uncommitted. Each thread calls `new_work` once, to get
    /// the function that it then calls on each of its batches.
    pub fn run<S: Supply, W>(
        self,
        supply: &S,
        destination: Destination,
        new_work: impl Fn() -> W + Sync,
    ) -> Result<(Status, Destination)>
    where
        W: FnMut(&S::Item, &mut Output) -> Result<()>,
    {
        let sink = Sink::new(destination, supply.total(), self.is_quiet);
        let threads = affordable_threads(self.threads, self.batch_size.unwrap_or(MAX_BATCH_SIZE));
        threads::spread(threads, |start_another| {
            if let Err(error) = self.run_thread(supply, &sink, &new_work, start_another) {
                sink.abort(error);
            }
        });
        sink.finish()
    }

    fn run_thread<S: Supply, W>(
        self,
        supply: &S,
        sink: &Sink,
        new_work: impl Fn() -> W,
        start_another: &mut dyn FnMut(),
    ) -> Result<()>
    where
        W: FnMut(&S::Item, &mut Output) -> Result<()>,
    {
        let mut item = S::Item::default();
        let mut output = Output::new(sink);
        // It is made with the first batch, since the last thread to start often gets none.
        let mut work = None;
        let mut size = BatchSize::new(self.batch_size);
        while sink.is_open()
            && let Some(ticket) = supply.fill(&mut item, size.get())
        {
            let progress = S::progress(&item);
            if !ticket.is_last && (progress.puzzles > 0 || S::MAKES_PUZZLES) {
                start_another();
            }
            let work = work.get_or_insert_with(&new_work);
            let start = Instant::now();
            output.begin(ticket.number, progress);
            work(&item, &mut output)?;
            size.adapt(start.elapsed());
            output.submit()?;
        }
        Ok(())
    }
}
