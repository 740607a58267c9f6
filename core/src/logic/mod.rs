//! Solving as people do: steps with their reasons, and ratings on Sudoku Explainer's scale.

mod find;
mod need;
mod path;
mod position;
mod scale;
mod step;
mod technique;
mod wording;

pub use need::{Candidate, Need};
pub use path::{Improper, Steps, rate, rate_unique};
pub use scale::{Difficulty, Level, Rating};
pub use step::{Chain, Effect, Escape, Link, Reason, Removals, Step};
pub use technique::Technique;
