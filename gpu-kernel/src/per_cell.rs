//! The lab's kernel: a block for each board and a thread for each cell, with the candidates in shared memory.
//!
//! ```text
//!   write own cell -> barrier -> read peers -> barrier, counting changes -> none: reply
//!        ^                                          |
//!        +------------------------------------------+
//! ```
//!
//! A barrier stands between every write and every read, so there is no race.

use ninefold_core::{Cell, Grid, lab};

use crate::wire::Reply;
use crate::{Memory, Thread};

/// The threads of a block: a column for each `x`, and a row for each `y`.
pub const BLOCK: (u32, u32) = (9, 9);

/// Removes placed digits from their peers until nothing changes. The launch has a block for each puzzle.
#[inline]
pub fn run(thread: &impl Thread, memory: &Memory) {
    let (index, (column, row)) = (thread.block(), thread.position());
    let cell = Cell::at(row as usize, column as usize).expect("the block is 9 by 9");
    let mut held = memory.puzzle(index).candidates(cell.index());
    loop {
        thread.store(cell, held);
        thread.sync();
        let left = lab::step(cell, |peer| thread.load(peer));
        if thread.sync_count(left != held) == 0 {
            break;
        }
        held = left;
    }

    // At the fixed point no two peers hold the same single digit, so 81 singles are a solution.
    let (empty, placed) = (thread.sync_count(held.is_empty()), thread.sync_count(held.single().is_some()));
    if cell == Cell::R1C1 {
        let found = match (empty, placed) {
            (1.., _) => 0,
            (_, 81) => 1,
            _ => Reply::OPEN,
        };
        memory.send(index, Reply::new(&Grid::from_fn(|cell| thread.load(cell).single()), found, 0));
    }
}
