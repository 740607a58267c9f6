//! The options that commands share, and the one call that runs a command over its input.

use std::num::NonZero;
use std::path::PathBuf;
use std::{io, thread};

use anyhow::Result;
use ninefold_core::{Answer, Goal};

use super::hardware::EngineArgs;
use crate::input::{self, Batch, Feed, Input};
use crate::pipeline::{Destination, Output, Pipeline, Status, Supply};
use crate::report::{Layout, Report, Row, Shape, Style};

/// What a command reads.
#[derive(clap::Args, Clone, Debug, Default)]
pub struct InputArgs {
    /// A file, - for standard input, or the puzzle itself [default: -]
    #[arg(value_name = "INPUT")]
    pub inputs: Vec<PathBuf>,
    /// The form of the input, if its content misleads
    #[arg(long, value_name = "FORMAT", default_value = "auto", hide_default_value = true, help_heading = "Input")]
    pub from: input::Format,
    /// The CSV column or JSON key that holds the puzzle
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    pub column: Option<String>,
}

impl InputArgs {
    /// How to read.
    pub fn options(&self) -> input::Options {
        // It lives as long as the run.
        let column = self.column.clone().map(|column| &*column.leak());
        input::Options { format: self.from, column, refuse_pencilmarks: false }
    }

    /// The inputs' puzzles.
    pub fn feed(&self) -> Feed {
        let inputs = self.inputs.iter().cloned().map(Input::from_argument);
        Feed::new(inputs.chain(self.inputs.is_empty().then_some(Input::Stdin)).collect(), self.options())
    }
}

/// Where a command's results go, and how many threads make them.
#[derive(clap::Args, Clone, Debug, Default)]
pub struct RunArgs {
    /// Write to this file, which is put in place only once it is complete
    #[arg(long, short, value_name = "FILE", help_heading = "Output")]
    pub output: Option<PathBuf>,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", help_heading = "Hardware")]
    pub threads: Option<NonZero<usize>>,
}

/// The threads that a run has unless told otherwise.
pub fn default_threads() -> NonZero<usize> {
    thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN)
}

/// What a command prints, and what it can take.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// The names of its values in CSV and JSON, where they follow the puzzle.
    pub columns: &'static [&'static str],
    /// What each puzzle gets.
    pub shape: Shape,
    /// Whether it takes pencilmarks. If not, they are bad records.
    pub takes_pencilmarks: bool,
    /// Whether a lone puzzle on a terminal is drawn, unless a style is asked for.
    pub draws_lone: bool,
    /// Puzzles in a batch, if the pipeline is not to choose.
    pub batch_size: Option<NonZero<usize>>,
}

impl Plan {
    /// A line of these values for each puzzle, pencilmarks included.
    pub const fn new(columns: &'static [&'static str]) -> Self {
        Self { columns, shape: Shape::Line, takes_pencilmarks: true, draws_lone: false, batch_size: None }
    }
}

impl RunArgs {
    /// Runs a command on every puzzle of `feed`. Each thread calls `worker` once, to get the function that it then
    /// calls on each of its batches.
    pub fn run<W>(
        &self,
        feed: Feed,
        style: Option<Style>,
        plan: Plan,
        worker: impl Fn() -> Result<W> + Sync,
    ) -> Result<Status>
    where
        W: FnMut(&Batch, &mut Report) -> Result<()>,
    {
        self.write(feed.inputs().to_vec(), |destination| self.run_into(destination, feed, style, plan, worker))
    }

    /// [`run`](Self::run), for a command that goes on to write more.
    pub fn run_into<W>(
        &self,
        destination: &mut Destination,
        mut feed: Feed,
        style: Option<Style>,
        plan: Plan,
        worker: impl Fn() -> Result<W> + Sync,
    ) -> Result<Status>
    where
        W: FnMut(&Batch, &mut Report) -> Result<()>,
    {
        if !plan.takes_pencilmarks {
            feed.refuse_pencilmarks();
        }
        let layout = layout(destination, style, plan, || feed.preview().is_lone);
        self.pipeline(plan).run(&feed, destination, || {
            let mut work = worker()?;
            Ok(move |batch: &Batch, output: &mut Output| work(batch, &mut Report::new(layout, batch, output)))
        })
    }

