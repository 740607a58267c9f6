//! The search on vectors: infer until a node is dead, solved or stalled, and split a stalled one in two.

use super::choose::{self, Choice};
use super::infer::{self, Status};
use super::nodes::Nodes;
use crate::engine::lanes::{LaneSet, Lanes, NO_CELL, outlined};
use crate::engine::ledger::{Ledger, Pass};
use crate::engine::{Goal, thorough};

/// Where nodes wait. The search is the same whether that is on trails of decisions or in a pool of vectors.
pub trait Frontier<L: Lanes> {
    /// What to do next, if anything is left.
    fn next(&mut self, l: L, ledger: &mut Ledger) -> Option<Task<'_, L>>;
    /// Replaces these nodes of the last [`Task::Branch`] by two each: one in which its chosen cell holds the
    /// least candidate, to be searched first, and one in which it holds another.
    fn split(&mut self, l: L, lanes: LaneSet, choice: &Choice<L>, ledger: &Ledger);
    /// Drops the nodes of a puzzle at which the ledger broke off.
    fn forget(&mut self, l: L, owner: u16, ledger: &Ledger);
}

/// One step of the search.
pub enum Task<'a, L: Lanes> {
    /// Run a round on these nodes, and say what came of them.
    Infer(&'a mut Nodes<L>, &'a mut Status),
    /// Record the solutions among the nodes in these lanes, and drop them all.
    Report(&'a mut Nodes<L>, LaneSet),
    /// Choose a cell in the stalled nodes in these lanes, or drop them.
    Branch(&'a mut Nodes<L>, LaneSet),
}

/// Nodes with a checksum this low have few candidates left, so their subtrees are too small to repay a careful guess.
const NEARLY_SOLVED: u16 = 8000;
/// The same, where few guesses lead to a dead end.
const SOON_SOLVED: u16 = 12_000;

/// Takes one step. Returns `false` when there was none left to take.
#[inline(always)]
pub fn step<L: Lanes>(l: L, frontier: &mut impl Frontier<L>, ledger: &mut Ledger) -> bool {
    match frontier.next(l, ledger) {
        None => return false,
        Some(Task::Infer(nodes, status)) => *status = infer(l, nodes, ledger),
        Some(Task::Report(nodes, full)) => {
            nodes.live = nodes.live.without(full);
            let (owners, finished) = (nodes.owner, report(l, nodes, full, ledger));
            finished.for_each(|lane| frontier.forget(l, L::get(&owners, lane), ledger));
        }
        Some(Task::Branch(nodes, stalled)) => {
            let (owners, given_up) = (nodes.owner, charge(nodes, stalled, ledger));
            if stalled.and(nodes.live).any() {
                let choice = choose(l, nodes, stalled.and(nodes.live), ledger);
                // Stalled with no open cell, and yet not full: some digit is there twice.
                nodes.live = nodes.live.without(stalled.and(l.lanes(l.eq(choice[0], l.splat(NO_CELL)))));
                let splitting = stalled.and(nodes.live);
                frontier.split(l, splitting, &choice, ledger);
            }
            given_up.for_each(|lane| frontier.forget(l, L::get(&owners, lane), ledger));
        }
    }
    true
}

#[inline(always)]
fn infer<L: Lanes>(l: L, nodes: &mut Nodes<L>, ledger: &mut Ledger) -> Status {
    let deduce = ledger.query.goal != Goal::Propagate;
    let (before, stuck) = (nodes.live, deduce && ledger.blame.is_stuck());
    if stuck {
        outlined!(l, thorough::count_triads(l, &mut nodes.cells));
    }
    let Status { stalled, mut full } = if deduce {
        outlined!(l, infer::round::<L, true>(l, nodes))
    } else {
        outlined!(l, infer::round::<L, false>(l, nodes))
    };
    if !deduce && full.any() {
        // Counting candidates is a deduction too: propagation alone fails only by emptying a cell.
        full = full.and(infer::solved(l, &nodes.cells));
    }
    if stuck && nodes.live != before {
        outlined!(l, ledger.blame.note_dead_ends(l, &nodes.cells, nodes.guessed, before.without(nodes.live)));
    }
    Status { stalled: stalled.without(full), full }
}

/// Returns the lanes whose puzzles need no more search.
#[inline(always)]
fn report<L: Lanes>(l: L, nodes: &Nodes<L>, full: LaneSet, ledger: &mut Ledger) -> LaneSet {
    outlined!(l, {
        let (solved, wants_grids) = (full.and(infer::solved(l, &nodes.cells)), ledger.wants_grids());
        let mut finished = LaneSet::NONE;
        let mut record = |lane: usize, solution: Option<&_>| {
            if ledger.record(L::get(&nodes.owner, lane), solution).is_break() {
                finished.insert(lane);
            }
        };
        if wants_grids {
            l.read(&nodes.cells, solved, |lane, solution| record(lane, Some(solution)));
        } else {
            solved.for_each(|lane| record(lane, None));
        }
        finished
    })
}

/// Counts a guess for each stalled node. Drops, and returns, the lanes whose puzzles may make no more.
#[inline(always)]
fn charge<L: Lanes>(nodes: &mut Nodes<L>, stalled: LaneSet, ledger: &mut Ledger) -> LaneSet {
    let mut given_up = LaneSet::NONE;
    for lane in stalled {
        if ledger.charge(L::get(&nodes.owner, lane)).is_break() {
            nodes.live.remove(lane);
            given_up.insert(lane);
        }
    }
    ledger.blame.note_guesses(stalled.and(nodes.live));
    given_up
}

#[inline(always)]
fn choose<L: Lanes>(l: L, nodes: &Nodes<L>, lanes: LaneSet, ledger: &Ledger) -> Choice<L> {
    let cells = &nodes.cells;
    let small = lanes
        .and(l.lanes(l.at_most(nodes.checksum, if ledger.solutions_abound { SOON_SOLVED } else { NEARLY_SOLVED })));
    if ledger.blame.is_stuck() {
        outlined!(l, choose::alone(l, ledger.blame.most_blamed(l, cells)))
    } else if ledger.pass == Pass::Least {
        outlined!(l, choose::first_open(l, cells))
    } else if 4 * small.len() > 3 * lanes.len() {
        outlined!(l, choose::smallest(l, cells))
    } else {
        outlined!(l, choose::most_telling(l, cells))
    }
}
