//! The memory of a wide search: vectors of nodes that change places without being copied.

use fearless_simd::{Simd, prelude::*};
use heapless::{Vec, VecView};

use super::nodes::Nodes;
use super::vector::Vector;
use crate::engine::lanes::{LaneSet, Lanes, outlined};

/// No shelf has more places than this.
const MOST: usize = 128;

/// Vectors of nodes, by place. Each is initialised when it is first used, so that a short search pays for few.
pub struct Shelf<'a, S: Simd> {
    vectors: &'a mut VecView<Nodes<Vector<S>>>,
    /// Which of `vectors` is in each place.
    order: [u8; MOST],
}

impl<'a, S: Simd> Shelf<'a, S> {
    #[inline(always)]
    pub fn new<const PLACES: usize>(vectors: &'a mut Vec<Nodes<Vector<S>>, PLACES>) -> Self {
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
    pub fn get(&mut self, l: Vector<S>, place: usize) -> &mut Nodes<Vector<S>> {
        let index = self.index(place);
        while self.vectors.len() <= index {
            self.grow(l);
        }
        &mut self.vectors[index]
    }

    /// The nodes in two different places.
    #[inline(always)]
    pub fn pair(&mut self, l: Vector<S>, a: usize, b: usize) -> Option<[&mut Nodes<Vector<S>>; 2]> {
        let indices = [self.index(a), self.index(b)];
        self.get(l, if indices[0] > indices[1] { a } else { b });
        self.vectors.get_disjoint_mut(indices).ok()
    }

    #[inline(always)]
    pub fn swap(&mut self, a: usize, b: usize) {
        self.order.swap(a % MOST, b % MOST);
    }

    /// Moves the nodes in `lanes` of one place to the free lanes of another, as many as fit.
    #[inline(always)]
    pub fn transfer(&mut self, l: Vector<S>, from: usize, lanes: LaneSet, to: usize) {
        if !lanes.any() {
            return;
        }
        if lanes == self.live(from) && !self.live(to).any() {
            return self.swap(from, to);
        }
        if let Some([from, to]) = self.pair(l, from, to) {
            outlined!(l, {
                let (mut moves, mut left) = (Moves::none(l), from.live);
                for (source, target) in lanes.zip(Vector::<S>::EVERY_LANE.without(to.live)) {
                    moves.add(source, target);
                    left.remove(source);
                }
                moves.copy(l, from, to);
                from.live = left;
            });
        }
    }

    #[inline(always)]
    fn index(&self, place: usize) -> usize {
        usize::from(self.order[place % MOST]) % MOST
    }

    #[inline(always)]
    fn grow(&mut self, l: Vector<S>) {
        // No index reaches the capacity.
        outlined!(l, _ = self.vectors.push(Nodes::none(l)));
    }
}

/// Which lanes of one vector of nodes go to which free lanes of another.
pub struct Moves<S: Simd> {
    /// For each target lane, the indices of the two bytes that it takes.
    sources: S::u16s,
    targets: LaneSet,
}

impl<S: Simd> Moves<S> {
    #[inline(always)]
    pub fn none(l: Vector<S>) -> Self {
        Self { sources: l.splat(0), targets: LaneSet::NONE }
    }

    #[inline(always)]
    pub fn add(&mut self, source: usize, target: usize) {
        Vector::<S>::set(&mut self.sources, target, source as u16 * 0x0202 + 0x0100);
        self.targets.insert(target);
    }

    #[inline(always)]
    pub fn copy(self, l: Vector<S>, from: &Nodes<Vector<S>>, to: &mut Nodes<Vector<S>>) {
        let (sources, targets) = (self.sources.to_bytes(), l.mask(self.targets));
        for (to, from) in to.cells.iter_mut().zip(&from.cells) {
            *to = targets.select(from.swizzle_dyn(sources), *to);
        }
        to.owner = targets.select(from.owner.swizzle_dyn(sources), to.owner);
        to.guessed = targets.select(from.guessed.swizzle_dyn(sources), to.guessed);
        to.checksum = targets.select(from.checksum.swizzle_dyn(sources), to.checksum);
        to.live = to.live.or(self.targets);
    }
}
