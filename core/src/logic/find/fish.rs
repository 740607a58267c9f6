//! Fish: N parallel lines whose places for a digit lie in N crossing lines.
//!
//! If the 5s of rows 1 and 4 can only go in columns 2 and 7, those rows use up both columns' 5s. That is an X-wing.

use crate::logic::position::{Position, Touched};
use crate::logic::{Lines, Need, Reason, Step, Technique};
use crate::model::places::Places;
use crate::model::subsets::find_subset;
use crate::{CellSet, Unit};

pub fn find<const N: usize>(position: &Position, touched: Touched) -> Option<Step> {
    let technique = [Technique::XWing, Technique::Swordfish, Technique::Jellyfish][N - 2];
    let units = |lines: &'static [Unit; 9], chosen: Places| chosen.iter().map(|line| lines[line]).take(N);
    touched.digits.iter().find_map(|digit| {
        [(&Unit::ROWS, &Unit::COLUMNS), (&Unit::COLUMNS, &Unit::ROWS)].into_iter().find_map(|(along, across)| {
            let places: [Places; 9] = core::array::from_fn(|line| position.ways(Need::place(along[line], digit)));
            // With fewer open lines, the others would be a smaller fish in the other direction.
            if places.iter().filter(|places| !places.is_empty()).count() < 2 * N {
                return None;
            }
            find_subset::<N, _>(&places, |lines, covers| {
                let lines = units(along, lines);
                let covers = units(across, covers);
                let cells = lines.clone().map(Unit::cell_set).collect::<CellSet>() & position.holders(digit);
                let covered = covers.clone().map(Unit::cell_set).collect::<CellSet>();
                let reason =
                    || Reason::Fish { digit, lines: Lines(lines.collect()), covers: Lines(covers.collect()), cells };
                Step::removing(technique, position.among(covered - cells, digit.into()), reason)
            })
        })
    })
}
