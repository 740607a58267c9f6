//! Runs a command: over the puzzles that it [`read`]s, or over work that it has to [`produce`] results from.

use std::io::{self, Write};
use std::num::NonZero;

use anyhow::Result;

use super::options::RunArgs;
use crate::input::{Batch, Feed};
use crate::pipeline::{Destination, Output, Pipeline, Status, Supply, default_threads};
use crate::report::{Layout, Report, Shape, Style};

/// Writes what follows all of a run's results.
pub type Summary<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

/// What a command prints, and what it can take.
#[derive(Clone, Copy)]
pub struct Plan<'a> {
    /// The names of its values in CSV and JSON, where they follow the puzzle.
    pub columns: &'static [&'static str],
    /// What each puzzle gets.
    pub shape: Shape,
    /// The style that the user has asked for.
    pub style: Option<Style>,
    /// Whether it takes pencilmarks. If not, they are bad records.
    pub takes_pencilmarks: bool,
    /// Whether a lone puzzle on a terminal is drawn, unless a style is asked for.
    pub draws_lone: bool,
    /// Puzzles in a batch, if the pipeline is not to choose.
    pub batch_size: Option<NonZero<usize>>,
    pub summary: Option<Summary<'a>>,
}

impl Plan<'_> {
    /// A line of these values for each puzzle, pencilmarks included.
    pub const fn new(columns: &'static [&'static str]) -> Self {
        Self {
            columns,
            shape: Shape::Line,
            style: None,
            takes_pencilmarks: true,
            draws_lone: false,
            batch_size: None,
            summary: None,
        }
    }

    /// The same, in the style that the user has asked for.
    pub const fn styled(self, style: Option<Style>) -> Self {
        Self { style, ..self }
    }

    fn layout(&self, destination: &Destination, is_lone: impl FnOnce() -> bool) -> Layout {
        let is_terminal = destination.is_terminal();
        let is_drawn = self.style.is_none() && self.draws_lone && is_terminal && is_lone();
        let style = self.style.unwrap_or(if is_drawn { Style::Grid } else { Style::Line });
        let has_colour = is_terminal && anstream::AutoStream::choice(&io::stdout()) == anstream::ColorChoice::Always;
        Layout { style, shape: self.shape, columns: self.columns, is_terminal, has_colour }
    }
}

/// Runs a command on every puzzle of `feed`. Each thread calls `worker` once, to get the function that it then calls
/// on each of its batches.
pub fn read<W>(mut feed: Feed, args: &RunArgs, plan: Plan, worker: impl Fn() -> Result<W> + Sync) -> Result<Status>
where
    W: FnMut(&Batch, &mut Report) -> Result<()>,
{
    if !plan.takes_pencilmarks {
        feed.refuse_pencilmarks();
    }
    let destination = args.destination(feed.inputs())?;
    let layout = plan.layout(&destination, || feed.has_one_record());
    run(&feed, destination, args, plan, || {
        let mut work = worker()?;
        Ok(move |batch: &Batch, output: &mut Output| work(batch, &mut Report::new(layout, batch, output)))
    })
}

/// Runs a command that has no input, and works through `supply`. It prints each result through `Row::numbered`.
pub fn produce<S: Supply, W>(
    supply: &S,
    args: &RunArgs,
    plan: Plan,
    worker: impl Fn() -> Result<W> + Sync,
) -> Result<Status>
where
    W: FnMut(&S::Item, Layout, &mut Output) -> Result<()>,
{
    let destination = args.destination(&[])?;
    let layout = plan.layout(&destination, || supply.total() == Some(1));
    run(supply, destination, args, plan, || {
        let mut work = worker()?;
        Ok(move |item: &S::Item, output: &mut Output| work(item, layout, output))
    })
}

fn run<S: Supply, W>(
    supply: &S,
    mut destination: Destination,
    args: &RunArgs,
    plan: Plan,
    worker: impl Fn() -> Result<W> + Sync,
) -> Result<Status>
where
    W: FnMut(&S::Item, &mut Output) -> Result<()>,
{
    let threads = args.threads.unwrap_or_else(default_threads);
    let pipeline = Pipeline { threads, batch_size: plan.batch_size, is_quiet: plan.shape == Shape::Silent };
    let status = pipeline.run(supply, &mut destination, worker)?;
    if let Some(summary) = plan.summary {
        summary(&mut destination)?;
    }
    destination.commit()?;
    Ok(status)
}
