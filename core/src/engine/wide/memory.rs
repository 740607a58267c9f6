//! Memory for the layouts, when the caller has placed none.

/// How many words the stack lends to the join: 40 KiB. With more, it would take fewer passes on very few puzzles.
pub const FOR_JOIN: usize = 10 << 10;
/// How many it lends to the sum: 72 KiB, which takes most grids of 16 clues in one piece.
pub const FOR_SUM: usize = 18 << 10;

/// Runs `work` in the caller's memory, or on the stack if that has fewer than `WORDS`.
#[inline(always)]
pub fn with_memory<const WORDS: usize, R>(memory: &mut [u32], work: impl FnOnce(&mut [u32]) -> R) -> R {
    if memory.len() >= WORDS { work(memory) } else { on_stack::<WORDS, R>(work) }
}

/// It is a function of its own, so that only a call which needs the memory pays for it.
#[inline(never)]
fn on_stack<const WORDS: usize, R>(work: impl FnOnce(&mut [u32]) -> R) -> R {
    work(&mut [0; WORDS])
}
