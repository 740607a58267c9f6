//! Many puzzles at once, with a search node in each lane. What would hold up the lanes is put off, to be searched alone.

mod books;
mod choose;
mod infer;
mod intake;
mod lanes;
mod nodes;
mod pool;
mod shelf;
mod sprint;
mod sweep;
mod transpose;
mod triage;

use fearless_simd::Simd;

use crate::engine::{Answer, Puzzles, Query};
use books::Books;
use intake::Intake;
use lanes::width;

/// A node names its puzzle in one lane, so no batch may be longer.
pub const MOST_PUZZLES: usize = 1 << 15;

/// Answers each puzzle or puts it off, by the [`mod@pool`].
pub fn pool<S: Simd>(simd: S, puzzles: Puzzles, query: Query, answers: &mut [Answer]) {
    let books = &mut Books { query, answers };
    // Either way the nodes take up to 74 KiB of the stack.
    if const { width::<S>() > 16 } {
        pool::run::<S, 14>(simd, Intake::new(puzzles), books);
    } else {
        pool::run::<S, 28>(simd, Intake::new(puzzles), books);
    }
}

/// Answers each puzzle or puts it off, by the [`mod@sprint`].
pub fn sprint<S: Simd>(simd: S, puzzles: Puzzles, query: Query, answers: &mut [Answer]) {
    sprint::run::<S, 14>(simd, Intake::new(puzzles), &mut Books { query, answers });
}
