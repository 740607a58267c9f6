//! A very fast 9x9 Sudoku solver that needs no operating system, allocator or `unsafe`.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "classic")]
pub mod classic;

#[cfg(feature = "craft")]
pub mod craft;

pub mod engine;

#[cfg(feature = "json")]
pub mod json;

pub mod lab;

#[cfg(feature = "logic")]
pub mod logic;

mod model;

pub mod parse;

pub mod print;

pub use engine::{Answer, Count, Goal, Outcome, Query};
pub use model::{Board, Candidates, Cell, CellSet, Clash, Digit, Grid, Puzzle, Unit, UnitKind};
