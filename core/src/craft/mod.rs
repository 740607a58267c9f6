//! Making puzzles and telling them apart.
//!
//! [`generate()`] makes one puzzle and [`minimize()`] minimises one. [`Generator`] and [`Minimizer`] do many at once.
//! [`Transform`] disguises a puzzle, and [`canonical`] sees through the disguise.
//!
//! The caller supplies a seed or a random number generator. What comes out depends on that alone:
//! not on the solver's SIMD level, nor on the target.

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
