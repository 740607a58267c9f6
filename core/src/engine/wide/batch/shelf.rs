//! The memory of a pool: vectors of nodes that change places without being copied.

use fearless_simd::{Simd, prelude::*};
use heapless::{Vec, VecView};

use super::lanes::{LaneSet, set, splat};
use super::nodes::Nodes;
use crate::engine::wide::macros::outlined;

/// No shelf has more places than this.
const MOST: usize = 32;

/// Vectors of nodes, by place. Each is initialised when it is first used, so that a short search pays for few.
pub struct Shelf<'a, S: Simd> {
    vectors: &'a mut VecView<Nodes<S>>,
    /// Which of `vectors` is in each place.
    order: [u8; MOST],
}

impl<'a, S: Simd> Shelf<'a, S> {
    #[inline(always)]
    pub fn new<const PLACES: usize>(vectors: &'a mut Vec<Nodes<S>, PLACES>) -> Self {
        const { assert!(4 <= PLACES && PLACES <= MOST) };
        Self { vectors, order: core::array::from_fn(|place| place as u8) }
    }

    #[inline(always)]
    pub fn places(&self) -> usize {
        self.vectors.capacity()
    }

    /// The lanes that are in use in a place.
    #[inline(always)]
    pub fn live(&self, place: usize) -> LaneSet {
        self.vectors.get(self.index(place)).map_or(LaneSet::NONE, |nodes| nodes.live)
    }

    #[inline(always)]
    pub fn get(&mut self, simd: S, place: usize) -> &mut Nodes<S> {
        let index = self.index(place);
        while self.vectors.len() <= index {
            self.grow(simd);
        }
        &mut self.vectors[index]
    }

    /// The nodes in two different places.
    #[inline(always)]
    pub fn pair(&mut self, simd: S, a: usize, b: usize) -> Option<[&mut Nodes<S>; 2]> {
        let indices = [self.index(a), self.index(b)];
        self.get(simd, if indices[0] > indices[1] { a } else { b });
        self.vectors.get_disjoint_mut(indices).ok()
    }

    #[inline(always)]
    pub fn swap(&mut self, a: usize, b: usize) {
        self.order.swap(a % MOST, b % MOST);
    }

    /// Moves the nodes in `lanes` of one place to the free lanes of another, as many as fit.
    #[inline(always)]
    pub fn transfer(&mut self, simd: S, from: usize, lanes: LaneSet, to: usize) {
        if !lanes.any() {
            return;
        }
        if lanes == self.live(from) && !self.live(to).any() {
            return self.swap(from, to);
        }
        if let Some([from, to]) = self.pair(simd, from, to) {
            outlined!(simd, {
                let (mut moves, mut left) = (Moves::none(simd), from.live);
                for (source, target) in lanes.zip(LaneSet::all::<S>().without(to.live)) {
                    moves.add(source, target);
                    left.remove(source);
                }
                moves.copy(simd, from, to);
                from.live = left;
            });
        }
    }

    #[inline(always)]
    fn index(&self, place: usize) -> usize {
        usize::from(self.order[place % MOST]) % MOST
    }

    #[inline(always)]
    fn grow(&mut self, simd: S) {
        // No index reaches the capacity.
        outlined!(simd, _ = self.vectors.push(Nodes::none(simd)));
    }
}

/// Which lanes of one vector of nodes go to which free lanes of another.
struct Moves<S: Simd> {
    /// For each target lane, the indices of the two bytes that it takes.
    sources: S::u16s,
    targets: LaneSet,
}

impl<S: Simd> Moves<S> {
    #[inline(always)]
    fn none(simd: S) -> Self {
        Self { sources: splat(simd, 0), targets: LaneSet::NONE }
    }

    #[inline(always)]
    fn add(&mut self, source: usize, target: usize) {
        set::<S>(&mut self.sources, target, source as u16 * 0x0202 + 0x0100);
        self.targets.insert(target);
    }

    #[inline(always)]
    fn copy(self, simd: S, from: &Nodes<S>, to: &mut Nodes<S>) {
        let (sources, targets) = (self.sources.to_bytes(), self.targets.mask(simd));
        for (to, from) in to.cells.iter_mut().zip(&from.cells) {
            *to = targets.select(from.swizzle_dyn(sources), *to);
        }
        to.owner = targets.select(from.owner.swizzle_dyn(sources), to.owner);
        to.checksum = targets.select(from.checksum.swizzle_dyn(sources), to.checksum);
        to.live = to.live.or(self.targets);
    }
}
