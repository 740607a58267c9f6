//! Wings, from XY to VWXYZ: a cell with two candidates, and an almost locked set.
//!
//! N cells of a unit with N + 1 digits must use all but one of them. If a cell with the two candidates x and z sees
//! all their places for x, then it is z, or else it is x and they use z. Either way z leaves whatever sees it and all
//! their places for z.

use super::Easiest;
use crate::logic::position::{Position, Touched, cells_of, seeing};
use crate::logic::{Reason, Removals, Step, Technique};
use crate::model::places::Places;
use crate::{Candidates, Cell, CellSet, Digit, Unit};

/// How many ways there are to choose some of nine cells. An index is taken modulo this to spare a bounds check.
const CHOICES: usize = 1 << 9;

/// The easiest wing of from `LEAST` to `MOST` cells.
pub fn find<const LEAST: usize, const MOST: usize>(position: &Position, touched: Touched) -> Option<Step> {
    let mut easiest = Easiest::default();
    let bivalue = position.bivalue();
    // Every choice of a unit's cells that has at most `MOST` digits, with those digits. The first has no cell.
    let mut choices = [(Places::NONE, Candidates::NONE); CHOICES];
    // The indices of the choices that are almost locked sets of a wanted size.
    let mut sets = [0; CHOICES];
    for unit in Unit::ALL {
        // A new wing has a cell that has changed.
        let pairs = (if touched.overlaps(unit) { bivalue } else { bivalue & touched.cells }) - unit.cell_set();
        if pairs.is_empty() || position.vacant(unit).len() < LEAST {
            continue;
        }
        let mut choice_count = 1;
        let mut set_count = 0;
        for place in position.vacant(unit).iter() {
            let own = position.digits(unit.cells()[place]);
            let earlier = choice_count;
            for smaller in 0..earlier {
                let (members, digits) = choices[smaller];
                let members = members | place;
                let digits = digits | own;
                // Both are always written, and only counted if they are wanted. A branch could not be predicted.
                choices[choice_count % CHOICES] = (members, digits);
                sets[set_count % CHOICES] = choice_count as u16;
                let wing_size = digits.len();
                set_count += usize::from((wing_size == members.len() + 1) & (LEAST..=MOST).contains(&wing_size));
                choice_count += usize::from(wing_size <= MOST);
            }
        }
        for &set in &sets[..set_count] {
            let (members, digits) = choices[usize::from(set) % CHOICES];
            AlmostLockedSet { position, unit, members, digits }.offer(pairs, &mut easiest);
        }
    }
    easiest.0
}

/// N cells of a unit with N + 1 digits between them.
struct AlmostLockedSet<'a> {
    position: &'a Position,
    unit: Unit,
    members: Places,
    digits: Candidates,
}

impl AlmostLockedSet<'_> {
    /// The candidates for a digit that see all its places in the set.
    #[inline]
    fn sight(&self, digit: Digit) -> CellSet {
        seeing(self.unit, self.position.places_in(self.unit)[digit.index()] & self.members)
            & self.position.holders(digit)
    }

    /// Offers the wing that each of these cells with two candidates makes with the set.
    #[inline]
    fn offer(&self, pairs: CellSet, easiest: &mut Easiest) {
        let pairs = (!self.digits).iter().fold(pairs, |pairs, foreign| pairs - self.position.holders(foreign));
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
            easiest.offer(self.step(pair, own, linked));
        }
    }

    /// The wing with the cell `pair`, whose digits are `own`. It sees all the set's places for those in `linked`.
    fn step(&self, pair: Cell, own: Candidates, linked: Candidates) -> Option<Step> {
        // With both digits linked, the pair takes one from the set, which then must use all the rest.
        let certain = if linked == own { self.digits } else { own - linked };
        let mut removals = Removals::default();
        for digit in certain {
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
