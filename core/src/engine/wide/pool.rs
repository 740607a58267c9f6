//! The frontier for many lanes. New puzzles and untried branches are both just nodes, so one hard
//! puzzle fills the lanes as well as many easy ones do.
//!
//! ```text
//!   puzzles --> stack --> active --> dead or solved
//!                 ^          |
//!                 +-- split -+ stalled
//! ```
//!
//! Choosing a cell costs as much as several rounds, so stalled nodes wait until they fill a vector.

use fearless_simd::Simd;

use super::choose::Choice;
use super::infer::Status;
use super::intake::Intake;
use super::nodes::Nodes;
use super::shelf::{Moves, Shelf};
use super::step::{Frontier, Task};
use super::vector::Vector;
use crate::engine::lanes::{LaneSet, Lanes, outlined};
use crate::engine::ledger::Ledger;
use crate::engine::narrow::Walk;
use crate::{Board, Candidates, Cell};

/// Places on the shelf. The stack takes up the rest.
const ACTIVE: usize = 0;
const STALLED: usize = 1;

pub struct Pool<'a, S: Simd> {
    intake: Intake<'a>,
    shelf: Shelf<'a, S>,
    /// The place of the stack's top, or `STALLED` when it is empty.
    top: usize,
    /// Of the active nodes.
    status: Status,
    /// Lane-rounds lost to idle lanes since the last refill.
    idled: usize,
}

impl<'a, S: Simd> Pool<'a, S> {
    /// A refill costs about this many lane-rounds, so it waits until idling has cost as much.
    const REFILL_COST: usize = Vector::<S>::WIDTH * 2 / 3;
    /// The last few lanes are not worth a pass of their own.
    const FULL_ENOUGH: usize = Vector::<S>::WIDTH * 7 / 8;

    #[inline(always)]
    pub fn new(intake: Intake<'a>, shelf: Shelf<'a, S>) -> Self {
        Self { intake, shelf, top: STALLED, status: Status::CHANGING, idled: 0 }
    }

    /// Fills the free active lanes from the stack, and then with new puzzles, as far as they go.
    #[inline(always)]
    fn refill(&mut self, l: Vector<S>, ledger: &mut Ledger) {
        while self.shelf.live(ACTIVE).len() < Self::FULL_ENOUGH {
            if self.top > STALLED {
                self.shelf.transfer(l, self.top, self.shelf.live(self.top), ACTIVE);
                self.top -= usize::from(!self.shelf.live(self.top).any());
            } else if self.intake.is_empty() {
                return;
            } else if 2 * self.shelf.live(ACTIVE).len() < Vector::<S>::WIDTH {
                self.intake.fill(l, self.shelf.get(l, ACTIVE), ledger);
            } else {
                self.top += 1;
                self.intake.fill(l, self.shelf.get(l, self.top), ledger);
            }
        }
    }

    /// Moves what is left on top of the stack into the gaps of a vector below, if one has room for it all.
    /// Else a deep dive would bury a nearly empty vector at every level.
    #[inline(always)]
    fn tidy(&mut self, l: Vector<S>) {
        let left = self.shelf.live(self.top);
        let has_room = |&place: &usize| self.shelf.live(place).len() + left.len() <= Vector::<S>::WIDTH;
        if let Some(place) = (STALLED + 1..self.top).rev().take(8).find(has_room) {
            self.shelf.transfer(l, self.top, left, place);
            self.top -= 1;
        }
    }

    /// Splits the stalled nodes onto the stack, with their first branches on top.
    #[inline(always)]
    fn push_branches(&mut self, l: Vector<S>, chosen: &S::u16s) {
        if self.top > self.shelf.places() / 4 {
            self.tidy(l);
        }
        self.top += 2;
        self.shelf.swap(STALLED, self.top);
        let Some([others, firsts]) = self.shelf.pair(l, self.top - 1, self.top) else { return };
        *others = *firsts;
        for lane in firsts.live {
            if let Some((cell, least)) = guess(firsts, chosen, lane) {
                firsts.restrict(lane, cell, least);
                others.restrict(lane, cell, !least);
            }
        }
    }

