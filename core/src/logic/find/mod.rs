//! The search for the easiest step: one technique family a file.

mod chains;
mod fish;
mod forcing;
mod locked;
mod singles;
mod strong_links;
mod subsets;
mod sweep;
mod trail;
mod uniqueness;
mod wings;

use core::cmp::Reverse;

use super::position::{Changes, Position};
use super::{Difficulty, Effect, Step, Technique};

/// Finds the easiest step of one kind. It may skip what has not changed since it last found none.
type Finder = fn(&Position, Changes) -> Option<Step>;

/// Each finder after the easiest technique that it finds, in the order of their values.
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
    (Technique::Bug, uniqueness::grave),
    (Technique::XyCycle, chains::xy_cycle),
    (Technique::AlternatingCycle, chains::alternating),
    (Technique::Nishio, forcing::nishio),
    (Technique::CellForcingChains, forcing::multiple),
    (Technique::DynamicForcingChain, forcing::dynamic),
];

/// What has changed since each finder last found nothing.
#[derive(Clone, Debug)]
pub(super) struct Finders([Changes; FINDERS.len()]);

impl Finders {
    pub fn new() -> Self {
        Self([Changes::ALL; FINDERS.len()])
    }

    pub fn note(&mut self, changes: Changes) {
        self.0.iter_mut().for_each(|unseen| unseen.add(changes));
    }

    /// The easiest step, unless that is above the ceiling: then any step, or none.
    pub fn easiest(&mut self, position: &Position, ceiling: Difficulty) -> Option<Step> {
        let mut best = Best::default();
        for ((technique, find), unseen) in FINDERS.iter().zip(&mut self.0) {
            if technique.base() > ceiling || best.0.as_ref().is_some_and(|step| step.difficulty <= technique.base()) {
                break;
            }
            match find(position, *unseen) {
                None => *unseen = Changes::default(),
                step => best.offer(step),
            }
        }
        best.0
    }
}

/// The easiest of the steps offered; of equals, the first that does most.
#[derive(Default)]
struct Best(Option<Step>);

impl Best {
    #[inline]
    fn offer(&mut self, step: Option<Step>) {
        let rank = |step: &Step| match &step.effect {
            Effect::Place(_) => (step.difficulty, Reverse(usize::MAX)),
            Effect::Remove(removals) => (step.difficulty, Reverse(removals.len())),
        };
        if step.as_ref().is_some_and(|step| self.0.as_ref().is_none_or(|best| rank(step) < rank(best))) {
            self.0 = step;
        }
    }
}
