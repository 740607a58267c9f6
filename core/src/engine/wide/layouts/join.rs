//! Finds every solution of a hard puzzle by trying all triples `x, y, z` of stack layouts.
//!
//! The hardest puzzles leave only 25 to 100 layouts to a chute. A *row* has a lane for each `y`, and in it a bit for
//! each `x`. Each band makes a row for each of `z`'s deals, of the `x`s and `y`s with which one of its layouts crosses
//! all three. Where the three bands' rows for one `z` have a bit in common, there is a solution.

use core::ops::ControlFlow;

use fearless_simd::{Simd, prelude::*};

use super::arena::{Arena, BLOCK, List};
use super::chute::{Chute, ORDERS, lay_out};
use super::crossing::{cross, list_pairs};
use super::deal::line;
use super::numbered::Numbered;
use crate::engine::unroll::thrice;
use crate::engine::wide::macros::outlined;
use crate::{Board, Candidates, Goal, Query};

/// A root with more open cells than this has too many layouts.
pub const MOST_OPEN: u16 = 61;
/// A root looks hard if no more of its cells than this have two candidates.
pub const MOST_PAIRS: u16 = 3;

/// A join that would take more vector operations than this is left to the guesses.
const MOST_WORK: usize = 100_000;
/// The most vectors in a row. More `y`s than that take several passes, as do more than 32 `x`s.
const WIDEST: usize = 8;

/// Whether the join may answer a query. It takes as long as some hundreds of guesses at worst, and counts as none.
pub fn can_answer(query: Query) -> bool {
    query.goal != Goal::Propagate && query.max_guesses >= 1000
}

/// Is shown each filling of the grid that heeds the board's triads. It may still have a digit that a cell lacks.
pub type Visitor<'a> = &'a mut dyn FnMut(&Board) -> ControlFlow<()>;

/// Shows `visit` every solution of `board`, until it breaks. Returns `None`, having shown none, if the join would take
/// too long or needs more memory.
#[inline(always)]
pub fn run<S: Simd>(simd: S, board: &Board, memory: &mut [u32], visit: Visitor) -> Option<()> {
    outlined!(simd, {
        let arena = &mut Arena::new(memory);
        let mut sides = <[[Chute; 3]; 2]>::default();
        lay_out(simd, board, arena, &mut sides)?;
        if sides.as_flattened().iter().all(|chute| chute.len() > 0) {
            let plan = Plan::cheapest::<S>(&sides)?;
            let mut bands = <[Band; 3]>::default();
            for (index, band) in bands.iter_mut().enumerate() {
                band.prepare(simd, &plan, index, arena)?;
            }
            try_all(simd, &plan, &mut bands, arena, visit)?;
        }
        Some(())
    })
}

/// Which chutes play which parts.
struct Plan<'p, 'a> {
    bands: &'p [Chute<'a>; 3],
    stacks: &'p [Chute<'a>; 3],
    /// Whether `bands` are really the stacks.
    is_turned: bool,
    /// Which stacks are `x`, `y` and `z`.
    order: [usize; 3],
}

impl<'p, 'a> Plan<'p, 'a> {
    #[inline(always)]
    fn cheapest<S: Simd>(sides: &'p [[Chute<'a>; 3]; 2]) -> Option<Self> {
        let mut best = usize::MAX;
        for side in 0..2 {
            let layouts: usize = sides[side].iter().map(Chute::len).sum();
            let stacks = &sides[1 - side];
            for (index, [x, y, z]) in ORDERS.into_iter().enumerate() {
                let rows: usize = stacks[z].variety.iter().sum();
                let vectors = stacks[y].len().div_ceil(S::u32s::LEN);
                let each_vector = 3 * layouts / 2 + 2 * stacks[z].len() + 5 * rows;
                let each_pass = vectors * each_vector + vectors.div_ceil(WIDEST) * (2 * layouts + 20 * rows);
                let work = stacks[x].len().div_ceil(32).saturating_mul(each_pass).min(MOST_WORK);
                best = best.min(16 * work + 8 * side + index);
            }
        }
        let side = best / 8 % 2;
        let plan =
            Self { bands: &sides[side], stacks: &sides[1 - side], is_turned: side == 1, order: ORDERS[best % 8] };
        (best / 16 < MOST_WORK).then_some(plan)
    }
}

