//! The search of puzzles that soon reach their limit, such as those with several solutions.
//!
//! A [pool](mod@super::pool) keeps its lanes busy with sibling branches, which is all waste when the first branch ends the
//! search. Here each lane dives into a puzzle of its own. A *turn* is two rounds and then a copy, with the guesses made,
//! to the next vector of a ring. What the copy leaves behind is every lane's way back, so nothing is saved lane by lane.
//! The few puzzles that need to go back further than the ring remembers are put off.

use fearless_simd::{Simd, prelude::*};

use super::books::Books;
use super::intake::Intake;
use super::lanes::{Cells, LaneSet, NO_CELL, Word, get, not_unrolled, set, splat};
use super::nodes::{Nodes, UNSEEN};
use super::{choose, infer};
use crate::engine::wide::macros::outlined;
use crate::engine::wide::triads::rest;

/// A node guesses, without waiting for a stall, once a round changes its checksum by a number with this few bits.
const FEW_CHANGES: u16 = 4;

/// The nodes as one turn left them, and the cell in which each then guessed.
struct Turn<S: Simd> {
    nodes: Nodes<S>,
    guessed: Word<S>,
}

/// Searches every puzzle of the intake, or puts it off, in a ring of `TURNS` vectors of nodes.
#[inline(never)]
pub fn run<S: Simd, const TURNS: usize>(simd: S, mut intake: Intake, books: &mut Books) {
    const { assert!(2 <= TURNS && TURNS <= 16) };
    let mut ring = heapless::Vec::<Turn<S>, TURNS>::new();
    outlined!(simd, {
        while ring.push(Turn { nodes: Nodes::none(simd), guessed: splat(simd, 0) }).is_ok() {}
        // Bit `n` is set if the guess of `n` turns ago has an untried branch. The top bit stands for all older ones too.
        let mut untried = splat(simd, 0);
        let mut now = 0;
        loop {
            if ring[now].nodes.live != LaneSet::all::<S>() && !intake.is_empty() {
                intake.fill(simd, &mut ring[now].nodes, books);
            }
            let busy = ring[now].nodes.live;
            let then = (now + 1) % TURNS;
            let Some([turn, next]) = ring.get_disjoint_mut([now, then]).ok().filter(|_| busy.any()) else { return };
            let (guessing, over) = take_turn(simd, turn, &mut next.nodes, books);
            let guessed = guessing.mask(simd).select(splat(simd, 1), splat(simd, 0));
            untried = busy.without(over).mask(simd).select(untried << 1 | untried & 1 << 15 | guessed, splat(simd, 0));

            for lane in busy.without(next.nodes.live).without(LaneSet::of(untried.simd_eq(0))) {
                let only = LaneSet(1 << lane).mask(simd);
                let age = get::<S>(&untried, lane).trailing_zeros() as usize;
                match ring.get_disjoint_mut([(now + 2 * TURNS - age.min(TURNS)) % TURNS, then]) {
                    Ok([old, next]) if age < TURNS - 1 => {
                        go_back(simd, old, &mut next.nodes, lane);
                        untried = only.select(rest(untried), untried);
                    }
                    _ => {
                        books.put_off(ring[now].nodes.owner(lane));
                        untried = only.select(splat(simd, 0), untried);
                    }
                }
            }
            now = then;
        }
    });
}

/// Infers, records the solutions, and copies the other nodes to `next` with their guesses made.
/// Returns the lanes that guessed, and those whose puzzles are over.
#[inline(always)]
fn take_turn<S: Simd>(simd: S, turn: &mut Turn<S>, next: &mut Nodes<S>, books: &mut Books) -> (LaneSet, LaneSet) {
    let Turn { nodes, guessed } = turn;
    infer::round(simd, nodes);
    let before = nodes.checksum;
    let status = infer::round(simd, nodes);
    let answered = if status.full.any() { books.report(simd, nodes, status.full) } else { LaneSet::NONE };
    next.live = nodes.live.without(status.full);
    next.owner = nodes.owner;
    next.checksum = nodes.checksum;

    let ready = next.live.and(LaneSet::of((before - nodes.checksum).count_ones().simd_le(FEW_CHANGES)));
    *guessed = outlined!(simd, copy_and_guess(simd, &nodes.cells, &mut next.cells, ready));
    // A node with no cell of two candidates guesses only once it has stalled, and then in its smallest cell.
    let mut guessing = ready.without(LaneSet::of(guessed.simd_eq(NO_CELL)));
    let unpaired = ready.without(guessing).and(status.stalled);
    if unpaired.any() {
        let chosen = choose::smallest(simd, &nodes.cells);
        *guessed = unpaired.mask(simd).select(chosen, *guessed);
        for lane in unpaired {
            if let Some(cell) = next.cells.get_mut(usize::from(get::<S>(&chosen, lane))) {
                let digits = get::<S>(cell, lane);
                set::<S>(cell, lane, digits & digits.wrapping_neg());
                guessing.insert(lane);
            } else {
                // It has no open cell, and yet is not full, so it has some digit twice.
                next.live.remove(lane);
            }
        }
    }
    let refused = books.charge(nodes, guessing);
    next.live = next.live.without(refused);
    (guessing, answered.or(refused))
}

/// Copies the cells, keeping in `lanes` only the lesser candidate of the first cell that has two. Returns that cell.
#[inline(always)]
fn copy_and_guess<S: Simd>(simd: S, from: &Cells<S>, to: &mut Cells<S>, lanes: LaneSet) -> Word<S> {
    let zero = splat(simd, 0);
    let mut is_looking = lanes.mask(simd).select(!zero, zero);
    let mut index = zero;
    for (to, from) in to.as_chunks_mut::<9>().0.iter_mut().zip(not_unrolled(from.as_chunks::<9>().0)) {
        for (to, &cell) in to.iter_mut().zip(from) {
            let greater = rest(rest(cell)).simd_eq(0).select(rest(cell), zero);
            *to = cell ^ (greater & is_looking);
            is_looking = greater.simd_eq(0).select(is_looking, zero);
            index -= is_looking;
        }
    }
    index
}

/// Puts the other branch of an old turn's guess in one lane of `next`.
#[inline(always)]
fn go_back<S: Simd>(simd: S, old: &Turn<S>, next: &mut Nodes<S>, lane: usize) {
    let only = LaneSet(1 << lane).mask(simd);
    for (to, &from) in next.cells.iter_mut().zip(&old.nodes.cells) {
        *to = only.select(from, *to);
    }
    let cell = &mut next.cells[usize::from(get::<S>(&old.guessed, lane)).min(80)];
    *cell = only.select(rest(*cell), *cell);
    next.checksum = only.select(splat(simd, UNSEEN), next.checksum);
    next.live.insert(lane);
}
