//! One band's part in a join: the `x`s and `y`s with which it can cross each `z`.

use fearless_simd::{Simd, prelude::*, u32x16};

use super::plan::Plan;
use crate::engine::unroll::thrice;
use crate::engine::wide::layouts::arena::{Arena, BLOCK, List};
use crate::engine::wide::layouts::crossing::{cross, list_pairs};
use crate::engine::wide::layouts::numbered::Numbered;

/// What one band needs to make its rows.
#[derive(Default)]
pub struct Band<'a> {
    /// The pairs of its own layouts in the boxes of `x`, `y` and `z`.
    pub own_pairs: [List<'a>; 3],
    /// The pairs of the layouts of `x`, `y` and `z` in this band.
    pub stack_pairs: [List<'a>; 3],
    /// Its own deals in the box of `z`, and those of `z`.
    pub own_deals: Numbered<'a>,
    pub z_deals: Numbered<'a>,
    /// For each 32 of its own deals there, a list: which of them each of `z`'s deals crosses.
    crossed_own: &'a mut [[u32; BLOCK]],
    /// For each of its layouts, the `x`s of this pass that it crosses.
    pub crossed_xs: List<'a>,
}

impl<'a> Band<'a> {
    /// Works out all that is the same for every pass.
    #[inline(always)]
    pub fn prepare<S: Simd>(&mut self, simd: S, plan: &Plan, index: usize, arena: &mut Arena<'a>) -> Option<()> {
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
    pub fn make_rows<S: Simd, const N: usize>(&self, simd: S, first_y: usize, own_rows: &mut [u32], rows: &mut [u32]) {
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
                // How many it crosses is hard to predict, so they go six at a time, with the last repeated as need be.
                let last = 1 << (crossed | 1).ilog2();
                while crossed != 0 {
                    thrice!(i => thrice!(_j => if i < 2 {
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

    /// Its first layout, from `start` on, that crosses these layouts of `x`, `y` and `z`.
    #[inline(always)]
    pub fn next_crossing<S: Simd>(&self, simd: S, triple: [usize; 3], start: usize) -> Option<usize> {
        let others = thrice!(part => self.stack_pairs[part][triple[part]]);
        let mut skipped = start % BLOCK;
        for block in start / BLOCK..self.crossed_xs.blocks().len() {
            let [a, b, c] = thrice!(part => {
                u32x16::simd_from(simd, self.own_pairs[part].blocks()[block]) & others[part]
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

#[inline(always)]
fn row_range<S: Simd, const N: usize>(index: usize) -> core::ops::Range<usize> {
    // An index that is known to be small cannot overflow, which leaves one check of the bounds.
    let start = usize::from(index as u16) * N * S::u32s::LEN;
    start..start + N * S::u32s::LEN
}

#[inline(always)]
pub fn load_row<S: Simd, const N: usize>(simd: S, rows: &[u32], index: usize) -> [S::u32s; N] {
    let words = &rows[row_range::<S, N>(index)];
    let mut row = [S::u32s::splat(simd, 0); N];
    for (i, vector) in row.iter_mut().enumerate() {
        *vector = S::u32s::from_slice(simd, &words[i * S::u32s::LEN..][..S::u32s::LEN]);
    }
    row
}

#[inline(always)]
pub fn store_row<S: Simd, const N: usize>(row: [S::u32s; N], rows: &mut [u32], index: usize) {
    let words = &mut rows[row_range::<S, N>(index)];
    for (i, vector) in row.iter().enumerate() {
        vector.store_slice(&mut words[i * S::u32s::LEN..][..S::u32s::LEN]);
    }
}
