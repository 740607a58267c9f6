//! Deadly patterns: unique rectangles and loops, and the bivalue universal grave.
//!
//! Where each cell of a pattern has two candidates, and each unit has two places in it for each of them, any solution
//! has a twin with the pattern's digits swapped. A puzzle with one solution must therefore use an extra candidate.

use heapless::Vec;

use super::Easiest;
use crate::logic::position::{Position, Touched, cells_of};
use crate::logic::{Candidate, Escape, Extras, Need, Reason, Removals, Step, Technique};
use crate::model::places::Places;
use crate::model::unit_set::UnitSet;
use crate::must_push::MustPush;
use crate::{Candidates, Cell, CellSet, Unit};

/// Part of a loop, with its two digits written in.
#[derive(Clone, Copy, Default)]
struct PartialLoop {
    cells: CellSet,
    /// For each digit, the units that hold it.
    units: [UnitSet; 2],
    extras: Candidates,
    /// How many of the cells have extras.
    guards: u8,
}

impl PartialLoop {
    /// The loop with the first digit (`side` 0) or the second in one more cell, unless that clashes, or the loop has
    /// too many extras for any [`Escape`] to follow.
    fn with(mut self, cell: Cell, side: usize, extras: Candidates) -> Option<Self> {
        let units = UnitSet::of(cell);
        let clashes = self.units[side].overlaps(units);
        self.units[side] |= units;
        self.cells |= cell;
        self.extras |= extras;
        self.guards += u8::from(!extras.is_empty());
        (!clashes && (self.guards <= 2 || self.extras.len() == 1)).then_some(self)
    }
}

/// Unique rectangles and loops. From a cell with two candidates, the two digits are written in turn into cells that
/// have both, until every unit that holds one holds the other too.
pub fn loops(position: &Position, _: Touched) -> Option<Step> {
    let mut easiest = Easiest::default();
    let bivalue = position.bivalue();
    // Each of at most 18 cells leaves at most 8 others to try.
    let mut stack = Vec::<PartialLoop, { 18 * 8 }>::new();
    for start in bivalue {
        let pair = position.digits(start);
        // A loop is found from its first cell with no extras.
        let earlier = bivalue & CellSet::from_bits_truncate((1 << start.index()) - 1);
        let room = pair.iter().fold(!earlier, |room, digit| room & position.holders(digit));
        if start.units().iter().any(|unit| ((room & unit.cell_set()) - start).is_empty()) {
            continue;
        }
        let cells = start.into();
        stack.must_push(PartialLoop { cells, units: [UnitSet::of(start), UnitSet::NONE], ..PartialLoop::default() });
        while let Some(partial) = stack.pop() {
            let [first, second] = partial.units;
            // The loop goes on in a unit that has only one of the digits. Boxes come first, as they leave fewest
            // choices.
            let Some(unit) = (first ^ second).last() else {
                offer_loop(position, partial.cells, pair, &mut easiest);
                continue;
            };
            for cell in ((room & unit.cell_set()) - partial.cells).iter() {
                if let Some(longer) =
                    partial.with(cell, usize::from(first.contains(unit)), position.digits(cell) - pair)
                {
                    stack.must_push(longer);
                }
            }
        }
    }
    easiest.0
}

fn offer_loop(position: &Position, cells: CellSet, pair: Candidates, easiest: &mut Easiest) {
    let (technique, surcharge) = match cells.len() {
        4 => (Technique::UniqueRectangle, 0),
        6 => (Technique::UniqueLoop, 0),
        8 => (Technique::UniqueLoop, 1),
        _ => (Technique::UniqueLoop, 4),
    };
    DeadlyPattern::new(position, technique, [surcharge; 2], cells, |cell| position.digits(cell) - pair).offer(easiest);
}

/// The pattern of the whole board: but for some extras, every need that is left has exactly two ways.
pub fn bivalue_universal_grave(position: &Position, _: Touched) -> Option<Step> {
    let mut ways = *position.all_ways();
    for cell in Cell::all().filter(|&cell| position.digits(cell).len() > 2) {
        let is_extra = |candidate: &Candidate| candidate.needs().iter().all(|&(need, _)| position.ways(need).len() > 2);
        for extra in position.options(Need::cell(cell)).filter(is_extra) {
            for &(need, way) in extra.needs().iter() {
                ways[need.index()] -= way;
            }
        }
        if ways[cell.index()].len() != 2 {
            return None;
        }
    }
    if Need::all().any(|need| !position.ways(need).is_empty() && ways[need.index()].len() != 2) {
        return None;
    }
    let extras = |cell: Cell| position.digits(cell) - ways[cell.index()].digits();
    let mut easiest = Easiest::default();
    DeadlyPattern::new(position, Technique::Bug, [0, 1], !position.filled().filled(), extras).offer(&mut easiest);
    easiest.0
}

