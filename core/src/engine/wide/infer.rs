//! A round of [sweeps](super::sweep) over every node, and what it leaves: dead, full, stalled or still changing.

use super::nodes::Nodes;
use super::sweep::{sweep_band, sweep_stack};
use crate::engine::lanes::{ALL, Cells, LaneSet, Lanes, outlined, thrice};
use crate::engine::triads::{Chute, union};

/// What a round left of each live node. One that is in neither set has changed, and is due another round.
#[derive(Clone, Copy)]
pub struct Status {
    /// At a fixed point.
    pub stalled: LaneSet,
    /// With too few candidates to be anything but a solution or a dead end. [`solved`] tells which.
    pub full: LaneSet,
}

impl Status {
    pub const CHANGING: Self = Self { stalled: LaneSet::NONE, full: LaneSet::NONE };
}

/// One round of inference on every node. Those that it leaves with an empty cell are no longer live.
/// Unless it is to `DEDUCE`, it only removes placed digits from their peers.
#[inline(always)]
pub fn round<L: Lanes, const DEDUCE: bool>(l: L, nodes: &mut Nodes<L>) -> Status {
    let cells = &mut nodes.cells;
    // By stack, line and box. All of it is overwritten; zeros would cost a call of `memset`.
    let mut placed = [[[l.splat(ALL); 3]; 3]; 3];
    for band in 0..3 {
        sweep_band::<L, DEDUCE>(l, cells, band, &mut placed);
    }
    for (stack, placed) in placed.iter().enumerate() {
        sweep_stack::<L, DEDUCE>(l, cells, stack, placed);
    }
    // In a pass of their own, and three abreast: folded into the sweeps, they would crowd the registers.
    let (mut sums, mut leasts) = ([l.splat(0); 3], [l.splat(ALL); 3]);
    for row in L::not_unrolled(cells.as_chunks::<9>().0) {
        thrice!(bx => {
            sums = thrice!(i => sums[i] + row[3 * bx + i]);
            leasts = thrice!(i => l.min(leasts[i], row[3 * bx + i]));
        });
    }
    let (checksum, least) = (sums[0] + sums[1] + sums[2], l.min(l.min(leasts[0], leasts[1]), leasts[2]));
    nodes.live = nodes.live.without(l.lanes(l.is_zero(least)));
    let full = nodes.live.and(l.lanes(l.at_most(checksum, 9 * ALL)));
    let stalled = nodes.live.and(l.lanes(l.eq(checksum, nodes.checksum)));
    nodes.checksum = checksum;
    Status { stalled, full }
}

/// The lanes in which every unit has every digit. Of [`Status::full`] nodes these are exactly the
/// solutions: nine cells that are not empty, cover `ALL` and add up to no more hold one digit each.
#[inline(always)]
pub fn solved<L: Lanes>(l: L, cells: &Cells<L>) -> LaneSet {
    outlined!(l, units_are_whole(l, cells))
}

#[inline(always)]
fn units_are_whole<L: Lanes>(l: L, cells: &Cells<L>) -> LaneSet {
    let mut everywhere = l.splat(ALL);
    let mut columns = [l.splat(0); 9];
    for band in 0..3 {
        let mut boxes = [l.splat(0); 3];
        for line in 0..3 {
            let triads = thrice!(bx => {
                let triad = Chute::Band(band).triad(cells, line, bx);
                thrice!(i => columns[3 * bx + i] = columns[3 * bx + i] | triad[i]);
                union::<L>(triad)
            });
            boxes = thrice!(bx => boxes[bx] | triads[bx]);
            everywhere = everywhere & union::<L>(triads);
        }
        everywhere = everywhere & boxes[0] & boxes[1] & boxes[2];
    }
    for column in columns {
        everywhere = everywhere & column;
    }
    l.lanes(l.eq(everywhere, l.splat(ALL)))
}
