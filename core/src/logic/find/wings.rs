//! Wings, from XY to VWXYZ: a cell with two candidates, and an almost locked set.
//!
//! N cells of a unit with N + 1 digits must use all but one of them. If a cell with the two candidates x and z sees
//! all their places for x, then it is z, or else it is x and they use z. Either way z leaves whatever sees it and all
//! their places for z.

use super::Best;
use crate::logic::need::{Mask, bits, size};
use crate::logic::position::{Changes, Position, cells_of, seeing};
use crate::logic::{Reason, Removals, Step, Technique};
use crate::{Candidates, Cell, CellSet, Digit, Unit};

/// The easiest wing of from `LEAST` to `MOST` cells.
pub fn find<const LEAST: usize, const MOST: usize>(position: &Position, changes: Changes) -> Option<Step> {
    let mut best = Best::default();
    let bivalue = position.bivalue();
    // Every choice of a unit's cells that has few enough digits, and those digits.
    let mut choices = [(0, 0); 512];
    let mut sets = [0; 512];
    for unit in Unit::ALL {
        // A new wing has a cell that has changed.
        let pairs = (if changes.touch(unit) { bivalue } else { bivalue & changes.cells }) - unit.cell_set();
        if pairs.is_empty() || size(position.vacant(unit)) < LEAST {
            continue;
        }
        let (mut count, mut found) = (1, 0);
        for i in bits(position.vacant(unit)) {
            let own = position.digits(unit.cells()[i]).bits();
            // Written always and counted when wanted, since a branch here could not be predicted.
            let earlier = count;
            for smaller in 0..earlier {
                let (members, digits): (Mask, Mask) = (choices[smaller].0 | 1 << i, choices[smaller].1 | own);
                let cells = size(digits);
                (choices[count % 512], sets[found % 512]) = ((members, digits), count as u16);
                found += usize::from((cells == size(members) + 1) & (LEAST..=MOST).contains(&cells));
                count += usize::from(cells <= MOST);
            }
        }
        for &set in &sets[..found] {
            let (members, digits) = choices[usize::from(set) % 512];
            Set { position, unit, members, digits: Candidates::from_bits_truncate(digits) }.offer(pairs, &mut best);
        }
    }
    best.0
}

/// An almost locked set.
struct Set<'a> {
    position: &'a Position,
    unit: Unit,
    members: Mask,
    digits: Candidates,
}

impl Set<'_> {
    /// The candidates for a digit that see all its places in the set.
    #[inline]
    fn sight(&self, digit: Digit) -> CellSet {
        seeing(self.unit, self.position.places_in(self.unit)[digit.index()] & self.members) & self.position.homes(digit)
    }

    #[inline]
    fn offer(&self, pairs: CellSet, best: &mut Best) {
        let pairs = (!self.digits).iter().fold(pairs, |pairs, foreign| pairs - self.position.homes(foreign));
        if pairs.is_empty() {
            return;
        }
        for pair in (self.digits.iter().map(|digit| self.sight(digit)).collect::<CellSet>() & pairs).iter() {
            let own = self.position.digits(pair);
            let mut digits = own.iter();
            let (Some(x), Some(z)) = (digits.next(), digits.next()) else { continue };
            let (sees_x, sees_z) = (self.sight(x), self.sight(z));
            let linked = match (sees_x.contains(pair), sees_z.contains(pair)) {
                (true, true) => own,
                (true, _) if !(sees_z & pair.peers()).is_empty() => x.into(),
                (_, true) if !(sees_x & pair.peers()).is_empty() => z.into(),
                _ => continue,
            };
            best.offer(self.step(pair, own, linked));
        }
    }

    fn step(&self, pair: Cell, own: Candidates, linked: Candidates) -> Option<Step> {
        // With both digits linked, the pair takes one from the set, which then must use all the rest.
        let certain = if linked == own { self.digits } else { own - linked };
        let mut removals = Removals::default();
        for digit in certain.iter() {
            removals.add(digit, self.sight(digit) & if own.contains(digit) { pair.peers() } else { CellSet::ALL });
        }
        if removals.is_empty() {
            return None;
        }
        let cells = cells_of(self.unit, self.members);
        let fullest = cells.iter().map(|cell| self.position.digits(cell).len()).max()?;
        // Sukaku Explainer holds a wing hardest to see when its fullest cell has three candidates.
        let from_three = fullest.abs_diff(3) as u8;
        let (technique, surcharge) = match self.digits.len() {
            3 if fullest == 2 => (Technique::XyWing, 0),
            3 => (Technique::XyzWing, 0),
            4 => (Technique::WxyzWing, 1_u8.saturating_sub(from_three)),
            _ => (Technique::VwxyzWing, 2_u8.saturating_sub(from_three)),
        };
        let reason = || Reason::Wing { cells, digits: self.digits, pair, own, linked };
        Some(Step::removing(technique, removals, reason)?.plus(surcharge))
    }
}
