//! The vocabulary: cells, units, sets, grids and batches, and their names in text.

#[path = "../support/mod.rs"]
mod support;

mod geometry;
mod grids;
mod names;
mod puzzles;
#[cfg(feature = "serde")]
mod serialized;
mod sets;
