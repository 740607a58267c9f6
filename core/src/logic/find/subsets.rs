//! Subsets: N cells of a unit with N digits between them, or N digits with N places.

use crate::Digit;
use crate::logic::position::{Position, Touched, cells_of};
use crate::logic::{Need, Reason, Step, Technique};
use crate::model::subsets::find_subset;

pub fn naked<const N: usize>(position: &Position, touched: Touched) -> Option<Step> {
    let technique = [Technique::NakedPair, Technique::NakedTriple, Technique::NakedQuad][N - 2];
    // In a unit with fewer empty cells, the others would be a smaller, and so easier, hidden subset.
    touched.units().filter(|&unit| position.vacant(unit).len() >= 2 * N).find_map(|unit| {
        find_subset::<N, _>(&position.digits_in(unit), |members, digits| {
            let cells = cells_of(unit, members);
            let digits = digits.digits();
            let removals = position.among(unit.cell_set() - cells, digits);
            Step::removing(technique, removals, || Reason::NakedSubset { unit, cells, digits })
        })
    })
}

pub fn hidden<const N: usize>(position: &Position, touched: Touched) -> Option<Step> {
    let technique = [Technique::HiddenPair, Technique::HiddenTriple, Technique::HiddenQuad][N - 2];
    // In a unit with fewer empty cells, the others would be an easier naked subset.
    touched.units().filter(|&unit| position.vacant(unit).len() > 2 * N).find_map(|unit| {
        find_subset::<N, _>(position.places_in(unit), |digits, places| {
            let cells = cells_of(unit, places);
            let digits = digits.digits();
            Step::removing(technique, position.among(cells, !digits), || Reason::HiddenSubset { unit, cells, digits })
        })
    })
}

/// A hidden subset that leaves another digit one place in its unit, which can be seen without pencilmarks.
pub fn direct_hidden<const N: usize>(position: &Position, touched: Touched) -> Option<Step> {
    let technique = [Technique::DirectHiddenPair, Technique::DirectHiddenTriple][N - 2];
    touched.units().filter(|&unit| position.vacant(unit).len() > N).find_map(|unit| {
        let places = position.places_in(unit);
        find_subset::<N, _>(places, |digits, taken| {
            let digit = Digit::ALL.into_iter().find(|digit| (places[digit.index()] - taken).len() == 1)?;
            let candidate = Need::place(unit, digit).select(places[digit.index()] - taken).next()?;
            let cells = cells_of(unit, taken);
            let digits = digits.digits();
            Some(Step::placing(technique, candidate, Reason::HiddenSubset { unit, cells, digits }))
        })
    })
}