    /// Runs a command that has no input, and works through `supply`. It prints each result through [`Row::numbered`].
    pub fn produce<S: Supply, W>(
        &self,
        supply: &S,
        style: Option<Style>,
        plan: Plan,
        worker: impl Fn() -> Result<W> + Sync,
    ) -> Result<Status>
    where
        W: FnMut(&S::Item, Layout, &mut Output) -> Result<()>,
    {
        self.write(Vec::new(), |destination| {
            let layout = layout(destination, style, plan, || supply.total() == Some(1));
            self.pipeline(plan).run(supply, destination, || {
                let mut work = worker()?;
                Ok(move |item: &S::Item, output: &mut Output| work(item, layout, output))
            })
        })
    }

    /// Opens the output, lets `write` fill it, and puts it in place.
    pub fn write(&self, inputs: Vec<Input>, write: impl FnOnce(&mut Destination) -> Result<Status>) -> Result<Status> {
        let mut destination = Destination::open(self.output.as_deref(), &inputs)?;
        let status = write(&mut destination)?;
        destination.commit().and(Ok(status))
    }

    fn pipeline(&self, plan: Plan) -> Pipeline {
        let threads = self.threads.unwrap_or_else(default_threads);
        Pipeline { threads, batch_size: plan.batch_size, is_quiet: plan.shape == Shape::Silent }
    }
}

fn layout(destination: &Destination, style: Option<Style>, plan: Plan, is_lone: impl FnOnce() -> bool) -> Layout {
    let is_terminal = destination.is_terminal();
    let style =
        style.unwrap_or_else(|| if plan.draws_lone && is_terminal && is_lone() { Style::Grid } else { Style::Line });
    let has_colour = is_terminal && anstream::AutoStream::choice(&io::stdout()) == anstream::ColorChoice::Always;
    Layout { style, shape: plan.shape, columns: plan.columns, is_terminal, has_colour }
}

/// The options of a command that prints something for each puzzle that it reads.
#[derive(clap::Args, Clone, Debug, Default)]
pub struct Job {
    /// What it reads.
    #[command(flatten)]
    pub input: InputArgs,
    /// The shape of the output [default: line]
    #[arg(long, help_heading = "Output")]
    pub format: Option<Style>,
    /// Where it writes.
    #[command(flatten)]
    pub run: RunArgs,
}

impl Job {
    /// Runs a command on every puzzle; see [`RunArgs::run`].
    ///
    /// ```no_run
    /// use ninefold::cli::job::{Job, Plan};
    /// use ninefold::report::Value;
    ///
    /// Job::default().run(Plan::new(&["clues"]), || {
    ///     Ok(|batch: &ninefold::input::Batch, report: &mut ninefold::report::Report| {
    ///         report.each(|index, row| Ok(row.put(&[Value::Count(batch.grids()[index].clues() as u64)])))
    ///     })
    /// })?;
    /// # anyhow::Ok(())
    /// ```
    pub fn run<W>(&self, plan: Plan, worker: impl Fn() -> Result<W> + Sync) -> Result<Status>
    where
        W: FnMut(&Batch, &mut Report) -> Result<()>,
    {
        self.run.run(self.input.feed(), self.format, plan, worker)
    }

    /// Has a back end answer every puzzle of `feed`, and calls `write` with each one's batch, index, answer and row.
    pub fn answer(
        &self,
        mut feed: Feed,
        engine: &EngineArgs,
        goal: Goal,
        plan: Plan,
        write: impl Fn(&Batch, usize, &Answer, &mut Row) -> Result<()> + Sync,
    ) -> Result<Status> {
        let (backend, query, write) = (engine.backend()?, engine.query(goal), &write);
        if backend.batch_size().is_some() {
            feed.wait_for_full_batches();
        }
        self.run.run(feed, self.format, Plan { batch_size: engine.batch_size.or(backend.batch_size()), ..plan }, || {
            let (mut worker, mut answers) = (backend.worker()?, Vec::new());
            Ok(move |batch: &Batch, report: &mut Report| {
                answers.resize(batch.len(), Answer::UNKNOWN);
                worker.run(batch.puzzles(), query, &mut answers)?;
                report.each(|index, row| write(batch, index, &answers[index], row))
            })
        })
    }
}
