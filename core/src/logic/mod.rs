//! Solving as people do: steps with their reasons, and ratings on Sudoku Explainer's scale.
//!
//! ```
//! use ninefold_core::logic::{Level, Steps, rate};
//! use ninefold_core::Grid;
//!
//! let grid: Grid = ".8..6..49...3.91.63........5...7.98....1..7..........4...2.....19....4.2..4..36.1".parse()?;
//! let hint = Steps::new(&grid)?.next().unwrap();
//! assert_eq!(hint.to_string(), "r3c3 is 9: the only place for 9 in box 1");
//!
//! let rating = rate(&grid)?;
//! assert_eq!((rating.level(), rating.to_string()), (Level::Hard, "4.2 hard xy-wing".into()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// `position` holds the candidates that are left, in the terms of `need`. The finders in `find` each look there for one
// family of techniques, and return a `step`. `path` takes the easiest step until the grid is full, `scale` and
// `technique` give steps their values, and `wording` turns them into sentences.

mod find;
mod list;
mod need;
mod path;
mod position;
mod scale;
mod step;
mod technique;
mod wording;

pub use list::{Chain, Extras, ForcedSingles, Lines, Links};
pub use need::{Candidate, Need};
#[cfg(feature = "craft")]
pub(crate) use path::only_solution;
pub use path::{Improper, Steps, rate, rate_unique};
pub use scale::{Difficulty, Level, Rating};
pub use step::{Effect, Escape, Link, Reason, Removals, RemovalsIter, Step};
pub use technique::Technique;
