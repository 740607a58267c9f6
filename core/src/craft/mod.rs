//! Making puzzles and telling them apart. The caller supplies the randomness.

mod canon;
mod random;
mod transform;

pub use canon::canonical;
pub use transform::Transform;
