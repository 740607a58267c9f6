//! Making puzzles and telling them apart. The caller supplies the randomness.
//!
//! What comes out depends on that randomness alone: not on the solver's SIMD level, nor on the target.

mod canon;
mod clues;
mod generate;
mod minimize;
mod neighbours;
mod random;
mod request;
mod seed;
mod series;
mod solution;
mod symmetry;
mod transform;

pub use canon::canonical;
pub use generate::{Generated, Generator};
pub use minimize::{Minimizer, minimize};
pub use request::{Impossible, Request};
pub use seed::Seed;
pub use series::{DEFAULT_MAX_TRIES, GenerateError, Series, generate};
pub use solution::random_solution;
pub use symmetry::Symmetry;
pub use transform::Transform;

/// How many puzzles a [`Generator`] or [`Minimizer`] works on at once, unless told otherwise.
pub const BATCH: usize = 256;
