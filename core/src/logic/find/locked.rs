//! Locked candidates: a digit's places in one unit all lie in another.

use crate::logic::position::{Position, Touched, cells_of, seeing};
use crate::logic::{Candidate, Need, Reason, Step, Technique};
use crate::model::places::Places;
use crate::{CellSet, Digit, Unit};

/// A box's places for a digit lie in one line.
pub fn pointing(position: &Position, touched: Touched) -> Option<Step> {
    find(position, touched, &Unit::BOXES, |lock| lock.remove(position, Technique::Pointing))
}

/// A line's places for a digit lie in one box.
pub fn claiming(position: &Position, touched: Touched) -> Option<Step> {
    let lines = &Unit::ALL[..Unit::ROWS.len() + Unit::COLUMNS.len()];
    find(position, touched, lines, |lock| lock.remove(position, Technique::Claiming))
}

/// Pointing that leaves a hidden single.
///
/// Claiming has no such form: a single that it leaves is also left by the pointing of the band's third box.
pub fn direct_pointing(position: &Position, touched: Touched) -> Option<Step> {
    find(position, touched, &Unit::BOXES, |lock| lock.place(position))
}

/// The places for `digit` in `unit` lie in `cover`, whose other places are the `victims`.
#[derive(Clone, Copy)]
struct Lock {
    digit: Digit,
    unit: Unit,
    cover: Unit,
    victims: CellSet,
}

#[inline]
fn find(position: &Position, touched: Touched, units: &[Unit], step: impl Fn(Lock) -> Option<Step>) -> Option<Step> {
    for digit in touched.digits {
        for &unit in units {
            let places = position.ways(Need::place(unit, digit));
            let victims = (seeing(unit, places) - unit.cell_set()) & position.holders(digit);
            if (places.len() > 1) & !victims.is_empty()
                && let Some(cover) = cover(unit, places)
                && let Some(found) = step(Lock { digit, unit, cover, victims })
            {
                return Some(found);
            }
        }
    }
    None
}

/// The other unit that holds these two or three cells of a unit.
fn cover(unit: Unit, places: Places) -> Option<Unit> {
    let cells = cells_of(unit, places);
    cells.first()?.units().into_iter().find(|&other| other != unit && (cells - other.cell_set()).is_empty())
}

impl Lock {
    fn reason(self, position: &Position, single: Option<Unit>) -> Reason {
        let Self { digit, unit, cover, .. } = self;
        Reason::Locked { digit, unit, cells: position.holders(digit) & unit.cell_set(), cover, single }
    }

    fn remove(self, position: &Position, technique: Technique) -> Option<Step> {
        Step::removing(technique, position.among(self.victims, self.digit.into()), || self.reason(position, None))
    }

    /// The hidden single that is left in another box, which can be seen without pencilmarks.
    fn place(self, position: &Position) -> Option<Step> {
        self.victims.iter().find_map(|victim| {
            let unit = Unit::BOXES[victim.box_index()];
            let left = (position.holders(self.digit) & unit.cell_set()) - self.victims;
            let cell = left.first().filter(|&cell| left == cell.into())?;
            Some(Step::placing(
                Technique::DirectPointing,
                Candidate { cell, digit: self.digit },
                self.reason(position, Some(unit)),
            ))
        })
    }
}
