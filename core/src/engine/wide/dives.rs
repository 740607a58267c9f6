//! The frontier for puzzles whose searches end early: each lane dives into a puzzle of its own, depth first.
//!
//! A [`Pool`](super::pool::Pool) keeps its lanes busy with sibling branches, which is all waste when the
//! first branch ends the search.

use fearless_simd::Simd;

use super::choose::Choice;
use super::infer::Status;
use super::intake::Intake;
use super::nodes::{InLane, Nodes};
use super::step::{Frontier, Task};
use super::vector::Vector;
use crate::engine::lanes::{LaneSet, Lanes};
use crate::engine::ledger::Ledger;
use crate::engine::trail::Trail;
use crate::{Board, Cell};

/// A lane's trail and its spare boards.
struct Diver(Trail, [Board; 6]);

pub struct Dives<'a, S: Simd> {
    intake: Intake<'a>,
    nodes: Nodes<Vector<S>>,
    status: Status,
    /// Whether the lanes are being reported, split and refilled.
    between_rounds: bool,
    /// By lane, as far as the lanes have been used.
    divers: heapless::Vec<Diver, 32>,
}

impl<'a, S: Simd> Dives<'a, S> {
    #[inline(always)]
    pub fn new(l: Vector<S>, intake: Intake<'a>) -> Self {
        Self {
            intake,
            nodes: Nodes::none(l),
            status: Status::CHANGING,
            between_rounds: true,
            divers: heapless::Vec::new(),
        }
    }
}

impl<S: Simd> Frontier<Vector<S>> for Dives<'_, S> {
    #[inline(always)]
    fn next(&mut self, l: Vector<S>, ledger: &mut Ledger) -> Option<Task<'_, Vector<S>>> {
        let Self { intake, nodes, status, divers, between_rounds } = self;
        // Lanes wait for each other, so that most of them guess in the same turn.
        let running = nodes.live.without(status.stalled).without(status.full);
        if !*between_rounds && running.len() > Vector::<S>::WIDTH / 4 {
            return Some(Task::Infer(nodes, status));
        }
        *between_rounds = true;
        let full = core::mem::replace(&mut status.full, LaneSet::NONE).and(nodes.live);
        if full.any() {
            return Some(Task::Report(nodes, full));
        }
        let stalled = core::mem::replace(&mut status.stalled, LaneSet::NONE).and(nodes.live);
        if stalled.any() {
            return Some(Task::Branch(nodes, stalled));
        }
        for lane in LaneSet::first(divers.len()).without(nodes.live) {
            if let Some(Diver(trail, spare)) = divers.get_mut(lane)
                && trail.backtrack(spare, &mut InLane(nodes, lane), |node| intake.write_again(node.0, lane)).is_some()
            {
                nodes.revive(lane);
            }
        }
        if nodes.live != Vector::<S>::EVERY_LANE && !intake.is_empty() {
            intake.fill(l, nodes, ledger);
        }
        *between_rounds = false;
        nodes.live.any().then_some(Task::Infer(nodes, status))
    }

    #[inline(always)]
    fn split(&mut self, _: Vector<S>, lanes: LaneSet, choice: &Choice<Vector<S>>, ledger: &Ledger) {
        for lane in lanes {
            while self.divers.len() <= lane && self.divers.push(Diver(Trail::new(), [Board::OPEN; 6])).is_ok() {}
            let cell = Cell::new(Vector::<S>::get(&choice[0], lane).into());
            if let Some((Diver(trail, spare), cell)) = self.divers.get_mut(lane).zip(cell) {
                trail.descend(spare, &mut InLane(&mut self.nodes, lane), cell, ledger);
            }
        }
    }

    #[inline(always)]
    fn forget(&mut self, l: Vector<S>, owner: u16, ledger: &Ledger) {
        for lane in l.lanes(l.eq(self.nodes.owner, l.splat(owner))) {
            self.nodes.live.remove(lane);
            self.divers.get_mut(lane).into_iter().for_each(|Diver(trail, _)| trail.break_off(owner, ledger));
        }
    }
}
