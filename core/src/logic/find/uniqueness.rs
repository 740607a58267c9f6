//! Deadly patterns: unique rectangles and loops, and the bivalue universal grave.
//!
//! Where each cell of a pattern has two candidates, and each unit has two places in it for each of them, any solution
//! has a twin with the pattern's digits swapped. A puzzle with one solution must therefore use an extra candidate.

use heapless::Vec;

use super::Best;
use crate::logic::need::{Mask, bits, size};
use crate::logic::position::{Changes, Position, cells_of};
use crate::logic::{Candidate, Escape, Need, Reason, Removals, Step, Technique};
use crate::{Candidates, Cell, CellSet, Unit};

/// Part of a loop, with its two digits written in.
#[derive(Clone, Copy, Default)]
struct Partial {
    cells: CellSet,
    /// For each digit, the units that hold it.
    units: [u32; 2],
    extras: Candidates,
    /// How many of the cells have extras.
    guards: u8,
}

impl Partial {
    /// With one more cell, unless the digit clashes or no escape could follow.
    fn with(mut self, cell: Cell, side: usize, extras: Candidates) -> Option<Self> {
        let units = cell.units().iter().fold(0, |units, unit| units | 1 << unit.index());
        let clashes = self.units[side] & units != 0;
        self.units[side] |= units;
        self.cells |= cell;
        self.extras |= extras;
        self.guards += u8::from(!extras.is_empty());
        (!clashes && (self.guards <= 2 || self.extras.len() == 1)).then_some(self)
    }
}

pub fn loops(position: &Position, _: Changes) -> Option<Step> {
    let mut best = Best::default();
    let bivalue = position.bivalue();
    // Each of at most 18 cells leaves at most 8 others to try.
    let mut stack = Vec::<Partial, { 18 * 8 }>::new();
    for start in bivalue.iter() {
        let pair = position.digits(start);
        // A loop is found from its first cell with no extras.
        let earlier = bivalue & CellSet::from_bits_truncate((1 << start.index()) - 1);
        let room = pair.iter().fold(!earlier, |room, digit| room & position.homes(digit));
        if start.units().iter().any(|unit| ((room & unit.cell_set()) - start).is_empty()) {
            continue;
        }
        stack.extend(Partial::default().with(start, 0, Candidates::NONE));
        while let Some(partial) = stack.pop() {
            let [first, second] = partial.units;
            // Boxes first: they leave the fewest choices.
            let Some(unit) = (first ^ second).checked_ilog2() else {
                offer_loop(position, partial.cells, pair, &mut best);
                continue;
            };
            for cell in ((room & Unit::ALL[unit as usize].cell_set()) - partial.cells).iter() {
                if let Some(longer) = partial.with(cell, (first >> unit & 1) as usize, position.digits(cell) - pair) {
                    let _ = stack.push(longer);
                }
            }
        }
    }
    best.0
}

fn offer_loop(position: &Position, cells: CellSet, pair: Candidates, best: &mut Best) {
    let (technique, surcharge) = match cells.len() {
        4 => (Technique::UniqueRectangle, 0),
        6 => (Technique::UniqueLoop, 0),
        8 => (Technique::UniqueLoop, 1),
        _ => (Technique::UniqueLoop, 4),
    };
    Pattern::new(position, technique, [surcharge; 2], cells, |cell| position.digits(cell) - pair).offer(best);
}

pub fn grave(position: &Position, _: Changes) -> Option<Step> {
    let mut ways = *position.all_ways();
    for cell in Cell::all().filter(|&cell| position.digits(cell).len() > 2) {
        let is_extra = |candidate: &Candidate| candidate.needs().iter().all(|&(need, _)| size(position.ways(need)) > 2);
        for extra in position.options(Need::cell(cell)).filter(is_extra) {
            extra.needs().iter().for_each(|(need, way)| ways[need.index()] &= !way);
        }
        if size(ways[cell.index()]) != 2 {
            return None;
        }
    }
    if Need::all().any(|need| position.ways(need) != 0 && size(ways[need.index()]) != 2) {
        return None;
    }
    let extras = |cell: Cell| position.digits(cell) - Candidates::from_bits_truncate(ways[cell.index()]);
    let mut best = Best::default();
    Pattern::new(position, Technique::Bug, [0, 1], !position.filled().filled(), extras).offer(&mut best);
    best.0
}

