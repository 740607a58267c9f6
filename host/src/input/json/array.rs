//! Tells what is wrong with an array that was meant as a grid.
//!
//! Most arrays that are no grid are other data, and are passed over. So an array is only blamed if it comes close to one.

use std::ops::RangeInclusive;

use ninefold_core::parse::{Fault, cells_in_row};

/// A list of this many cells is a puzzle that has lost or gained some.
const ABOUT_81: RangeInclusive<usize> = 60..=100;

/// An element with this many cells is a row, sound or not.
const ABOUT_NINE: RangeInclusive<usize> = 7..=11;

/// More rows than two grids have are a table of other data.
const MAX_ROWS: usize = 18;

/// A longer element is no row, however it is spaced.
const MAX_ROW_BYTES: usize = 1024;

/// The sides of the other Sudoku that people make.
const OTHER_SIDES: [usize; 5] = [4, 6, 12, 16, 25];

/// The cells of 16x16 and 25x25. A flat list as short as a smaller grid could be anything.
const OTHER_CELL_COUNTS: [usize; 2] = [16 * 16, 25 * 25];

/// An element of the array, taken as a row of cells.
struct Element<'t> {
    text: &'t str,
    cells: usize,
    /// Whether each of the cells is a digit or a blank.
    is_clean: bool,
}

impl<'t> Element<'t> {
    fn new(text: &'t str) -> Self {
        let (cells, unreadable) = cells_in_row(text.as_bytes());
        Self { text, cells, is_clean: unreadable == 0 }
    }

    fn is_cell(&self) -> bool {
        self.cells <= 1 && self.is_clean
    }

    fn is_sound_row(&self) -> bool {
        self.cells == 9 && self.is_clean
    }
}

/// Why these elements are no grid, with the element to blame if there is one. `None` if they were not meant as one.
pub(super) fn fault<'t>(elements: &[&'t str]) -> Option<(Fault, Option<&'t str>)> {
    if elements.iter().any(|element| element.starts_with('{') || element.len() > MAX_ROW_BYTES) {
        return None;
    }
    let elements: Vec<_> = elements.iter().copied().map(Element::new).collect();
    let side = elements.len();
    if OTHER_SIDES.contains(&side) && elements.iter().all(|element| element.cells == side) {
        return Some((Fault::Size, None));
    }
    match fault_as_cells(&elements) {
        Some(fault) => Some((fault, None)),
        None => fault_as_rows(&elements),
    }
}

/// The fault of a flat list of cells, such as `[3, 0, 0, ...]` with 80 of them.
fn fault_as_cells(elements: &[Element]) -> Option<Fault> {
    if elements.iter().any(|element| element.text.starts_with('[')) {
        return None;
    }
    let cells = elements.iter().filter(|element| element.is_cell()).count();
    match elements.len() {
        length if cells > 0 && OTHER_CELL_COUNTS.contains(&length) => Some(Fault::Size),
        81 if cells > 81 / 2 => Some(Fault::Value),
        length if cells == length && ABOUT_81.contains(&length) => Some(Fault::Cells(length)),
        _ => None,
    }
}

/// The fault of a list of rows, as in the sample `bad/short-row.json`.
fn fault_as_rows<'t>(elements: &[Element<'t>]) -> Option<(Fault, Option<&'t str>)> {
    let length = elements.len();
    let rows = elements.iter().filter(|element| ABOUT_NINE.contains(&element.cells)).count();
    let is_mostly_rows = (2..=MAX_ROWS).contains(&length) && 2 * rows > length;
    let is_like_a_grid = length == 9 || elements.iter().any(Element::is_sound_row);
    if !(is_mostly_rows && is_like_a_grid) {
        return None;
    }
    Some(match elements.iter().find(|element| !element.is_sound_row()) {
        Some(row) if row.cells == 9 => (Fault::Value, Some(row.text)),
        Some(row) => (Fault::RowCells(row.cells), Some(row.text)),
        None if length == 9 => (Fault::Value, None),
        None => (Fault::Rows(length), None),
    })
}
