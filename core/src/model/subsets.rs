//! The search behind naked subsets, hidden subsets and fish.
//!
//! All three look among nine sets for N that have only N members between them. For a naked pair the sets are the
//! candidates of a unit's cells: of `{1 2} {1 2 5} {1 2} {3 4 5} ...`, the first and third have only 1 and 2.

use super::places::Places;

/// A choice of some sets, part of the way to N.
#[derive(Clone, Copy)]
struct Choice {
    chosen: Places,
    /// The members of the chosen sets.
    union: Places,
    /// The sets that have yet to be tried as the next one.
    untried: Places,
}

/// Calls `visit` with each choice of N sets that have two or more members each and at most N between them, and with
/// those members, until it returns something. The choices come in lexicographic order.
#[inline]
pub fn find_subset<const N: usize, T>(
    sets: &[Places; 9],
    mut visit: impl FnMut(Places, Places) -> Option<T>,
) -> Option<T> {
    let usable = Places::matching(sets, |set| (2..=N).contains(&set.len()));
    if usable.len() < N {
        return None;
    }
    // A depth-first search without recursion. The choice at each depth has that many sets.
    let mut stack = [Choice { chosen: Places::NONE, union: Places::NONE, untried: usable }; N];
    let mut depth = 0;
    loop {
        let Choice { chosen, union, untried } = stack[depth];
        let Some(next) = untried.first().filter(|_| untried.len() >= N - depth) else {
            depth = depth.checked_sub(1)?;
            continue;
        };
        let longer = Choice { chosen: chosen | next, union: union | sets[next], untried: untried - next };
        stack[depth].untried = longer.untried;
        if longer.union.len() > N {
            continue;
        }
        if depth + 1 < N {
            depth += 1;
            stack[depth] = longer;
        } else if let Some(found) = visit(longer.chosen, longer.union) {
            return Some(found);
        }
    }
}
