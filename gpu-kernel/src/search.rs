//! The search kernel: each thread runs the core's [`Search`] on one puzzle after another.
//!
//! A warp pays for every kind of step that any of its threads takes. So the kernel is one flat loop, in which
//! the warp votes on the kind of step, and each thread that is due that kind takes one:
//!
//! ```text
//!   idle: take a puzzle -> vote -> a round, or else a guess or solution -> over: reply, and be idle
//! ```
//!
//! A thread that finishes has a new puzzle by the next step. The vote is a barrier, which also keeps the compiler
//! from nesting a loop over steps in a loop over puzzles, where the whole warp would wait for its slowest.

use ninefold_core::engine::Search;
use ninefold_core::{Board, Candidates, Grid};

use crate::wire::{Encoded, Reply};
use crate::{Memory, Thread};

/// The threads of a block. It is one warp, so that its barriers never wait for another.
pub const BLOCK: (u32, u32) = (32, 1);

/// A puzzle that needs more steps than this is left open, for the host to finish.
pub const BUDGET: u16 = 4096;

/// The boards that a thread keeps to backtrack with, in local memory.
const SPARE_BOARDS: usize = 8;

/// Answers puzzles until the launch has none left. Any number of blocks will do.
#[inline]
pub fn run(thread: &impl Thread, memory: &Memory) {
    // Zeros are written straight to local memory, where any other board would pass through registers and spill.
    const BLANK: Board = Board::new([Candidates::NONE; 81]);
    let (mut root, mut spare) = (BLANK, const { [BLANK; SPARE_BOARDS] });
    let mut search = Search::new(&root, memory.launch().query.unpack(), &mut spare);
    let mut work = Work::Wanted;
    loop {
        if let Work::Wanted = work {
            work = take(memory).map_or(Work::Exhausted, |index| {
                load(memory, index, &mut root);
                search.restart(&root);
                Work::Puzzle { index, steps_left: BUDGET }
            });
        }

        let busy = matches!(work, Work::Puzzle { .. });
        let stalled = busy && search.is_at_fixed_point();
        let (all_busy, all_stalled) = (thread.sync_count(busy), thread.sync_count(stalled));
        if all_busy == 0 {
            return;
        }

        if let Work::Puzzle { index, steps_left } = &mut work
            && stalled == is_time_to_guess(all_stalled, all_busy)
        {
            *steps_left -= 1;
            let answer = search.advance(1);
            if answer.is_some() || *steps_left == 0 {
                memory.send(*index, answer.map_or(Reply::new(&Grid::EMPTY, Reply::OPEN, 0), Reply::of));
                work = Work::Wanted;
            }
        }
    }
}

/// What a thread has to do.
enum Work {
    Wanted,
    Puzzle { index: u32, steps_left: u16 },
    Exhausted,
}

/// A guess costs several rounds, so it waits until most of the warp shares it. Either way some thread takes a step.
#[inline]
const fn is_time_to_guess(stalled: u32, busy: u32) -> bool {
    8 * stalled >= 5 * busy
}

/// The next puzzle that has no verdict yet.
#[inline]
fn take(memory: &Memory) -> Option<u32> {
    core::iter::from_fn(|| memory.take())
        .find(|&index| memory.launch().propagated == 0 || memory.reply(index).found == Reply::OPEN)
}

/// Fills a board with a puzzle's candidates. Givens go on from the digits that the per-cell kernel placed.
#[inline]
fn load(memory: &Memory, index: u32, board: &mut Board) {
    match memory.puzzle(index) {
        Encoded::Givens(_) if memory.launch().propagated != 0 => {
            Encoded::Givens(&memory.reply(index).grid).unpack(board);
        }
        puzzle => puzzle.unpack(board),
    }
}
