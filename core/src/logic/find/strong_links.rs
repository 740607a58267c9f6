//! Chains of one digit: skyscrapers, kites, turbot fish and longer X-chains.
//!
//! A strong link splits a digit's places in a unit in two parts, one of which holds it. Links are chained where the end
//! of one sees the start of the next. If the 5 of row 1 is in c2 or c8, and that of row 6 in c8 or c3, then r1c8 and
//! r6c8 are not both 5. So r1c2 or r6c3 is, and any *victim* that sees both loses its 5.

use heapless::Vec;

use super::{Easiest, set_bits};
use crate::logic::list::MOST_LINKS;
use crate::logic::position::{Position, Touched, cells_of, seeing};
use crate::logic::technique::length_surcharge;
use crate::logic::{Link, Links, Need, Reason, Step, Technique};
use crate::model::places::Places;
use crate::{CellSet, Digit, Unit, UnitKind};

/// The groups of places that a link may end in, as bits: the thirds of a unit, then the columns of a box.
const GROUPS: [u16; 6] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444];

/// Sets of kinds of unit, as bits.
const ROW: u8 = 1 << UnitKind::Row as u8;
const COLUMN: u8 = 1 << UnitKind::Column as u8;
const BOX: u8 = 1 << UnitKind::Box as u8;

/// A set of a [`LinkGraph`]'s edges.
type Edges = u128;

pub fn find(position: &Position, touched: Touched) -> Option<Step> {
    let mut easiest = Easiest::default();
    for digit in touched.digits {
        let mut graph = LinkGraph { position, digit, edges: Vec::new() };
        graph.build();
        if !graph.offer_chains(graph.select(|_| true), &mut easiest) {
            continue;
        }
        // Of two chains between the same ends the more regular is the easier, so each kind gets a search of its own.
        for kinds in 1..=ROW | COLUMN | BOX {
            graph.offer_chains(graph.select(|link| !is_grouped(link) && kinds & kind_bit(link) != 0), &mut easiest);
        }
    }
    easiest.0
}

/// A link with a direction: if the digit is not at its start, it is at its end.
struct Edge {
    link: Link,
    start: CellSet,
    /// The digit's places that see the whole start, and those that see the whole end.
    sights: [CellSet; 2],
    /// The edges whose start its end rules out.
    next: Edges,
    /// The edges at which a chain from it would have a victim.
    goals: Edges,
}

/// The strong links of one digit.
struct LinkGraph<'a> {
    position: &'a Position,
    digit: Digit,
    edges: Vec<Edge, { Edges::BITS as usize }>,
}

