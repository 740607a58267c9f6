//! Lists the layouts of a board's chutes.

use fearless_simd::{Simd, prelude::*, u32x16};

use super::arena::{Arena, BLOCK, List};
use super::deal::{EVERY, MOST_DEALS, View, append};
use crate::Board;
use crate::engine::unroll::{others, thrice};
use crate::engine::wide::macros::outlined;

/// The orders in which the three stacks can play `x`, `y` and `z`.
pub const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// A band or a stack.
#[derive(Default)]
pub struct Chute<'a> {
    pub views: [View; 3],
    /// For each box, every layout's deal there.
    pub deals: [List<'a>; 3],
    /// For each box, about how many different deals that is.
    pub variety: [usize; 3],
}

/// Lists the layouts of the bands, and then those of the stacks. Box `j` of band `i` is box `i` of stack `j`.
#[inline(always)]
pub fn lay_out<'a, S: Simd>(
    simd: S,
    board: &Board,
    arena: &mut Arena<'a>,
    sides: &mut [[Chute<'a>; 3]; 2],
) -> Option<()> {
    outlined!(simd, {
        thrice!(band => thrice!(stack => {
            sides[0][band].views[stack] = View::new(board, 27 * band + 3 * stack, 9, 1);
            sides[1][stack].views[band] = View::new(board, 27 * band + 3 * stack, 1, 9);
        }));
        for chute in sides.as_flattened_mut() {
            chute.list_layouts(simd, arena)?;
        }
        Some(())
    })
}

impl<'a> Chute<'a> {
    /// How many layouts it has.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.deals[0].len()
    }

    /// Tries each deal of one box with each of another. The third box, the most open, takes what they leave.
    #[inline(always)]
    fn list_layouts<S: Simd>(&mut self, simd: S, arena: &mut Arena<'a>) -> Option<()> {
        let triples = thrice!(bx => self.views[bx].triples());
        let counts = thrice!(bx => thrice!(line => triples[bx][line].count_ones() as usize));
        let sizes = thrice!(bx => counts[bx][0] * counts[bx][1] * counts[bx][2]);
        let third = index_of_least(thrice!(bx => usize::MAX / 4 - sizes[bx]));
        let (a, b) = others(third);

        let free = arena.rest();
        let (room, deals) = free.split_at_mut(free.len().checked_sub(2 * (MOST_DEALS + BLOCK))?);
        let (deals_a, deals_b) = deals.split_at_mut(MOST_DEALS + BLOCK);
        for (bx, list) in [(a, &mut *deals_a), (b, &mut *deals_b)] {
            let line = index_of_least(counts[bx]);
            self.variety[bx] = self.views[bx].list_deals(simd, line, triples[bx][line], list)?;
        }
        // The longer list goes in the lanes.
        let is_a_shorter = self.variety[a] < self.variety[b];
        let (first, second) = if is_a_shorter { (a, b) } else { (b, a) };
        let (firsts, seconds) = if is_a_shorter { (deals_a, deals_b) } else { (deals_b, deals_a) };
        let padded = self.variety[second].next_multiple_of(S::u32s::LEN);
        seconds[self.variety[second]..][..BLOCK].fill(u32::MAX);

        let half = room.len() / (2 * BLOCK) * BLOCK;
        let (kept_firsts, kept_thirds) = room.split_at_mut(half);
        let view = self.views[third];
        let len = pair_up(simd, &firsts[..self.variety[first]], &seconds[..padded], view, kept_firsts, kept_thirds)?;
        let len = keep_fitting(simd, view, len, kept_firsts, kept_thirds)?;
        for block in 0..len.div_ceil(BLOCK) {
            let thirds = u32x16::from_slice(simd, &room[half + BLOCK * block..][..BLOCK]);
            thirds.store_slice(&mut room[len.next_multiple_of(BLOCK) + BLOCK * block..][..BLOCK]);
        }

        let (firsts, thirds, mut seconds) = (arena.list(len)?, arena.list(len)?, arena.list(len)?);
        for ((second, first), third) in seconds.blocks_mut().iter_mut().zip(firsts.blocks()).zip(thirds.blocks()) {
            (u32x16::simd_from(simd, *first) ^ u32x16::simd_from(simd, *third) ^ EVERY).store_array(second);
        }
        self.deals[first] = firsts;
        self.deals[second] = seconds;
        self.deals[third] = thirds;
        // About one in eight choices of three triples is a deal.
        self.variety[third] = sizes[third] / 8 + 1;
        self.variety = thrice!(bx => self.variety[bx].min(len));
        Some(())
    }
}

/// Lists the first and the third deal of each pair of deals that have no digit in the same line, and that leave the
/// third box only its candidates. Returns how many there are.
#[inline(always)]
fn pair_up<S: Simd>(
    simd: S,
    firsts: &[u32],
    seconds: &[u32],
    third: View,
    kept_firsts: &mut [u32],
    kept_thirds: &mut [u32],
) -> Option<usize> {
    // With the same length, the two lists share a check of their bounds.
    let kept_thirds = kept_thirds.get_mut(..kept_firsts.len())?;
    let mut len = 0;
    for seconds in seconds.chunks_exact(S::u32s::LEN) {
        let seconds = S::u32s::from_slice(simd, seconds);
        // The first deal must avoid the second, and take what neither that nor the third can.
        let watched = seconds | third.barred();
        let needed = !seconds & third.barred();
        let left = seconds ^ EVERY;
        for &first in firsts {
            let first = S::u32s::splat(simd, first);
            first.store_slice(kept_firsts.get_mut(len as usize..len as usize + S::u32s::LEN)?);
            append::<S>(kept_thirds, &mut len, left ^ first, (first & watched).simd_eq(needed))?;
        }
    }
    Some(len as usize)
}

/// Keeps those of `len` pairs whose third deal has a digit for each cell of its box. Returns how many that is.
#[inline(always)]
fn keep_fitting<S: Simd>(simd: S, third: View, len: usize, firsts: &mut [u32], thirds: &mut [u32]) -> Option<usize> {
    thirds.get_mut(len..len + BLOCK)?.fill(0);
    let mut kept = 0;
    for at in (0..len).step_by(S::u32s::LEN) {
        let first_deals = S::u32s::from_slice(simd, firsts.get(at..at + S::u32s::LEN)?);
        let third_deals = S::u32s::from_slice(simd, thirds.get(at..at + S::u32s::LEN)?);
        let fits = third.fits::<S>(third_deals);
        append::<S>(firsts, &mut { kept }, first_deals, fits)?;
        append::<S>(thirds, &mut kept, third_deals, fits)?;
    }
    Some(kept as usize)
}

/// The index of the least of three numbers, none of which uses its top two bits. It takes no branch.
#[inline(always)]
fn index_of_least([a, b, c]: [usize; 3]) -> usize {
    ((4 * a).min(4 * b + 1).min(4 * c + 2) % 4).min(2)
}
