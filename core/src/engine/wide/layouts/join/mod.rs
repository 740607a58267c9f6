//! Finds every solution of a hard puzzle by trying all triples `x, y, z` of stack layouts.
//!
//! The hardest puzzles leave only 25 to 100 layouts to a chute. A *row* has a lane for each `y`, and in it a bit for
//! each `x`. Each band makes a row for each of `z`'s deals, of the `x`s and `y`s with which one of its layouts crosses
//! all three. Where the three bands' rows for one `z` have a bit in common, there is a solution.

mod band;
mod plan;

use core::ops::ControlFlow;

use fearless_simd::{Simd, prelude::*};

use super::arena::{Arena, BLOCK};
use super::chute::{Chute, lay_out};
use super::crossing::cross;
use super::deal::line;
use crate::engine::unroll::thrice;
use crate::engine::wide::macros::outlined;
use crate::{Board, Candidates, Goal, Query};
use band::{Band, load_row, store_row};
use plan::{Plan, WIDEST};

/// A root with more open cells than this has too many layouts.
pub const MOST_OPEN: u16 = 61;
/// A root looks hard if no more of its cells than this have two candidates.
pub const MOST_PAIRS: u16 = 3;

/// Whether the join may answer a query. It takes as long as some hundreds of guesses at worst, and counts as none
/// until it meets a second filling.
pub fn can_answer(query: Query) -> bool {
    query.goal != Goal::Propagate && query.max_guesses >= 1000
}

/// Is shown each filling of the grid that heeds the board's triads. It may still have a digit that a cell lacks.
pub type OnFilling<'a> = &'a mut dyn FnMut(&Board) -> ControlFlow<()>;

/// Shows `visit` every solution of `board`, until it breaks. Returns `None`, having shown none, if the join would take
/// too long or needs more memory.
#[inline(always)]
pub fn run<S: Simd>(simd: S, board: &Board, memory: &mut [u32], visit: OnFilling) -> Option<()> {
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

/// Tries every triple, in passes of up to 32 `x`s and a row of `y`s. Returns `None` if there is no room for the rows.
#[inline(always)]
fn try_all<S: Simd>(simd: S, plan: &Plan, bands: &mut [Band; 3], arena: &mut Arena, visit: OnFilling) -> Option<()> {
    // A row is as wide as the memory allows, and the passes over the `y`s are made about equally wide.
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
            let tile = Tile { plan, bands, first_x, first_y: vector * S::u32s::LEN };
            let flow = match wide.min(vectors - vector) {
                1 => tile.run::<S, 1>(simd, own_rows, &mut rows, visit),
                2 => tile.run::<S, 2>(simd, own_rows, &mut rows, visit),
                3 => tile.run::<S, 3>(simd, own_rows, &mut rows, visit),
                4 => tile.run::<S, 4>(simd, own_rows, &mut rows, visit),
                5 => tile.run::<S, 5>(simd, own_rows, &mut rows, visit),
                6 => tile.run::<S, 6>(simd, own_rows, &mut rows, visit),
                7 => tile.run::<S, 7>(simd, own_rows, &mut rows, visit),
                _ => tile.run::<S, WIDEST>(simd, own_rows, &mut rows, visit),
            };
            if flow.is_break() {
                return Some(());
            }
        }
    }
    Some(())
}

/// Some `x`s and `y`s, to be tried with every `z`.
struct Tile<'p> {
    plan: &'p Plan<'p, 'p>,
    bands: &'p [Band<'p>; 3],
    first_x: usize,
    first_y: usize,
}

impl Tile<'_> {
    #[inline(always)]
    fn run<S: Simd, const N: usize>(
        &self,
        simd: S,
        own_rows: &mut [u32],
        rows: &mut [&mut [u32]; 3],
        visit: OnFilling,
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
    fn report<S: Simd>(&self, simd: S, row: &[u32], z: usize, visit: OnFilling) -> ControlFlow<()> {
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
