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

use fearless_simd::{Simd, prelude::*};
use heapless::{Vec, VecView};

use super::transpose;
use super::vector::Vector;
use crate::engine::Puzzles;
use crate::engine::infer::Status;
use crate::engine::lanes::{LaneSet, Lanes, outlined};
use crate::engine::ledger::Ledger;
use crate::engine::nodes::Nodes;
use crate::engine::step::{Frontier, Task};
use crate::engine::trail::Trail;
use crate::{Board, Cell};

/// Deep enough for a dive from the empty grid. Past it the search goes on, a lane at a time.
pub type Stack<S> = Vec<Nodes<Vector<S>>, 64>;

pub struct Pool<'a, S: Simd> {
    puzzles: Puzzles<'a>,
    /// The index of the first puzzle not yet taken.
    taken: usize,
    stack: &'a mut VecView<Nodes<Vector<S>>>,
    active: Nodes<Vector<S>>,
    status: Status,
    stalled: Nodes<Vector<S>>,
    /// Lane-rounds lost to idle lanes since `active` was last refilled.
    idled: usize,
}

impl<'a, S: Simd> Pool<'a, S> {
    const WIDTH: usize = Vector::<S>::WIDTH;
    const EVERY_LANE: LaneSet = LaneSet::first(Self::WIDTH);
    /// A refill costs about this many lane-rounds, so it waits until idling has cost as much.
    const REFILL_COST: usize = Self::WIDTH / 3;

    #[inline(always)]
    pub fn new(l: Vector<S>, puzzles: Puzzles<'a>, stack: &'a mut VecView<Nodes<Vector<S>>>) -> Self {
        let (active, stalled) = (Nodes::none(l), Nodes::none(l));
        Self { puzzles, taken: 0, stack, active, status: Status::CHANGING, stalled, idled: 0 }
    }

    /// Fills the free lanes of `active` from the stack, and that from the puzzles, as far as they go.
    #[inline(always)]
    fn refill(&mut self, l: Vector<S>, ledger: &mut Ledger) {
        while self.active.live != Self::EVERY_LANE {
            if let Some(top) = self.stack.last_mut() {
                transfer(l, top, top.live, &mut self.active);
                if !top.live.any() {
                    self.stack.truncate(self.stack.len() - 1);
                }
            } else if self.taken == self.puzzles.len() {
                return;
            } else if self.active.live.any() {
                let _ = self.stack.push(Nodes::none(l));
                if let Some(top) = self.stack.last_mut() {
                    load(l, self.puzzles, &mut self.taken, ledger, top);
                }
            } else {
                load(l, self.puzzles, &mut self.taken, ledger, &mut self.active);
            }
        }
    }

    /// Searches the stalled nodes to the end on one lane, which needs no room on the stack.
    #[cold]
    #[inline(never)]
    fn finish_stalled(&mut self, l: Vector<S>, ledger: &mut Ledger) {
        let (mut root, mut spare) = (Board::OPEN, [Board::OPEN; 16]);
        while let Some(lane) = self.stalled.live.next() {
            let owner = Vector::<S>::get(&self.stalled.owner, lane);
            self.stalled.read(lane, &mut root);
            let mut trail = Trail::new(&root, owner);
            while trail.step(&mut spare, ledger) {}
            if ledger.is_over(owner) {
                self.forget(l, owner);
            }
        }
    }
}

