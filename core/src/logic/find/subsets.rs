//! Subsets: N cells of a unit with N digits between them, or N digits with N places.

use crate::logic::need::{Mask, bits, size};
use crate::logic::position::{Changes, Position, cells_of};
use crate::logic::{Need, Reason, Step, Technique};
use crate::{Candidates, Digit};

pub fn naked<const N: usize>(position: &Position, changes: Changes) -> Option<Step> {
    let technique = [Technique::NakedPair, Technique::NakedTriple, Technique::NakedQuad][N - 2];
    // In a unit with fewer empty cells, the others would be a smaller, and so easier, hidden subset.
    changes.units().filter(|&unit| size(position.vacant(unit)) >= 2 * N).find_map(|unit| {
        tight::<N>(&position.digits_in(unit), |members, digits| {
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
        tight::<N>(position.places_in(unit), |digits, places| {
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
        tight::<N>(places, |digits, taken| {
            let digit = Digit::ALL.into_iter().find(|digit| size(places[digit.index()] & !taken) == 1)?;
            let candidate = Need::place(unit, digit).select(places[digit.index()] & !taken).next()?;
            let (cells, digits) = (cells_of(unit, taken), Candidates::from_bits_truncate(digits));
            Some(Step::placing(technique, candidate, Reason::HiddenSubset { unit, cells, digits }))
        })
    })
}

/// Shows `step` each choice of N of the masks that have just N bits between them, and those bits, until it gives one.
#[inline]
pub fn tight<const N: usize>(masks: &[Mask; 9], step: impl Fn(Mask, Mask) -> Option<Step>) -> Option<Step> {
    let small = |&mask: &Mask| Mask::from((2..=N).contains(&size(mask)));
    let usable = masks.iter().rev().fold(0, |usable, mask| usable << 1 | small(mask));
    if size(usable) < N {
        return None;
    }
    // At each depth: the masks yet to try, those chosen above it, and their bits.
    let mut levels = [(usable, 0, 0); N];
    let mut depth = 0;
    loop {
        let (untried, chosen, union) = levels[depth];
        let Some(next) = bits(untried).next().filter(|_| size(untried) >= N - depth) else {
            depth = depth.checked_sub(1)?;
            continue;
        };
        let deeper = (untried & (untried - 1), chosen | 1 << next, union | masks[next]);
        levels[depth].0 = deeper.0;
        if size(deeper.2) > N {
            continue;
        }
        if depth + 1 < N {
            depth += 1;
            levels[depth] = deeper;
        } else if let found @ Some(_) = step(deeper.1, deeper.2) {
            return found;
        }
    }
}
