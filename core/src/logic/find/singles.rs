//! Singles: a need with one way left.

use crate::logic::position::{Position, Touched};
use crate::logic::{Need, Reason, Step, Technique};
use crate::model::places::Places;
use crate::{Cell, Digit, Unit};

/// What a hidden single adds for being in a line, where it is harder to see than in a box.
const IN_LINE: u8 = 3;

/// The last cell of a unit, or else a hidden single in a box, or else one in a row or a column.
pub fn hidden(position: &Position, _: Touched) -> Option<Step> {
    let [_, in_rows, in_columns, in_boxes] = position.all_ways().as_chunks::<81>().0 else { return None };
    let single_in = |unit: Unit, technique| {
        let digit = Digit::ALL[first_single(position.places_in(unit))?];
        place(position, technique, Need::place(unit, digit))
    };
    let single_among = |units: &[Unit; 9], needs| single_in(units[first_single(needs)? / 9], Technique::HiddenSingle);
    first_single(position.vacancies())
        .and_then(|unit| single_in(Unit::ALL[unit], Technique::FullHouse))
        .or_else(|| single_among(&Unit::BOXES, in_boxes))
        .or_else(|| {
            let in_line = single_among(&Unit::ROWS, in_rows).or_else(|| single_among(&Unit::COLUMNS, in_columns));
            Some(in_line?.plus(IN_LINE))
        })
}

/// A cell with one candidate.
pub fn naked(position: &Position, _: Touched) -> Option<Step> {
    let in_cells = position.all_ways().first_chunk::<81>()?;
    let cell = Cell::new(first_single(in_cells)?)?;
    place(position, Technique::NakedSingle, Need::cell(cell))
}

/// The index of the first set that has exactly one member.
#[inline]
fn first_single<const N: usize>(sets: &[Places; N]) -> Option<usize> {
    // A minimum, unlike an early exit, is vectorised and has no branch to mispredict.
    let none = N as i16;
    let indices = sets.iter().zip(0..none).map(|(set, index)| if set.is_single() { index } else { none });
    let first = indices.fold(none, i16::min);
    (first < none).then_some(first as usize)
}

#[inline]
fn place(position: &Position, technique: Technique, need: Need) -> Option<Step> {
    Some(Step::placing(technique, position.options(need).next()?, Reason::Single(need)))
}
