//! The eight rules, applied to one unit.
//!
//! Their order, their restrictions and their carrying on past a contradiction are the original's. Any change would
//! show in the counters.

use core::fmt;

use super::visit::Visit;
use super::{Observer, Rules};
use crate::model::places::Places;
use crate::model::subsets::find_subset;
use crate::{Candidates, Unit, UnitKind};

/// The original looks for a naked triple or quad only if no more cells than this are small enough to be in one.
const MOST_LISTED: usize = 5;

/// A way to remove candidates. A visit to a unit applies each once, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rule {
    /// A fixed cell's digit leaves the cells that are not fixed.
    PlacedDigits,
    /// A digit with one holder fixes that cell.
    HiddenSingle,
    /// If just two digits have two holders each, and these are the same cells, they lose all other digits.
    HiddenPair,
    /// The digits of two equal cells of two candidates leave the other cells.
    NakedPair,
    /// The digits of a cell of three candidates, and of two or more cells within it, leave the other cells.
    FullTriple,
    /// A digit that a box holds in only one row or column leaves the rest of that line.
    Pointing,
    /// Three cells with three digits between them keep them from the other cells.
    NakedTriple,
    /// Four cells with four digits between them keep them from the other cells.
    NakedQuad,
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::PlacedDigits => "placed digits",
            Self::HiddenSingle => "hidden single",
            Self::HiddenPair => "hidden pair",
            Self::NakedPair => "naked pair",
            Self::FullTriple => "triple with a full member",
            Self::Pointing => "pointing",
            Self::NakedTriple => "naked triple",
            Self::NakedQuad => "naked quad",
        })
    }
}

impl<O: Observer> Visit<'_, O> {
    /// Applies each rule once, to the unit as the last one left it.
    #[inline]
    pub(super) fn apply(&mut self, rules: Rules) {
        self.placed_digits();
        if rules == Rules::PlacedDigits {
            return;
        }
        self.hidden_singles();
        if self.census.shared().is_empty() {
            return;
        }
        self.hidden_pair();
        self.naked_pairs();
        self.full_triples();
        self.pointing();
        self.naked_subset::<3>(Rule::NakedTriple);
        self.naked_subset::<4>(Rule::NakedQuad);
    }

    fn placed_digits(&mut self) {
        if !(self.census.placed & self.census.shared()).is_empty() {
            self.remove(Rule::PlacedDigits, self.census.placed, !self.census.sized(1));
        }
    }

    fn hidden_singles(&mut self) {
        let mut untried = !self.census.placed;
        while let Some(digit) = (untried & self.census.held_once()).first() {
            // A removal may leave a lower digit one holder, but the original does not go back for it.
            untried &= Candidates::from_bits_truncate(u16::MAX << digit.get());
            self.remove(Rule::HiddenSingle, Candidates::ALL - digit, self.holders(digit.into()));
        }
    }

    fn hidden_pair(&mut self) {
        let pair = self.census.held_twice();
        if pair.len() == 2 {
            let holders = self.holders(pair);
            if holders.len() == 2 {
                self.remove(Rule::HiddenPair, !pair, holders - self.census.sized(2));
            }
        }
    }

    fn naked_pairs(&mut self) {
        if self.census.sized(2).len() < 2 || !self.census.has_cells_beyond(2) {
            return;
        }
        let mut next = self.census.sized(2).first();
        while let Some(first) = next {
            let pair = self.cells[first];
            if let Some(second) = Places::matching(&self.cells, |cell| cell == pair).after(first).first() {
                self.claim(Rule::NakedPair, pair, Places::from(first) | second);
            }
            next = self.census.sized(2).after(first).first();
        }
    }

    fn full_triples(&mut self) {
        if !self.census.has_cells_beyond(3) {
            return;
        }
        let mut next = self.census.sized(3).first();
        while let Some(full) = next {
            let triple = self.cells[full];
            let group = !self.holders(!triple);
            if group.len() >= 3 {
                self.claim(Rule::FullTriple, triple, group);
            }
            next = self.census.sized(3).after(full).first();
        }
    }

    fn pointing(&mut self) {
        if self.unit.kind() != UnitKind::Box {
            return;
        }
        let eligible = self.census.shared() & self.census.open;
        let [a, b, c, d, e, f, g, h, i] = self.cells;
        let corner = self.unit.cells()[0];
        let rows = (&Unit::ROWS[corner.row()..], [a | b | c, d | e | f, g | h | i], corner.column());
        let columns = (&Unit::COLUMNS[corner.column()..], [a | d | g, b | e | h, c | f | i], corner.row());
        // For each direction: the lines through the box, the box's digits in each, and where the box starts in them.
        for (lines, [first, second, third], start) in [rows, columns] {
            let outside_box = !Places::from_bits_truncate(0b111 << start);
            let confined = [first - second - third, second - first - third, third - first - second];
            for (&line, digits) in lines.iter().zip(confined) {
                self.remove_from_line(Rule::Pointing, digits & eligible, line, outside_box);
            }
        }
    }

    fn naked_subset<const SIZE: usize>(&mut self, rule: Rule) {
        let listed = (2..=SIZE).fold(Places::NONE, |listed, size| listed | self.census.sized(size));
        if !(SIZE..=MOST_LISTED).contains(&listed.len()) || !self.census.has_cells_beyond(SIZE) {
            return;
        }
        // Only one subset is applied: of those that remove anything, the last triple or the first quad.
        let mut chosen = None;
        find_subset::<SIZE, ()>(&self.cells.map(Places::from), |group, digits| {
            let digits = digits.digits();
            let losers = self.holders(digits) - group;
            if digits.len() == SIZE && !losers.is_empty() && (rule == Rule::NakedTriple || chosen.is_none()) {
                chosen = Some((digits, losers));
            }
            None
        });
        if let Some((digits, losers)) = chosen {
            self.remove(rule, digits, losers);
        }
    }
}
