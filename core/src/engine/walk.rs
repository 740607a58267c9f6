//! The frontier for one lane, in under a kilobyte: one node and its [`Trail`].

use core::num::Wrapping;

use super::choose::Choice;
use super::infer::Status;
use super::lanes::{LaneSet, Lanes, Scalar};
use super::ledger::Ledger;
use super::nodes::Nodes;
use super::step::{Frontier, Task, step};
use super::trail::Trail;
use crate::{Board, Candidates, Cell};

const THE_LANE: LaneSet = LaneSet::first(1);

/// The depth-first search of one puzzle.
#[derive(Clone)]
pub struct Walk {
    node: Nodes<Scalar>,
    status: Status,
    root: Board,
    trail: Trail,
}

impl Walk {
    /// With nothing to search. It is all zeros, so that placing it takes no copy.
    pub const IDLE: Self = {
        let (zero, root) = (Wrapping(0), Board::new([Candidates::NONE; 81]));
        let node = Nodes { cells: [zero; 81], owner: zero, guessed: zero, checksum: zero, live: LaneSet::NONE };
        Self { node, status: Status::CHANGING, root, trail: Trail::new() }
    };

    /// At the root of a puzzle.
    pub fn new(root: &Board, owner: u16) -> Self {
        let mut walk = Self { node: Nodes::none(Scalar), root: *root, ..Self::IDLE };
        walk.restart(owner);
        walk
    }

    /// Goes back to the root.
    pub fn restart(&mut self, owner: u16) {
        self.node.write(0, &self.root);
        self.node.adopt(Scalar, THE_LANE, Scalar.splat(owner));
        self.status = Status::CHANGING;
        self.trail.clear();
    }

    /// Goes to the root of another puzzle.
    #[inline]
    pub fn reroot(&mut self, root: &Board) {
        self.root = *root;
        self.restart(0);
    }

    /// Whether the next step is a guess or a solution.
    #[inline]
    pub fn is_at_fixed_point(&self) -> bool {
        self.node.live.any() && (self.status.full.any() || self.status.stalled.any())
    }

    /// Takes one step, with the same `spare` boards as the last. Returns `false` when none was left to take.
    #[inline(never)]
    pub fn step(&mut self, spare: &mut [Board], ledger: &mut Ledger) -> bool {
        step(Scalar, &mut Walker { walk: self, spare }, ledger)
    }
}

/// A walk with its spare boards.
struct Walker<'a> {
    walk: &'a mut Walk,
    spare: &'a mut [Board],
}

impl Frontier<Scalar> for Walker<'_> {
    #[inline(always)]
    fn next(&mut self, _: Scalar, _: &mut Ledger) -> Option<Task<'_, Scalar>> {
        let Walk { node, status, root, trail } = &mut *self.walk;
        if !node.live.any() {
            trail.backtrack(self.spare, node, 0, |node| node.write(0, root))?;
        }
        let Status { stalled, full } = core::mem::replace(status, Status::CHANGING);
        Some(if full.any() {
            Task::Report(node, THE_LANE)
        } else if stalled.any() {
            Task::Branch(node, THE_LANE)
        } else {
            Task::Infer(node, status)
        })
    }

    fn split(&mut self, _: Scalar, _: LaneSet, choice: &Choice<Scalar>, ledger: &Ledger) {
        if let Some(cell) = Cell::new(choice[0].0.into()) {
            self.walk.trail.descend(self.spare, &mut self.walk.node, 0, cell, ledger);
        }
    }

    #[inline(always)]
    fn forget(&mut self, _: Scalar, owner: u16, ledger: &Ledger) {
        self.walk.node.live = LaneSet::NONE;
        self.walk.trail.break_off(owner, ledger);
    }
}
