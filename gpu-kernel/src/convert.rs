//! The kernels that turn puzzles into nodes, and nodes into grids.
//!
//! Here every thread of a warp does the same work. Within the search, the whole warp would wait for each conversion.

use ninefold_core::Candidates;
use ninefold_core::engine::Node;

use crate::wire::candidates_of;
use crate::{Memory, Thread};

/// The threads in a block.
pub const BLOCK: u32 = 64;

/// Makes a puzzle's root node, and resets its tally.
#[inline(always)]
pub fn pack(thread: &impl Thread, memory: &Memory) {
    let Some(puzzle) = own_puzzle(thread, memory) else { return };
    let root = match memory.board(puzzle) {
        Some(board) => Node::from_fn(|cell| Candidates::from_bits_truncate(board.0[cell])),
        None => {
            let grid = memory.grid(puzzle);
            Node::from_fn(|cell| candidates_of(grid.0[cell / 4].to_le_bytes()[cell % 4]))
        }
    };
    memory.store(memory.launch().root(puzzle), &root);
    memory.tally(puzzle).reset(0);
    if puzzle == 0 {
        memory.reset_counter();
    }
}

/// Writes a puzzle's solution in its grid, if it has one.
#[inline(always)]
pub fn unpack(thread: &impl Thread, memory: &Memory) {
    let Some(puzzle) = own_puzzle(thread, memory) else { return };
    if memory.tally(puzzle).has_solution() {
        let solution = memory.load(memory.launch().solution(puzzle)).solution();
        let value = |cell: usize| solution.values().get(cell).copied().unwrap_or(0);
        let word = |i: usize| u32::from_le_bytes([value(4 * i), value(4 * i + 1), value(4 * i + 2), value(4 * i + 3)]);
        memory.set_grid(puzzle, word);
    }
}

/// The last block may have threads to spare.
#[inline(always)]
fn own_puzzle(thread: &impl Thread, memory: &Memory) -> Option<u32> {
    let puzzle = thread.block() * BLOCK + thread.position().0;
    (puzzle < memory.launch().count).then_some(puzzle)
}