impl LinkGraph<'_> {
    /// Finds every link of the digit, and how they can be chained.
    fn build(&mut self) {
        for unit in Unit::ALL {
            let places = self.position.ways(Need::place(unit, self.digit));
            if places.len() == 2 {
                self.split(unit, places, places.without_first());
            } else if !places.is_empty() {
                let groups = if unit.kind() == UnitKind::Box { &GROUPS[..] } else { &GROUPS[..3] };
                for &group in groups.iter() {
                    self.split(unit, places, places & Places::from_bits_truncate(group));
                }
            }
        }
        self.connect();
    }

    /// Fills in each edge's `next` and `goals`.
    fn connect(&mut self) {
        // For each cell: the edges whose start begins there, and those whose end it sees.
        let mut starting: [Edges; 81] = [0; 81];
        let mut seen: [Edges; 81] = [0; 81];
        let mut grouped = 0;
        for (index, edge) in self.edges.iter().enumerate() {
            if let Some(cell) = edge.start.first() {
                starting[cell.index()] |= 1 << index;
            }
            for cell in edge.sights[1] {
                seen[cell.index()] |= 1 << index;
            }
            grouped |= Edges::from(edge.link.parts[0].len() > 1) << index;
        }
        let gather = |edges: &[Edges; 81], cells: CellSet| cells.iter().fold(0, |all, cell| all | edges[cell.index()]);
        for index in 0..self.edges.len() {
            let Edge { link, sights: [behind, ahead], .. } = self.edges[index];
            // A start inside the unit would be the edge's own, which leads nowhere new.
            let ahead = ahead - link.unit.cell_set();
            let near = gather(&starting, ahead);
            // A group is ruled out only if all of its cells are in sight.
            let astray = set_bits(near & grouped).filter(|&edge| !(self.edges[edge].start - ahead).is_empty());
            self.edges[index].next = astray.fold(near, |next, edge| next & !(1 << edge));
            self.edges[index].goals = gather(&seen, behind);
        }
    }

    /// Adds the link between a part of the places and the rest, if each leads out of the unit.
    #[inline]
    fn split(&mut self, unit: Unit, places: Places, part: Places) {
        let holders = self.position.holders(self.digit);
        let rest = places - part;
        let outside = holders - unit.cell_set();
        let (near, far) = (seeing(unit, part) & holders, seeing(unit, rest) & holders);
        if part.is_empty() | rest.is_empty() | (near & outside).is_empty() | (far & outside).is_empty() {
            return;
        }
        for (parts, sights) in [([part, rest], [near, far]), ([rest, part], [far, near])] {
            let link = Link { unit, parts };
            if !self.edges.iter().rev().take_while(|edge| edge.link.unit == unit).any(|edge| edge.link == link) {
                // A link that finds no room is only a chance missed.
                let _ = self.edges.push(Edge { link, start: cells_of(unit, parts[0]), sights, next: 0, goals: 0 });
            }
        }
    }

    fn select(&self, wanted: impl Fn(Link) -> bool) -> Edges {
        self.edges.iter().rev().fold(0, |edges, edge| edges << 1 | Edges::from(wanted(edge.link)))
    }

    /// Offers the shortest chains of these edges from each of them, and tells whether there were any, of any length.
    fn offer_chains(&self, allowed: Edges, easiest: &mut Easiest) -> bool {
        let mut any = false;
        // The edges first reached at each distance.
        let mut waves = Vec::<Edges, MOST_LINKS>::new();
        for first in set_bits(allowed) {
            waves.clear();
            let mut unseen = allowed;
            let mut wave = 1 << first;
            let mut ends = 0;
            while wave != 0 && ends == 0 && waves.push(wave).is_ok() {
                unseen &= !wave;
                wave = set_bits(wave).fold(0, |next, edge| next | self.edges[edge].next) & unseen;
                ends = wave & self.edges[first].goals;
            }
            for last in set_bits(ends) {
                let mut earlier = waves.iter().rev();
                let back =
                    |&edge: &usize| set_bits(*earlier.next()?).find(|&from| self.edges[from].next >> edge & 1 != 0);
                easiest.offer(self.step(core::iter::successors(Some(last), back)));
                any = true;
            }
        }
        any
    }

    /// The step of the chain with these edges, last first.
    fn step(&self, backwards: impl Iterator<Item = usize>) -> Option<Step> {
        let mut edges = Vec::<&Edge, MOST_LINKS>::new();
        backwards.map(|edge| &self.edges[edge]).try_for_each(|edge| edges.push(edge).ok())?;
        edges.reverse();
        let (first, last) = (edges.first()?, edges.last()?);
        let closed = (first.start - last.sights[1]).is_empty();
        let mut victims = first.sights[0] & last.sights[1];
        if closed {
            victims |= edges.windows(2).map(|pair| pair[0].sights[1] & pair[1].sights[0]).collect::<CellSet>();
        }
        let links: Vec<Link, MOST_LINKS> = edges.iter().map(|edge| edge.link).collect();
        let (technique, surcharge) = classify(&links, closed)?;
        let reason = || Reason::StrongLinks { digit: self.digit, links: Links(links), closed };
        Some(Step::removing(technique, self.position.among(victims, self.digit.into()), reason)?.plus(surcharge))
    }
}

/// The technique of a chain, and the tenths that its shape and length add.
fn classify(links: &[Link], closed: bool) -> Option<(Technique, u8)> {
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
    (link.parts[0] | link.parts[1]).len() > 2
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Puzzles that need five links or more are too rare for an example to be found.
    #[test]
    fn long_chains_are_valued_by_length() {
        let value = |links: &[Link], closed| classify(links, closed).map(|(kind, more)| kind.base().tenths() + more);
        let plain = Link { unit: Unit::ROWS[0], parts: [0b0001, 0b1000].map(Places::from_bits_truncate) };
        let grouped = Link { unit: Unit::ROWS[0], parts: [0b0011, 0b1000].map(Places::from_bits_truncate) };
        assert_eq!([value(&[plain; 5], false), value(&[plain; 7], false)], [Some(69), Some(70)]);
        assert_eq!([value(&[plain; 5], true), value(&[plain; 6], true)], [Some(67), Some(68)]);
        assert_eq!([value(&[grouped; 4], false), value(&[grouped; 5], false)], [Some(61), None]);
    }
}