/// What one band needs to make its rows.
#[derive(Default)]
struct Band<'a> {
    /// The pairs of its own layouts in the boxes of `x`, `y` and `z`.
    own_pairs: [List<'a>; 3],
    /// The pairs of the layouts of `x`, `y` and `z` in this band.
    stack_pairs: [List<'a>; 3],
    /// Its own deals in the box of `z`, and those of `z`.
    own_deals: Numbered<'a>,
    z_deals: Numbered<'a>,
    /// For each 32 of its own deals there, a list: which of them each of `z`'s deals crosses.
    crossed_own: &'a mut [[u32; BLOCK]],
    /// For each of its layouts, the `x`s of this pass that it crosses.
    crossed_xs: List<'a>,
}

impl<'a> Band<'a> {
    #[inline(always)]
    fn prepare<S: Simd>(&mut self, simd: S, plan: &Plan, index: usize, arena: &mut Arena<'a>) -> Option<()> {
        let chute = &plan.bands[index];
        for (part, stack) in plan.order.into_iter().enumerate() {
            self.own_pairs[part] = list_pairs(simd, &chute.deals[stack], arena)?;
            self.stack_pairs[part] = list_pairs(simd, &plan.stacks[stack].deals[index], arena)?;
        }
        self.own_deals = Numbered::of_pairs(simd, &self.own_pairs[2], arena)?;
        self.z_deals = Numbered::of_pairs(simd, &self.stack_pairs[2], arena)?;
        self.crossed_xs = arena.list(chute.len())?;

        let blocks = self.z_deals.distinct.blocks().len();
        // The lists go in twos, to be read as 64 bits.
        let lists = 2 * self.own_deals.distinct.len().div_ceil(64);
        self.crossed_own = arena.words(lists * blocks * BLOCK)?.as_chunks_mut().0;
        let mut own_pairs = self.own_deals.distinct.chunks(32);
        for list in self.crossed_own.chunks_exact_mut(blocks) {
            cross(simd, &self.z_deals.distinct, own_pairs.next().unwrap_or_default(), list);
        }
        Some(())
    }

    /// Makes the row of each of `z`'s deals, for the `y`s from `first_y` on. A row is `N` vectors.
    #[inline(always)]
    fn make_rows<S: Simd, const N: usize>(&self, simd: S, first_y: usize, own_rows: &mut [u32], rows: &mut [u32]) {
        let width = N * S::u32s::LEN;
        let zero = S::u32s::splat(simd, 0);
        let ys: [S::u32s; N] = load_row(simd, &self.stack_pairs[1].blocks().as_flattened()[first_y..], 0);

        // First for the band's own deals in that box.
        for index in 0..self.own_deals.distinct.len() {
            store_row::<S, N>([zero; N], own_rows, index);
        }
        let layouts = self.crossed_xs.iter().zip(&*self.own_pairs[1]).zip(&*self.own_deals.indices);
        for ((&xs, &pairs), &index) in layouts {
            let xs = S::u32s::splat(simd, xs);
            let mut row: [S::u32s; N] = load_row(simd, own_rows, index as usize);
            for (row, ys) in row.iter_mut().zip(&ys) {
                *row |= (*ys & pairs).simd_eq(0).select(xs, zero);
            }
            store_row::<S, N>(row, own_rows, index as usize);
        }

        let blocks = self.z_deals.distinct.blocks().len();
        for (group, lists) in self.crossed_own.chunks_exact(2 * blocks).enumerate() {
            let (low, high) = lists.as_flattened().split_at(blocks * BLOCK);
            let own_rows = &own_rows[64 * group * width..];
            for (index, (&low, &high)) in low.iter().zip(high).take(self.z_deals.distinct.len()).enumerate() {
                let mut crossed = u64::from(low) | u64::from(high) << 32;
                let mut row = if group == 0 { [zero; N] } else { load_row(simd, rows, index) };
                // How many it crosses is hard to predict, so they go three at a time, with the last repeated as need be.
                let last = 1 << (crossed | 1).ilog2();
                while crossed != 0 {
                    thrice!(_i => thrice!(_j => if _i < 2 {
                        let own: [S::u32s; N] = load_row(simd, own_rows, (crossed | last).trailing_zeros() as usize);
                        for (row, own) in row.iter_mut().zip(&own) {
                            *row |= *own;
                        }
                        crossed &= crossed.wrapping_sub(1);
                    }));
                }
                store_row::<S, N>(row, rows, index);
            }
        }
    }
}

#[inline(always)]
fn row_range<S: Simd, const N: usize>(index: usize) -> core::ops::Range<usize> {
    // An index that is known to be small cannot overflow, which leaves one check of the bounds.
    let start = usize::from(index as u16) * N * S::u32s::LEN;
    start..start + N * S::u32s::LEN
}

#[inline(always)]
fn load_row<S: Simd, const N: usize>(simd: S, rows: &[u32], index: usize) -> [S::u32s; N] {
    let words = &rows[row_range::<S, N>(index)];
    let mut row = [S::u32s::splat(simd, 0); N];
    for (i, vector) in row.iter_mut().enumerate() {
        *vector = S::u32s::from_slice(simd, &words[i * S::u32s::LEN..][..S::u32s::LEN]);
    }
    row
}

#[inline(always)]
fn store_row<S: Simd, const N: usize>(row: [S::u32s; N], rows: &mut [u32], index: usize) {
    let words = &mut rows[row_range::<S, N>(index)];
    for (i, vector) in row.iter().enumerate() {
        vector.store_slice(&mut words[i * S::u32s::LEN..][..S::u32s::LEN]);
    }
}

/// Tries every triple, in passes of up to 32 `x`s and a row of `y`s. Returns `None` if there is no room for the rows.
#[inline(always)]
fn try_all<S: Simd>(simd: S, plan: &Plan, bands: &mut [Band; 3], arena: &mut Arena, visit: Visitor) -> Option<()> {
    let own_count = bands.iter().map(|band| band.own_deals.distinct.len()).max()?;
    let counts = thrice!(band => bands[band].z_deals.distinct.len());
    let room = arena.rest().len().checked_sub(4 * BLOCK)? / (S::u32s::LEN * (own_count + counts.iter().sum::<usize>()));
    let widest = Some(room.min(WIDEST)).filter(|&widest| widest > 0)?;
    let vectors = bands[0].stack_pairs[1].len().div_ceil(S::u32s::LEN);
    let wide = vectors.div_ceil(vectors.div_ceil(widest));
    let own_rows = arena.words(own_count * wide * S::u32s::LEN)?;
    let mut rows = thrice!(band => arena.words(counts[band] * wide * S::u32s::LEN)?);

    for first_x in (0..bands[0].stack_pairs[0].len()).step_by(32) {
        for band in &mut *bands {
            let xs = &band.stack_pairs[0][first_x..];
            cross(simd, &band.own_pairs[0], &xs[..xs.len().min(32)], band.crossed_xs.blocks_mut());
        }
        for vector in (0..vectors).step_by(wide) {
            let pass = Pass { plan, bands, first_x, first_y: vector * S::u32s::LEN };
            let flow = match wide.min(vectors - vector) {
                1 => pass.run::<S, 1>(simd, own_rows, &mut rows, visit),
                2 => pass.run::<S, 2>(simd, own_rows, &mut rows, visit),
                3 => pass.run::<S, 3>(simd, own_rows, &mut rows, visit),
                4 => pass.run::<S, 4>(simd, own_rows, &mut rows, visit),
                5 => pass.run::<S, 5>(simd, own_rows, &mut rows, visit),
                6 => pass.run::<S, 6>(simd, own_rows, &mut rows, visit),
                7 => pass.run::<S, 7>(simd, own_rows, &mut rows, visit),
                _ => pass.run::<S, WIDEST>(simd, own_rows, &mut rows, visit),
            };
            if flow.is_break() {
                return Some(());
            }
        }
    }
    Some(())
}

/// Some `x`s and `y`s, to be tried with every `z`.
struct Pass<'p> {
    plan: &'p Plan<'p, 'p>,
    bands: &'p [Band<'p>; 3],
    first_x: usize,
    first_y: usize,
}

