//! A whole run: the rules, then each search that is asked for and needed.

use heapless::{Vec, VecView};

use super::scan::Scan;
use super::settle::{Settled, Unsettled};
use super::{BreadthFirst, DepthFirst, Event, Observer, Options, Report, Stage, Start};
use crate::{Board, Clash, ToBoard};

/// The classic solver, with room for `DEPTH` nested guesses at about 180 bytes each.
///
/// 81 levels are enough for any board, and 0 will do for all but the depth-first search.
#[derive(Clone, Debug, Default)]
pub struct Solver<const DEPTH: usize = 81> {
    stack: Vec<Scan, DEPTH>,
}

impl<const DEPTH: usize> Solver<DEPTH> {
    /// A solver, which may be placed in a `static`.
    pub const fn new() -> Self {
        Self { stack: Vec::new() }
    }

    /// Runs the rules on a puzzle, and then the searches that `options` ask for.
    ///
    /// # Errors
    /// If two of its givens clash.
    pub fn solve(
        &mut self,
        puzzle: &impl ToBoard,
        options: Options<impl Start>,
        observer: &mut impl Observer,
    ) -> Result<Report, Clash> {
        let puzzle = &puzzle.to_board();
        if let Some(clash) = puzzle.singles().clash() {
            return Err(clash);
        }
        let Settled { board, verdict, tally } = Unsettled::puzzle(puzzle).settle(options.rules, observer);
        let report = Report { board, verdict, tally, breadth_first: None, depth_first: None, gave_up: false };
        let mut run = Run { options, observer, report };
        run.finish(Stage::Rules);
        if run.options.breadth_first {
            if !run.report.verdict.is_win() {
                run.report.breadth_first = Some(run.breadth_first());
            }
            run.finish(Stage::BreadthFirst);
        }
        if run.options.depth_first {
            if !run.report.verdict.is_win() {
                run.report.depth_first = Some(run.depth_first(&mut self.stack));
            }
            run.finish(Stage::DepthFirst);
        }
        Ok(run.report)
    }
}

/// The state of one call of [`Solver::solve`].
struct Run<'a, S, O> {
    /// Its `max_trials` counts down.
    options: Options<S>,
    observer: &'a mut O,
    report: Report,
}

/// What came of asking a scan for another trial.
enum Trial {
    /// The guess led to this board.
    Examined(Settled),
    /// The guess changed nothing on a board that is not sane, so the original passes over it.
    Dropped,
    /// The scan has no guess left, or the run has given up.
    Spent,
}

impl<S: Start, O: Observer> Run<'_, S, O> {
    fn breadth_first(&mut self) -> BreadthFirst {
        let mut scan = Scan::new(&self.report.board, self.report.verdict.sane, self.options.start.choose());
        while !self.report.verdict.is_win() {
            match self.next_trial(Stage::BreadthFirst, &mut scan) {
                Trial::Examined(trial) if trial.verdict.is_win() => self.adopt(&trial),
                Trial::Spent => break,
                _ => {}
            }
        }
        self.close(Stage::BreadthFirst, &mut scan);
        BreadthFirst { cells: scan.report.cells, values: scan.report.values }
    }

    fn depth_first(&mut self, stack: &mut VecView<Scan>) -> DepthFirst {
        let mut counts = DepthFirst::default();
        stack.clear();
        let Report { board, verdict, .. } = self.report;
        self.descend(stack, &board, verdict.sane);
        while let Some(scan) = stack.last_mut() {
            let refuted = scan.is_refuted();
            let won = self.report.verdict.is_win();
            let trial = if won || refuted { Trial::Spent } else { self.next_trial(Stage::DepthFirst, scan) };
            match trial {
                Trial::Dropped => {}
                Trial::Examined(trial) if trial.verdict.is_win() => self.adopt(&trial),
                Trial::Examined(trial) if !trial.verdict.sane => counts.not_sane += 1,
                Trial::Examined(trial) => {
                    counts.descents += 1;
                    counts.deepest = counts.deepest.max(stack.len());
                    self.observer.observe(Event::Descended(stack.len()));
                    if !self.descend(stack, &trial.board, true) {
                        backtrack(stack, false, &mut counts);
                    }
                }
                Trial::Spent => {
                    counts.cells += u64::from(scan.report.cells);
                    counts.values += u64::from(scan.report.values);
                    self.close(Stage::DepthFirst, scan);
                    stack.pop();
                    if !won {
                        backtrack(stack, refuted, &mut counts);
                    }
                }
            }
        }
        counts
    }

    /// Starts a scan one level down, if the limits allow it.
    fn descend(&mut self, stack: &mut VecView<Scan>, board: &Board, sane: bool) -> bool {
        let allowed = stack.len() < self.options.max_depth.min(stack.capacity());
        allowed && stack.push(Scan::new(board, sane, self.options.start.choose())).is_ok()
    }

    fn next_trial(&mut self, stage: Stage, scan: &mut Scan) -> Trial {
        let Some(guess) = scan.next_guess() else { return Trial::Spent };
        if self.options.max_trials == 0 || self.observer.interrupts() {
            self.report.gave_up = true;
            return Trial::Spent;
        }
        self.options.max_trials -= 1;
        self.observer.observe(Event::Guessed(stage, guess.cell, guess.digit));
        scan.try_guess(guess, self.options.rules, self.observer).map_or(Trial::Dropped, Trial::Examined)
    }

    fn adopt(&mut self, win: &Settled) {
        self.report.board = win.board;
        self.report.verdict = win.verdict;
    }

    /// Ends a scan. After a win, its last guess is on the winning path.
    fn close(&mut self, stage: Stage, scan: &mut Scan) {
        if self.report.verdict.is_win() {
            self.report.tally += scan.report.last_tally;
            scan.report.last_verdict = self.report.verdict;
        }
        self.observer.observe(Event::Scanned(stage, scan.report));
    }

    fn finish(&mut self, stage: Stage) {
        self.observer.observe(Event::Finished(stage, &self.report));
    }
}

/// Tells the scan on top, if any, that the search below its last guess failed.
fn backtrack(stack: &mut VecView<Scan>, refuted: bool, counts: &mut DepthFirst) {
    if let Some(scan) = stack.last_mut() {
        counts.backtracks += 1;
        scan.cut_short |= !refuted;
    }
}
