//! Which deals of a box cross which others, that run the other way through it.

use fearless_simd::{Simd, prelude::*, u32x16};

use super::arena::{Arena, BLOCK, List};
use super::deal::View;
use super::numbered::Numbered;
use crate::engine::unroll::thrice;
use crate::engine::wide::macros::outlined;

/// A bit for each of the 28 pairs of the digits 1 to 8: whether they share a line. Two deals cross exactly if they have
/// no such pair in common, since the 9 then takes the cell that is left.
#[inline(always)]
fn pairs<S: Simd>(deals: u32x16<S>) -> u32x16<S> {
    // Repeating a line's digits every eight bits, and again every nine, sets each digit against each other.
    const DISTINCT: u32 = 0xf7fb_fdfe;
    let first = deals & 0xff;
    let second = (deals >> 10) & 0xff;
    let split = ((first * 0x0101_0101) ^ (first * 0x1008_0402)) | ((second * 0x0101_0101) ^ (second * 0x1008_0402));
    !split & DISTINCT
}

/// The [`pairs`] of each deal. The padding has every pair, and so crosses nothing.
#[inline(always)]
pub fn list_pairs<'a, S: Simd>(simd: S, deals: &List, arena: &mut Arena<'a>) -> Option<List<'a>> {
    let mut list = arena.list(deals.len())?;
    let mut index = u32x16::from_fn(simd, |lane| lane as u32);
    for (out, &block) in list.blocks_mut().iter_mut().zip(deals.blocks()) {
        let is_deal = index.simd_lt(deals.len() as u32);
        is_deal.select(pairs(u32x16::simd_from(simd, block)), u32x16::splat(simd, u32::MAX)).store_array(out);
        index += BLOCK as u32;
    }
    Some(list)
}

/// For each of a block of words, which of up to 32 others have no bit in common with it, as bits.
#[inline(always)]
fn apart<S: Simd>(simd: S, block: &[u32; BLOCK], others: &[u32]) -> u32x16<S> {
    let words = u32x16::simd_from(simd, *block);
    let mut bits = u32x16::splat(simd, 0);
    for &other in others.iter().rev() {
        // A comparison that holds is -1.
        bits = bits + bits - (words & other).simd_eq(0).to_vector().bitcast::<u32x16<S>>();
    }
    bits
}

/// [`apart`] for a whole list of pairs.
#[inline(always)]
pub fn cross<S: Simd>(simd: S, pairs: &List, others: &[u32], out: &mut [[u32; BLOCK]]) {
    for (out, block) in out.iter_mut().zip(pairs.blocks()) {
        apart(simd, block, others).store_array(out);
    }
}

/// What the pairs leave out of the crossing of a box that is not [plain](View::is_plain).
#[derive(Clone, Copy)]
pub enum Marks {
    /// Nothing, since the box is plain.
    Plain,
    /// For a band's deal, the digits that it would put in a cell that lacks them, in the fields of a stack's deal.
    Misfits(View),
    /// For a stack's deal, the deal itself.
    Deal,
}

/// Some deals of one box, ready to be crossed with others in a way that heeds every candidate.
#[derive(Default)]
pub struct Signs<'a> {
    pairs: List<'a>,
    marks: Option<List<'a>>,
}

impl<'a> Signs<'a> {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, deals: &List, marks: Marks, arena: &mut Arena<'a>) -> Option<Self> {
        outlined!(simd, {
            let pairs = list_pairs(simd, deals, arena)?;
            if let Marks::Plain = marks {
                return Some(Self { pairs, marks: None });
            }
            let mut list = arena.list(deals.len())?;
            list.blocks_mut().copy_from_slice(deals.blocks());
            if let Marks::Misfits(view) = marks {
                for block in list.blocks_mut() {
                    let [a, b, c] = thrice!(place => {
                        let lacking = u32x16::simd_from(simd, *block) & !view.0[place];
                        (lacking | lacking >> 10 | lacking >> 20) & 0o777
                    });
                    (a | b << 10 | c << 20).store_array(block);
                }
            }
            Some(Self { pairs, marks: Some(list) })
        })
    }

    /// Of those of the deals that cross differently, with the index among them of each deal.
    #[inline(always)]
    pub fn distinct<S: Simd>(simd: S, deals: &List, marks: Marks, arena: &mut Arena<'a>) -> Option<(Self, List<'a>)> {
        outlined!(simd, {
            if let Marks::Plain = marks {
                let Numbered { distinct, indices } = Numbered::of_pairs(simd, &list_pairs(simd, deals, arena)?, arena)?;
                Some((Self { pairs: distinct, marks: None }, indices))
            } else {
                let Numbered { distinct, indices } = Numbered::of_deals(deals, arena)?;
                Some((Self::new(simd, &distinct, marks, arena)?, indices))
            }
        })
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.pairs.len()
    }

    /// Room for what [`cross`](Self::cross) writes for so many others.
    #[inline(always)]
    pub fn matrix<'m>(&self, others: usize, arena: &mut Arena<'m>) -> Option<&'m mut [u32]> {
        arena.words(self.len().next_multiple_of(BLOCK) * others.div_ceil(32))
    }

    /// Writes a padded list for each 32 of the `others` from `first` on: which of them each deal crosses.
    #[inline(always)]
    pub fn cross<S: Simd>(&self, simd: S, others: &Signs, first: usize, matrix: &mut [u32]) {
        outlined!(simd, {
            let blocks = self.pairs.blocks();
            for (index, list) in matrix.as_chunks_mut().0.chunks_exact_mut(blocks.len()).enumerate() {
                let some = others.len().min(first + 32 * index)..others.len().min(first + 32 * (index + 1));
                for (block, out) in list.iter_mut().enumerate() {
                    let mut crossed = apart(simd, &blocks[block], &others.pairs[some.clone()]);
                    if let (Some(misfits), Some(deals)) = (&self.marks, &others.marks) {
                        crossed &= apart(simd, &misfits.blocks()[block], &deals[some.clone()]);
                    }
                    crossed.store_array(out);
                }
            }
        });
    }
}
