//! The rules of a round, for words that each hold a cell. Every operation is lane-wise, with no branch and no table.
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
//! Say that `a` has the cells 5, 127 and 128, that `b` and `c` together may hold 2346789, and `d` and `g` 1234689.
//! Then `a` needs 5, which is placed; 1, which the rest of its line lacks; and 7, which the rest of its box
//! lacks. Its [`optional`] digits are the others, 234689, and those are all that it [`allows`](allowed) its four rivals.
//! The 7 has one cell in `a`, so it is a [hidden single](place_hidden_singles) there.
//!
//! A round sweeps the bands and then the stacks. It looks for hidden singles only in the stacks, since the rule carries
//! them across to the other direction. A digit with no place in a unit "must be" all over it, which soon empties a cell.

use fearless_simd::{Simd, prelude::*};

use crate::Candidates;
use crate::engine::unroll::thrice;

/// All nine digits.
pub const ALL: u16 = Candidates::ALL.bits();

/// A vector with a set of digits in each lane.
pub trait Digits<S: Simd>: SimdInt<S, Element = u16> {}

impl<S: Simd, W: SimdInt<S, Element = u16>> Digits<S> for W {}

#[inline(always)]
pub fn union<S: Simd, W: Digits<S>>([a, b, c]: [W; 3]) -> W {
    a | b | c
}

/// The digits that are in at least two.
#[inline(always)]
pub fn majority<S: Simd, W: Digits<S>>([a, b, c]: [W; 3]) -> W {
    (a & b) | (c & (a | b))
}

/// The digits but the least.
#[inline(always)]
pub fn rest<S: Simd, W: Digits<S>>(digits: W) -> W {
    digits & (digits - 1)
}

/// The digit if it is alone, and otherwise none.
#[inline(always)]
pub fn if_single<S: Simd, W: Digits<S>>(digits: W) -> W {
    // The bits up to the lowest digit are the greater of these two only if there is no higher digit.
    (digits ^ (digits - 1)).saturating_sub(digits - 1)
}

/// The digits that a triad can do without, given those that its rivals in its line and in its box may hold.
#[inline(always)]
pub fn optional<S: Simd, W: Digits<S>>([a, b]: [W; 2], [c, d]: [W; 2], placed: W) -> W {
    (a | b) & (c | d) & !placed
}

/// The digits that no rival of a triad needs, given those that they can do without.
#[inline(always)]
pub fn allowed<S: Simd, W: Digits<S>>([a, b]: [W; 2], [c, d]: [W; 2]) -> W {
    a & b & c & d
}

/// Closes each cell of a triad that is the only place for a digit which the triad needs.
#[inline(always)]
pub fn place_hidden_singles<S: Simd, W: Digits<S>>(triad: [W; 3], optional: W) -> [W; 3] {
    let elsewhere = optional | majority(triad);
    thrice!(i => {
        let hidden = triad[i] & !elsewhere;
        hidden.simd_eq(0).select(triad[i], hidden)
    })
}

/// The other two of three.
#[inline(always)]
pub fn rivals<W: Copy>(words: [W; 3], i: usize) -> [W; 2] {
    let (a, b) = crate::engine::unroll::others(i);
    [words[a], words[b]]
}
