//! Applies the rules until they change nothing.
//!
//! The original visits all 27 units in every iteration. A visit can only remove something if one of the unit's cells
//! has changed since its last visit began. Only such *stale* units are visited here, and every count stays the same.

use super::visit::Visit;
use super::{BoardState, Changes, Event, Observer, Rules, Tally};
use crate::model::unit_set::UnitSet;
use crate::{Board, Cell, Digit, UnitKind};

/// A board that the rules can change no further, or on which a guess has failed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Settled {
    pub board: Board,
    pub verdict: BoardState,
    /// The work of this settling alone.
    pub tally: Tally,
}

/// A board on its way to being [`Settled`].
pub(super) struct Unsettled {
    board: Board,
    stale: UnitSet,
    /// It is true until a contradiction is found.
    sane: bool,
    is_guess: bool,
}

impl Unsettled {
    pub fn puzzle(board: &Board) -> Self {
        Self { board: *board, stale: UnitSet::ALL, sane: true, is_guess: false }
    }

    /// A copy of a settled board, with `cell` reduced to `digit`.
    pub fn guess(board: &Board, sane: bool, cell: Cell, digit: Digit) -> Self {
        let mut guess = Self { board: *board, stale: UnitSet::of(cell), sane, is_guess: true };
        guess.board[cell] = digit.into();
        guess
    }

    pub fn settle(mut self, rules: Rules, observer: &mut impl Observer) -> Settled {
        let stops_at_failure = self.is_guess && !observer.follows_failures();
        let mut tally = Tally::default();
        loop {
            let changes = self.iterate(rules, observer);
            observer.observe(Event::Iterated(changes));
            tally += Tally { iterations: 1, changes };
            if changes.total() == 0 || (stops_at_failure && !self.sane) {
                let solved = self.board.cells().iter().all(|cell| cell.len() == 1);
                return Settled { board: self.board, verdict: BoardState { solved, sane: self.sane }, tally };
            }
        }
    }

    /// One iteration: a visit to each stale unit, in order.
    fn iterate(&mut self, rules: Rules, observer: &mut impl Observer) -> Changes {
        let mut changes = Changes::default();
        let mut next = 0;
        while let Some(unit) = self.stale.take_from(next) {
            next = unit.index() + 1;
            let mut visit = Visit::new(&mut self.board, unit, observer);
            visit.apply(rules);
            self.stale |= visit.touched;
            // A unit that changed may only be half done. It is judged at a later visit.
            self.sane &= visit.census.is_sane() || self.stale.contains(unit);
            match unit.kind() {
                UnitKind::Row => changes.rows += visit.changes,
                UnitKind::Column => changes.columns += visit.changes,
                UnitKind::Box => changes.boxes += visit.changes,
            }
        }
        changes
    }
}
