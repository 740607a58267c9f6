//! The frontier for one lane, in under a kilobyte: the path of decisions that leads to the current node.
//!
//! The boards from before the latest guesses are kept, as far as the caller has room. An older one is made
//! again by replaying the path on the root, so more room only saves time.

use heapless::Vec;

use super::choose::Choice;
use super::infer::Status;
use super::lanes::{LaneSet, Lanes, Scalar};
use super::ledger::Ledger;
use super::nodes::Nodes;
use super::step::{Frontier, Task, step};
use crate::{Board, Candidates, Cell, Digit};

/// What the path says of a cell.
#[derive(Clone, Copy)]
enum Decision {
    /// It holds this digit; the greater ones are yet to be tried.
    Trying(Digit),
    /// It holds a digit greater than this.
    Above(Digit),
    /// It holds this digit, the last that was left.
    Settled(Digit),
}

impl Decision {
    fn candidates(self) -> Candidates {
        match self {
            Self::Trying(digit) | Self::Settled(digit) => digit.into(),
            Self::Above(digit) => Candidates::from_bits_truncate(u16::MAX << digit.get()),
        }
    }
}

/// A depth-first search's place in its tree.
#[derive(Clone)]
pub struct Trail {
    node: Nodes<Scalar>,
    status: Status,
    root: Board,
    /// Only the last decision may leave its cell open, so no cell is here twice.
    path: Vec<(Cell, Decision), 81, u8>,
    /// The spare boards are a ring. This many of them, ending before `top`, belong to the latest `Trying`s.
    saved: u8,
    top: u8,
}

impl Trail {
    /// At the root of a puzzle.
    pub fn new(root: &Board, owner: u16) -> Self {
        let node = Nodes::none(Scalar);
        let mut trail = Self { node, status: Status::CHANGING, root: *root, path: Vec::new(), saved: 0, top: 0 };
        trail.restart(owner);
        trail
    }

    /// Goes back to the root.
    pub fn restart(&mut self, owner: u16) {
        self.node.write(0, &self.root);
        self.node.adopt(Scalar, LaneSet::first(1), Scalar.splat(owner));
        self.path.clear();
        (self.status, self.saved) = (Status::CHANGING, 0);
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
        let room = spare.len().min(81);
        step(Scalar, &mut Walk { trail: self, spare: &mut spare[..room] }, ledger)
    }
}

/// A trail with its spare boards.
struct Walk<'a> {
    trail: &'a mut Trail,
    spare: &'a mut [Board],
}

impl Walk<'_> {
    /// Moves to the other branch of the latest guess that has one.
    fn backtrack(&mut self) -> Option<()> {
        let Trail { node, status, root, path, saved, top } = &mut *self.trail;
        let (cell, decision) = loop {
            let (cell, decision) = path.last_mut()?;
            if let Decision::Trying(digit) = *decision {
                *decision = Decision::Above(digit);
                break (*cell, *decision);
            }
            path.pop();
        };
        if *saved > 0 {
            *saved -= 1;
            *top = if *top == 0 { self.spare.len() as u8 } else { *top }.wrapping_sub(1);
            node.write(0, self.spare.get(usize::from(*top))?);
            node.restrict(0, cell, decision.candidates());
        } else {
            node.write(0, root);
            path.iter().for_each(|&(cell, decision)| node.restrict(0, cell, decision.candidates()));
        }
        (node.live, *status) = (LaneSet::first(1), Status::CHANGING);
        Some(())
    }

    /// Keeps the current board, in place of the oldest if the ring is full.
    fn save(&mut self) {
        let (Trail { node, saved, top, .. }, room) = (&mut *self.trail, self.spare.len() as u8);
        if let Some(board) = self.spare.get_mut(usize::from(*top)) {
            node.read(0, board);
            *saved = room.min(*saved + 1);
            *top = if *top + 1 == room { 0 } else { *top + 1 };
        }
    }
}

impl Frontier<Scalar> for Walk<'_> {
    #[inline(always)]
    fn next(&mut self, _: Scalar, _: &mut Ledger) -> Option<Task<'_, Scalar>> {
        if !self.trail.node.live.any() {
            self.backtrack()?;
        }
        let Trail { node, status, .. } = &mut *self.trail;
        Some(if status.full.any() {
            node.live = LaneSet::NONE;
            Task::Report(node, LaneSet::first(1))
        } else if status.stalled.any() {
            Task::Branch(node)
        } else {
            Task::Infer(node, status)
        })
    }

    fn split(&mut self, _: Scalar, choice: &Choice<Scalar>) {
        let Trail { node, path, status, .. } = &mut *self.trail;
        let Some(mut cell) = Cell::new(choice[0].0.into()) else {
            node.live = LaneSet::NONE;
            return;
        };
        if let Some((last, decision @ Decision::Above(_))) = path.last_mut() {
            if let Some(digit) = node.get(0, *last).single() {
                *decision = Decision::Settled(digit);
            } else {
                cell = *last;
                path.pop();
            }
        }
        if let Some(digit) = node.get(0, cell).first() {
            // There is room, since the cell is open and those on the path are not.
            let _ = path.push((cell, Decision::Trying(digit)));
            *status = Status::CHANGING;
            self.save();
            self.trail.node.restrict(0, cell, digit.into());
        }
    }

    #[inline(always)]
    fn forget(&mut self, _: Scalar, _: u16) {
        self.trail.node.live = LaneSet::NONE;
        self.trail.path.clear();
    }
}
