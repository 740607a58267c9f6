//! The fast solver: one search node in each lane, whether there are 32 lanes or one.
//!
//! [`Solver`] answers batches on the processor's vectors. [`Search`] answers one puzzle on one lane, in memory that the
//! caller places, and can stop and resume. A GPU thread keeps its own branches, and drives a bare [`Node`].
//!
//! | work | method | why |
//! | --- | --- | --- |
//! | most batches, and one hard puzzle | `wide::Pool` | Puzzles and untried branches both keep the lanes full. |
//! | many solutions, or the least of them | `wide::Dives` | The siblings of a branch that succeeds are waste. |
//! | one lane | `narrow` | With no nodes to put side by side, a word holds 27 candidates of one node. |
//!
//! `wide` and `narrow` apply the same rules to different layouts, and one test suite holds both. They share the rest:
//! `ledger` keeps the answers, `trail` a depth-first path, and `blame` and `thorough` free a search that is stuck.

mod best;
mod blame;
mod lanes;
mod ledger;
mod narrow;
mod query;
mod search;
mod simd;
mod solver;
mod thorough;
mod trail;
mod triads;
#[cfg(all(feature = "simd", any(target_arch = "x86", target_arch = "x86_64", target_arch = "aarch64")))]
mod wide;

pub use narrow::{Node, OpenCell, Progress, Sizes};
pub use query::{Answer, Count, Goal, Outcome, Puzzles, Query, Verdict};
pub use search::Search;
pub use simd::Simd;
pub use solver::Solver;
