//! Making puzzles and telling them apart. The caller supplies the randomness.

mod random;
mod transform;

pub use transform::Transform;
