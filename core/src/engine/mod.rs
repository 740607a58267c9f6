//! The fast solver: one search node in each lane, whether there are 32 lanes or one.
//!
//! [`Solver`] answers batches on the processor's vectors. [`Search`] answers one puzzle on one lane, in
//! memory that the caller places, and can stop and resume. Both run the same steps:
//!
//! ```text
//!   Solver --+--> wide::Pool ---+            +--> infer    what follows from a node
//!            +--> wide::Dives --+--> step ---+--> choose   where to guess; `blame` when stuck
//!   Search -----> Walk ---------+            +--> ledger   each puzzle's answer
//! ```
//!
//! One lane runs the same sweeps on three chutes at once: see `packed`.

mod blame;
mod choose;
mod infer;
mod lanes;
mod ledger;
mod nodes;
mod packed;
mod query;
mod search;
mod simd;
mod solver;
mod step;
mod sweep;
mod thorough;
mod trail;
mod walk;
#[cfg(all(feature = "simd", any(target_arch = "x86", target_arch = "x86_64", target_arch = "aarch64")))]
mod wide;

pub use query::{Answer, Count, Goal, Outcome, Puzzles, Query};
pub use search::Search;
pub use simd::Simd;
pub use solver::Solver;
