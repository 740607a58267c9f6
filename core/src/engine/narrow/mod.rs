//! The engine on one lane: a microcontroller, or one thread of a GPU.
//!
//! A [`Node`] is 27 words. Inferring, choosing a cell and splitting use no table and no index that is known only at run
//! time, so a GPU thread keeps the node in its registers.
//!
//! That needs everything unrolled and inlined, which firmware has no flash for. So there the loops that are written
//! with `each!` stay loops, and a few helpers stay calls.

mod bits;
mod choose;
mod cursor;
mod infer;
mod node;

pub use choose::{OpenCell, Sizes};
pub use node::Node;
