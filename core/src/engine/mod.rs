//! The fast solver.
//!
//! [`Solver`] answers puzzles on the processor's vectors. [`Search`] answers one puzzle on one lane, in memory that the
//! caller places, and can stop and resume. A GPU thread keeps its own branches, and drives a bare [`Node`].
//!
//! | work | method | why |
//! | --- | --- | --- |
//! | most batches | the pool, `wide::batch::pool` | Puzzles and untried branches both keep the lanes full. |
//! | verdicts on a batch with several solutions each | the sprint, `wide::batch::sprint` | The siblings of a branch that succeeds are waste. |
//! | one puzzle, a least solution, and whatever a batch puts off | a `walk` in `wide::boxes` | With a lane for each box, a round on one node is a ninth of a round on a batch. |
//! | a puzzle that would take dozens of guesses | the join, `wide::layouts::join` | Its chutes have so few layouts that all can be tried. |
//! | more than a few dozen solutions to count | the sum, `wide::layouts::sum` | It multiplies, where a search would visit. |
//! | one lane | a `walk` in `narrow` | A word holds 27 candidates of one node. |
//!
//! `wide` and `wide::lone` route the work between them. Every method reports to a `ledger`, and every solution that is
//! visited is first checked against all 27 units. A walk that is stuck frees itself by `walk::blame` and `walk::pairing`.

mod cursor;
mod ledger;
mod method;
mod narrow;
mod query;
mod search;
mod simd;
mod solver;
mod unroll;
mod walk;
#[cfg(feature = "simd")]
#[cfg_attr(
    not(any(target_arch = "x86", target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128")),
    allow(dead_code, reason = "a target with no vectors uses only the exact count")
)]
mod wide;

pub use cursor::Progress;
#[doc(hidden)]
pub use method::Method;
pub use narrow::{Node, OpenCell, Sizes};
pub use query::{Answer, Count, Goal, Outcome, Puzzles, Query, Verdict};
pub use search::Search;
pub use simd::Simd;
pub use solver::Solver;
