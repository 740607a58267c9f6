//! The rules' view of one unit, and the only place where candidates are removed.

use core::hint::select_unpredictable;

use super::census::Census;
use super::{Event, Observer, Rule};
use crate::model::places::Places;
use crate::model::unit_set::UnitSet;
use crate::{Board, Candidates, Cell, Unit};

/// A visit to one unit of a board.
pub(super) struct Visit<'a, O> {
    board: &'a mut Board,
    observer: &'a mut O,
    pub unit: Unit,
    /// The unit's cells and their census, both kept up to date.
    pub cells: [Candidates; 9],
    pub census: Census,
    /// How many candidates have been removed.
    pub changes: u16,
    /// The units of the cells that lost them.
    pub touched: UnitSet,
}

impl<'a, O: Observer> Visit<'a, O> {
    #[inline]
    pub fn new(board: &'a mut Board, unit: Unit, observer: &'a mut O) -> Self {
        let cells = unit.cells().map(|cell| board[cell]);
        Self { board, observer, unit, cells, census: Census::of(&cells), changes: 0, touched: UnitSet::NONE }
    }

    /// The places of the cells that hold any of these digits.
    #[inline]
    pub fn holders(&self, digits: Candidates) -> Places {
        Places::matching(&self.cells, |cell| !(cell & digits).is_empty())
    }

    /// Removes `digits` from the cells outside `group`.
    #[inline]
    pub fn claim(&mut self, rule: Rule, digits: Candidates, group: Places) {
        self.remove(rule, digits, self.holders(digits) - group);
    }

    /// Removes `digits` from the cells at these places.
    #[inline]
    pub fn remove(&mut self, rule: Rule, digits: Candidates, places: Places) {
        if !places.is_empty() {
            self.rewrite(rule, digits, places);
        }
    }

    /// Does the work of [`remove`](Self::remove). It is not inlined, because most visits remove nothing, and it treats
    /// all nine cells alike, to have no branch to mispredict.
    #[inline(never)]
    fn rewrite(&mut self, rule: Rule, digits: Candidates, places: Places) {
        for (place, &cell) in self.unit.cells().iter().enumerate() {
            self.strike(rule, cell, if places.contains(place) { digits } else { Candidates::NONE });
            self.cells[place] = self.board[cell];
        }
        self.census = Census::of(&self.cells);
    }

    /// Removes `digits` from these places of another unit, all of which lie outside this one.
    #[inline]
    pub fn remove_from_line(&mut self, rule: Rule, digits: Candidates, line: Unit, places: Places) {
        if !digits.is_empty() {
            let holders = Places::matching(line.cells(), |cell| !(self.board[cell] & digits).is_empty());
            for place in (holders & places).iter() {
                self.strike(rule, line.cells()[place], digits);
            }
        }
    }

    #[inline]
    fn strike(&mut self, rule: Rule, cell: Cell, digits: Candidates) {
        let digits = digits & self.board[cell];
        self.board[cell] -= digits;
        self.changes += digits.len() as u16;
        self.touched |= select_unpredictable(digits.is_empty(), UnitSet::NONE, UnitSet::of(cell));
        if !digits.is_empty() {
            self.observer.observe(Event::Removed { rule, unit: self.unit, cell, digits });
        }
    }
}
