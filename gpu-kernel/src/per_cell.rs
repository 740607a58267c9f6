//! The lab's kernel: a block for each board and a thread for each cell, with `x` for its column and `y` for its row.
//!
//! Shared memory holds the digits that are placed in each of the 27 units. So a thread reads three words in a round,
//! where it would otherwise read its 20 peers.
//!
//! ```text
//!   place own digit, if it is new --> barrier, counting those --> strike the units' digits --> barrier
//!        ^                                  | none                                               |
//!        |                                  +--> write own cell                                  |
//!        +---------------------------------------------------------------------------------------+
//! ```

use ninefold_core::Candidates;

use crate::wire::{Tally, candidates_of};
use crate::{Memory, Thread};

const UNITS: u32 = 27;

/// Removes placed digits from their peers until nothing changes, and leaves what it has learnt in the puzzle.
#[inline(always)]
pub fn run(thread: &impl Thread, memory: &Memory) {
    let puzzle = thread.block();
    let (column, row) = thread.position();
    let cell = 9 * row + column;
    let [in_row, in_column, in_box] = [row, 9 + column, 18 + row / 3 * 3 + column / 3];
    if cell < UNITS {
        thread.store(cell, 0);
    }
    thread.sync();

    let mut held = memory.pencilmarks(puzzle, cell).unwrap_or_else(|| candidates_of(memory.value(puzzle, cell)));
    let mut is_placed = false;
    // The digits that were there already, when this cell's was placed.
    let mut rivals = 0;
    loop {
        let is_new = !is_placed && held.len() == 1;
        if is_new {
            is_placed = true;
            let place = |unit| thread.fetch_or(unit, held.bits().into());
            rivals = place(in_row) | place(in_column) | place(in_box);
        }
        if thread.sync_count(is_new) == 0 {
            break;
        }
        if !is_placed {
            let placed = thread.load(in_row) | thread.load(in_column) | thread.load(in_box);
            held -= Candidates::from_bits_truncate(placed as u16);
        }
        thread.sync();
    }

    memory.set_cell(puzzle, cell, held);
    let failures = thread.sync_count(held.is_empty() || rivals & u32::from(held.bits()) != 0);
    let open_cells = thread.sync_count(!is_placed);
    if cell == 0 {
        memory.tally(puzzle).reset(match (failures, open_cells) {
            (1.., _) => 0,
            (0, 0) => 1,
            (0, 1..) => Tally::OPEN,
        });
    }
}
