//! A very fast 9x9 Sudoku solver that needs no operating system, allocator or `unsafe`.
//!
//! ```
//! use ninefold_core::{Cell, Digit, Grid};
//!
//! let puzzle: Grid = "3...28..12..9...459...........25.6....6...3....8.13.........4.97....9..2...57....".parse()?;
//! let solution = puzzle.solve().unique().expect("it has one solution");
//! assert!(puzzle.is_solved_by(&solution));
//! assert_eq!(solution[Cell::R1C2], Some(Digit::D4));
//! # Ok::<(), ninefold_core::parse::Fault>(())
//! ```
//!
//! | To | Start at |
//! | --- | --- |
//! | read a puzzle, or a file of them | [`str::parse`], [`parse::records`] |
//! | solve or count one puzzle | [`Grid::solve`], [`Grid::count`], [`Grid::solutions`] |
//! | do the same for a batch, several times faster | [`Solver`] |
//! | solve in under a kilobyte, in slices of time | [`Search`] |
//! | get a hint, an explanation or a rating | [`logic::Steps`], [`logic::rate`] |
//! | make or minimise puzzles | [`craft::generate`], [`craft::Generator::series`], [`craft::minimize`] |
//! | print a puzzle | [`print`](mod@print) |
//!
//! A [`Grid`] holds digits and blanks, and a [`Board`] holds each cell's candidates. A [`Puzzle`] is one or the other.
//!
//! # Features
//!
//! With no feature, the crate has the model, the engine on one lane, [`parse::line`], the printers and [`lab`].
//!
//! | Feature | Adds | Default |
//! | --- | --- | --- |
//! | `simd` | many search nodes at once, in the vectors of the build target | yes |
//! | `std` | asking the processor at run time which vectors it has | yes |
//! | `text` | grids, CSV and the other forms that people save, and `FromStr` for puzzles | yes |
//! | `logic` | the module [`logic`] | yes |
//! | `craft` | the module [`craft`], and `logic` | yes |
//! | `classic` | the module [`classic`] | yes |
//! | `json` | the module `json`: a puzzle in and a verdict out, without allocation | no |
//! | `serde` | `Serialize` and `Deserialize` for puzzles, requests and results | no |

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

#[cfg(feature = "logic")]
mod must_push;

pub mod parse;

pub mod print;

#[cfg(feature = "serde")]
mod serde_text;

#[cfg(any(feature = "classic", feature = "craft"))]
pub use rand_core;

pub use engine::{Answer, Count, Goal, Outcome, Query, Search, Solver, Verdict};
pub use model::{
    Board, Candidates, Cell, CellSet, Cells, Clash, Digit, Digits, Game, Grid, NameError, Puzzle, PuzzleBuf, Puzzles,
    ToBoard, Unit, UnitKind, ValueError,
};

/// The Rust in the manual's pages runs as tests. `core/docs` links to them, so that a packaged crate has them too.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../docs/classic.md")]
    struct Classic;

    #[doc = include_str!("../docs/firmware.md")]
    struct Firmware;

    #[doc = include_str!("../docs/generating.md")]
    struct Generating;

    #[doc = include_str!("../docs/library.md")]
    struct Library;

    #[doc = include_str!("../docs/rating.md")]
    struct Rating;

    // The README's path differs between a checkout and a package.
    #[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
    struct Readme;
}
