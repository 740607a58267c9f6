//! Alternating chains: strong links of any kind, each ending at a candidate that excludes the next one's start.
//!
//! If the first candidate is false then the second is true, so the third is false, and so on to the last, which is
//! true. So one end or the other is true, and a *victim*, a candidate that both ends exclude, is false.

use heapless::Vec;

use super::Easiest;
use super::consequences::{Consequences, Inferences};
use super::screen::Screen;
use crate::logic::position::{Position, Touched};
use crate::logic::technique::length_surcharge;
use crate::logic::{Candidate, Chain, Need, Reason, Removals, Step, Technique};
use crate::must_push::MustPush;
use crate::{Cell, CellSet};

/// The easiest of the shortest chains.
pub fn alternating(position: &Position, _: Touched) -> Option<Step> {
    let mut easiest = Easiest::default();
    let mut screen = Screen::new(position);
    let mut consequences = Consequences::new(position, Inferences::Links);
    let mut fewest_links = usize::MAX;
    let mut victims = Vec::<Candidate, { Candidate::COUNT }>::new();
    while screen.next_batch() {
        // The Nth wave holds the assumptions that a chain of N links refutes.
        let waves = core::iter::from_fn(|| screen.advance()).flatten();
        if let Some((links, refuted)) = (1..=fewest_links).zip(waves).find(|&(_, refuted)| refuted != 0) {
            if links < fewest_links {
                victims.clear();
            }
            fewest_links = links;
            victims.extend(screen.assumed(refuted));
        }
    }
    for &victim in &victims {
        easiest.offer(consequences.assume(victim, true).and_then(|ends| step(position, join(&consequences, ends)?)));
    }
    easiest.0
}

/// The chain that two contradicting lines of consequences make where they meet. Both start at the victim, which is left
/// out.
fn join(consequences: &Consequences, [truth, falsity]: [usize; 2]) -> Option<Chain> {
    let mut chain = Chain::collect(consequences.back_from(truth))?;
    chain.0.reverse();
    chain.append(consequences.back_from(falsity).skip(1))?;
    Chain::collect(chain.get(1..chain.len() - 1)?.iter().copied())
}

/// The easiest closed chain of cells with two candidates, which is worth less than any open one.
pub fn xy_cycle(position: &Position, _: Touched) -> Option<Step> {
    let mut easiest = Easiest::default();
    let bivalue = position.bivalue();
    // A breadth-first search. Each entry is a false candidate, with the index of the entry that made it false. A cell
    // is reached once for each of its two digits at most.
    let mut queue = Vec::<(Candidate, usize), { 2 * 81 }>::new();
    // The other candidate of a false one's cell, which is then true.
    let other = |not: Candidate| Some(Candidate { digit: (position.digits(not.cell) - not.digit).first()?, ..not });
    for first in bivalue.iter().flat_map(|cell| position.options(Need::cell(cell))) {
        // A useful cycle has a link with a victim. Only the cycles that such a link closes, from a later cell, are
        // sought.
        let sight = first.cell.peers() & position.holders(first.digit);
        let closes = |&cell: &Cell| cell > first.cell && !(cell.peers() & sight).is_empty();
        let goals: CellSet = (sight & bivalue).iter().filter(closes).collect();
        if goals.is_empty() {
            continue;
        }
        let mut unseen = [bivalue - first.cell; 9];
        queue.clear();
        queue.must_push((first, 0));
        let mut next = 0;
        while let Some(Candidate { cell, digit }) = queue.get(next).and_then(|&(not, _)| other(not)) {
            if digit == first.digit && goals.contains(cell) {
                let back = core::iter::successors(Some(next), |&at| (at != 0).then(|| queue[at].1));
                let ends = back.flat_map(|at| [other(queue[at].0), Some(queue[at].0)]).flatten();
                easiest.offer(Chain::collect(ends).and_then(|chain| step(position, chain)));
                break;
            }
            let reached = cell.peers() & position.holders(digit) & unseen[digit.index()];
            unseen[digit.index()] -= reached;
            queue.extend(reached.iter().map(|cell| (Candidate { cell, digit }, next)));
            next += 1;
        }
    }
    easiest.0
}

/// The step that a chain makes, if it removes anything.
fn step(position: &Position, candidates: Chain) -> Option<Step> {
    let (&first, &last) = (candidates.first()?, candidates.last()?);
    let closed = first.excludes(last);
    let mut removals = Removals::default();
    remove_rivals(position, [first, last], &mut removals);
    if closed {
        // Round a cycle, every weak link is strong too.
        for &link in candidates[1..].as_chunks().0.iter() {
            remove_rivals(position, link, &mut removals);
        }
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
        removals.add(a.digit, position.holders(a.digit) & a.cell.peers() & b.cell.peers());
    }
    for (one, other) in [(a, b), (b, a)] {
        let cellmates = position.options(Need::cell(one.cell));
        for rival in cellmates.filter(|&rival| rival != one && rival.excludes(other)) {
            removals.add(rival.digit, rival.cell);
        }
    }
}
