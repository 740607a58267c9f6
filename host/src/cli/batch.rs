//! `sudoku batch`: the GPU lab's program.

use std::io::{self, Write};
use std::num::NonZero;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::HumanCount;
use ninefold_core::{Answer, Count, Goal, Grid};

use super::answers::suit_batches;
use super::bench::Trial;
use super::hardware::EngineArgs;
use super::job::{self, Plan};
use super::options::{InputArgs, RunArgs};
use crate::backend::Backend;
use crate::input::{self, Batch, Feed, Record, Solution};
use crate::pipeline::{Kind, Status, affordable_threads, default_threads};
use crate::report::{Report, Row, Shape};

const ERRORS: Kind = Kind("boards are errors");

pub const ABOUT: &str = "Solve a file of boards, check each against the rules and the file's solution, and sum up";

#[derive(clap::Args, Debug, Default)]
#[command(about = ABOUT, after_help = EXAMPLES)]
pub struct Args {
    /// Only remove placed digits from their peers, as the lab does; don't search
    #[arg(long)]
    propagate_only: bool,
    /// Time a range of batch sizes in memory, and chart them
    #[arg(long, conflicts_with = "batch_size")]
    sweep: bool,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    run: RunArgs,
}

const EXAMPLES: &str = "\
A board is solved when it is full, obeys the rules and keeps its givens. It is an error when it has no solution, or \
the file's solution is not one. A board that propagation leaves open is neither.

Examples:
  sudoku batch boards.csv
  sudoku batch --propagate-only --batch-size 128 boards.csv
  sudoku batch --sweep boards.csv";

#[derive(Default)]
struct Totals {
    boards: u64,
    solved: u64,
    errors: u64,
    /// How long at least one thread has been in the back end.
    solving: Duration,
    /// How many are now, and since when any has been.
    busy: Option<(usize, Instant)>,
}

impl Totals {
    fn enter(&mut self) {
        self.busy.get_or_insert_with(|| (0, Instant::now())).0 += 1;
    }

    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let Self { boards, solved, errors, solving, .. } = *self;
        if boards == 0 {
            return Ok(());
        }
        writeln!(out, "Boards: {boards}\nBoards Solved: {solved}\nErrors: {errors}")?;
        writeln!(out, "Total Solving Time: {}ms", solving.as_millis())?;
        writeln!(out, "Solving Rate: {:.2} sudoku/second", solved as f64 / solving.as_secs_f64().max(1e-9))
    }

    fn leave(&mut self) {
        match &mut self.busy {
            Some((1, since)) => (self.solving, self.busy) = (self.solving + since.elapsed(), None),
            Some((threads, _)) => *threads -= 1,
            None => {}
        }
    }
}

impl Args {
    /// With no options of its own.
    pub fn plain(engine: EngineArgs, run: RunArgs) -> Self {
        Self { engine, run, ..Self::default() }
    }

    pub fn run(&self) -> Result<Status> {
        self.run_on(self.input.feed())
    }

    pub fn run_on(&self, mut feed: Feed) -> Result<Status> {
        let goal = if self.propagate_only { Goal::Propagate } else { Goal::Any };
        let backend = self.engine.backend()?;
        if self.sweep {
            let mut out = self.run.destination(feed.inputs())?;
            self.sweep(&*backend, goal, &feed, &mut out)?;
            return out.commit().and(Ok(Status::Success));
        }
        feed.need_solutions();
        let totals = &Mutex::new(Totals::default());
        let summary = |out: &mut dyn Write| totals.lock().unwrap().write(out);
        let plan = Plan { shape: Shape::Silent, summary: Some(&summary), ..Plan::new(&[]) };
        let plan = suit_batches(&*backend, &self.engine, &mut feed, plan);
        let query = self.engine.query(goal);
        let size = self.engine.batch_size.map_or(usize::MAX, NonZero::get);
        job::read(feed, &self.run, plan, || {
            let mut worker = backend.worker()?;
            let mut answers = Vec::new();
            Ok(move |batch: &Batch, report: &mut Report| {
                answers.resize(batch.len(), Answer::UNKNOWN);
                totals.lock().unwrap().enter();
                for (call, answers) in answers.chunks_mut(size).enumerate() {
                    worker.run(batch.slice(call * size..call * size + answers.len()), query, answers)?;
                }
                totals.lock().unwrap().leave();
                check_all(batch, &answers, report, totals)
            })
        })
    }

