//! A [`Walk`] in [`Boxes`].

use fearless_simd::Simd;

use super::boxes::{Boxes, Spare};
use super::macros::outlined;
use crate::engine::ledger::Ledger;
use crate::engine::walk::Walk;

/// Runs the ledger's pass from a root that has stalled, until it ends or has found `patience` solutions.
/// Returns its [`doublings_left`](Walk::doublings_left).
#[inline(always)]
pub fn dive<S: Simd>(simd: S, root: &Boxes<S>, ledger: &mut Ledger, patience: u64) -> usize {
    outlined!(simd, {
        let mut spare = Spare::new();
        let mut walk = Walk::new(*root);
        let mut is_going = walk.guess(&(), &mut spare, ledger);
        while is_going && ledger.answer.found < patience {
            is_going = walk.step(&mut spare, ledger);
        }
        walk.doublings_left()
    })
}
