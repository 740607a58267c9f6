//! The engine in vector registers: many nodes at once, from one puzzle or from many.

mod dives;
mod intake;
mod pool;
mod shelf;
mod transpose;
mod vector;

use fearless_simd::Simd;

use super::Puzzles;
use super::lanes::{Lanes, outlined};
use super::ledger::{Ledger, Pass};
use super::step::step;
use dives::Dives;
use intake::Intake;
use pool::Pool;
use shelf::Shelf;
use vector::Vector;

/// Runs the ledger's pass on every puzzle.
pub fn run<S: Simd>(simd: S, puzzles: Puzzles, ledger: &mut Ledger) {
    let l = Vector(simd);
    // Only a trail keeps the order that the least solution needs.
    if ledger.solutions_abound || ledger.pass == Pass::Least {
        return outlined!(l, {
            let mut dives = Dives::new(l, Intake::new(puzzles));
            while step(l, &mut dives, ledger) {}
        });
    }
    outlined!(l, {
        let mut shelf = Shelf::new();
        let mut pool = Pool::new(Intake::new(puzzles), &mut shelf);
        while step(l, &mut pool, ledger) {}
    });
}
