//! Draws whose results are fixed by the generator's stream alone, so that a seed means the same in every version.

use rand_core::Rng;

/// A number below `bound`. The bias, under `bound` in 2^32, is too small to matter here.
#[inline]
pub(super) fn below(rng: &mut impl Rng, bound: usize) -> usize {
    ((u64::from(rng.next_u32()) * bound as u64) >> 32) as usize
}

/// Puts `items` in any order with equal chance.
#[inline]
pub(super) fn shuffle<T>(rng: &mut impl Rng, items: &mut [T]) {
    for last in (1..items.len()).rev() {
        items.swap(last, below(rng, last + 1));
    }
}

/// `items`, in any order with equal chance.
#[inline]
pub(super) fn shuffled<T, const N: usize>(rng: &mut impl Rng, mut items: [T; N]) -> [T; N] {
    shuffle(rng, &mut items);
    items
}
