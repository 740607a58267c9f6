//! Loops that are written out, so that every index is a constant.

/// Evaluates `$body` for 0, 1 and 2, into an array. The words that it indexes then stay in registers, and no closure
/// stands between the code and the instruction set that it is compiled for.
#[rustfmt::skip]
macro_rules! thrice {
    ($i:ident => $body:expr) => {
        [{ let $i: usize = 0; $body }, { let $i: usize = 1; $body }, { let $i: usize = 2; $body }]
    };
}

pub(super) use thrice;

/// The other two of 0, 1 and 2.
#[inline(always)]
pub const fn others(i: usize) -> (usize, usize) {
    ((i == 0) as usize, 2 - (i == 2) as usize)
}
