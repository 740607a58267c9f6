//! Follows the strong links from 128 assumptions at once, a bit for each.
//!
//! Each candidate of a batch is assumed true, and gets one bit of a `u128`. Every other candidate then has a mask of
//! the assumptions under which it is true, and one operation on masks draws an inference for all 128. No causes are
//! kept. The screen only tells which few assumptions fail, and so are worth following again as
//! [`Consequences`](super::consequences::Consequences).

use heapless::Vec;

use super::set_bits;
use crate::Candidates;
use crate::logic::position::Position;
use crate::logic::{Candidate, Need};
use crate::must_push::MustPush;

/// Some of the assumptions of a batch.
pub type Assumptions = u128;

const WIDTH: usize = Assumptions::BITS as usize;

pub struct Screen<'a> {
    position: &'a Position,
    /// The two candidates of each need that has just two ways left.
    links: Vec<[Candidate; 2], { Need::COUNT }>,
    candidates: Vec<Candidate, { Candidate::COUNT }>,
    /// The candidates now assumed.
    batch: core::ops::Range<usize>,
    /// For each candidate, the assumptions that make it true.
    truths: [Assumptions; Candidate::COUNT],
    /// For each need, the assumptions that meet it.
    met: [Assumptions; Need::COUNT],
}

impl<'a> Screen<'a> {
    #[inline]
    pub fn new(position: &'a Position) -> Self {
        let truths = [0; Candidate::COUNT];
        let met = [0; Need::COUNT];
        Self { position, links: Vec::new(), candidates: Vec::new(), batch: 0..0, truths, met }
    }

    /// Assumes each of the next candidates, under a bit of its own. Returns false once all have had their turn.
    pub fn next_batch(&mut self) -> bool {
        if self.batch.end == 0 {
            self.list_candidates_and_links();
        } else if self.batch.end < self.candidates.len() {
            for candidate in &self.candidates {
                self.truths[candidate.index()] = 0;
            }
            self.met.fill(0);
        }
        self.batch = self.batch.end..self.candidates.len().min(self.batch.end + WIDTH);
        for (bit, index) in self.batch.clone().enumerate() {
            self.make_true(self.candidates[index], 1 << bit);
        }
        !self.batch.is_empty()
    }

    fn list_candidates_and_links(&mut self) {
        self.candidates.extend(self.position.candidates(Candidates::ALL));
        for need in Need::all().filter(|&need| self.position.ways(need).len() == 2) {
            let mut ends = self.position.options(need);
            if let (Some(one), Some(other)) = (ends.next(), ends.next()) {
                self.links.must_push([one, other]);
            }
        }
    }

    /// The candidates that these assumptions take to be true.
    pub fn assumed(&self, under: Assumptions) -> impl Iterator<Item = Candidate> {
        set_bits(under).filter_map(|bit| self.candidates.get(self.batch.start + bit).copied())
    }

    /// The assumptions that rule this candidate out.
    #[inline]
    fn ruled_out(&self, candidate: Candidate) -> Assumptions {
        let met = candidate.needs().iter().fold(0, |met, (need, _)| met | self.met[need.index()]);
        met & !self.truths[candidate.index()]
    }

    /// Makes a candidate true under these assumptions, and returns those under which it was false.
    #[inline]
    fn make_true(&mut self, candidate: Candidate, under: Assumptions) -> Assumptions {
        let contradicted = self.ruled_out(candidate) & under;
        self.truths[candidate.index()] |= under;
        for (need, _) in candidate.needs().iter() {
            self.met[need.index()] |= under;
        }
        contradicted
    }

    /// Crosses one more strong link under every assumption, or returns `None` if that teaches nothing.
    ///
    /// A chain is met from both ends. So the Nth call returns the assumptions that a chain of 2N - 1 links refutes,
    /// and those that one of at most 2N does.
    pub fn advance(&mut self) -> Option<[Assumptions; 2]> {
        // For each link, the assumptions under which either end has just become true.
        let mut gains = Vec::<[Assumptions; 2], { Need::COUNT }>::new();
        // The assumptions that a chain of each parity refutes, and those under which anything is gained.
        let mut odd = 0;
        let mut even = 0;
        let mut any = 0;
        for &[a, b] in &self.links {
            let (not_a, not_b) = (self.ruled_out(a), self.ruled_out(b));
            let new = [not_b & !self.truths[a.index()], not_a & !self.truths[b.index()]];
            odd |= not_a & not_b;
            any |= new[0] | new[1];
            gains.must_push(new);
        }
        for (link, new) in gains.iter().enumerate().filter(|(_, new)| new[0] | new[1] != 0) {
            let [a, b] = self.links[link];
            even |= self.make_true(a, new[0]) | self.make_true(b, new[1]);
        }
        (any != 0).then_some([odd, even])
    }

    /// The assumptions that rule out every way to meet a need.
    pub fn unmeetable(&self, need: Need) -> Assumptions {
        self.position.options(need).map(|way| self.ruled_out(way)).reduce(|all, under| all & under).unwrap_or(0)
    }
}
