//! Chains of one digit: skyscrapers, kites, turbot fish and longer X-chains.

use heapless::Vec;

use super::Best;
use crate::logic::need::{Mask, members, size};
use crate::logic::position::{Changes, Position, cells_of, seeing};
use crate::logic::technique::length_surcharge;
use crate::logic::{Link, Need, Reason, Step, Technique};
use crate::{CellSet, Digit, Unit, UnitKind};

/// The thirds of a unit, then the columns of a box.
const GROUPS: [Mask; 6] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444];

/// One for each unit.
const MOST_LINKS: usize = 27;

/// A set of a [`Web`]'s arcs.
type Arcs = u128;

pub fn find(position: &Position, changes: Changes) -> Option<Step> {
    let mut best = Best::default();
    for digit in changes.digits.iter() {
        let mut web = Web { position, digit, arcs: Vec::new() };
        web.weave();
        if !web.offer_chains(web.select(|_| true), &mut best) {
            continue;
        }
        // Of two chains between the same ends the more regular is the easier, so each kind gets a search of its own.
        for kinds in 1..8 {
            web.offer_chains(web.select(|link| !is_grouped(link) && kinds & kind_bit(link) != 0), &mut best);
        }
    }
    best.0
}

/// A link with a direction: if the digit is not at its start, it is at its end.
struct Arc {
    link: Link,
    start: CellSet,
    /// The digit's places that see the whole start, and those that see the whole end.
    sights: [CellSet; 2],
    /// The arcs whose start its end rules out.
    next: Arcs,
    /// The arcs at which a chain from it would have a victim.
    goals: Arcs,
}

/// The strong links of one digit.
struct Web<'a> {
    position: &'a Position,
    digit: Digit,
    arcs: Vec<Arc, { Arcs::BITS as usize }>,
}

impl Web<'_> {
    fn weave(&mut self) {
        for unit in Unit::ALL {
            let places = self.position.ways(Need::place(unit, self.digit));
            if size(places) == 2 {
                self.split(unit, places, places & (places - 1));
            } else if places != 0 {
                let groups = if unit.kind() == UnitKind::Box { &GROUPS[..] } else { &GROUPS[..3] };
                groups.iter().for_each(|group| self.split(unit, places, places & group));
            }
        }
        self.connect();
    }

    fn connect(&mut self) {
        // For each cell: the arcs whose start begins there, and those whose end it sees.
        let (mut starting, mut seen): ([Arcs; 81], [Arcs; 81]) = ([0; 81], [0; 81]);
        let mut grouped = 0;
        for (index, arc) in self.arcs.iter().enumerate() {
            arc.start.first().into_iter().for_each(|cell| starting[cell.index()] |= 1 << index);
            arc.sights[1].iter().for_each(|cell| seen[cell.index()] |= 1 << index);
            grouped |= Arcs::from(size(arc.link.parts[0]) > 1) << index;
        }
        let gather = |arcs: &[Arcs; 81], cells: CellSet| cells.iter().fold(0, |all, cell| all | arcs[cell.index()]);
        for index in 0..self.arcs.len() {
            let Arc { link, sights: [behind, ahead], .. } = self.arcs[index];
            // A start inside the unit would be the arc's own, which leads nowhere new.
            let ahead = ahead - link.unit.cell_set();
            let near = gather(&starting, ahead);
            let astray = members(near & grouped).filter(|&arc| !(self.arcs[arc].start - ahead).is_empty());
            self.arcs[index].next = astray.fold(near, |next, arc| next & !(1 << arc));
            self.arcs[index].goals = gather(&seen, behind);
        }
    }

    /// Adds the link between a part of the places and the rest, if each leads out of the unit.
    #[inline]
    fn split(&mut self, unit: Unit, places: Mask, part: Mask) {
        let homes = self.position.homes(self.digit);
        let (rest, outside) = (places & !part, homes - unit.cell_set());
        let (near, far) = (seeing(unit, part) & homes, seeing(unit, rest) & homes);
        if (part == 0) | (rest == 0) | (near & outside).is_empty() | (far & outside).is_empty() {
            return;
        }
        for (parts, sights) in [([part, rest], [near, far]), ([rest, part], [far, near])] {
            let link = Link { unit, parts };
            if !self.arcs.iter().rev().take_while(|arc| arc.link.unit == unit).any(|arc| arc.link == link) {
                // A link that finds no room is only a chance missed.
                let _ = self.arcs.push(Arc { link, start: cells_of(unit, parts[0]), sights, next: 0, goals: 0 });
            }
        }
    }

    fn select(&self, wanted: impl Fn(Link) -> bool) -> Arcs {
        self.arcs.iter().rev().fold(0, |arcs, arc| arcs << 1 | Arcs::from(wanted(arc.link)))
    }

    /// Offers the shortest chains of these arcs from each of them, and tells whether there were any, of any length.
    fn offer_chains(&self, allowed: Arcs, best: &mut Best) -> bool {
        let mut any = false;
        // The arcs first reached at each distance.
        let mut waves = Vec::<Arcs, MOST_LINKS>::new();
        for first in members(allowed) {
            waves.clear();
            let (mut unseen, mut wave, mut ends) = (allowed, 1 << first, 0);
            while wave != 0 && ends == 0 && waves.push(wave).is_ok() {
                unseen &= !wave;
                wave = members(wave).fold(0, |next, arc| next | self.arcs[arc].next) & unseen;
                ends = wave & self.arcs[first].goals;
            }
            for last in members(ends) {
                let mut earlier = waves.iter().rev();
                let back = |&arc: &usize| members(*earlier.next()?).find(|&from| self.arcs[from].next >> arc & 1 != 0);
                best.offer(self.step(core::iter::successors(Some(last), back)));
                any = true;
            }
        }
        any
    }

    /// The step of the chain with these arcs, last first.
    fn step(&self, backwards: impl Iterator<Item = usize>) -> Option<Step> {
        let mut arcs = Vec::<&Arc, MOST_LINKS>::new();
        backwards.map(|arc| &self.arcs[arc]).try_for_each(|arc| arcs.push(arc).ok())?;
        arcs.reverse();
        let (first, last) = (arcs.first()?, arcs.last()?);
        let closed = (first.start - last.sights[1]).is_empty();
        let mut victims = first.sights[0] & last.sights[1];
        if closed {
            victims |= arcs.windows(2).map(|pair| pair[0].sights[1] & pair[1].sights[0]).collect::<CellSet>();
        }
        let links: Vec<Link, MOST_LINKS> = arcs.iter().map(|arc| arc.link).collect();
        let (technique, surcharge) = classify(&links, closed)?;
        let reason = || Reason::StrongLinks { digit: self.digit, links, closed };
        Some(Step::removing(technique, self.position.among(victims, self.digit.into()), reason)?.plus(surcharge))
    }
}

