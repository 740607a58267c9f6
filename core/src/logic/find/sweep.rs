//! Follows the strong links from 128 assumptions at once, a bit for each.
//!
//! It keeps no causes. It only tells which few assumptions are worth a [`Trail`](super::trail::Trail).

use heapless::Vec;

use crate::Candidates;
use crate::logic::need::{members, size};
use crate::logic::position::Position;
use crate::logic::{Candidate, Need};

/// A set of a sweep's assumptions.
pub type Worlds = u128;

const WIDTH: usize = Worlds::BITS as usize;

pub struct Sweep<'a> {
    position: &'a Position,
    links: Vec<[Candidate; 2], { Need::COUNT }>,
    candidates: Vec<Candidate, { Candidate::COUNT }>,
    /// The candidates now assumed.
    batch: core::ops::Range<usize>,
    /// Where each candidate is true.
    truths: [Worlds; Candidate::COUNT],
    /// Where each need is met.
    met: [Worlds; Need::COUNT],
}

impl<'a> Sweep<'a> {
    #[inline]
    pub fn new(position: &'a Position) -> Self {
        let (truths, met) = ([0; Candidate::COUNT], [0; Need::COUNT]);
        Self { position, links: Vec::new(), candidates: Vec::new(), batch: 0..0, truths, met }
    }

    /// Assumes each of the next candidates, in a world of its own. False once all have had their turn.
    pub fn next_batch(&mut self) -> bool {
        if self.batch.end == 0 {
            self.survey();
        } else if self.batch.end < self.candidates.len() {
            self.candidates.iter().for_each(|candidate| self.truths[candidate.index()] = 0);
            self.met.fill(0);
        }
        self.batch = self.batch.end..self.candidates.len().min(self.batch.end + WIDTH);
        for (world, index) in self.batch.clone().enumerate() {
            self.assert(self.candidates[index], 1 << world);
        }
        !self.batch.is_empty()
    }

    fn survey(&mut self) {
        self.candidates.extend(self.position.candidates(Candidates::ALL));
        for need in Need::all().filter(|&need| size(self.position.ways(need)) == 2) {
            let mut ends = self.position.options(need);
            self.links.extend(ends.next().zip(ends.next()).map(<[Candidate; 2]>::from));
        }
    }

    /// What is assumed in these worlds.
    pub fn assumptions(&self, worlds: Worlds) -> impl Iterator<Item = Candidate> {
        members(worlds).filter_map(|world| self.candidates.get(self.batch.start + world).copied())
    }

    /// Where a true candidate rules this one out.
    #[inline]
    fn falsity(&self, candidate: Candidate) -> Worlds {
        let met = candidate.needs().iter().fold(0, |met, (need, _)| met | self.met[need.index()]);
        met & !self.truths[candidate.index()]
    }

    /// Makes a candidate true in these worlds, and gives those in which it was false.
    #[inline]
    fn assert(&mut self, candidate: Candidate, worlds: Worlds) -> Worlds {
        let contradicted = self.falsity(candidate) & worlds;
        self.truths[candidate.index()] |= worlds;
        candidate.needs().iter().for_each(|(need, _)| self.met[need.index()] |= worlds);
        contradicted
    }

    /// Crosses one more strong link in every world, or gives `None` if that teaches nothing.
    ///
    /// A chain is met from both ends. So the Nth call gives the worlds that a chain of 2N - 1 links refutes, and
    /// those that one of at most 2N does.
    pub fn advance(&mut self) -> Option<[Worlds; 2]> {
        let mut news = Vec::<[Worlds; 2], { Need::COUNT }>::new();
        let (mut odd, mut even, mut any) = (0, 0, 0);
        for &[a, b] in &self.links {
            let (not_a, not_b) = (self.falsity(a), self.falsity(b));
            let new = [not_b & !self.truths[a.index()], not_a & !self.truths[b.index()]];
            odd |= not_a & not_b;
            any |= new[0] | new[1];
            let _ = news.push(new);
        }
        for (link, new) in news.iter().enumerate().filter(|(_, new)| new[0] | new[1] != 0) {
            let [a, b] = self.links[link];
            even |= self.assert(a, new[0]) | self.assert(b, new[1]);
        }
        (any != 0).then_some([odd, even])
    }

    /// Where every way to meet a need is ruled out.
    pub fn starved(&self, need: Need) -> Worlds {
        self.position.options(need).map(|way| self.falsity(way)).reduce(|all, worlds| all & worlds).unwrap_or(0)
    }
}
