//! The engine in vector registers: many nodes at once, from one puzzle or from many.

mod choose;
mod dives;
mod infer;
mod intake;
mod nodes;
mod pool;
mod shelf;
mod step;
mod sweep;
mod transpose;
mod vector;

use fearless_simd::Simd;

use super::Puzzles;
use super::lanes::{Lanes, outlined};
use super::ledger::{Ledger, Pass};
use dives::Dives;
use intake::Intake;
use pool::Pool;
use shelf::Shelf;
use step::step;
use vector::Vector;

/// Room for the tree of any hard puzzle. A search that wants few solutions loses little by finishing on one lane.
const SHALLOW: usize = 40;
/// Room for a dive from the empty grid, below which a long count does all of its work.
const DEEP: usize = 96;

/// Runs the ledger's pass on every puzzle.
pub fn run<S: Simd>(simd: S, puzzles: Puzzles, ledger: &mut Ledger) {
    let (l, intake) = (Vector(simd), Intake::new(puzzles));
    // Only a trail keeps the order that the least solution needs.
    if ledger.solutions_abound || ledger.pass == Pass::Least {
        outlined!(l, {
            let mut dives = Dives::new(l, intake);
            while step(l, &mut dives, ledger) {}
        });
    } else if ledger.query.goal.limit() <= 2 {
        run_pool::<S, SHALLOW>(l, intake, ledger);
    } else {
        run_pool::<S, DEEP>(l, intake, ledger);
    }
}

#[inline(never)]
fn run_pool<S: Simd, const PLACES: usize>(l: Vector<S>, intake: Intake, ledger: &mut Ledger) {
    drain(l, &mut Pool::new(intake, Shelf::new(&mut heapless::Vec::<_, PLACES>::new())), ledger);
}

fn drain<S: Simd>(l: Vector<S>, pool: &mut Pool<S>, ledger: &mut Ledger) {
    outlined!(l, while step(l, pool, ledger) {});
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::blame::Blame;
    use crate::{Answer, Count, Goal, parse};

    /// The stack overflows at almost every split, and no node may be lost or searched twice.
    #[test]
    fn a_tiny_shelf_counts_as_one_lane_does() {
        let text = b"3........2..9...459...........25.6....6...3....8.13.........4.97....9..2...57....";
        let puzzles = [parse::line(text).unwrap(); 3];
        let want = puzzles[0].solutions().count() as u64;
        assert!(want > 500);
        let (mut answers, mut blame) = ([Answer::UNKNOWN; 3], Blame::NONE);
        let (query, pass) = (Goal::Count(u64::MAX).into(), Pass::Count);
        let mut ledger =
            Ledger { query, pass, solutions_abound: false, answers: &mut answers, blame: &mut blame, visitor: None };
        let intake = Intake::new(puzzles[..].into());
        fearless_simd::dispatch!(fearless_simd::Level::baseline(), simd => run_pool::<_, 6>(Vector(simd), intake, &mut ledger));
        assert_eq!(answers.map(|answer| answer.count()), [Count::Exactly(want); 3]);
    }
}
