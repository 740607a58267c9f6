//! The GPU lab's job: solve each board, check the answer and the file's solutions, and sum up.

use std::io::{self, Write};
use std::num::NonZero;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;
use ninefold_core::{Answer, Count, Grid};

use super::{Answerer, Job};
use crate::input::{Batch, Feed, Record};
use crate::pipeline::{Status, Topic};
use crate::report::{Report, Row};

const ERRORS: Topic = Topic("boards are errors");

impl Job<'_> {
    /// Checks each board of `feed`, and prints the lab's summary.
    pub fn check(mut self, mut feed: Feed, answerer: &Answerer) -> Result<Status> {
        feed.need_solutions();
        self.size_batches(answerer, &mut feed);
        let call_size = answerer.batch_size.unwrap_or(NonZero::<usize>::MAX);
        let totals = &Mutex::new(Totals::default());
        let clock = &Mutex::new(BusyClock::default());
        let summary = |out: &mut dyn Write| totals.lock().unwrap().write(clock.lock().unwrap().total, out);
        Job { summary: Some(&summary), ..self }.each_batch(feed, || {
            let mut worker = answerer.backend.worker();
            let mut answers = Vec::new();
            move |batch: &Batch, report: &mut Report| {
                answers.resize(batch.len(), Answer::UNKNOWN);
                clock.lock().unwrap().enter(Instant::now());
                worker.run_in_chunks(call_size, batch.puzzles(), answerer.query, &mut answers)?;
                clock.lock().unwrap().leave(Instant::now());

                let mut found = Totals::default();
                report.each(|record, row| {
                    found.add(check(record, &answers[record.index()], row));
                    Ok(())
                })?;
                totals.lock().unwrap().add(found);
                Ok(())
            }
        })
    }
}

/// Checks one board, and reports it if it is an error. It can be both solved and an error, or neither.
#[inline]
fn check(record: Record, answer: &Answer, row: &mut Row) -> Totals {
    let solves = |grid: &Grid| match record.pencilmarks() {
        Some(board) => board.is_solved_by(grid),
        None => record.givens().is_solved_by(grid),
    };
    let found = answer.solution().filter(|&grid| solves(grid));
    // The file's solution is nearly always the one that was found, which has just been checked.
    let is_right = |stated: &Grid| Some(stated) == found || solves(stated);
    let mut wrong = None;
    for solution in record.solutions() {
        if !solution.grid.as_ref().is_ok_and(is_right) {
            wrong = Some(solution.grid);
            break;
        }
    }

    let totals = Totals { boards: 1, solved: u64::from(found.is_some()), errors: 0 };
    let message = match (answer.count(), wrong) {
        (Count::Exactly(0), _) => match record.givens().clash() {
            Some(clash) => format!("the board has no solution: {clash}"),
            None => "the board has no solution".into(),
        },
        (_, Some(Ok(_))) => "the file's solution does not solve the board".into(),
        (_, Some(Err(fault))) => {
            row.output().raise(Status::Error);
            format!("the file's solution can't be read: {fault}")
        }
        (count, None) if found.is_some() || count == Count::GaveUp => return totals,
        (_, None) => "the back end's answer does not solve the board".into(),
    };
    row.note(ERRORS, message);
    row.fail();
    Totals { errors: 1, ..totals }
}

#[derive(Clone, Copy, Default)]
struct Totals {
    boards: u64,
    solved: u64,
    errors: u64,
}

impl Totals {
    fn add(&mut self, more: Self) {
        self.boards += more.boards;
        self.solved += more.solved;
        self.errors += more.errors;
    }

    /// Writes the lab's five lines, unless no board could be read.
    fn write(self, solving: Duration, out: &mut dyn Write) -> io::Result<()> {
        let Self { boards, solved, errors } = self;
        if boards == 0 {
            return Ok(());
        }
        writeln!(out, "Boards: {boards}\nBoards Solved: {solved}\nErrors: {errors}")?;
        writeln!(out, "Total Solving Time: {}ms", solving.as_millis())?;
        writeln!(out, "Solving Rate: {:.2} sudoku/second", solved as f64 / solving.as_secs_f64().max(1e-9))
    }
}

/// Adds up the time in which at least one thread is in the back end.
#[derive(Default)]
struct BusyClock {
    total: Duration,
    /// How many threads are in the back end now.
    threads: usize,
    /// Since when some thread has been.
    since: Option<Instant>,
}

impl BusyClock {
    fn enter(&mut self, now: Instant) {
        self.threads += 1;
        self.since.get_or_insert(now);
    }

    fn leave(&mut self, now: Instant) {
        self.threads -= 1;
        if self.threads == 0
            && let Some(since) = self.since.take()
        {
            self.total += now - since;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_clock_counts_overlaps_once_and_gaps_not_at_all() {
        let start = Instant::now();
        let at = |seconds| start + Duration::from_secs(seconds);
        let mut clock = BusyClock::default();
        clock.enter(at(0));
        clock.enter(at(1));
        clock.leave(at(2));
        clock.leave(at(5));
        clock.enter(at(20));
        clock.leave(at(22));
        assert_eq!(clock.total, Duration::from_secs(7));
    }

    #[test]
    fn the_rate_is_that_of_the_solved_boards() {
        let mut out = Vec::new();
        Totals { boards: 9, solved: 5, errors: 1 }.write(Duration::from_secs(2), &mut out).unwrap();
        assert!(out.ends_with(b"Total Solving Time: 2000ms\nSolving Rate: 2.50 sudoku/second\n"));
    }
}
