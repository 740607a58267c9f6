//! Branch-free inference. Every operation is lane-wise: no shuffles and no tables.
//!
//! A chute (a band or a stack) is 3 lines x 3 boxes = 9 triads of 3 cells:
//!
//! ```text
//!            box 0   box 1   box 2
//!   line 0   a a a | b b b | c c c     A digit must be in triad `a` if it is placed there, or is
//!   line 1   d d d | . . . | . . .     in neither `b` nor `c`, or in neither `d` nor `g`.
//!   line 2   g g g | . . . | . . .     Then it cannot be in any of those four.
//! ```
//!
//! A round applies that rule to the bands and then to the stacks. Naked singles are looked for only in
//! the bands and hidden singles only in the stacks: the rule carries each across to the other direction.
//! A digit with no place in a unit "must be" all over it, which soon empties a cell.

use super::lanes::{Cells, LaneSet, Lanes, thrice};
use super::nodes::{ALL, Nodes};

/// A word for each triad of a chute, by line and then by box.
pub type Triads<W> = [[W; 3]; 3];

/// Which cells make up a chute.
#[derive(Clone, Copy)]
pub enum Chute {
    Band(usize),
    Stack(usize),
}

impl Chute {
    /// The index of cell `i` of a triad.
    #[inline(always)]
    pub const fn at(self, line: usize, bx: usize, i: usize) -> usize {
        match self {
            Self::Band(band) => 27 * band + 9 * line + 3 * bx + i,
            Self::Stack(stack) => 3 * stack + line + 9 * (3 * bx + i),
        }
    }

    #[inline(always)]
    pub fn triad<W: Copy>(self, cells: &[W; 81], line: usize, bx: usize) -> [W; 3] {
        thrice!(i => cells[self.at(line, bx, i)])
    }
}

/// What a round left of each live node. One that is in neither set has changed, and is due another round.
#[derive(Clone, Copy)]
pub struct Status {
    /// At a fixed point, with cells still open.
    pub stalled: LaneSet,
    /// With too few candidates to be anything but a solution or a dead end. [`solved`] tells which.
    pub full: LaneSet,
}

impl Status {
    pub const CHANGING: Self = Self { stalled: LaneSet::NONE, full: LaneSet::NONE };
}

/// One round on every node. Those left with an empty cell are no longer live.
/// Without `DEDUCE`, it only removes placed digits from their peers.
#[inline(always)]
pub fn round<L: Lanes, const DEDUCE: bool>(l: L, nodes: &mut Nodes<L>) -> Status {
    // By stack, line and box. All of it is overwritten; zeros would cost a call of `memset`.
    let mut placed = [[[l.splat(ALL); 3]; 3]; 3];
    for band in 0..3 {
        sweep_band::<L, DEDUCE>(l, &mut nodes.cells, band, &mut placed);
    }
    for (stack, placed) in placed.iter().enumerate() {
        sweep_stack::<L, DEDUCE>(l, &mut nodes.cells, stack, placed);
    }
    // In a pass of their own, and three abreast: folded into the sweeps, they would crowd the registers.
    let (mut sums, mut leasts) = ([l.splat(0); 3], [l.splat(ALL); 3]);
    for row in L::not_unrolled(nodes.cells.as_chunks::<9>().0) {
        thrice!(bx => {
            sums = thrice!(i => sums[i] + row[3 * bx + i]);
            leasts = thrice!(i => l.min(leasts[i], row[3 * bx + i]));
        });
    }
    let (checksum, least) = (sums[0] + sums[1] + sums[2], l.min(l.min(leasts[0], leasts[1]), leasts[2]));
    nodes.live = nodes.live.without(l.lanes(l.is_zero(least)));
    let full = nodes.live.and(l.lanes(l.at_most(checksum, 9 * ALL)));
    let stalled = nodes.live.and(l.lanes(l.eq(checksum, nodes.checksum))).without(full);
    nodes.checksum = checksum;
    Status { stalled, full }
}

/// Finds the naked singles of a band, and notes them by column for the stacks.
#[inline(always)]
fn sweep_band<L: Lanes, const DEDUCE: bool>(
    l: L,
    cells: &mut Cells<L>,
    band: usize,
    by_column: &mut [Triads<L::Word>; 3],
) {
    let (chute, zero) = (Chute::Band(band), l.splat(0));
    let (mut may, mut placed) = ([[zero; 3]; 3], [[zero; 3]; 3]);
    thrice!(bx => {
        let mut columns = [zero; 3];
        thrice!(line => {
            let triad = chute.triad(cells, line, bx);
            let singles = thrice!(i => l.select(l.is_zero(l.rest(triad[i])), triad[i], zero));
            may[line][bx] = union::<L>(triad);
            placed[line][bx] = union::<L>(singles);
            columns = thrice!(i => columns[i] | singles[i]);
        });
        thrice!(i => by_column[bx][i][band] = columns[i]);
    });
    let optional = optional::<L, DEDUCE>(&may, &placed);
    thrice!(line => thrice!(bx => {
        let allowed = allowed::<L>(&optional, line, bx);
        thrice!(i => cells[chute.at(line, bx, i)] = cells[chute.at(line, bx, i)] & allowed);
    }));
}

