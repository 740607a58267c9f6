//! The few operations that the engine needs from "one 16-bit word for each search node".

#![allow(unused, reason = "a build without vectors needs only what a stuck search uses")]

use core::num::Wrapping;
use core::ops::{Add, BitAnd, BitOr, BitXor, Mul, Not, Sub};

use crate::{Candidates, Grid};

/// All nine digits.
pub const ALL: u16 = Candidates::ALL.bits();
/// Stands for no cell, where a word holds a cell's index.
pub const NO_CELL: u16 = 81;

/// Cell `i` of every node is word `i`.
pub type Cells<L> = [<L as Lanes>::Word; 81];

/// Evaluates `$body` for 0, 1 and 2, into an array. Every index is then a constant, so that a
/// chute's triads stay in registers, and no closure stands between the code and its target features.
#[rustfmt::skip]
macro_rules! thrice {
    ($i:ident => $body:expr) => {
        [{ let $i: usize = 0; $body }, { let $i: usize = 1; $body }, { let $i: usize = 2; $body }]
    };
}

/// Evaluates `$body` in a function of its own. Whatever works on words must be inlined into such a body.
#[rustfmt::skip]
macro_rules! outlined {
    ($l:expr, $body:expr) => {
        $l.call(#[inline(always)] || $body)
    };
}

pub(super) use {outlined, thrice};

/// Words side by side, each belonging to a different search node. Arithmetic wraps.
pub trait Lanes: Copy {
    type Word: Copy
        + BitAnd<Output = Self::Word>
        + BitOr<Output = Self::Word>
        + BitXor<Output = Self::Word>
        + Not<Output = Self::Word>
        + Add<Output = Self::Word>
        + Sub<Output = Self::Word>
        + Mul<Output = Self::Word>;
    type Mask: Copy;

    /// Runs `body` as a function of its own, compiled for these lanes' instruction set.
    fn call<R>(self, body: impl FnOnce() -> R) -> R;
    fn splat(self, value: u16) -> Self::Word;
    /// How many of the low nine bits are set. The others are clear.
    fn size(self, a: Self::Word) -> Self::Word;
    fn shl(self, a: Self::Word, by: u32) -> Self::Word;
    fn shr(self, a: Self::Word, by: u32) -> Self::Word;
    fn min(self, a: Self::Word, b: Self::Word) -> Self::Word;
    fn max(self, a: Self::Word, b: Self::Word) -> Self::Word;
    fn eq(self, a: Self::Word, b: Self::Word) -> Self::Mask;
    fn select(self, mask: Self::Mask, yes: Self::Word, no: Self::Word) -> Self::Word;
    fn lanes(self, mask: Self::Mask) -> LaneSet;
    fn mask(self, lanes: LaneSet) -> Self::Mask;
    fn get(a: &Self::Word, lane: usize) -> u16;
    fn set(a: &mut Self::Word, lane: usize, value: u16);

    /// Shows `each` the grid in each of these lanes, all of whose cells hold one candidate.
    #[inline(always)]
    fn read(self, cells: &Cells<Self>, lanes: LaneSet, mut each: impl FnMut(usize, &Grid)) {
        lanes.for_each(|lane| each(lane, &read_lane::<Self>(cells, lane)));
    }

    /// The same items, to be looped over. Vectors hide how many there are: unrolled, the loop would spill.
    #[inline(always)]
    fn not_unrolled<T>(items: &[T]) -> &[T] {
        items
    }

    #[inline(always)]
    fn is_zero(self, a: Self::Word) -> Self::Mask {
        self.eq(a, self.splat(0))
    }

    #[inline(always)]
    fn at_most(self, a: Self::Word, bound: u16) -> Self::Mask {
        self.eq(self.min(a, self.splat(bound)), a)
    }

    /// The word without its lowest set bit.
    #[inline(always)]
    fn rest(self, a: Self::Word) -> Self::Word {
        a & (a - self.splat(1))
    }

    /// The word if it has one bit set, and otherwise zero.
    #[inline(always)]
    fn if_single(self, a: Self::Word) -> Self::Word {
        self.select(self.is_zero(self.rest(a)), a, self.splat(0))
    }
}

/// The grid in one lane, all of whose cells hold one candidate.
#[inline(always)]
pub fn read_lane<L: Lanes>(cells: &Cells<L>, lane: usize) -> Grid {
    // Multiplying by a lone bit is a shift, and each leaves different top four bits.
    const DE_BRUIJN: u32 = 0x09af_0000;
    const BY_WINDOW: [u8; 16] = [1, 2, 3, 6, 4, 0, 7, 0, 0, 5, 9, 0, 0, 8, 0, 0];
    let mut grid = Grid::EMPTY;
    for (value, cell) in grid.values_mut().iter_mut().zip(cells) {
        *value = BY_WINDOW[(u32::from(L::get(cell, lane)).wrapping_mul(DE_BRUIJN) >> 28) as usize];
    }
    grid
}

/// Some of the lanes, as bits. It iterates from the lowest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct LaneSet(pub u32);

impl LaneSet {
    pub const NONE: Self = Self(0);

    /// The lowest `count` lanes, at most 32.
    #[inline(always)]
    pub const fn first(count: usize) -> Self {
        Self(((1u64 << count) - 1) as u32)
    }

    #[inline(always)]
    pub const fn any(self) -> bool {
        self.0 != 0
    }

    #[inline(always)]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline(always)]
    pub const fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline(always)]
    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline(always)]
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline(always)]
    pub const fn insert(&mut self, lane: usize) {
        self.0 |= 1 << (lane % 32);
    }

    #[inline(always)]
    pub const fn remove(&mut self, lane: usize) {
        self.0 &= !(1 << (lane % 32));
    }
}

impl Iterator for LaneSet {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lane = core::num::NonZeroU32::new(self.0)?.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(lane as usize)
    }
}

/// One node at a time. A stuck search on one lane uses it, to share `blame` and `thorough` with the vectors.
#[derive(Clone, Copy)]
pub struct Scalar;

#[rustfmt::skip]
impl Lanes for Scalar {
    type Word = Wrapping<u16>;
    type Mask = bool;

    #[inline(never)] fn call<R>(self, body: impl FnOnce() -> R) -> R { body() }
    #[inline(always)] fn splat(self, value: u16) -> Self::Word { Wrapping(value) }
    #[inline(always)] fn size(self, a: Self::Word) -> Self::Word { Wrapping(Candidates::from_bits_truncate(a.0).len() as u16) }
    #[inline(always)] fn shl(self, a: Self::Word, by: u32) -> Self::Word { a << by as usize }
    #[inline(always)] fn shr(self, a: Self::Word, by: u32) -> Self::Word { a >> by as usize }
    #[inline(always)] fn min(self, a: Self::Word, b: Self::Word) -> Self::Word { a.min(b) }
    #[inline(always)] fn max(self, a: Self::Word, b: Self::Word) -> Self::Word { a.max(b) }
    #[inline(always)] fn eq(self, a: Self::Word, b: Self::Word) -> bool { a == b }
    #[inline(always)] fn select(self, mask: bool, yes: Self::Word, no: Self::Word) -> Self::Word { if mask { yes } else { no } }
    #[inline(always)] fn lanes(self, mask: bool) -> LaneSet { LaneSet(mask.into()) }
    #[inline(always)] fn mask(self, lanes: LaneSet) -> bool { lanes.any() }
    #[inline(always)] fn get(a: &Self::Word, _: usize) -> u16 { a.0 }
    #[inline(always)] fn set(a: &mut Self::Word, _: usize, value: u16) { a.0 = value }
}