/// The technique of a chain, and the tenths that its shape and length add.
fn classify(links: &[Link], closed: bool) -> Option<(Technique, u8)> {
    const ROW: u8 = 1 << UnitKind::Row as u8;
    const COLUMN: u8 = 1 << UnitKind::Column as u8;
    const BOX: u8 = 1 << UnitKind::Box as u8;
    let kinds = links.iter().fold(0, |kinds, &link| kinds | kind_bit(link));
    let grouped = links.iter().any(|&link| is_grouped(link));
    let irregularity = match kinds {
        _ if grouped => 3,
        ROW | COLUMN => 0,
        _ if kinds == ROW | COLUMN | BOX => 2,
        _ => 1,
    };
    let longer = if closed { Technique::XCycle } else { Technique::XChain };
    Some(match links.len() {
        2 if kinds & BOX != 0 => (Technique::TurbotFish, irregularity),
        2 if kinds == ROW | COLUMN => (Technique::Kite, irregularity),
        2 => (Technique::Skyscraper, irregularity),
        3 => (longer, irregularity),
        4 => (longer, 4 + irregularity),
        // From here on the scale goes by length alone, from 6.5 and 6.6, and has no value for groups.
        _ if grouped => return None,
        length if closed => (longer, 11 + length_surcharge(2 * length)),
        length => (longer, 12 + length_surcharge(2 * length + 2)),
    })
}

fn kind_bit(link: Link) -> u8 {
    1 << link.unit.kind() as u8
}

fn is_grouped(link: Link) -> bool {
    size(link.parts[0] | link.parts[1]) > 2
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Puzzles that need five links or more are too rare for an example to be found.
    #[test]
    fn long_chains_are_valued_by_length() {
        let value = |links: &[Link], closed| classify(links, closed).map(|(kind, more)| kind.base().tenths() + more);
        let (plain, grouped) =
            (Link { unit: Unit::ROWS[0], parts: [1, 8] }, Link { unit: Unit::ROWS[0], parts: [3, 8] });
        assert_eq!([value(&[plain; 5], false), value(&[plain; 7], false)], [Some(69), Some(70)]);
        assert_eq!([value(&[plain; 5], true), value(&[plain; 6], true)], [Some(67), Some(68)]);
        assert_eq!([value(&[grouped; 4], false), value(&[grouped; 5], false)], [Some(61), None]);
    }
}
