//! Forcing chains: proofs that branch.

use heapless::Vec;

use super::sweep::Sweep;
use super::trail::{Rules, Trail};
use crate::Candidates;
use crate::logic::need::{members, size};
use crate::logic::position::{Changes, Position};
use crate::logic::technique::length_surcharge;
use crate::logic::{Candidate, Chain, Need, Reason, Step, Technique};

/// The shortest chains from every way to meet a need to the same victim.
///
/// Read backwards, they lead from the victim to a need with no way left, which is how they are found.
pub fn multiple(position: &Position, _: Changes) -> Option<Step> {
    let (mut sweep, mut trail) = (Sweep::new(position), Trail::new(position, Rules::Links));
    let mut shortest: Option<(usize, Need, Candidate)> = None;
    let mut starved = Vec::<_, { Need::COUNT }>::new();
    while sweep.next_batch() {
        while sweep.advance().is_some() {}
        let needs = Need::all().filter(|&need| size(position.ways(need)) > 2);
        starved.clear();
        starved.extend(needs.map(|need| (need, sweep.starved(need))).filter(|&(_, worlds)| worlds != 0));
        let refuted = starved.iter().fold(0, |all, (_, worlds)| all | worlds);
        for (world, victim) in members(refuted).zip(sweep.assumptions(refuted)) {
            trail.assume(victim, true);
            let length = |way| {
                Some(trail.facts()[trail.about(way)?]).filter(|fact| !fact.truth).map(|fact| usize::from(fact.depth))
            };
            for &(need, _) in starved.iter().filter(|(_, worlds)| worlds >> world & 1 != 0) {
                if let Some(statements) = position.options(need).map(length).sum()
                    && shortest.is_none_or(|(fewest, ..)| statements < fewest)
                {
                    shortest = Some((statements, need, victim));
                }
            }
        }
    }
    let (statements, need, victim) = shortest?;
    trail.assume(victim, true);
    let mut candidates = Chain::new();
    for way in position.options(need) {
        trail.back_from(trail.about(way)?).try_for_each(|candidate| candidates.push(candidate).ok())?;
    }
    let technique = if need.unit().is_some() { Technique::UnitForcingChains } else { Technique::CellForcingChains };
    let step = Step::removing(technique, [victim].into_iter().collect(), || Reason::Forcing { need, candidates })?;
    Some(step.plus(length_surcharge(statements)))
}

pub fn nishio(position: &Position, changes: Changes) -> Option<Step> {
    contradiction(position, changes.digits, Rules::OneDigit, Technique::Nishio)
}

pub fn dynamic(position: &Position, _: Changes) -> Option<Step> {
    contradiction(position, Candidates::ALL, Rules::Singles, Technique::DynamicForcingChain)
}

/// The shortest refutation of the truth, or the falsity, of a candidate of these digits.
fn contradiction(position: &Position, digits: Candidates, rules: Rules, technique: Technique) -> Option<Step> {
    let mut trail = Trail::new(position, rules);
    // Nothing follows from the falsity of a candidate that has no strong link.
    let is_linked = |candidate: Candidate| candidate.needs().iter().any(|&(need, _)| size(position.ways(need)) == 2);
    let assumptions = position.candidates(digits).flat_map(|candidate| [(candidate, false), (candidate, true)]);
    let refutations =
        assumptions.filter(|&(candidate, truth)| truth || is_linked(candidate)).filter_map(|(candidate, truth)| {
            let ends = trail.assume(candidate, truth)?;
            let statements: usize = trail.support(ends).iter().map(|&marks| size(marks.into())).sum();
            Some((statements, candidate, truth))
        });
    let (statements, candidate, truth) = refutations.min_by_key(|&(statements, ..)| statements)?;

    let ends = trail.assume(candidate, truth)?;
    let support = trail.support(ends);
    // The true end is the last way to meet its need, and the false end rules it out.
    let used = trail
        .facts()
        .iter()
        .zip(&support)
        .enumerate()
        .skip(1)
        .filter(|&(index, (_, &marks))| marks != 0 && index != ends[0]);
    let mut forced = Vec::new();
    for (_, (fact, _)) in used.filter(|(_, (fact, _))| fact.truth) {
        forced.push((fact.candidate, fact.need)).ok()?;
    }
    let reason = Reason::Contradiction { forced, unmet: trail.facts()[ends[0]].need };
    let step = if truth {
        Step::removing(technique, [candidate].into_iter().collect(), || reason)?
    } else {
        Step::placing(technique, candidate, reason)
    };
    Some(step.plus(length_surcharge(statements)))
}
