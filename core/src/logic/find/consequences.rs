//! What follows from one assumption, nearest consequences first, each with its cause.
//!
//! A true candidate makes the other ways to meet its needs false, and a false one makes the last way true. Assume
//! 1r1c1, with r1c5 left at {1 2}: then 1r1c5 is false, so 2r1c5 is true, and so on until two facts disagree.

use heapless::Vec;

use crate::logic::position::Position;
use crate::logic::{Candidate, Need};
use crate::model::places::Places;

/// Which inferences may be drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Inferences {
    /// A candidate is true only as the other end of a strong link, so each fact has one cause.
    Links,
    /// Hidden singles of the assumed digit.
    OneDigit,
    /// All singles.
    Singles,
}

/// A candidate is true, or false.
#[derive(Clone, Copy)]
pub struct Fact {
    pub candidate: Candidate,
    pub truth: bool,
    /// The need that it shares with its cause.
    pub need: Need,
    /// The index of its cause: of the last, if it has several.
    cause: u16,
    /// How many facts lead to it through those causes, itself included.
    pub depth: u16,
}

/// Up to its first contradiction, there is at most one fact about each candidate.
const MOST_FACTS: usize = Candidate::COUNT + 1;

/// The index of the fact that all others follow from.
const ASSUMPTION: usize = 0;

/// The facts that follow from the last assumption, in a breadth-first queue.
pub struct Consequences<'a> {
    position: &'a Position,
    inferences: Inferences,
    facts: Vec<Fact, MOST_FACTS>,
    /// For each candidate, one more than the index of the first fact about it, or 0.
    known: [u16; Candidate::COUNT],
    /// The ways that no fact followed so far has ruled out.
    ways: [Places; Need::COUNT],
}

impl<'a> Consequences<'a> {
    pub fn new(position: &'a Position, inferences: Inferences) -> Self {
        Self { position, inferences, facts: Vec::new(), known: [0; Candidate::COUNT], ways: *position.all_ways() }
    }

    /// Follows an assumption up to the first two facts that contradict each other: the true, then the false.
    pub fn assume(&mut self, candidate: Candidate, truth: bool) -> Option<[usize; 2]> {
        for fact in &self.facts {
            self.known[fact.candidate.index()] = 0;
        }
        self.facts.clear();
        self.ways = *self.position.all_ways();
        self.learn(Fact { candidate, truth, need: Need::cell(candidate.cell), cause: 0, depth: 1 });
        // A candidate's first need is its cell's, which is the only one that leads to other digits.
        let first_need = usize::from(self.inferences == Inferences::OneDigit);
        let mut next = 0;
        while let Some(&fact) = self.facts.get(next) {
            for &(need, way) in &fact.candidate.needs()[first_need..] {
                let others = self.ways[need.index()] - way;
                let all_others = self.position.ways(need) - way;
                let implied = if fact.truth {
                    others
                } else {
                    self.ways[need.index()] = others;
                    if self.inferences == Inferences::Links { if_single(all_others) } else { if_single(others) }
                };
                for candidate in need.select(implied) {
                    let implied =
                        Fact { candidate, truth: !fact.truth, need, cause: next as u16, depth: fact.depth + 1 };
                    if let Some(contradiction) = self.learn(implied) {
                        return Some(contradiction);
                    }
                }
            }
            next += 1;
        }
        None
    }

    /// Adds a fact unless it is known, and returns the contradiction that it makes, if any.
    #[inline]
    fn learn(&mut self, fact: Fact) -> Option<[usize; 2]> {
        let earlier = self.about(fact.candidate);
        let index = self.facts.len();
        if earlier.is_some_and(|earlier| self.facts[earlier].truth == fact.truth) {
            return None;
        }
        self.facts.push(fact).ok()?;
        if earlier.is_none() {
            self.known[fact.candidate.index()] = index as u16 + 1;
        }
        earlier.map(|earlier| if fact.truth { [index, earlier] } else { [earlier, index] })
    }

    pub fn facts(&self) -> &[Fact] {
        &self.facts
    }

    /// The index of the first fact about a candidate.
    #[inline]
    pub fn about(&self, candidate: Candidate) -> Option<usize> {
        usize::from(self.known[candidate.index()]).checked_sub(1)
    }

    /// The candidates on the way from a fact back to the assumption, both included.
    pub fn back_from(&self, fact: usize) -> impl Iterator<Item = Candidate> {
        let cause = |&fact: &usize| (fact != ASSUMPTION).then(|| usize::from(self.facts[fact].cause));
        core::iter::successors(Some(fact), cause).map(|fact| self.facts[fact].candidate)
    }

    /// For each fact, which of two contradicting facts rest on it: bit 0 for the first, and bit 1 for the second.
    pub fn support(&self, ends: [usize; 2]) -> Vec<u8, MOST_FACTS> {
        let mut marks: Vec<u8, MOST_FACTS> = self.facts.iter().map(|_| 0).collect();
        marks[ends[0]] = 1;
        marks[ends[1]] = 2;
        for (index, fact) in self.facts.iter().enumerate().skip(1).rev() {
            let mark = marks[index];
            if mark != 0 && fact.truth {
                let rivals = self.position.options(fact.need).filter(|&rival| rival != fact.candidate);
                for cause in rivals.filter_map(|rival| self.about(rival)) {
                    marks[cause] |= mark;
                }
            } else {
                marks[usize::from(fact.cause)] |= mark;
            }
        }
        marks
    }
}

/// These ways if there is just one, and otherwise none.
#[inline]
fn if_single(ways: Places) -> Places {
    if ways.is_single() { ways } else { Places::NONE }
}
