//! Singles: a need with one way left.

use crate::logic::position::{Changes, Position};
use crate::logic::{Need, Reason, Step, Technique};
use crate::{Cell, Digit, Unit};

/// What a hidden single adds for being in a line, where it is harder to see than in a box.
const IN_LINE: u8 = 3;

pub fn hidden(position: &Position, _: Changes) -> Option<Step> {
    let within = |technique, unit: Unit| {
        let digit = Digit::ALL[first_single(position.places_in(unit))?];
        place(position, technique, Need::place(unit, digit))
    };
    let among = |units: &[Unit; 9]| {
        let needs = &position.all_ways().as_chunks::<81>().0[1 + units[0].index() / 9];
        within(Technique::HiddenSingle, units[first_single(needs)? / 9])
    };
    first_single(position.vacancies())
        .and_then(|unit| within(Technique::FullHouse, Unit::ALL[unit]))
        .or_else(|| among(&Unit::BOXES))
        .or_else(|| Some(among(&Unit::ROWS).or_else(|| among(&Unit::COLUMNS))?.plus(IN_LINE)))
}

pub fn naked(position: &Position, _: Changes) -> Option<Step> {
    let cell = Cell::new(first_single(&position.all_ways().as_chunks::<81>().0[0])?)?;
    place(position, Technique::NakedSingle, Need::cell(cell))
}

#[inline]
fn first_single<const N: usize>(masks: &[u16; N]) -> Option<usize> {
    // A minimum, unlike an early exit, is vectorised and has no branch to mispredict.
    let index =
        |(&mask, index): (&u16, i16)| if (mask != 0) & (mask & mask.wrapping_sub(1) == 0) { index } else { N as i16 };
    let first = masks.iter().zip(0..N as i16).map(index).fold(N as i16, i16::min) as usize;
    (first < N).then_some(first)
}

#[inline]
fn place(position: &Position, technique: Technique, need: Need) -> Option<Step> {
    Some(Step::placing(technique, position.options(need).next()?, Reason::Single(need)))
}
