//! The search for the easiest step: one technique family a file.

mod chains;
mod consequences;
mod fish;
mod forcing;
mod locked;
mod screen;
mod singles;
mod strong_links;
mod subsets;
mod uniqueness;
mod wings;

use core::cmp::Reverse;

use super::position::{Position, Touched};
use super::{Difficulty, Effect, Step, Technique};

/// Finds the easiest step of one kind. It may skip what has not changed since it last found none.
type Finder = fn(&Position, Touched) -> Option<Step>;

/// Every finder, beside the easiest technique that it can find, in the order of those techniques' values.
const FINDERS: [(Technique, Finder); 26] = [
    (Technique::FullHouse, singles::hidden),
    (Technique::DirectPointing, locked::direct_pointing),
    (Technique::DirectHiddenPair, subsets::direct_hidden::<2>),
    (Technique::NakedSingle, singles::naked),
    (Technique::DirectHiddenTriple, subsets::direct_hidden::<3>),
    (Technique::Pointing, locked::pointing),
    (Technique::Claiming, locked::claiming),
    (Technique::NakedPair, subsets::naked::<2>),
    (Technique::XWing, fish::find::<2>),
    (Technique::HiddenPair, subsets::hidden::<2>),
    (Technique::NakedTriple, subsets::naked::<3>),
    (Technique::Swordfish, fish::find::<3>),
    (Technique::HiddenTriple, subsets::hidden::<3>),
    (Technique::Skyscraper, strong_links::find),
    (Technique::XyWing, wings::find::<3, 3>),
    (Technique::UniqueRectangle, uniqueness::loops),
    (Technique::NakedQuad, subsets::naked::<4>),
    (Technique::Jellyfish, fish::find::<4>),
    (Technique::HiddenQuad, subsets::hidden::<4>),
    (Technique::WxyzWing, wings::find::<4, 5>),
    (Technique::Bug, uniqueness::bivalue_universal_grave),
    (Technique::XyCycle, chains::xy_cycle),
    (Technique::AlternatingCycle, chains::alternating),
    (Technique::Nishio, forcing::nishio),
    (Technique::CellForcingChains, forcing::multiple),
    (Technique::DynamicForcingChain, forcing::dynamic),
];

/// What has changed since each finder last found nothing.
#[derive(Clone, Debug)]
pub(super) struct Finders([Touched; FINDERS.len()]);

impl Finders {
    pub fn new() -> Self {
        Self([Touched::ALL; FINDERS.len()])
    }

    /// Tells every finder what a step has changed.
    pub fn note(&mut self, touched: Touched) {
        for unseen in self.0.iter_mut() {
            unseen.add(touched);
        }
    }

    /// The easiest step. If that is above the ceiling, the result is some step above the ceiling, or none.
    pub fn easiest(&mut self, position: &Position, ceiling: Difficulty) -> Option<Step> {
        let mut easiest = Easiest::default();
        for ((technique, find), unseen) in FINDERS.iter().zip(&mut self.0) {
            if technique.base() > ceiling || easiest.0.as_ref().is_some_and(|step| step.difficulty <= technique.base())
            {
                break;
            }
            let step = find(position, *unseen);
            if step.is_none() {
                *unseen = Touched::default();
            }
            easiest.offer(step);
        }
        easiest.0
    }
}

/// The easiest of the steps offered; of equals, the first that does most, where placing a digit does more than any
/// removal.
#[derive(Default)]
struct Easiest(Option<Step>);

impl Easiest {
    #[inline]
    fn offer(&mut self, step: Option<Step>) {
        let rank = |step: &Step| match &step.effect {
            Effect::Place(_) => (step.difficulty, Reverse(usize::MAX)),
            Effect::Remove(removals) => (step.difficulty, Reverse(removals.len())),
        };
        if step.as_ref().is_some_and(|step| self.0.as_ref().is_none_or(|easiest| rank(step) < rank(easiest))) {
            self.0 = step;
        }
    }
}

/// The numbers of the bits that are set, ascending.
#[inline]
fn set_bits(mut bits: u128) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        if bits == 0 {
            return None;
        }
        let lowest = bits.trailing_zeros() as usize;
        bits &= bits - 1;
        Some(lowest)
    })
}
