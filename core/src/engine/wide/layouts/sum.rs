//! Counts solutions without visiting them:
//!
//! ```text
//!   count = the sum, over stack layouts x, y and z, of  N0(x, y, z) * N1(x, y, z) * N2(x, y, z)
//! ```
//!
//! where `Nb` is how many layouts of band `b` cross all three. Each band has a [`Table`] of it, and the products are
//! taken 64 at a time. [Folding](super::fold) brings the empty grid's 94,080 cubed terms down to a billion.

use core::ops::ControlFlow;

use fearless_simd::{Simd, i16x32, prelude::*, u32x16, u64x8};

use super::arena::{Arena, BLOCK, List};
use super::chute::{Chute, ORDERS, lay_out};
use super::fold::alike_digits;
use super::table::{LANES, Slab, Table, load};
use crate::engine::unroll::thrice;
use crate::engine::wide::macros::outlined;
use crate::{Board, Candidates};

/// About how many layouts [`Chute::fold_digits`] makes one, by the number of alike digits.
const NAMINGS: [usize; 10] = [1, 1, 2, 4, 12, 40, 200, 1000, 5000, 20_000];
/// In a plain box the order of a deal's lines makes no difference, which leaves this many.
const MOST_PLAIN_DEALS: usize = 280;

/// So many `x`s take at most a few hundredths of a second.
const REPORT_EVERY: usize = 256;

/// Is told which part of the work is done, from 0 to 1, and may stop it.
pub type Watcher<'a> = &'a mut dyn FnMut(f64) -> ControlFlow<()>;

/// The count of one board, laid out but not yet worked out.
pub struct Sum<'a> {
    bands: [Chute<'a>; 3],
    stacks: [Chute<'a>; 3],
    /// Which stacks are `x`, `y` and `z`.
    order: [usize; 3],
    alike: Candidates,
    arena: Arena<'a>,
    /// About how many cycles it will take.
    pub work: u64,
    /// Whether every box is [plain](super::deal::View::is_plain).
    pub is_plain: bool,
}

impl<'a> Sum<'a> {
    /// Returns `None` if there is not enough memory.
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, board: &Board, memory: &'a mut [u32]) -> Option<Self> {
        let mut arena = Arena::new(memory);
        let mut sides = <[[Chute; 3]; 2]>::default();
        lay_out(simd, board, &mut arena, &mut sides)?;
        let alike = alike_digits(board);
        let folded =
            sides.each_ref().map(|side| side.each_ref().map(|chute| chute.len().div_ceil(chute.line_orders())));
        let plans = (0..2).flat_map(|side| ORDERS.map(|order| (side, order)));
        let (work, side, order) = plans
            .map(|(side, order)| (work(folded[side], &sides[1 - side], folded[1 - side], order, alike), side, order))
            .min()?;
        sides.swap(0, side);
        let [bands, stacks] = sides;
        let is_plain = bands.iter().all(|band| band.views.iter().all(|view| view.is_plain()));
        Some(Self { bands, stacks, order, alike, arena, work, is_plain })
    }

    /// The number of solutions, or some number from `limit` up to it. It breaks if `progress` does.
    /// Returns `None` if there is not enough memory.
    #[inline(always)]
    pub fn run<S: Simd>(mut self, simd: S, limit: u128, progress: Watcher) -> Option<ControlFlow<(), u128>> {
        outlined!(simd, {
            if self.bands.iter().chain(&self.stacks).any(|chute| chute.len() == 0) {
                return Some(ControlFlow::Continue(0));
            }
            let (factor, weights) = self.fold()?;
            let mut tables = <[Table; 3]>::default();
            for (index, (table, band)) in tables.iter_mut().zip(&mut self.bands).enumerate() {
                table.prepare(simd, index, band, &self.stacks, self.order, &mut self.arena)?;
            }
            share_out(&mut tables, &mut self.arena)?;

            let [xs, _, zs] = self.order.map(|stack| self.stacks[stack].len());
            let mut total = 0;
            for first_z in (0..zs).step_by(LANES) {
                for table in &mut tables {
                    table.take_lanes(simd, first_z);
                }
                for x in 0..xs {
                    let part = || (first_z as f64 + LANES.min(zs - first_z) as f64 * x as f64 / xs as f64) / zs as f64;
                    if x.is_multiple_of(REPORT_EVERY) && progress(part()).is_break() {
                        return Some(ControlFlow::Break(()));
                    }
                    let weight = factor * weights.as_ref().map_or(1, |weights| u64::from(weights[x]));
                    total += u128::from(products(simd, &mut tables, x)) * u128::from(weight);
                    if total >= limit {
                        return Some(ControlFlow::Continue(total));
                    }
                }
            }
            Some(ControlFlow::Continue(total))
        })
    }

    /// Folds every chute. Returns how many terms each that is left stands for, and any further weight of each `x`.
    fn fold(&mut self) -> Option<(u64, Option<List<'a>>)> {
        let [x, y, z] = self.order;
        let mut factor = self.stacks[y].fold_lines() * self.stacks[z].fold_lines();
        for band in &mut self.bands {
            factor *= band.fold_lines();
        }
        let mut weights = None;
        if NAMINGS[self.alike.len()] > self.stacks[x].line_orders() {
            weights = Some(self.stacks[x].fold_digits(self.alike, &mut self.arena)?);
        } else {
            factor *= self.stacks[x].fold_lines();
        }
        Some((factor as u64, weights))
    }
}

