//! Fish: N parallel lines whose places for a digit lie in N crossing lines.

use crate::logic::need::{Mask, bits};
use crate::logic::position::{Changes, Position};
use crate::logic::{Need, Reason, Step, Technique};
use crate::model::tight;
use crate::{CellSet, Unit};

pub fn find<const N: usize>(position: &Position, changes: Changes) -> Option<Step> {
    let technique = [Technique::XWing, Technique::Swordfish, Technique::Jellyfish][N - 2];
    let units = |lines: &'static [Unit; 9], chosen: Mask| bits(chosen).map(|line| lines[line]).take(N);
    changes.digits.iter().find_map(|digit| {
        [(&Unit::ROWS, &Unit::COLUMNS), (&Unit::COLUMNS, &Unit::ROWS)].into_iter().find_map(|(along, across)| {
            let places = core::array::from_fn(|line| position.ways(Need::place(along[line], digit)));
            // With fewer open lines, the others would be a smaller fish in the other direction.
            if places.iter().filter(|&&places| places != 0).count() < 2 * N {
                return None;
            }
            tight::<N, _>(&places, |lines, covers| {
                let (lines, covers) = (units(along, lines), units(across, covers));
                let cells = lines.clone().map(Unit::cell_set).collect::<CellSet>() & position.homes(digit);
                let covered = covers.clone().map(Unit::cell_set).collect::<CellSet>();
                let reason = || Reason::Fish { digit, lines: lines.collect(), covers: covers.collect(), cells };
                Step::removing(technique, position.among(covered - cells, digit.into()), reason)
            })
        })
    })
}
