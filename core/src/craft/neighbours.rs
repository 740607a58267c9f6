//! The puzzles that are one exchange of clues away from another, whatever their solution.

use core::ops::ControlFlow;

use rand_core::Rng;

use super::Symmetry;
use super::random::below;
use crate::engine::Solver;
use crate::{Board, Cell, Digit, Goal, Grid};

/// A grid with more solutions than this takes long to go through, and one orbit seldom makes it proper.
const MAX_SOLUTIONS: u64 = 1000;

/// The digits of an orbit, as a number in base 9.
type Filling = u32;

/// A prime above 81: fillings of one or two cells never share a slot, and longer ones spread well.
const SLOTS: usize = 83;

/// A slot holds the filling of the one solution that has come to it, which makes that solution unique. Or else it holds
/// one of these, which are above every filling. An enum would double the table, which is on the stack.
const NEVER_SEEN: Filling = Filling::MAX;
const OFTEN_SEEN: Filling = Filling::MAX - 1;

/// Adds one orbit of clues to `grid` so that it has one solution, if that can be done. Each way has the same chance.
pub(super) fn complete(solver: Solver, grid: &Grid, symmetry: Symmetry, rng: &mut impl Rng) -> Option<Grid> {
    let mut blanks = symmetry.orbit_starts();
    blanks.retain(|&cell| grid.get(cell).is_none());

    // One pass over the solutions tries every orbit with every filling, and their order makes no difference.
    let mut seen = [[NEVER_SEEN; SLOTS]; 81];
    let answer = solver.enumerate(&Board::from(grid), Goal::Count(MAX_SOLUTIONS), |solution| {
        for (&cell, slots) in blanks.iter().zip(&mut seen) {
            let filling = filling(solution, symmetry.orbit(cell));
            let slot = &mut slots[filling as usize % SLOTS];
            *slot = if *slot == NEVER_SEEN { filling } else { OFTEN_SEEN };
        }
        ControlFlow::Continue(())
    });
    // Unless every solution was seen, the slots prove nothing.
    answer.count().exact()?;

    let mut ways = blanks.iter().zip(&seen).flat_map(|(&cell, slots)| {
        slots.iter().filter(|&&slot| slot < OFTEN_SEEN).map(move |&filling| (cell, filling))
    });
    let (cell, filling) = ways.nth(below(rng, ways.clone().count()))?;
    Some(fill(*grid, symmetry.orbit(cell), filling))
}

fn filling(solution: &Grid, orbit: &[Cell]) -> Filling {
    let index = |cell: Cell| solution.get(cell).map_or(0, Digit::index) as Filling;
    orbit.iter().rfold(0, |filling, &cell| 9 * filling + index(cell))
}

fn fill(mut grid: Grid, orbit: &[Cell], mut filling: Filling) -> Grid {
    for &cell in orbit {
        grid.set(cell, Some(Digit::ALL[filling as usize % 9]));
        filling /= 9;
    }
    grid
}