/// Places the hidden singles of a stack.
#[inline(always)]
fn sweep_stack<L: Lanes, const DEDUCE: bool>(l: L, cells: &mut Cells<L>, stack: usize, placed: &Triads<L::Word>) {
    let chute = Chute::Stack(stack);
    let may = thrice!(line => thrice!(bx => union::<L>(chute.triad(cells, line, bx))));
    let optional = optional::<L, DEDUCE>(&may, placed);
    thrice!(line => thrice!(bx => {
        let mut triad = chute.triad(cells, line, bx);
        if DEDUCE {
            let elsewhere = optional[line][bx] | majority::<L>(triad);
            let hidden = thrice!(i => triad[i] & !elsewhere);
            triad = thrice!(i => l.select(l.is_zero(hidden[i]), triad[i], hidden[i]));
        }
        let allowed = allowed::<L>(&optional, line, bx);
        thrice!(i => cells[chute.at(line, bx, i)] = triad[i] & allowed);
    }));
}

/// The digits that each triad can do without.
#[inline(always)]
fn optional<L: Lanes, const DEDUCE: bool>(may: &Triads<L::Word>, placed: &Triads<L::Word>) -> Triads<L::Word> {
    thrice!(line => thrice!(bx => {
        let [a, b, c, d] = rivals(may, line, bx);
        if DEDUCE { (a | b) & (c | d) & !placed[line][bx] } else { !placed[line][bx] }
    }))
}

/// The digits that no rival of a triad needs.
#[inline(always)]
fn allowed<L: Lanes>(optional: &Triads<L::Word>, line: usize, bx: usize) -> L::Word {
    let [a, b, c, d] = rivals(optional, line, bx);
    a & b & c & d
}

/// The two other triads of its line, then the two others of its box.
#[inline(always)]
pub fn rivals<W: Copy>(triads: &Triads<W>, line: usize, bx: usize) -> [W; 4] {
    [triads[line][(bx + 1) % 3], triads[line][(bx + 2) % 3], triads[(line + 1) % 3][bx], triads[(line + 2) % 3][bx]]
}

#[inline(always)]
pub fn union<L: Lanes>([a, b, c]: [L::Word; 3]) -> L::Word {
    a | b | c
}

/// The bits that are set in at least two.
#[inline(always)]
pub fn majority<L: Lanes>([a, b, c]: [L::Word; 3]) -> L::Word {
    (a & b) | (c & (a | b))
}

/// The lanes in which every unit has every digit. Of [`Status::full`] nodes these are exactly the
/// solutions: nine cells that are not empty, cover `ALL` and add up to no more hold one digit each.
#[inline(always)]
pub fn solved<L: Lanes>(l: L, cells: &Cells<L>) -> LaneSet {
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

/// Holds every triad to exactly three digits, and empties the cells of one that cannot have them.
/// This seldom pays, but it refutes at once some sparse grids that rounds alone take ages over.
#[inline(always)]
pub fn count_triads<L: Lanes>(l: L, cells: &mut Cells<L>) {
    let (zero, three, all) = (l.splat(0), l.splat(3), l.splat(ALL));
    for n in 0..6 {
        let chute = if n < 3 { Chute::Band(n % 3) } else { Chute::Stack(n % 3) };
        let (mut may, mut must) = ([[zero; 3]; 3], [[zero; 3]; 3]);
        for (line, bx) in TRIADS {
            let triad = chute.triad(cells, line % 3, bx % 3);
            let possible = union::<L>(triad);
            let placed = union::<L>(thrice!(i => l.select(l.is_zero(l.rest(triad[i])), triad[i], zero)));
            may[line % 3][bx % 3] = possible;
            must[line % 3][bx % 3] = l.select(l.eq(l.size(possible), three), possible, placed);
        }
        let optional = optional::<L, true>(&may, &must);
        for (line, bx) in TRIADS {
            let (line, bx) = (line % 3, bx % 3);
            let (required, possible) = (all & !optional[line][bx], may[line][bx] & allowed::<L>(&optional, line, bx));
            let (needs, has) = (l.size(required), l.size(possible));
            let feasible = l.is_zero((l.max(needs, three) ^ l.min(has, three)) | (required & !possible));
            let keep = l.select(feasible, l.select(l.eq(needs, three), required, possible), zero);
            thrice!(i => cells[chute.at(line, bx, i)] = cells[chute.at(line, bx, i)] & keep);
        }
    }
}

const TRIADS: [(usize, usize); 9] = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (2, 0), (2, 1), (2, 2)];