    fn sweep(&self, backend: &dyn Backend, goal: Goal, feed: &Feed, out: &mut dyn Write) -> Result<()> {
        let mut puzzles = Vec::new();
        for input in feed.inputs() {
            puzzles.extend(input::read_all(input.clone(), self.input.options())?);
        }
        let (query, threads) = (self.engine.query(goal), self.run.threads.unwrap_or_else(default_threads));
        // A device takes so long over each call that small ones would only try the user's patience.
        let (least, most) =
            if backend.batch_size().is_some() { (64, 1 << 18) } else { (1, puzzles.len().clamp(256, 1 << 16)) };
        let mut rates = Vec::new();
        for batch_size in (0..=10)
            .filter_map(|power| NonZero::new(1 << (2 * power)))
            .filter(|size| (least..=most).contains(&size.get()))
        {
            let threads = affordable_threads(threads, batch_size);
            let trial = Trial { backend, query, threads, batch_size, time: Duration::from_millis(100), seed: 0 };
            rates.push((batch_size, 1e9 / trial.run(&puzzles)?.median_ns));
        }
        let best = rates.iter().fold(0.0, |best, &(_, rate)| rate.max(best));
        writeln!(out, "# {}, threads: {threads}\nbatch size  sudoku/second", backend.name())?;
        for (size, rate) in rates {
            let bar = "█".repeat((40.0 * rate / best).round() as usize);
            writeln!(out, "{size:>10} {:>14}  {bar}", HumanCount(rate as u64).to_string())?;
        }
        Ok(())
    }
}

fn check_all(batch: &Batch, answers: &[Answer], report: &mut Report, totals: &Mutex<Totals>) -> Result<()> {
    let (mut solved, mut errors) = (0, 0);
    report.each(|record, row| {
        let (is_solved, is_error) = check(record, &answers[record.index()], row);
        solved += u64::from(is_solved);
        errors += u64::from(is_error);
        Ok(())
    })?;
    let mut totals = totals.lock().unwrap();
    totals.boards += batch.len() as u64;
    totals.solved += solved;
    totals.errors += errors;
    Ok(())
}

/// Whether the board is solved, and whether it is an error.
fn check(record: Record, answer: &Answer, row: &mut Row) -> (bool, bool) {
    let givens = record.givens();
    let solves = |grid: &Grid| grid.solves(givens) && record.pencilmarks().is_none_or(|marks| marks.allows(grid));
    let found = answer.solution().filter(|&grid| solves(grid));
    let mut wrong = None;
    for Solution { grid, .. } in record.solutions() {
        match &grid {
            Ok(stated) if Some(stated) == found || solves(stated) => {}
            _ => wrong = wrong.or(Some(grid)),
        }
    }
    let error = match (answer.count(), found, wrong) {
        (Count::Exactly(0), ..) => givens
            .clash()
            .map_or("the board has no solution".into(), |clash| format!("the board has no solution: {clash}")),
        (_, _, Some(Ok(_))) => "the file's solution does not solve the board".into(),
        (_, _, Some(Err(fault))) => {
            row.output().raise(Status::Error);
            format!("the file's solution can't be read: {fault}")
        }
        (Count::GaveUp, ..) => return (false, false),
        (_, None, None) => "the back end's answer does not solve the board".into(),
        (_, Some(_), None) => return (true, false),
    };
    row.note(ERRORS, error);
    row.fail();
    (found.is_some(), true)
}
