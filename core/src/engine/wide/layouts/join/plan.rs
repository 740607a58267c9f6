//! Chooses which chutes play which parts in a join.

use fearless_simd::{Simd, prelude::*};

use crate::engine::wide::layouts::chute::{Chute, ORDERS};

/// A join that would take more vector operations than this is left to the guesses.
const MOST_WORK: usize = 100_000;
/// The most vectors in a row. More `y`s than that take several passes, as do more than 32 `x`s.
pub const WIDEST: usize = 8;

/// Which chutes play which parts.
pub struct Plan<'p, 'a> {
    pub bands: &'p [Chute<'a>; 3],
    pub stacks: &'p [Chute<'a>; 3],
    /// Whether `bands` are really the stacks.
    pub is_turned: bool,
    /// Which stacks are `x`, `y` and `z`.
    pub order: [usize; 3],
}

impl<'p, 'a> Plan<'p, 'a> {
    /// The plan that takes the fewest vector operations, by a rough count, unless even that takes too many.
    #[inline(always)]
    pub fn cheapest<S: Simd>(sides: &'p [[Chute<'a>; 3]; 2]) -> Option<Self> {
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
                // The plan rides in the low bits, so that choosing takes no branch.
                best = best.min(16 * work + 8 * side + index);
            }
        }
        let side = best / 8 % 2;
        let plan =
            Self { bands: &sides[side], stacks: &sides[1 - side], is_turned: side == 1, order: ORDERS[best % 8] };
        (best / 16 < MOST_WORK).then_some(plan)
    }
}
