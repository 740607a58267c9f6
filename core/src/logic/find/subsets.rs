//! Subsets: N cells of a unit with N digits between them, or N digits with N places.

use crate::logic::need::size;
use crate::logic::position::{Changes, Position, cells_of};
use crate::logic::{Need, Reason, Step, Technique};
use crate::model::tight;
use crate::{Candidates, Digit};

pub fn naked<const N: usize>(position: &Position, changes: Changes) -> Option<Step> {
    let technique = [Technique::NakedPair, Technique::NakedTriple, Technique::NakedQuad][N - 2];
    // In a unit with fewer empty cells, the others would be a smaller, and so easier, hidden subset.
    changes.units().filter(|&unit| size(position.vacant(unit)) >= 2 * N).find_map(|unit| {
        tight::<N, _>(&position.digits_in(unit), |members, digits| {
            let (cells, digits) = (cells_of(unit, members), Candidates::from_bits_truncate(digits));
            let removals = position.among(unit.cell_set() - cells, digits);
            Step::removing(technique, removals, || Reason::NakedSubset { unit, cells, digits })
        })
    })
}

pub fn hidden<const N: usize>(position: &Position, changes: Changes) -> Option<Step> {
    let technique = [Technique::HiddenPair, Technique::HiddenTriple, Technique::HiddenQuad][N - 2];
    // In a unit with fewer empty cells, the others would be an easier naked subset.
    changes.units().filter(|&unit| size(position.vacant(unit)) > 2 * N).find_map(|unit| {
        tight::<N, _>(position.places_in(unit), |digits, places| {
            let (cells, digits) = (cells_of(unit, places), Candidates::from_bits_truncate(digits));
            Step::removing(technique, position.among(cells, !digits), || Reason::HiddenSubset { unit, cells, digits })
        })
    })
}

/// A hidden subset that leaves another digit one place in its unit, which can be seen without pencilmarks.
pub fn direct_hidden<const N: usize>(position: &Position, changes: Changes) -> Option<Step> {
    let technique = [Technique::DirectHiddenPair, Technique::DirectHiddenTriple][N - 2];
    changes.units().filter(|&unit| size(position.vacant(unit)) > N).find_map(|unit| {
        let places = position.places_in(unit);
        tight::<N, _>(places, |digits, taken| {
            let digit = Digit::ALL.into_iter().find(|digit| size(places[digit.index()] & !taken) == 1)?;
            let candidate = Need::place(unit, digit).select(places[digit.index()] & !taken).next()?;
            let (cells, digits) = (cells_of(unit, taken), Candidates::from_bits_truncate(digits));
            Some(Step::placing(technique, candidate, Reason::HiddenSubset { unit, cells, digits }))
        })
    })
}
