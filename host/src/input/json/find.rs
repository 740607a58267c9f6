//! Finds the records in one JSON value.
//!
//! Every string or array that has the shape of a puzzle is one, at any depth. But the grids of one row of a
//! table make one record, and so do those of one [`object`](super::object).

use std::borrow::Cow;

use ninefold_core::Puzzle;
use ninefold_core::parse::{self, Fault, PUZZLE_NAMES, SOLUTION_NAMES, completes, full, is_remnant};

use super::object::in_object;
use super::{Content, JsonValue, array, elements, members};
use crate::input::error::JSON_DEPTH_LIMIT;

/// The most bytes in one grid, even if every cell has an indented line of its own.
pub(super) const MAX_GRID_BYTES: usize = 8 << 10;

/// A shorter string is a name, a date or a row.
const MIN_PUZZLE_BYTES: usize = 27;

/// A smaller number is an id, a rating or a count. A larger one is a puzzle that a program took for a number, and may
/// have lost up to 30 blanks at its start.
const MIN_PUZZLE_NUMBER: f64 = 1e50;

/// Every number of 81 digits is less, even once it is rounded.
const MAX_PUZZLE_NUMBER: f64 = 1e82;

/// A record that has been found. Its texts are slices of the document.
pub(super) struct Found<'t> {
    pub puzzle: Result<Puzzle, Fault>,
    /// The puzzle's value or, of a damaged one, the part that is to blame.
    pub text: &'t str,
    pub solutions: Vec<&'t str>,
    /// The outermost object that holds this record and no other.
    pub object: Option<&'t str>,
    /// Whether a key says that it is a puzzle.
    pub is_named: bool,
}

impl<'t> Found<'t> {
    pub fn new(puzzle: Result<Puzzle, Fault>, text: &'t str) -> Self {
        Self { puzzle, text, solutions: Vec::new(), object: None, is_named: false }
    }

    /// The record of a value that should have held a puzzle.
    pub fn missing(value: &'t str) -> Self {
        let is_container = value.starts_with(['{', '[']);
        let fault = if is_container { Fault::JsonShape } else { Fault::NoPuzzle };
        Self { object: value.starts_with('{').then_some(value), ..Self::new(Err(fault), value) }
    }

    /// Whether it is a full grid with no solution beside it, which may be a solution that has lost its puzzle.
    pub fn is_lone_full_grid(&self) -> bool {
        self.solutions.is_empty() && full(&self.puzzle).is_some()
    }
}

/// Where in a document a value is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Scope<'c> {
    /// The key that was asked for, until the value is under it. Grids elsewhere are no puzzles.
    pub wanted: Option<&'c str>,
    pub depth: usize,
}

impl Scope<'_> {
    pub const ANY: Self = Self { wanted: None, depth: 0 };

    /// The scope inside an array or object of this scope.
    pub fn deeper(self) -> Result<Self, TooDeep> {
        if self.depth < JSON_DEPTH_LIMIT { Ok(Self { depth: self.depth + 1, ..self }) } else { Err(TooDeep) }
    }

    /// What a key says about its value.
    pub fn role(self, key: &str) -> Role {
        let key = key.trim_matches('"').trim_ascii();
        let names = if self.wanted.is_some() { self.wanted.as_slice() } else { PUZZLE_NAMES };
        match names.iter().position(|name| key.eq_ignore_ascii_case(name)) {
            Some(rank) => Role::Puzzle(rank),
            None if SOLUTION_NAMES.iter().any(|name| key.eq_ignore_ascii_case(name)) => Role::Solution,
            None => Role::Other,
        }
    }

    /// The scope under a key of this role.
    pub fn under(self, role: Role) -> Self {
        if role == Role::Other { self } else { Self { wanted: None, ..self } }
    }
}

/// What a key says about its value. The likeliest key of a puzzle sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    /// It names the puzzle, with this place in the order of preference. 0 is `puzzle`, or the key that was asked for.
    Puzzle(usize),
    Solution,
    Other,
}

/// The values are nested deeper than [`JSON_DEPTH_LIMIT`].
pub(super) struct TooDeep;

/// The records in a value that has just been scanned, which spares reading again what the scan has learnt.
pub(super) fn records_in<'t>(value: JsonValue<'t>, scope: Scope) -> Result<Vec<Found<'t>>, TooDeep> {
    match value.content {
        Content::Grid(grid) if scope.wanted.is_none() => Ok(vec![Found::new(Ok(Puzzle::Givens(grid)), value.text)]),
        Content::Members(members) => in_object(value.text, members, scope.deeper()?),
        Content::Grid(_) | Content::Unknown => records(value.text, scope),
    }
}

/// The records in a value.
pub(super) fn records<'t>(value: &'t str, scope: Scope) -> Result<Vec<Found<'t>>, TooDeep> {
    match value.as_bytes().first() {
        Some(b'{') => in_object(value, members(value), scope.deeper()?),
        Some(b'[') => in_array(value, scope.deeper()?),
        _ if scope.wanted.is_some() => Ok(Vec::new()),
        _ => Ok(in_scalar(value).map_or(Vec::new(), |puzzle| vec![Found::new(puzzle, value)])),
    }
}

