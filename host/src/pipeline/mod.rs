//! Runs a command on every core, and writes what it prints in input order.
//!
//! There is one kind of thread. Each takes a batch from the [`Supply`], works on it, and hands its page of output to
//! the sink, where whoever holds the next page in order writes it. So a batch stays in one core's cache from input to
//! output, and one thread means one thread.

mod destination;
mod messages;
mod sink;
mod supply;
mod threads;

use std::num::NonZero;
use std::thread::{self, Scope};
use std::time::{Duration, Instant};

use anyhow::Result;
pub use destination::Destination;
pub use messages::{Kind, Status};
pub use sink::Output;
use sink::Sink;
pub use supply::Supply;
pub use threads::{affordable_threads, default_threads};

/// The most puzzles in a batch, unless a size is asked for: with its text and answers, it fits a core's L2 cache.
pub const LARGEST_BATCH: NonZero<usize> = NonZero::new(2048).unwrap();

/// Batches are sized to take about this long, so that a few slow puzzles still reach every thread.
const BATCH_TIME: Duration = Duration::from_millis(16);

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
    /// Runs the work that `worker` makes, once for each thread, on every batch of `supply`.
    pub fn run<S: Supply, W>(
        self,
        supply: &S,
        destination: &mut Destination,
        worker: impl Fn() -> Result<W> + Sync,
    ) -> Result<Status>
    where
        W: FnMut(&S::Item, &mut Output) -> Result<()>,
    {
        let sink = Sink::new(destination, supply.total(), self.is_quiet);
        let threads = affordable_threads(self.threads, self.batch_size.unwrap_or(LARGEST_BATCH));
        thread::scope(|scope| self.work(scope, threads.get() - 1, supply, &sink, &worker));
        sink.finish()
    }

    /// One thread's life. It may start another, and so on, `spare` times.
    fn work<'s, S: Supply, W>(
        self,
        scope: &'s Scope<'s, '_>,
        mut spare: usize,
        supply: &'s S,
        sink: &'s Sink,
        worker: &'s (impl Fn() -> Result<W> + Sync),
    ) where
        W: FnMut(&S::Item, &mut Output) -> Result<()>,
    {
        let mut item = S::Item::default();
        let mut output = Output::new(sink);
        let mut work = None;
        let mut size = self.batch_size.map_or(1, NonZero::get);
        let mut batches = || {
            while let Some(ticket) = sink.is_open().then(|| supply.fill(&mut item, size)).flatten() {
                let (share, puzzles) = S::share(&item);
                if spare > 0 && !ticket.is_last && (puzzles > 0 || S::MAKES_PUZZLES) {
                    let spare = std::mem::take(&mut spare) - 1;
                    // If the system has no thread to give, those that there are do the work.
                    let _ = thread::Builder::new()
                        .spawn_scoped(scope, move || self.work(scope, spare, supply, sink, worker));
                }
                let work = match &mut work {
                    Some(work) => work,
                    none => none.insert(worker()?),
                };
                let start = Instant::now();
                output.begin(ticket.number, share, puzzles);
                work(&item, &mut output)?;
                if self.batch_size.is_none() {
                    let fitting = size as f64 * BATCH_TIME.div_duration_f64(start.elapsed());
                    size = (fitting as usize).clamp(1, LARGEST_BATCH.get().min(2 * size));
                }
                output.submit()?;
            }
            Ok(())
        };
        if let Err(error) = batches() {
            sink.abort(error);
        }
    }
}
