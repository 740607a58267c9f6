//! A very fast 9x9 Sudoku solver that needs no operating system, allocator or `unsafe`.
//!
//! ```
//! use ninefold_core::{Grid, Outcome};
//!
//! let puzzle: Grid = "3...28..12..9...459...........25.6....6...3....8.13.........4.97....9..2...57....".parse()?;
//! assert!(matches!(puzzle.solve(), Outcome::Unique(solution) if solution.solves(&puzzle)));
//! # Ok::<(), ninefold_core::parse::Fault>(())
//! ```
//!
//! Batches go faster through an [`engine::Solver`]. Firmware uses an [`engine::Search`].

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

#[cfg(any(feature = "classic", feature = "craft"))]
pub use rand_core;

pub use engine::{Answer, Count, Goal, Outcome, Query, Search, Solver, Verdict};
pub use model::{
    Board, Candidates, Cell, CellSet, Cells, Clash, Digit, Digits, Game, Grid, NameError, Puzzle, PuzzleBuf, Puzzles,
    ToBoard, Unit, UnitKind, ValueError,
};

#[cfg(doctest)]
#[doc = include_str!("../../docs/library.md")]
struct LibraryPage;

#[cfg(doctest)]
#[doc = include_str!("../../docs/firmware.md")]
struct FirmwarePage;
