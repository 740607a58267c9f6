//! Forcing chains: proofs that branch.

use heapless::Vec;

use super::consequences::{Consequences, Inferences};
use super::screen::Screen;
use super::set_bits;
use crate::Candidates;
use crate::logic::position::{Position, Touched};
use crate::logic::technique::length_surcharge;
use crate::logic::{Candidate, Chain, ForcedSingles, Need, Reason, Step, Technique};

/// The shortest chains from every way to meet a need to the same victim.
///
/// Read backwards, they lead from the victim to a need with no way left, which is how they are found.
pub fn multiple(position: &Position, _: Touched) -> Option<Step> {
    let mut screen = Screen::new(position);
    let mut consequences = Consequences::new(position, Inferences::Links);
    let mut shortest: Option<(usize, Need, Candidate)> = None;
    let mut unmeetable = Vec::<_, { Need::COUNT }>::new();
    while screen.next_batch() {
        while screen.advance().is_some() {}
        let needs = Need::all().filter(|&need| position.ways(need).len() > 2);
        unmeetable.clear();
        unmeetable.extend(needs.map(|need| (need, screen.unmeetable(need))).filter(|&(_, under)| under != 0));
        let refuted = unmeetable.iter().fold(0, |all, (_, under)| all | under);
        for (bit, victim) in set_bits(refuted).zip(screen.assumed(refuted)) {
            consequences.assume(victim, true);
            // How many statements lead from the victim to the falsity of a way.
            let length = |way| {
                let fact = consequences.facts()[consequences.about(way)?];
                if fact.truth { None } else { Some(usize::from(fact.depth)) }
            };
            for &(need, _) in unmeetable.iter().filter(|(_, under)| under >> bit & 1 != 0) {
                if let Some(statements) = position.options(need).map(length).sum()
                    && shortest.is_none_or(|(fewest, ..)| statements < fewest)
                {
                    shortest = Some((statements, need, victim));
                }
            }
        }
    }
    let (statements, need, victim) = shortest?;
    consequences.assume(victim, true);
    let mut candidates = Chain(Vec::new());
    for way in position.options(need) {
        candidates.append(consequences.back_from(consequences.about(way)?))?;
    }
    let technique = if need.unit().is_some() { Technique::UnitForcingChains } else { Technique::CellForcingChains };
    let step = Step::removing(technique, [victim].into_iter().collect(), || Reason::Forcing { need, candidates })?;
    Some(step.plus(length_surcharge(statements)))
}

/// An assumption that fails by the hidden singles of its own digit.
pub fn nishio(position: &Position, touched: Touched) -> Option<Step> {
    contradiction(position, touched.digits, Inferences::OneDigit, Technique::Nishio)
}

/// An assumption that fails by singles of any kind.
pub fn dynamic(position: &Position, _: Touched) -> Option<Step> {
    contradiction(position, Candidates::ALL, Inferences::Singles, Technique::DynamicForcingChain)
}

/// The shortest refutation of the truth, or the falsity, of a candidate of these digits.
fn contradiction(
    position: &Position,
    digits: Candidates,
    inferences: Inferences,
    technique: Technique,
) -> Option<Step> {
    let mut consequences = Consequences::new(position, inferences);
    // Nothing follows from the falsity of a candidate that has no strong link.
    let is_linked = |candidate: Candidate| candidate.needs().iter().any(|&(need, _)| position.ways(need).len() == 2);
    let assumptions = position.candidates(digits).flat_map(|candidate| [(candidate, false), (candidate, true)]);
    let refutations =
        assumptions.filter(|&(candidate, truth)| truth || is_linked(candidate)).filter_map(|(candidate, truth)| {
            let ends = consequences.assume(candidate, truth)?;
            // A fact that both ends rest on is stated twice.
            let statements: usize =
                consequences.support(ends).iter().map(|&marks| usize::from((marks & 1) + (marks >> 1))).sum();
            Some((statements, candidate, truth))
        });
    let (statements, candidate, truth) = refutations.min_by_key(|&(statements, ..)| statements)?;

    let ends = consequences.assume(candidate, truth)?;
    let support = consequences.support(ends);
    // The true end is the last way to meet its need, and the false end rules it out. So that need is left unmet.
    let [true_end, _] = ends;
    let mut forced = Vec::new();
    for (index, (fact, &marks)) in consequences.facts().iter().zip(&support).enumerate().skip(1) {
        if fact.truth && marks != 0 && index != true_end {
            forced.push((fact.candidate, fact.need)).ok()?;
        }
    }
    let reason = Reason::Contradiction { forced: ForcedSingles(forced), unmet: consequences.facts()[true_end].need };
    let step = if truth {
        Step::removing(technique, [candidate].into_iter().collect(), || reason)?
    } else {
        Step::placing(technique, candidate, reason)
    };
    Some(step.plus(length_surcharge(statements)))
}
