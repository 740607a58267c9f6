//! [`Lanes`] for the processor's widest register.

use fearless_simd::{Simd, prelude::*};

use super::transpose;
use crate::Grid;
use crate::engine::lanes::{Cells, LaneSet, Lanes, read_lane};

#[derive(Clone, Copy)]
pub struct Vector<S>(pub S);

impl<S: Simd> Vector<S> {
    pub const WIDTH: usize = S::u16s::LEN;
    pub const EVERY_LANE: LaneSet = LaneSet::first(Self::WIDTH);
}

#[rustfmt::skip]
impl<S: Simd> Lanes for Vector<S> {
    type Word = S::u16s;
    type Mask = S::mask16s;

    #[inline(never)] fn call<R>(self, body: impl FnOnce() -> R) -> R { self.0.vectorize(body) }
    #[inline(always)] fn splat(self, value: u16) -> S::u16s { S::u16s::splat(self.0, value) }
    #[inline(always)] fn size(self, a: S::u16s) -> S::u16s { a.count_ones() }
    #[inline(always)] fn shl(self, a: S::u16s, by: u32) -> S::u16s { a << by }
    #[inline(always)] fn shr(self, a: S::u16s, by: u32) -> S::u16s { a >> by }
    #[inline(always)] fn min(self, a: S::u16s, b: S::u16s) -> S::u16s { a.min(b) }
    #[inline(always)] fn max(self, a: S::u16s, b: S::u16s) -> S::u16s { a.max(b) }
    #[inline(always)] fn eq(self, a: S::u16s, b: S::u16s) -> S::mask16s { a.simd_eq(b) }
    #[inline(always)] fn select(self, mask: S::mask16s, yes: S::u16s, no: S::u16s) -> S::u16s { mask.select(yes, no) }
    #[inline(always)] fn lanes(self, mask: S::mask16s) -> LaneSet { LaneSet(mask.to_bitmask() as u32) }
    #[inline(always)] fn mask(self, lanes: LaneSet) -> S::mask16s { S::mask16s::from_bitmask(self.0, lanes.0.into()) }
    #[inline(always)] fn not_unrolled<T>(items: &[T]) -> &[T] { core::hint::black_box(items) }
    #[inline(always)] fn get(a: &S::u16s, lane: usize) -> u16 { a.as_slice()[lane % Self::WIDTH] }
    #[inline(always)] fn set(a: &mut S::u16s, lane: usize, value: u16) { a.as_mut_slice()[lane % Self::WIDTH] = value }

    #[inline(always)]
    fn read(self, cells: &Cells<Self>, lanes: LaneSet, mut each: impl FnMut(usize, &Grid)) {
        if transpose::pays::<S>(lanes) {
            transpose::read_grids(self, cells, lanes, each);
        } else {
            lanes.for_each(|lane| each(lane, &read_lane::<Self>(cells, lane)));
        }
    }
}
