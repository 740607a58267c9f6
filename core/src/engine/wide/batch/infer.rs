//! A round of [sweeps](super::sweep) over every node, and what it leaves: dead, full, stalled or still changing.

use fearless_simd::{Simd, prelude::*};

use super::lanes::{Cells, LaneSet, not_unrolled, splat};
use super::nodes::Nodes;
use super::sweep::{Chute, sweep_band, sweep_stack};
use crate::engine::unroll::thrice;
use crate::engine::wide::macros::outlined;
use crate::engine::wide::triads::{ALL, union};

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
#[inline(always)]
pub fn round<S: Simd>(simd: S, nodes: &mut Nodes<S>) -> Status {
    outlined!(simd, sweep_all::<S, true>(simd, nodes))
}

/// A round that only removes placed digits from their peers.
#[inline(always)]
pub fn propagate<S: Simd>(simd: S, nodes: &mut Nodes<S>) -> Status {
    let Status { stalled, mut full } = outlined!(simd, sweep_all::<S, false>(simd, nodes));
    // Counting candidates is a deduction too: propagation alone fails only by emptying a cell.
    if full.any() {
        full = full.and(solved(simd, &nodes.cells));
    }
    Status { stalled, full }
}

#[inline(always)]
fn sweep_all<S: Simd, const DEDUCE: bool>(simd: S, nodes: &mut Nodes<S>) -> Status {
    let cells = &mut nodes.cells;
    // By stack, line and box. All of it is overwritten; zeros would cost a call of `memset`.
    let mut placed = [[[splat(simd, ALL); 3]; 3]; 3];
    for band in 0..3 {
        sweep_band::<S, DEDUCE>(simd, cells, band, &mut placed);
    }
    for (stack, placed) in placed.iter().enumerate() {
        sweep_stack::<S, DEDUCE>(simd, cells, stack, placed);
    }
    // In a pass of their own, and three abreast: folded into the sweeps, they would crowd the registers.
    let mut sums = [splat(simd, 0); 3];
    let mut leasts = [splat(simd, ALL); 3];
    for row in not_unrolled(cells.as_chunks::<9>().0) {
        thrice!(bx => {
            sums = thrice!(i => sums[i] + row[3 * bx + i]);
            leasts = thrice!(i => leasts[i].min(row[3 * bx + i]));
        });
    }
    let checksum = sums[0] + sums[1] + sums[2];
    nodes.live = nodes.live.without(LaneSet::of(leasts[0].min(leasts[1]).min(leasts[2]).simd_eq(0)));
    let full = nodes.live.and(LaneSet::of(checksum.simd_le(9 * ALL)));
    let stalled = nodes.live.and(LaneSet::of(checksum.simd_eq(nodes.checksum)));
    nodes.checksum = checksum;
    Status { stalled, full }
}

/// The lanes in which every unit has every digit. Of [`Status::full`] nodes these are exactly the
/// solutions: nine cells that are not empty, cover `ALL` and add up to no more hold one digit each.
#[inline(always)]
pub fn solved<S: Simd>(simd: S, cells: &Cells<S>) -> LaneSet {
    outlined!(simd, {
        let mut everywhere = splat(simd, ALL);
        let mut columns = [splat(simd, 0); 9];
        for band in 0..3 {
            let mut boxes = [splat(simd, 0); 3];
            for line in 0..3 {
                let triads = thrice!(bx => {
                    let triad = Chute::Band(band).triad(cells, line, bx);
                    thrice!(i => columns[3 * bx + i] |= triad[i]);
                    union(triad)
                });
                boxes = thrice!(bx => boxes[bx] | triads[bx]);
                everywhere &= union(triads);
            }
            everywhere &= boxes[0] & boxes[1] & boxes[2];
        }
        for column in columns {
            everywhere &= column;
        }
        LaneSet::of(everywhere.simd_eq(ALL))
    })
}
