//! Makes one record of the grids of one object: a key such as `puzzle` names its puzzle, and the full grids are its
//! solutions.
//!
//! In `{"id": 7, "quiz": "<81>", "model": "<81>", "answer": "<81>"}`, `quiz` is the puzzle and `answer` a solution, by
//! their names. `model` is a solution too if it is full and keeps the puzzle's givens, and is otherwise passed over.

use ninefold_core::parse::{Fault, completes, full};

use super::find::{Found, MAX_GRID_BYTES, Role, Scope, TooDeep, is_lost, records};
use super::{Member, elements};

/// The records in an object that has these members.
pub(super) fn in_object<'t>(value: &'t str, members: Vec<Member<'t>>, scope: Scope) -> Result<Vec<Found<'t>>, TooDeep> {
    let mut members: Vec<(Role, Member)> = members.into_iter().map(|member| (scope.role(member.key), member)).collect();
    members.sort_by_key(|&(role, _)| role);

    // Of the keys that may name the puzzle, the likeliest that holds a grid does.
    let mut found = Vec::new();
    let mut named = None;
    for (at, &(role, member)) in members.iter().enumerate().take_while(|(_, (role, _))| matches!(role, Role::Puzzle(_)))
    {
        found = records(member.value, scope.under(role))?;
        if !found.is_empty() {
            named = Some(at);
            break;
        }
    }
    for record in &mut found {
        record.is_named = true;
    }

    let others = members.iter().enumerate().filter(|&(at, (role, _))| Some(at) != named && *role != Role::Solution);
    let others = others.map(|(_, (_, member))| member.value);
    if named.is_none() {
        found = unnamed(others, scope)?;
    } else if let [record] = &mut found[..] {
        add_other_grids(record, others, scope)?;
    }

    let solutions = members.iter().filter(|(role, _)| *role == Role::Solution).map(|(_, member)| member.value);
    let has_lost_puzzle = named.is_none() && members.iter().any(|(role, member)| promises_puzzle(*role, member.value));
    if has_lost_puzzle && found.iter().all(Found::is_lone_full_grid) {
        found = vec![Found::new(Err(Fault::NoPuzzle), value)];
    }
    for solution in solutions {
        add_solutions(&mut found, solution, scope)?;
    }
    if let [record] = &mut found[..] {
        record.object = Some(value);
    }
    Ok(found)
}

/// Whether a member without a grid shows that its object should have had a puzzle. `"puzzle": null` and `"board": "NA"`
/// do. `"puzzle": 2` is an id, and `"board": null` has too common a name to tell.
fn promises_puzzle(role: Role, value: &str) -> bool {
    match role {
        Role::Puzzle(0) => value.parse::<f64>().is_err(),
        Role::Puzzle(_) => is_lost(value) && value != "null",
        Role::Solution | Role::Other => false,
    }
}

/// The records among values that no key names, as in the sample `good/unnamed.jsonl`.
/// If only one grid has blanks, the full ones are its solutions.
fn unnamed<'t>(values: impl Iterator<Item = &'t str>, scope: Scope) -> Result<Vec<Found<'t>>, TooDeep> {
    let mut found = Vec::new();
    for value in values {
        found.append(&mut records(value, scope)?);
    }
    let puzzles: Vec<usize> = (0..found.len()).filter(|&at| !found[at].is_lone_full_grid()).collect();
    let [at] = puzzles[..] else { return Ok(found) };
    let is_solution = |grid: &Found| found[at].puzzle.is_err() || completes(&grid.puzzle, &found[at].puzzle);
    if found.len() == 2 || found.iter().filter(|grid| grid.is_lone_full_grid()).all(is_solution) {
        let mut record = found.remove(at);
        record.solutions.extend(found.iter().map(|grid| grid.text));
        return Ok(vec![record]);
    }
    Ok(found)
}

/// Beside a named puzzle, another grid counts only if one of the two completes the other.
fn add_other_grids<'t>(
    record: &mut Found<'t>,
    values: impl Iterator<Item = &'t str>,
    scope: Scope,
) -> Result<(), TooDeep> {
    for value in values.filter(|value| (81..=MAX_GRID_BYTES).contains(&value.len())) {
        for other in records(value, Scope { wanted: None, ..scope })? {
            if completes(&other.puzzle, &record.puzzle) {
                record.solutions.push(other.text);
            } else if scope.wanted.is_none() {
                swap_if_misnamed(record, other);
            }
        }
    }
    Ok(())
}

/// If the grid that is called the puzzle completes another, then that other is the puzzle. Returns whether it was.
fn swap_if_misnamed<'t>(record: &mut Found<'t>, other: Found<'t>) -> bool {
    let is_misnamed = full(&other.puzzle).is_none() && completes(&record.puzzle, &other.puzzle);
    if is_misnamed {
        record.solutions.push(record.text);
        record.puzzle = other.puzzle;
        record.text = other.text;
    }
    is_misnamed
}

/// Adds the value of a key such as `solution` to the records of its object.
fn add_solutions<'t>(found: &mut Vec<Found<'t>>, value: &'t str, scope: Scope) -> Result<(), TooDeep> {
    // `"solved": true` and `"solutions": 1` state no solution.
    let is_flag_or_count = !value.starts_with(['"', '[', '{']) && value.len() < 81;
    if is_flag_or_count || matches!(value, "\"\"" | "[]" | "{}") {
        return Ok(());
    }
    let grids = records(value, scope.under(Role::Solution))?;
    match &mut found[..] {
        [] if !grids.is_empty() => found.push(Found::new(Err(Fault::OnlySolution), value)),
        [record] if grids.is_empty() => record.solutions.push(value),
        // In a list of strings, each is a stated solution, even one that is no grid.
        [record]
            if value.starts_with('[')
                && grids.iter().all(|grid| grid.text.starts_with('"') && grid.text.len() > 81) =>
        {
            record.solutions.extend(elements(value));
        }
        [record] => {
            for grid in grids {
                let text = if grid.puzzle.is_ok() { grid.text } else { value };
                if scope.wanted.is_some() || !swap_if_misnamed(record, grid) {
                    record.solutions.push(text);
                }
            }
        }
        // A list of puzzles and a list of solutions, as in {"puzzles": [...], "solutions": [...]}.
        records if records.len() == grids.len() => {
            for (record, grid) in records.iter_mut().zip(grids) {
                record.solutions.push(grid.text);
            }
        }
        // Lists of unequal length can't be matched. Each puzzle gets an empty solution, which can't be read.
        records if !grids.is_empty() => {
            for record in records {
                record.solutions.push(&value[..0]);
            }
        }
        _ => {}
    }
    Ok(())
}