impl Pass<'_> {
    #[inline(always)]
    fn run<S: Simd, const N: usize>(
        &self,
        simd: S,
        own_rows: &mut [u32],
        rows: &mut [&mut [u32]; 3],
        visit: Visitor,
    ) -> ControlFlow<()> {
        outlined!(simd, {
            for (band, rows) in self.bands.iter().zip(&mut *rows) {
                band.make_rows::<S, N>(simd, self.first_y, own_rows, rows);
            }
            let rows = thrice!(band => &*rows[band]);
            let [a, b, c] = thrice!(band => &*self.bands[band].z_deals.indices);
            for (z, ((&a, &b), &c)) in a.iter().zip(b).zip(c).enumerate() {
                let [mut common, b, c]: [[S::u32s; N]; 3] =
                    thrice!(band => load_row(simd, rows[band], [a, b, c][band] as usize));
                let mut any = S::u32s::splat(simd, 0);
                for i in 0..N {
                    common[i] &= b[i] & c[i];
                    any |= common[i];
                }
                if any.simd_eq(0).any_false() {
                    store_row::<S, N>(common, own_rows, 0);
                    self.report(simd, &own_rows[..N * S::u32s::LEN], z, visit)?;
                }
            }
            ControlFlow::Continue(())
        })
    }

    /// Shows `visit` the solutions with this `z`, and the `x`s and `y`s of a row.
    #[inline(always)]
    fn report<S: Simd>(&self, simd: S, row: &[u32], z: usize, visit: Visitor) -> ControlFlow<()> {
        outlined!(simd, {
            for (lane, &(mut xs)) in row.iter().enumerate() {
                while xs != 0 {
                    let triple = [self.first_x + xs.trailing_zeros() as usize, self.first_y + lane, z];
                    xs &= xs - 1;
                    let mut first = self.bands[0].next_crossing(simd, triple, 0);
                    while let Some(a) = first {
                        let mut second = self.bands[1].next_crossing(simd, triple, 0);
                        while let Some(b) = second {
                            let mut third = self.bands[2].next_crossing(simd, triple, 0);
                            while let Some(c) = third {
                                visit(&self.fill(triple, [a, b, c]))?;
                                third = self.bands[2].next_crossing(simd, triple, c + 1);
                            }
                            second = self.bands[1].next_crossing(simd, triple, b + 1);
                        }
                        first = self.bands[0].next_crossing(simd, triple, a + 1);
                    }
                }
            }
            ControlFlow::Continue(())
        })
    }

    /// The grid in which these layouts of `x`, `y` and `z` cross these of the bands.
    #[inline(always)]
    fn fill(&self, triple: [usize; 3], layouts: [usize; 3]) -> Board {
        let Plan { bands, stacks, is_turned, order } = *self.plan;
        let mut board = Board::OPEN;
        for (band, layout) in layouts.into_iter().enumerate() {
            for (stack, crossing) in order.into_iter().zip(triple) {
                let along = bands[band].deals[stack][layout];
                let across = stacks[stack].deals[band][crossing];
                let (rows, columns, first) = if is_turned {
                    (across, along, 27 * stack + 3 * band)
                } else {
                    (along, across, 27 * band + 3 * stack)
                };
                let cells = &mut board.cells_mut()[first..first + 21];
                thrice!(row => thrice!(column => {
                    cells[9 * row + column] = Candidates::from_bits_truncate((line(rows, row) & line(columns, column)) as u16);
                }));
            }
        }
        board
    }
}

impl Band<'_> {
    /// Its first layout, from `start` on, that crosses these layouts of `x`, `y` and `z`.
    #[inline(always)]
    fn next_crossing<S: Simd>(&self, simd: S, triple: [usize; 3], start: usize) -> Option<usize> {
        let others = thrice!(part => self.stack_pairs[part][triple[part]]);
        let mut skipped = start % BLOCK;
        for block in start / BLOCK..self.crossed_xs.blocks().len() {
            let [a, b, c] = thrice!(part => {
                fearless_simd::u32x16::simd_from(simd, self.own_pairs[part].blocks()[block]) & others[part]
            });
            let crossing = (a | b | c).simd_eq(0).to_bitmask() >> skipped << skipped;
            if crossing != 0 {
                return Some(BLOCK * block + crossing.trailing_zeros() as usize);
            }
            skipped = 0;
        }
        None
    }
}
