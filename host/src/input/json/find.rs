//! Finds the records in one JSON value.
//!
//! Every string or array that has the shape of a puzzle is one, at any depth. But the grids of one row of a
//! table make one record, and so do those of one [`object`](super::object).

use std::borrow::Cow;

use ninefold_core::Puzzle;
use ninefold_core::parse::{self, Fault, PUZZLE_NAMES, SOLUTION_NAMES, completes, full, is_remnant};

use super::object::in_object;
use super::{Content, Value, array, elements, members};
use crate::input::error::JSON_DEPTH_LIMIT;

/// The most bytes in one grid, even if every cell has an indented line of its own.
pub(super) const LONGEST_GRID: usize = 8 << 10;

/// A shorter string is a name, a date or a row.
const SHORTEST_PUZZLE: usize = 27;

/// A record. Its texts are slices of the document.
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    /// The lower the rank, the likelier.
    Puzzle(usize),
    Solution,
    Other,
}

pub(super) struct TooDeep;

/// The records in a value that has just been passed over.
pub(super) fn records_in<'t>(value: Value<'t>, scope: Scope) -> Result<Vec<Found<'t>>, TooDeep> {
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
        _ => Ok(in_scalar(value).map(|puzzle| Found::new(puzzle, value)).into_iter().collect()),
    }
}

fn in_scalar(value: &str) -> Option<Result<Puzzle, Fault>> {
    let Some(inner) = value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) else {
        // A puzzle that a program took for a number may have kept its digits, or been rounded.
        let is_huge = value.parse().is_ok_and(|number: f64| (1e50..1e82).contains(&number));
        return is_huge.then(|| parse::line(value.as_bytes()).map(Puzzle::Givens).map_err(|_| Fault::Rounded));
    };
    if inner.len() < SHORTEST_PUZZLE {
        return None;
    }
    let text = if inner.contains('\\') { Cow::Owned(serde_json::from_str(value).ok()?) } else { Cow::Borrowed(inner) };
    Some(text.parse()).filter(|puzzle| *puzzle != Err(Fault::NoPuzzle))
}

/// Whether a value is in the place of a puzzle that has been lost.
pub(super) fn is_lost(value: &str) -> bool {
    value == "\"\"" || is_remnant(value.trim_matches('"').as_bytes())
}

fn in_array<'t>(value: &'t str, scope: Scope) -> Result<Vec<Found<'t>>, TooDeep> {
    let has_long_string = || value.contains('"') && value.split('"').skip(1).step_by(2).any(|text| text.len() >= 81);
    if scope.wanted.is_none()
        && value.len() <= LONGEST_GRID
        && let Some(puzzle) = parse::list(value.as_bytes()).filter(|_| !has_long_string())
    {
        return Ok(vec![Found::new(Ok(puzzle), value)]);
    }
    let elements = elements(value);
    let mut found = elements.iter().map(|element| records(element, scope)).collect::<Result<Vec<_>, _>>()?;
    if found.iter().all(Vec::is_empty) {
        let fault = array::fault(&elements).filter(|_| scope.wanted.is_none());
        return Ok(fault.map(|(fault, row)| Found::new(Err(fault), row.unwrap_or(value))).into_iter().collect());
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

/// The one record of an array that is a row of a table, such as `[7, "<81>", "<81>", "hard"]`.
fn as_row<'t>(elements: &[&'t str], found: &mut [Vec<Found<'t>>]) -> Option<Found<'t>> {
    let is_field = |(found, element): (&Vec<Found>, &&str)| match &found[..] {
        // A list of nine may be a row of a damaged grid.
        [] => !element.starts_with('{') && (!element.starts_with('[') || element.matches(',').count() < 8),
        [grid] => grid.object.is_none() && grid.solutions.is_empty(),
        _ => false,
    };
    let grids: Vec<&Found> = found.iter().flatten().collect();
    let at = grids.iter().position(|grid| full(&grid.puzzle).is_none()).unwrap_or(0);
    let mut others = grids.iter().enumerate().filter(|&(other, _)| other != at).map(|(_, grid)| grid);
    let has_number = elements.iter().any(|element| element.parse::<f64>().is_ok_and(|number| number < 1e50));
    let has_lost_puzzle = elements.iter().any(|element| is_lost(element));
    let is_row = match (grids.len(), &grids[at].puzzle) {
        (1, _) => has_number || !has_lost_puzzle || grids[0].is_lone_full_grid(),
        // Solved grids alone are a list, unless they are the same.
        (_, puzzle) if full(puzzle).is_some() => others.all(|other| other.puzzle == *puzzle) && has_number,
        (2, Err(_)) => others.all(|other| full(&other.puzzle).is_some()),
        (_, puzzle) => {
            others.all(|other| completes(&other.puzzle, puzzle) || (has_number && other.is_lone_full_grid()))
        }
    };
    if !is_row || !found.iter().zip(elements).all(is_field) {
        return None;
    }
    let mut grids: Vec<Found> = found.iter_mut().filter_map(Vec::pop).collect();
    let mut record = grids.remove(at);
    record.solutions = grids.iter().map(|grid| grid.text).collect();
    if record.is_lone_full_grid() && has_lost_puzzle {
        record.puzzle = Err(Fault::OnlySolution);
    }
    Some(record)
}
