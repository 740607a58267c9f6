//! Reads Sudoku files in any form, and answers their puzzles on every core or on a GPU.
//!
//! ```
//! use ninefold::Runner;
//! use ninefold::core::{Goal, Verdict};
//!
//! let puzzles = ninefold::read("tests/samples/good/lab.csv")?;
//! let answers = Runner::new().answer(&puzzles, Goal::Solve)?;
//! assert!(answers.iter().all(|answer| answer.verdict() == Verdict::Unique));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`input`] has more ways to read, and [`backend`] more ways to answer. All Sudoku knowledge is in [`core`], which is
//! the crate `ninefold-core`.
//!
//! | Feature | Adds |
//! | --- | --- |
//! | `cli` (default) | the `sudoku` command, with clap and its other dependencies |
//! | `cuda` | the GPU back end, which needs no CUDA toolkit to build |

pub mod backend;
pub mod input;
mod printable;
pub mod threads;

// The command's layers. Each uses only the library and the layers that follow it here.
#[cfg(feature = "cli")]
pub mod cli;

#[cfg(feature = "cli")]
mod bench;

#[cfg(feature = "cli")]
mod job;

#[cfg(feature = "cli")]
mod report;

#[cfg(feature = "cli")]
mod pipeline;

pub use backend::Runner;
pub use input::{PuzzleBuf, read};
pub use ninefold_core as core;

#[cfg(doctest)]
#[doc = include_str!("../docs/host.md")]
struct HostPage;