    /// Splits the stalled nodes on several cells at once, straight into lanes that would otherwise idle.
    #[inline(always)]
    fn fan_out(&mut self, l: Vector<S>, chosen: &[S::u16s]) {
        let Some([stalled, active]) = self.shelf.pair(l, STALLED, ACTIVE) else { return };
        let (mut moves, mut free) = (Moves::none(l), Vector::<S>::EVERY_LANE.without(active.live));
        let mut guesses = heapless::Vec::<_, { 3 * 32 }>::new();
        for source in core::mem::replace(&mut stalled.live, LaneSet::NONE) {
            let cells = chosen.iter().map_while(|chosen| guess(stalled, chosen, source));
            let cells: heapless::Vec<_, 3> = cells.collect();
            // Each bit of `branch` says which way one guess goes.
            for (branch, target) in (0..1 << cells.len()).zip(&mut free) {
                moves.add(source, target);
                for (bit, &(cell, least)) in cells.iter().enumerate() {
                    let _ = guesses.push((target, cell, if branch >> bit & 1 == 0 { least } else { !least }));
                }
            }
        }
        moves.copy(l, stalled, active);
        guesses.iter().for_each(|&(lane, cell, keep)| active.restrict(lane, cell, keep));
    }

    /// Searches the stalled nodes to the end on one lane, which needs no room on the stack.
    #[cold]
    #[inline(never)]
    fn finish_stalled(&mut self, l: Vector<S>, ledger: &mut Ledger) {
        let (mut root, mut spare) = (Board::OPEN, [Board::OPEN; 8]);
        while let Some(lane) = self.shelf.get(l, STALLED).live.next() {
            let stalled = self.shelf.get(l, STALLED);
            let owner = Vector::<S>::get(&stalled.owner, lane);
            stalled.read(lane, &mut root);
            let mut walk = Walk::new(&root, owner);
            while walk.step(&mut spare, ledger) {}
            if ledger.is_over(owner) {
                self.forget(l, owner, ledger);
            }
        }
    }
}

impl<S: Simd> Frontier<Vector<S>> for Pool<'_, S> {
    #[inline(always)]
    fn next(&mut self, l: Vector<S>, ledger: &mut Ledger) -> Option<Task<'_, Vector<S>>> {
        let width = Vector::<S>::WIDTH;
        self.idled += width - self.shelf.live(ACTIVE).without(self.status.stalled).without(self.status.full).len();
        while self.idled >= Self::REFILL_COST {
            let full = core::mem::replace(&mut self.status.full, LaneSet::NONE).and(self.shelf.live(ACTIVE));
            if full.any() {
                return Some(Task::Report(self.shelf.get(l, ACTIVE), full));
            }
            self.shelf.transfer(l, ACTIVE, self.status.stalled.and(self.shelf.live(ACTIVE)), STALLED);
            self.status.stalled = self.status.stalled.and(self.shelf.live(ACTIVE));
            let waiting = self.shelf.live(STALLED).len();
            if waiting < width {
                self.refill(l, ledger);
                // With nothing else to fill the lanes, a vector that is not full is worth splitting too.
                let running = self.shelf.live(ACTIVE).len();
                if waiting < running || running >= Self::FULL_ENOUGH {
                    self.idled = 0;
                    break;
                }
            }
            if waiting == 0 {
                return None;
            } else if self.top + 2 < self.shelf.places() {
                let stalled = self.shelf.live(STALLED);
                return Some(Task::Branch(self.shelf.get(l, STALLED), stalled));
            }
            self.finish_stalled(l, ledger);
        }
        Some(Task::Infer(self.shelf.get(l, ACTIVE), &mut self.status))
    }

    #[inline(always)]
    fn split(&mut self, l: Vector<S>, lanes: LaneSet, choice: &Choice<Vector<S>>, _: &Ledger) {
        let free = Vector::<S>::WIDTH - self.shelf.live(ACTIVE).len();
        match free.checked_div(lanes.len()) {
            None => {}
            Some(room @ 2..) if self.top == STALLED && self.intake.is_empty() => {
                outlined!(l, self.fan_out(l, &choice[..choice.len().min(room.ilog2() as usize)]));
            }
            Some(_) => self.push_branches(l, &choice[0]),
        }
    }

    #[inline(always)]
    fn forget(&mut self, l: Vector<S>, owner: u16, _: &Ledger) {
        for place in 0..=self.top {
            if self.shelf.live(place).any() {
                let nodes = self.shelf.get(l, place);
                nodes.live = nodes.live.without(l.lanes(l.eq(nodes.owner, l.splat(owner))));
            }
        }
    }
}

/// The chosen cell of one lane, if there is one, and its least candidate.
#[inline(always)]
fn guess<S: Simd>(nodes: &Nodes<Vector<S>>, chosen: &S::u16s, lane: usize) -> Option<(Cell, Candidates)> {
    let cell = Cell::new(Vector::<S>::get(chosen, lane).into())?;
    Some((cell, nodes.get(lane, cell).first()?.into()))
}
