//! Guessing at the open cells of one board, which both searches do.

use super::settle::{Settled, Unsettled};
use super::{Observer, Rules, ScanReport};
use crate::{Board, Candidates, Cell, Digit};

/// A settled board, and how far its guesses have got: one frame of the depth-first search.
#[derive(Clone, Debug)]
pub(super) struct Scan {
    board: Board,
    sane: bool,
    /// The cell being guessed at.
    cell: Cell,
    /// Its digits that are yet to be tried.
    digits: Candidates,
    /// How many cells are yet to be looked at.
    cells_left: u8,
    /// Whether a limit stopped the search below one of the cell's digits, which is then not refuted.
    pub cut_short: bool,
    pub report: ScanReport,
}

impl Scan {
    pub fn new(board: &Board, sane: bool, start: Cell) -> Self {
        // The scan stands on the cell before the start, with no digit left to try there.
        let cell = Cell::ALL[(start.index() + 80) % 81];
        let digits = Candidates::NONE;
        let report = ScanReport::default();
        Self { board: *board, sane, cell, digits, cells_left: 81, cut_short: false, report }
    }

    /// Whether every digit of some cell has been refuted, so that the board has no solution.
    pub fn is_refuted(&self) -> bool {
        self.report.cells > 0 && self.digits.is_empty() && !self.cut_short
    }

    /// The next guess, unless all have been made.
    pub fn next_guess(&self) -> Option<Guess> {
        let mut cell = self.cell;
        let mut digits = self.digits;
        let mut cells_left = self.cells_left;
        while digits.is_empty() {
            cells_left = cells_left.checked_sub(1)?;
            cell = Cell::new(cell.index() + 1).unwrap_or(Cell::R1C1);
            if self.board[cell].len() > 1 {
                digits = self.board[cell];
            }
        }
        Some(Guess { cell, digit: digits.first()?, cells_left })
    }

    /// Makes the next guess, and returns where it leads unless that is not worth examining.
    pub fn try_guess(&mut self, guess: Guess, rules: Rules, observer: &mut impl Observer) -> Option<Settled> {
        let Guess { cell, digit, cells_left } = guess;
        if self.digits.is_empty() {
            self.cell = cell;
            self.digits = self.board[cell];
            self.cells_left = cells_left;
            self.cut_short = false;
            self.report.cells += 1;
        }
        self.digits -= digit;
        self.report.values += 1;
        let trial = Unsettled::guess(&self.board, self.sane, cell, digit).settle(rules, observer);
        self.report.last_tally = trial.tally;
        // The original drops every guess that changes nothing. Under all the rules only a board that is not sane has
        // such guesses; under fewer, the right one may be among them.
        if trial.tally.changes.total() == 0 && !trial.verdict.sane {
            return None;
        }
        self.report.last_verdict = trial.verdict;
        Some(trial)
    }
}

/// A digit to try in a cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Guess {
    pub cell: Cell,
    pub digit: Digit,
    cells_left: u8,
}