/// About how many cycles it takes to sum over these stacks in this order, given the chutes' folded lengths.
fn work(bands: [usize; 3], stacks: &[Chute; 3], folded: [usize; 3], [x, y, z]: [usize; 3], alike: Candidates) -> u64 {
    let xs = folded[x].min(stacks[x].len().div_ceil(NAMINGS[alike.len()]));
    let slabs = thrice!(band => {
        let height = stacks[y].variety[band].min(MOST_PLAIN_DEALS);
        // A layout crosses about one deal in seven.
        let runs = (bands[band] / 7).min(200);
        let each = 40 + bands[band] + 4 * height + runs * (30 + height * 3 / 4);
        (stacks[x].variety[band].min(xs).min(MOST_PLAIN_DEALS) * each) as u64
    });
    (slabs.iter().sum::<u64>() + xs as u64 * (30 + 7 * folded[y] as u64)) * folded[z].div_ceil(LANES) as u64
}

/// Gives each table a place for one slab, and the rest of the memory in proportion to its needs.
fn share_out<'a>(tables: &mut [Table<'a>; 3], arena: &mut Arena<'a>) -> Option<()> {
    let least: usize = tables.iter().map(|table| table.height).sum();
    let wanted: usize = tables.iter().map(|table| table.height * table.slabs).sum();
    let spare = (arena.rest().len() / (2 * BLOCK)).checked_sub(least)?;
    for table in tables {
        let more = table.slabs as u64 * spare.min(wanted) as u64 / wanted as u64;
        table.place_slabs(1 + more as usize, arena)?;
    }
    Some(())
}

/// The sum of `N0 * N1 * N2` for one `x`, over every `y` and the lanes.
#[inline(always)]
fn products<S: Simd>(simd: S, tables: &mut [Table; 3], x: usize) -> u64 {
    for table in &mut *tables {
        if table.make_ready(simd, x) == 0 {
            return 0;
        }
    }
    let slabs = thrice!(band => tables[band].slab(x));
    let ys = thrice!(band => &*tables[band].row_of);
    // The first product must fit in 15 bits. No count is above 1,728, so it always does for four bits of the first.
    if u32::from(slabs[0].most) * u32::from(slabs[1].most) < 1 << 15 {
        outlined!(simd, dot(simd, slabs, ys, slabs[0].most, None))
    } else {
        let shifts = (0..=slabs[0].most.ilog2()).step_by(4);
        shifts.map(|shift| outlined!(simd, dot(simd, slabs, ys, 15, Some(shift))) << shift).sum()
    }
}

/// [`products`], for first counts of at most `most`, or else for the four bits of them from `shift` up.
#[inline(always)]
fn dot<S: Simd>(simd: S, slabs: [Slab; 3], ys: [&[u32]; 3], most: u16, shift: Option<u32>) -> u64 {
    // Each `y` adds four products to a 32-bit lane, which is emptied before it can overflow.
    let greatest = 4 * u32::from(most) * u32::from(slabs[1].most) * u32::from(slabs[2].most);
    let run = (u32::MAX / greatest) as usize;
    let mut total = u64x8::splat(simd, 0);
    for ((a, b), c) in ys[0].chunks(run).zip(ys[1].chunks(run)).zip(ys[2].chunks(run)) {
        let mut sum = u32x16::splat(simd, 0);
        for ((&a, &b), &c) in a.iter().zip(b).zip(c) {
            let [a, b, c] = thrice!(band => load(simd, &slabs[band].rows[[a, b, c][band] as usize]));
            for half in 0..2 {
                let first = if let Some(shift) = shift { (a[half] >> shift) & 15 } else { a[half] };
                let product: i16x32<S> = (first * b[half]).bitcast();
                sum += product.pairwise_dot_product(c[half].bitcast::<i16x32<S>>()).bitcast::<u32x16<S>>();
            }
        }
        let (low, high) = sum.widen();
        total += low + high;
    }
    total.reduce_sum()
}
