//! Locked candidates: a digit's places in one unit all lie in another.

use crate::logic::need::{Mask, size};
use crate::logic::position::{Changes, Position, cells_of, seeing};
use crate::logic::{Candidate, Need, Reason, Step, Technique};
use crate::{CellSet, Digit, Unit};

pub fn pointing(position: &Position, changes: Changes) -> Option<Step> {
    find(position, changes, &Unit::BOXES, |lock| lock.remove(position, Technique::Pointing))
}

pub fn claiming(position: &Position, changes: Changes) -> Option<Step> {
    find(position, changes, &Unit::ALL[..18], |lock| lock.remove(position, Technique::Claiming))
}

/// Claiming has no such form: a single that it leaves is also left by the pointing of the band's third box.
pub fn direct_pointing(position: &Position, changes: Changes) -> Option<Step> {
    find(position, changes, &Unit::BOXES, |lock| lock.place(position))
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
fn find(position: &Position, changes: Changes, units: &[Unit], step: impl Fn(Lock) -> Option<Step>) -> Option<Step> {
    for digit in changes.digits.iter() {
        for &unit in units {
            let places = position.ways(Need::place(unit, digit));
            let victims = (seeing(unit, places) - unit.cell_set()) & position.homes(digit);
            if (size(places) > 1) & !victims.is_empty()
                && let Some(cover) = cover(unit, places)
                && let found @ Some(_) = step(Lock { digit, unit, cover, victims })
            {
                return found;
            }
        }
    }
    None
}

/// The other unit that holds these two or three cells of a unit.
fn cover(unit: Unit, places: Mask) -> Option<Unit> {
    let cells = cells_of(unit, places);
    cells.first()?.units().into_iter().find(|&other| other != unit && (cells - other.cell_set()).is_empty())
}

impl Lock {
    fn reason(self, position: &Position, single: Option<Unit>) -> Reason {
        let Self { digit, unit, cover, .. } = self;
        Reason::Locked { digit, unit, cells: position.homes(digit) & unit.cell_set(), cover, single }
    }

    fn remove(self, position: &Position, technique: Technique) -> Option<Step> {
        Step::removing(technique, position.among(self.victims, self.digit.into()), || self.reason(position, None))
    }

    /// The hidden single that is left in another box, which can be seen without pencilmarks.
    fn place(self, position: &Position) -> Option<Step> {
        self.victims.iter().find_map(|victim| {
            let unit = Unit::BOXES[victim.box_index()];
            let left = (position.homes(self.digit) & unit.cell_set()) - self.victims;
            let cell = left.first().filter(|&cell| left == cell.into())?;
            Some(Step::placing(
                Technique::DirectPointing,
                Candidate { cell, digit: self.digit },
                self.reason(position, Some(unit)),
            ))
        })
    }
}