/// The puzzle in a string or a number, sound or not, unless it is nothing like one.
fn in_scalar(value: &str) -> Option<Result<Puzzle, Fault>> {
    let Some(inner) = value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) else {
        // A puzzle that a program took for a number may have kept its digits, or been rounded.
        if !(MIN_PUZZLE_NUMBER..MAX_PUZZLE_NUMBER).contains(&value.parse().ok()?) {
            return None;
        }
        return Some(parse::line(value.as_bytes()).map(Puzzle::Givens).map_err(|_| Fault::Rounded));
    };
    if inner.len() < MIN_PUZZLE_BYTES {
        return None;
    }
    let text = if inner.contains('\\') { Cow::Owned(serde_json::from_str(value).ok()?) } else { Cow::Borrowed(inner) };
    match text.parse() {
        Err(Fault::NoPuzzle) => None,
        puzzle => Some(puzzle),
    }
}

/// Whether a value is in the place of a puzzle that has been lost.
pub(super) fn is_lost(value: &str) -> bool {
    value == "\"\"" || is_remnant(value.trim_matches('"').as_bytes())
}

fn in_array<'t>(value: &'t str, scope: Scope) -> Result<Vec<Found<'t>>, TooDeep> {
    // An array that holds a whole puzzle in a string is a list or a row, and not itself the grid.
    let has_long_string = || value.contains('"') && value.split('"').skip(1).step_by(2).any(|text| text.len() >= 81);
    if scope.wanted.is_none()
        && value.len() <= MAX_GRID_BYTES
        && let Some(puzzle) = parse::list(value.as_bytes())
        && !has_long_string()
    {
        return Ok(vec![Found::new(Ok(puzzle), value)]);
    }
    let elements = elements(value);
    let mut found = elements.iter().map(|element| records(element, scope)).collect::<Result<Vec<_>, _>>()?;
    if found.iter().all(Vec::is_empty) {
        return Ok(match array::fault(&elements) {
            Some((fault, row)) if scope.wanted.is_none() => vec![Found::new(Err(fault), row.unwrap_or(value))],
            _ => Vec::new(),
        });
    }
    if let Some(record) = as_row(&elements, &mut found) {
        return Ok(vec![record]);
    }
    // In a list of puzzles, every element stands for one.
    let entries = found.into_iter().zip(elements);
    Ok(entries
        .flat_map(|(found, element)| if found.is_empty() { vec![Found::missing(element)] } else { found })
        .collect())
}

/// The one record of an array that is a row of a table, such as `[7, "<81>", "<81>", "hard"]` or the last line of the
/// sample `good/unnamed.jsonl`. `found` has the records in each element, of which there is at least one.
fn as_row<'t>(elements: &[&'t str], found: &mut [Vec<Found<'t>>]) -> Option<Found<'t>> {
    let grids: Vec<&Found> = found.iter().flatten().collect();
    // The puzzle is the first grid with blanks, and the others would be its solutions.
    let puzzle_at = grids.iter().position(|grid| full(&grid.puzzle).is_none()).unwrap_or(0);
    let has_lost_puzzle = elements.iter().any(|element| is_lost(element));
    // An id or a rating beside the grids is the sign of a row.
    let has_number =
        elements.iter().any(|element| element.parse::<f64>().is_ok_and(|number| number < MIN_PUZZLE_NUMBER));

    let puzzle = &grids[puzzle_at].puzzle;
    let mut others = grids[..puzzle_at].iter().chain(&grids[puzzle_at + 1..]);
    let is_row = match grids.len() {
        // `["<81>", null]` is a list that has lost its second puzzle, unless that grid is a solution.
        1 => has_number || !has_lost_puzzle || grids[0].is_lone_full_grid(),
        // Solved grids alone are a list, unless they are the same.
        _ if full(puzzle).is_some() => has_number && others.all(|other| other.puzzle == *puzzle),
        // A damaged puzzle can't be compared, so a full grid beside it is taken for its solution.
        2 if puzzle.is_err() => others.all(|other| full(&other.puzzle).is_some()),
        _ => others.all(|other| completes(&other.puzzle, puzzle) || (has_number && other.is_lone_full_grid())),
    };
    if !is_row || !elements.iter().zip(&*found).all(|(element, found)| is_field(element, found)) {
        return None;
    }
    let mut grids: Vec<Found> = found.iter_mut().filter_map(Vec::pop).collect();
    let mut record = grids.remove(puzzle_at);
    record.solutions = grids.iter().map(|grid| grid.text).collect();
    if record.is_lone_full_grid() && has_lost_puzzle {
        record.puzzle = Err(Fault::OnlySolution);
    }
    Some(record)
}

/// Whether an element, which holds these records, can be one field of a row: a bare grid, a scalar or a short list.
fn is_field(element: &str, found: &[Found]) -> bool {
    match found {
        // A list of nine or more may be a part of a damaged grid.
        [] if element.starts_with('[') => element.split(',').count() < 9,
        [] => !element.starts_with('{'),
        [grid] => grid.object.is_none() && grid.solutions.is_empty(),
        _ => false,
    }
}