/// A deadly pattern, but for some extra candidates.
struct Pattern<'a, F> {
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

impl<'a, F: Fn(Cell) -> Candidates> Pattern<'a, F> {
    fn new(position: &'a Position, technique: Technique, surcharges: [u8; 2], cells: CellSet, extras_of: F) -> Self {
        let guards: CellSet = cells.iter().filter(|&cell| !extras_of(cell).is_empty()).collect();
        let extras = guards.iter().map(&extras_of).collect();
        Self { position, technique, surcharges, cells, guards, extras, extras_of }
    }

    fn step(&self, escape: Escape, removals: Removals) -> Option<Step> {
        let step = Step::removing(self.technique, removals, || {
            let digits = self.cells.iter().map(|cell| self.position.digits(cell) - (self.extras_of)(cell)).collect();
            // They lie in one unit or are of one digit, so they fit.
            let extras = self.in_guards(&self.extras_of).collect();
            Reason::Deadly { cells: self.cells, digits, extras, escape }
        })?;
        Some(step.plus(self.surcharges[usize::from(escape != Escape::OneCell)]))
    }

    fn in_guards(&self, digits: impl Fn(Cell) -> Candidates) -> impl Iterator<Item = Candidate> {
        self.guards.iter().flat_map(move |cell| digits(cell).iter().map(move |digit| Candidate { cell, digit }))
    }

    fn offer(&self, best: &mut Best) {
        let Some(first) = self.guards.first() else { return };
        if self.guards == first.into() {
            return best.offer(self.step(Escape::OneCell, self.position.among(self.guards, !self.extras)));
        }
        if self.extras.len() == 1 {
            let seeing = self.guards.iter().fold(CellSet::ALL, |seeing, guard| seeing & guard.peers());
            best.offer(self.step(Escape::OneDigit, self.position.among(seeing, self.extras)));
        }
        for unit in first.units().into_iter().filter(|unit| (self.guards - unit.cell_set()).is_empty()) {
            best.offer(self.locked(unit));
            self.offer_subsets(unit, best);
        }
    }

    fn locked(&self, unit: Unit) -> Option<Step> {
        let digit = (self.position.digits(self.guards.first()?) - self.extras)
            .iter()
            .find(|&digit| self.position.homes(digit) & unit.cell_set() == self.guards && self.guards.len() == 2)?;
        let others = |cell| self.position.digits(cell) - (self.extras_of)(cell) - digit;
        self.step(Escape::Locked { unit, digit }, self.in_guards(others).collect())
    }

    /// The guards count as one cell that holds the extras.
    fn offer_subsets(&self, unit: Unit, best: &mut Best) {
        let is_other = |&i: &usize| !self.guards.contains(unit.cells()[i]);
        let others = bits(self.position.vacant(unit)).filter(is_other).fold(0, |others, i| others | 1 << i);
        let smaller = |&members: &Mask| Some(members.checked_sub(1)? & others);
        for members in
            core::iter::successors(Some(others), smaller).filter(|&members| members != 0 && members != others)
        {
            let digits = bits(members).fold(self.extras, |digits, i| digits | self.position.digits(unit.cells()[i]));
            if digits.len() == size(members) + 1 {
                let (cells, rest) = (cells_of(unit, members), others & !members);
                let step = self
                    .step(Escape::Subset { unit, cells, digits }, self.position.among(cells_of(unit, rest), digits));
                // The rest are a hidden subset, which may be the easier to see.
                let hidden = if self.technique == Technique::Bug { usize::MAX } else { size(rest) - 1 };
                best.offer(step.map(|step| step.plus(size(members).min(hidden) as u8)));
            }
        }
    }
}
