//! Steve Jacobson's rule-based solver: eight rules, then breadth-first and depth-first guessing, with every
//! elimination counted as the original counts it.
//!
//! It stops at the first solution and says nothing of others. For speed or a verdict, use the
//! [`engine`](crate::engine).
//!
//! ```
//! use ninefold_core::classic::{Options, Solver, Unobserved};
//! use ninefold_core::{Digit, Grid};
//!
//! let text = b"000300000010000345390000000030901006600425009100706020000000018874000050000004000";
//! let puzzle = Grid::from_fn(|cell| Digit::from_ascii(text[cell.index()]));
//!
//! let mut solver = Solver::<4>::new(); // Room for four nested guesses.
//! let options = Options { breadth_first: true, ..Options::default() };
//! let report = solver.solve(&puzzle, options, &mut Unobserved)?;
//!
//! assert!(report.board.singles().solves(&puzzle));
//! assert_eq!((report.tally.iterations, report.tally.changes.total()), (11, 431));
//! # Ok::<(), ninefold_core::Clash>(())
//! ```

mod census;
mod event;
mod options;
mod report;
mod rules;
mod scan;
mod search;
mod settle;
mod visit;

pub use event::{Event, Observer, Stage, Unobserved};
pub use options::{Options, Random, Rules, Start};
pub use report::{BoardState, BreadthFirst, Changes, DepthFirst, Report, ScanReport, Tally};
pub use rules::Rule;
pub use search::Solver;