/// A deadly pattern, but for some extra candidates.
struct DeadlyPattern<'a, F> {
    position: &'a Position,
    technique: Technique,
    /// What it adds to the technique's value with one guard, and with more.
    surcharges: [u8; 2],
    cells: CellSet,
    /// The cells that have extras.
    guards: CellSet,
    extras: Candidates,
    extras_of: F,
}

impl<'a, F: Fn(Cell) -> Candidates> DeadlyPattern<'a, F> {
    fn new(position: &'a Position, technique: Technique, surcharges: [u8; 2], cells: CellSet, extras_of: F) -> Self {
        let guards: CellSet = cells.iter().filter(|&cell| !extras_of(cell).is_empty()).collect();
        let extras = guards.iter().map(&extras_of).collect();
        Self { position, technique, surcharges, cells, guards, extras, extras_of }
    }

    fn step(&self, escape: Escape, removals: Removals) -> Option<Step> {
        let step = Step::removing(self.technique, removals, || {
            let digits = self.cells.iter().map(|cell| self.position.digits(cell) - (self.extras_of)(cell)).collect();
            // They lie in one unit or are of one digit, so they fit.
            let extras = Extras(self.in_guards(&self.extras_of).collect());
            Reason::Deadly { cells: self.cells, digits, extras, escape }
        })?;
        Some(step.plus(self.surcharges[usize::from(escape != Escape::OneCell)]))
    }

    fn in_guards(&self, digits: impl Fn(Cell) -> Candidates) -> impl Iterator<Item = Candidate> {
        self.guards.iter().flat_map(move |cell| digits(cell).iter().map(move |digit| Candidate { cell, digit }))
    }

    fn offer(&self, easiest: &mut Easiest) {
        let Some(first) = self.guards.first() else { return };
        if self.guards == first.into() {
            return easiest.offer(self.step(Escape::OneCell, self.position.among(self.guards, !self.extras)));
        }
        if self.extras.len() == 1 {
            let seeing = self.guards.iter().fold(CellSet::ALL, |seeing, guard| seeing & guard.peers());
            easiest.offer(self.step(Escape::OneDigit, self.position.among(seeing, self.extras)));
        }
        for unit in first.units().into_iter().filter(|unit| (self.guards - unit.cell_set()).is_empty()) {
            easiest.offer(self.locked(unit));
            self.offer_subsets(unit, easiest);
        }
    }

    /// The step of [`Escape::Locked`], for two guards in this unit.
    fn locked(&self, unit: Unit) -> Option<Step> {
        let digit = (self.position.digits(self.guards.first()?) - self.extras)
            .iter()
            .find(|&digit| self.position.holders(digit) & unit.cell_set() == self.guards && self.guards.len() == 2)?;
        let others = |cell| self.position.digits(cell) - (self.extras_of)(cell) - digit;
        self.step(Escape::Locked { unit, digit }, self.in_guards(others).collect())
    }

    /// Offers each [`Escape::Subset`] in this unit, where the guards count as one cell that holds the extras.
    fn offer_subsets(&self, unit: Unit, easiest: &mut Easiest) {
        let is_other = |&place: &usize| !self.guards.contains(unit.cells()[place]);
        let others: Places = self.position.vacant(unit).iter().filter(is_other).collect();
        // Subtracting one and masking goes through every subset of `others`, from the whole down to none.
        let next_subset = |members: &Places| Some(others & Places::from_bits_truncate(members.bits().checked_sub(1)?));
        let subsets = core::iter::successors(Some(others), next_subset);
        for members in subsets.filter(|&members| !members.is_empty() && members != others) {
            let digits = members.iter().fold(self.extras, |digits, i| digits | self.position.digits(unit.cells()[i]));
            if digits.len() == members.len() + 1 {
                let cells = cells_of(unit, members);
                let rest = others - members;
                let step = self
                    .step(Escape::Subset { unit, cells, digits }, self.position.among(cells_of(unit, rest), digits));
                // The rest are a hidden subset, which may be the easier to see.
                let hidden = if self.technique == Technique::Bug { usize::MAX } else { rest.len() - 1 };
                easiest.offer(step.map(|step| step.plus(members.len().min(hidden) as u8)));
            }
        }
    }
}
