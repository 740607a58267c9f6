//! Words with a lane for each search node, and sets of lanes.

use fearless_simd::{Simd, prelude::*};

/// One 16-bit lane for each node, in the processor's widest register.
pub type Word<S> = <S as Simd>::u16s;
/// Cell `i` of every node is word `i`.
pub type Cells<S> = [Word<S>; 81];

/// Stands for no cell, where a lane holds a cell's index.
pub const NO_CELL: u16 = 81;

/// How many lanes a word has.
pub const fn width<S: Simd>() -> usize {
    Word::<S>::LEN
}

#[inline(always)]
pub fn splat<S: Simd>(simd: S, value: u16) -> Word<S> {
    Word::<S>::splat(simd, value)
}

#[inline(always)]
pub fn get<S: Simd>(word: &Word<S>, lane: usize) -> u16 {
    word.as_slice()[lane % width::<S>()]
}

#[inline(always)]
pub fn set<S: Simd>(word: &mut Word<S>, lane: usize, value: u16) {
    word.as_mut_slice()[lane % width::<S>()] = value;
}

/// The same items, with their number hidden from the compiler. Unrolled, a loop over them would spill its registers.
#[inline(always)]
pub fn not_unrolled<T>(items: &[T]) -> &[T] {
    core::hint::black_box(items)
}

/// Some of the lanes, as bits. It iterates from the lowest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct LaneSet(pub u32);

impl LaneSet {
    pub const NONE: Self = Self(0);

    #[inline(always)]
    pub const fn all<S: Simd>() -> Self {
        Self(u32::MAX >> (32 - width::<S>()))
    }

    /// The lanes in which a comparison held.
    #[inline(always)]
    pub fn of<S: Simd>(mask: impl SimdMask<S>) -> Self {
        Self(mask.to_bitmask() as u32)
    }

    #[inline(always)]
    pub fn mask<S: Simd>(self, simd: S) -> S::mask16s {
        S::mask16s::from_bitmask(simd, self.0.into())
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
