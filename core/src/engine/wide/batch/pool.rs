//! The search of most batches. New puzzles and untried branches are both just nodes, so the lanes stay full.
//!
//! ```text
//!   puzzles --> stack --> active --> dead or solved
//!                 ^          |
//!                 +-- split -+ stalled
//! ```
//!
//! Choosing a cell costs as much as several rounds, so stalled nodes wait until they fill a vector.

use fearless_simd::{Simd, prelude::*};

use super::books::Books;
use super::choose;
use super::infer::{self, Status};
use super::intake::Intake;
use super::lanes::{LaneSet, NO_CELL, Word, get, set, splat, width};
use super::nodes::{Nodes, UNSEEN};
use super::shelf::Shelf;
use super::triage::Triage;
use crate::engine::Goal;
use crate::engine::wide::macros::outlined;

/// Places on the shelf. The stack takes up the rest.
const ACTIVE: usize = 0;
const STALLED: usize = 1;

/// Searches every puzzle of the intake, or puts it off, with room for `PLACES` vectors of nodes.
#[inline(never)]
pub fn run<S: Simd, const PLACES: usize>(simd: S, intake: Intake, books: &mut Books) {
    let mut vectors = heapless::Vec::<_, PLACES>::new();
    let triage = Triage::new(books.query);
    Pool { simd, intake, shelf: Shelf::new(&mut vectors), top: STALLED, triage }.drain(books);
}

struct Pool<'a, S: Simd> {
    simd: S,
    intake: Intake<'a>,
    shelf: Shelf<'a, S>,
    /// The place of the stack's top, or `STALLED` when it is empty.
    top: usize,
    triage: Triage,
}

impl<S: Simd> Pool<'_, S> {
    /// A refill costs about this many lane-rounds, so it waits until idling has cost as much.
    const REFILL_COST: usize = width::<S>() * 2 / 3;
    /// The last few lanes are not worth a pass of their own.
    const FULL_ENOUGH: usize = width::<S>() * 7 / 8;

    fn drain(&mut self, books: &mut Books) {
        outlined!(self.simd, {
            let mut status = Status::CHANGING;
            while self.make_way(status, books) {
                status = self.infer(books);
            }
        });
    }

    /// Takes rounds on the active nodes until enough lanes have stood idle.
    #[inline(always)]
    fn infer(&mut self, books: &Books) -> Status {
        let active = self.shelf.get(self.simd, ACTIVE);
        let mut idled = 0;
        loop {
            let status = if books.query.goal == Goal::Propagate {
                infer::propagate(self.simd, active)
            } else {
                infer::round(self.simd, active)
            };
            idled += width::<S>() - active.live.without(status.stalled).without(status.full).len();
            if idled >= Self::REFILL_COST {
                return status;
            }
        }
    }

    /// Clears the active lanes of full and stalled nodes, and refills them. Returns `false` if no node is left.
    #[inline(always)]
    fn make_way(&mut self, status: Status, books: &mut Books) -> bool {
        if status.full.any() {
            let active = self.shelf.get(self.simd, ACTIVE);
            let finished = books.report(self.simd, active, status.full);
            active.live = active.live.without(status.full);
            self.forget(ACTIVE, finished);
        }
        let mut stalled = status.stalled;
        loop {
            self.shelf.transfer(self.simd, ACTIVE, stalled.and(self.shelf.live(ACTIVE)), STALLED);
            stalled = stalled.and(self.shelf.live(ACTIVE));
            let waiting = self.shelf.live(STALLED).len();
            if waiting < width::<S>() {
                self.refill(books);
                // With nothing else to fill the lanes, a vector that is not full is worth splitting too.
                let running = self.shelf.live(ACTIVE).len();
                if waiting < running || running >= Self::FULL_ENOUGH {
                    return true;
                }
            }
            if waiting == 0 {
                return false;
            }
            self.split(books);
        }
    }

    /// Fills the free active lanes from the stack, and then with new puzzles, as far as they go.
    #[inline(always)]
    fn refill(&mut self, books: &mut Books) {
        let simd = self.simd;
        while self.shelf.live(ACTIVE).len() < Self::FULL_ENOUGH {
            if self.top > STALLED {
                self.shelf.transfer(simd, self.top, self.shelf.live(self.top), ACTIVE);
                self.top -= usize::from(!self.shelf.live(self.top).any());
            } else if self.intake.is_empty() {
                return;
            } else if 2 * self.shelf.live(ACTIVE).len() < width::<S>() {
                self.intake.fill(simd, self.shelf.get(simd, ACTIVE), books);
            } else {
                self.top += 1;
                self.intake.fill(simd, self.shelf.get(simd, self.top), books);
            }
        }
    }

    /// Makes a guess in each stalled node, unless its puzzle may make no more or is better searched alone.
    #[inline(always)]
    fn split(&mut self, books: &mut Books) {
        let simd = self.simd;
        if self.top > self.shelf.places() / 4 {
            self.tidy();
        }
        let has_room = self.top + 2 < self.shelf.places();
        let stalled = self.shelf.get(simd, STALLED);
        let leaving = if has_room { self.triage.hard_roots(simd, stalled, books) } else { stalled.live };
        leaving.for_each(|lane| books.put_off(stalled.owner(lane)));
        let refused = books.charge(stalled, stalled.live.without(leaving));
        self.forget(STALLED, leaving.or(refused));

        let stalled = self.shelf.get(simd, STALLED);
        if !stalled.live.any() {
            return;
        }
        let chosen = choose::most_telling(simd, &stalled.cells);
        // A node that is stalled with no open cell, and yet is not full, has some digit twice.
        stalled.live = stalled.live.without(LaneSet::of(chosen.simd_eq(NO_CELL)));
        stalled.checksum = splat(simd, UNSEEN);
        self.push_branches(&chosen);
    }

    /// Replaces each stalled node by two on the stack: on top, the one in which its chosen cell holds the least candidate.
    #[inline(always)]
    fn push_branches(&mut self, chosen: &Word<S>) {
        self.top += 2;
        self.shelf.swap(STALLED, self.top);
        let Some([others, firsts]): Option<[&mut Nodes<S>; 2]> = self.shelf.pair(self.simd, self.top - 1, self.top)
        else {
            return;
        };
        *others = *firsts;
        for lane in firsts.live {
            let cell = usize::from(get::<S>(chosen, lane)).min(80);
            let digits = get::<S>(&firsts.cells[cell], lane);
            let greater = digits & digits.wrapping_sub(1);
            set::<S>(&mut firsts.cells[cell], lane, digits ^ greater);
            set::<S>(&mut others.cells[cell], lane, greater);
        }
    }

    /// Moves what is left on top of the stack into the gaps of a vector below, if one has room for it all.
    /// Else a deep dive would bury a nearly empty vector at every level.
    #[inline(always)]
    fn tidy(&mut self) {
        let left = self.shelf.live(self.top);
        let has_room = |&place: &usize| self.shelf.live(place).len() + left.len() <= width::<S>();
        if let Some(place) = (STALLED + 1..self.top).rev().take(8).find(has_room) {
            self.shelf.transfer(self.simd, self.top, left, place);
            self.top -= 1;
        }
    }

    /// Drops every node of the puzzles in these lanes of a place.
    #[inline(always)]
    fn forget(&mut self, place: usize, lanes: LaneSet) {
        for lane in lanes {
            let owner = self.shelf.get(self.simd, place).owner(lane);
            for place in 0..=self.top {
                if self.shelf.live(place).any() {
                    self.shelf.get(self.simd, place).forget(owner);
                }
            }
        }
    }
}
