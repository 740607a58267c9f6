//! Tells what is wrong with an array that was meant as a grid.

use std::ops::RangeInclusive;

use ninefold_core::parse::{Fault, cells_in_row};

/// A list of this many cells is a puzzle that has lost or gained some.
const ABOUT_81: RangeInclusive<usize> = 60..=100;

/// An element with this many cells is a row, sound or not.
const ABOUT_NINE: RangeInclusive<usize> = 7..=11;

/// More rows than two grids have are a table of other data.
const MAX_ROWS: usize = 18;

const OTHER_SIZES: [usize; 5] = [4, 6, 12, 16, 25];

/// Why these elements are no grid, with the element to blame if there is one. `None` if they were not meant as one.
pub(super) fn fault<'t>(elements: &[&'t str]) -> Option<(Fault, Option<&'t str>)> {
    if elements.iter().any(|element| element.starts_with('{') || element.len() > 1024) {
        return None;
    }
    let sizes: Vec<_> = elements.iter().map(|element| cells_in_row(element.as_bytes())).collect();
    let length = elements.len();
    let cells = sizes.iter().filter(|size| matches!(size, (..=1, 0))).count();
    let is_flat = !elements.iter().any(|element| element.starts_with('['));
    let is_square = sizes.iter().all(|&(count, _)| count == length);
    if (is_flat && cells > 0 && matches!(length, 256 | 625)) || (is_square && OTHER_SIZES.contains(&length)) {
        return Some((Fault::Size, None));
    }
    if is_flat && length == 81 && cells > 81 / 2 {
        return Some((Fault::Value, None));
    }
    if is_flat && cells == length && ABOUT_81.contains(&length) {
        return Some((Fault::Cells(length), None));
    }

    let rows = sizes.iter().filter(|(count, _)| ABOUT_NINE.contains(count)).count();
    let has_sound_row = sizes.contains(&(9, 0));
    if !(2..=MAX_ROWS).contains(&length) || 2 * rows <= length || !(has_sound_row || length == 9) {
        return None;
    }
    Some(match sizes.iter().position(|&size| size != (9, 0)) {
        Some(at) if sizes[at].0 == 9 => (Fault::Value, Some(elements[at])),
        Some(at) => (Fault::RowCells(sizes[at].0), Some(elements[at])),
        None if length == 9 => (Fault::Value, None),
        None => (Fault::Rows(length), None),
    })
}