impl<S: Simd> Frontier<Vector<S>> for Pool<'_, S> {
    #[inline(always)]
    fn next(&mut self, l: Vector<S>, ledger: &mut Ledger) -> Option<Task<'_, Vector<S>>> {
        let Status { stalled, full } = self.status;
        self.idled += Self::WIDTH - self.active.live.without(stalled).without(full).len();
        while self.idled >= Self::REFILL_COST {
            let full = self.status.full.and(self.active.live);
            if full.any() {
                self.active.live = self.active.live.without(full);
                return Some(Task::Report(&self.active, full));
            }
            let stalled = self.status.stalled.and(self.active.live);
            transfer(l, &mut self.active, stalled, &mut self.stalled);
            if self.stalled.live != Self::EVERY_LANE {
                self.status = Status::CHANGING;
                self.refill(l, ledger);
                // With nothing else to fill the lanes, a vector that is not full is worth splitting too.
                if self.stalled.live.len() < self.active.live.len() {
                    self.idled = 0;
                    break;
                }
            }
            if !self.stalled.live.any() {
                return None;
            } else if self.stack.len() + 2 <= self.stack.capacity() {
                return Some(Task::Branch(&mut self.stalled));
            }
            self.finish_stalled(l, ledger);
        }
        Some(Task::Infer(&mut self.active, &mut self.status))
    }

    #[inline(always)]
    fn split(&mut self, _: Vector<S>, chosen: S::u16s) {
        if !self.stalled.live.any() {
            return;
        }
        // `next` saw to it that there is room for both.
        let _ = (self.stack.push(self.stalled), self.stack.push(self.stalled));
        let Some([others, firsts]) = self.stack.last_chunk_mut() else { return };
        for lane in core::mem::replace(&mut self.stalled.live, LaneSet::NONE) {
            let cell = Cell::new(Vector::<S>::get(&chosen, lane).into());
            if let Some((cell, digit)) = cell.and_then(|cell| Some((cell, self.stalled.get(lane, cell).first()?))) {
                firsts.restrict(lane, cell, digit.into());
                others.restrict(lane, cell, !crate::Candidates::only(digit));
            } else {
                firsts.live.remove(lane);
                others.live.remove(lane);
            }
        }
    }

    #[inline(always)]
    fn forget(&mut self, l: Vector<S>, owner: u16) {
        let owner = l.splat(owner);
        for nodes in [&mut self.active, &mut self.stalled].into_iter().chain(self.stack.iter_mut()) {
            nodes.live = nodes.live.without(l.lanes(l.eq(nodes.owner, owner)));
        }
    }
}

/// Puts the next puzzles that the ledger admits into `nodes`, which has none.
#[inline(always)]
fn load<S: Simd>(l: Vector<S>, puzzles: Puzzles, taken: &mut usize, ledger: &mut Ledger, nodes: &mut Nodes<Vector<S>>) {
    outlined!(l, {
        let (mut count, mut owners) = (0, l.splat(0));
        while count < Vector::<S>::WIDTH && *taken < puzzles.len() {
            if ledger.admit(*taken as u16) {
                Vector::<S>::set(&mut owners, count, *taken as u16);
                nodes.adopt(count, *taken as u16);
                count += 1;
            }
            *taken += 1;
        }
        let index = |lane| usize::from(Vector::<S>::get(&owners, lane));
        match puzzles {
            Puzzles::Givens(grids) if transpose::pays::<S>(count) => {
                transpose::write_grids(l.0, &mut nodes.cells, |lane| &grids[index(lane)]);
            }
            Puzzles::Pencilmarks(boards) if transpose::pays::<S>(count) => {
                transpose::write_boards(l.0, &mut nodes.cells, |lane| &boards[index(lane)]);
            }
            Puzzles::Givens(grids) => (0..count).for_each(|lane| nodes.write(lane, &Board::from(&grids[index(lane)]))),
            Puzzles::Pencilmarks(boards) => (0..count).for_each(|lane| nodes.write(lane, &boards[index(lane)])),
        }
    });
}

/// Moves the nodes in `lanes` of `from` to the free lanes of `to`, as many as fit.
#[inline(always)]
fn transfer<S: Simd>(l: Vector<S>, from: &mut Nodes<Vector<S>>, lanes: LaneSet, to: &mut Nodes<Vector<S>>) {
    if !lanes.any() {
        return;
    }
    outlined!(l, {
        // For each lane of `to`, the two bytes of `from` that it takes.
        let (mut sources, before) = (l.splat(0), to.live);
        for (source, target) in lanes.zip(LaneSet::first(Vector::<S>::WIDTH).without(to.live)) {
            Vector::<S>::set(&mut sources, target, source as u16 * 0x0202 + 0x0100);
            from.live.remove(source);
            to.live.insert(target);
        }
        let filled = S::mask16s::from_bitmask(l.0, to.live.without(before).0.into());
        let sources = sources.to_bytes();
        for (to, from) in to.cells.iter_mut().zip(&from.cells) {
            *to = filled.select(from.swizzle_dyn(sources), *to);
        }
        to.owner = filled.select(from.owner.swizzle_dyn(sources), to.owner);
        to.guessed = filled.select(from.guessed.swizzle_dyn(sources), to.guessed);
        to.checksum = filled.select(from.checksum.swizzle_dyn(sources), to.checksum);
    });
}
