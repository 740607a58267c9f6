//! Alternating chains: strong links of any kind, each ending at a candidate that excludes the next one's start.

use heapless::Vec;

use super::Best;
use super::sweep::Sweep;
use super::trail::{Rules, Trail};
use crate::logic::position::{Changes, Position};
use crate::logic::technique::length_surcharge;
use crate::logic::{Candidate, Chain, Need, Reason, Removals, Step, Technique};
use crate::{Cell, CellSet};

/// The easiest of the shortest chains.
pub fn alternating(position: &Position, _: Changes) -> Option<Step> {
    let mut best = Best::default();
    let (mut sweep, mut trail) = (Sweep::new(position), Trail::new(position, Rules::Links));
    let (mut fewest_links, mut victims) = (usize::MAX, Vec::<Candidate, { Candidate::COUNT }>::new());
    while sweep.next_batch() {
        let waves = core::iter::from_fn(|| sweep.advance()).flatten();
        if let Some((links, refuted)) = (1..=fewest_links).zip(waves).find(|&(_, refuted)| refuted != 0) {
            if links < fewest_links {
                victims.clear();
            }
            fewest_links = links;
            victims.extend(sweep.assumptions(refuted));
        }
    }
    for &victim in &victims {
        best.offer(trail.assume(victim, true).and_then(|ends| step(position, join(&trail, ends)?)));
    }
    best.0
}

/// The chain that two trails from a victim make where they meet, without the victim.
fn join(trail: &Trail, [truth, falsity]: [usize; 2]) -> Option<Chain> {
    let mut chain = Chain::new();
    trail.back_from(truth).try_for_each(|candidate| chain.push(candidate).ok())?;
    chain.reverse();
    trail.back_from(falsity).skip(1).try_for_each(|candidate| chain.push(candidate).ok())?;
    Chain::from_slice(chain.get(1..chain.len() - 1)?).ok()
}

/// The easiest closed chain of cells with two candidates, which is worth less than any open one.
pub fn xy_cycle(position: &Position, _: Changes) -> Option<Step> {
    let mut best = Best::default();
    let bivalue = position.bivalue();
    // Each cell reached, with the digit that it is not, and where in the queue that was forced.
    let mut queue = Vec::<(Candidate, usize), { 2 * 81 }>::new();
    let other = |not: Candidate| Some(Candidate { digit: (position.digits(not.cell) - not.digit).first()?, ..not });
    for first in bivalue.iter().flat_map(|cell| position.options(Need::cell(cell))) {
        // Some link of a useful cycle has a victim: let it be the one that closes it, from a later cell.
        let sight = first.cell.peers() & position.homes(first.digit);
        let closes = |&cell: &Cell| cell > first.cell && !(cell.peers() & sight).is_empty();
        let goals: CellSet = (sight & bivalue).iter().filter(closes).collect();
        if goals.is_empty() {
            continue;
        }
        let mut unseen = [bivalue - first.cell; 9];
        queue.clear();
        queue.extend([(first, 0)]);
        let mut next = 0;
        while let Some(Candidate { cell, digit }) = queue.get(next).and_then(|&(not, _)| other(not)) {
            if digit == first.digit && goals.contains(cell) {
                let back = core::iter::successors(Some(next), |&at| (at != 0).then(|| queue[at].1));
                let mut chain = Chain::new();
                let mut ends = back.flat_map(|at| other(queue[at].0).into_iter().chain([queue[at].0]));
                best.offer(ends.try_for_each(|end| chain.push(end).ok()).and_then(|()| step(position, chain)));
                break;
            }
            let reached = cell.peers() & position.homes(digit) & unseen[digit.index()];
            unseen[digit.index()] -= reached;
            queue.extend(reached.iter().map(|cell| (Candidate { cell, digit }, next)));
            next += 1;
        }
    }
    best.0
}

fn step(position: &Position, candidates: Chain) -> Option<Step> {
    let (&first, &last) = (candidates.first()?, candidates.last()?);
    let closed = first.excludes(last);
    let mut removals = Removals::default();
    remove_rivals(position, [first, last], &mut removals);
    if closed {
        // Round a cycle, every weak link is strong too.
        candidates[1..].as_chunks().0.iter().for_each(|&link| remove_rivals(position, link, &mut removals));
    }
    let in_cells = candidates.as_chunks().0.iter().all(|[a, b]| a.cell == b.cell);
    let (technique, statements) = match (closed, in_cells) {
        (true, true) => (Technique::XyCycle, candidates.len()),
        (true, false) => (Technique::AlternatingCycle, candidates.len()),
        // An open chain also states its victim, as true and as false.
        (false, true) => (Technique::XyChain, candidates.len() + 2),
        (false, false) => (Technique::AlternatingChain, candidates.len() + 2),
    };
    let step = Step::removing(technique, removals, || Reason::Chain { candidates, closed })?;
    Some(step.plus(length_surcharge(statements)))
}

/// One of two candidates is true: whatever both exclude is false.
fn remove_rivals(position: &Position, [a, b]: [Candidate; 2], removals: &mut Removals) {
    if a.digit == b.digit {
        removals.add(a.digit, position.homes(a.digit) & a.cell.peers() & b.cell.peers());
    }
    for (one, other) in [(a, b), (b, a)] {
        let cellmates = position.options(Need::cell(one.cell));
        for rival in cellmates.filter(|&rival| rival != one && rival.excludes(other)) {
            removals.add(rival.digit, rival.cell);
        }
    }
}
