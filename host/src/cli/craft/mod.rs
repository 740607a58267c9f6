//! The commands that make and disguise puzzles.

pub mod canon;
pub mod generate;
pub mod minimize;
pub mod shuffle;
