//! Counts the solutions of any board in any memory. It tries the sum, and splits a board that is too large for it.

use core::ops::ControlFlow;

use fearless_simd::Simd;

use super::boxes::Boxes;
use super::dive::dive;
use super::layouts::sum::{self, Sum};
use super::macros::outlined;
use super::memory::{FOR_SUM, with_memory};
use crate::engine::ledger::Ledger;
use crate::engine::narrow::Progress;
use crate::engine::walk::Cursor;
use crate::{Answer, Board, Candidates, Cell, Count, Goal};

/// About how many cycles a walk takes for each solution.
const VISIT: u64 = 250;

/// A cell on which the board was split, a digit at a time.
struct Split {
    cell: Cell,
    /// The digit that is being counted, which is the least, and those that are still to come.
    digits: Candidates,
    /// The part of the whole count that each of its digits is taken to be.
    share: f64,
}

/// How much memory a count should use. Listing layouts takes time too, so a small limit is sooner reached in a small
/// part of the board.
pub fn useful_words(limit: u128) -> usize {
    usize::try_from(limit / 8).unwrap_or(usize::MAX)
}

/// The number of solutions, or some number from `limit` up to it. Returns `None` if `progress` breaks.
#[inline(never)]
pub fn run<S: Simd>(simd: S, root: &Board, limit: u128, memory: &mut [u32], progress: sum::Progress) -> Option<u128> {
    with_memory::<FOR_SUM, _>(memory, |memory| {
        let room = useful_words(limit).clamp(FOR_SUM, memory.len());
        let memory = &mut memory[..room];
        let mut splits = heapless::Vec::<Split, 81>::new();
        let mut total = 0;
        let mut done = 0.0;
        loop {
            let mut board = *root;
            for split in &splits {
                board[split.cell] = split.digits.first()?.into();
            }
            let share = splits.last().map_or(1.0, |split| split.share);
            let mut report = |part: f64| progress(done + share * part);
            report(0.0).continue_value()?;
            match count_whole(simd, &mut board, limit - total, memory, &mut report).continue_value()? {
                Ok(count) => total += count,
                Err(cell) => {
                    let digits = board[cell];
                    // There is room, since the cell is open and those of the other splits are not.
                    splits.push(Split { cell, digits, share: share / digits.len() as f64 }).ok()?;
                    continue;
                }
            }
            done += share;
            if total >= limit || !advance(&mut splits) {
                return Some(total);
            }
        }
    })
}

/// Goes on to the next digit of the latest split that has one. Returns `false` if none has.
fn advance(splits: &mut heapless::VecView<Split>) -> bool {
    while let Some(split) = splits.last_mut() {
        if let Some(digit) = split.digits.first().filter(|_| split.digits.len() > 1) {
            split.digits -= digit;
            return true;
        }
        splits.pop();
    }
    false
}

/// Takes a board to its fixed point and counts it, or else names a cell on which to split it.
fn count_whole<S: Simd>(
    simd: S,
    board: &mut Board,
    limit: u128,
    memory: &mut [u32],
    progress: sum::Progress,
) -> ControlFlow<(), Result<u128, Cell>> {
    let (node, cell) = match outlined!(simd, settle(simd, board)) {
        Ok(stalled) => stalled,
        Err(count) => return ControlFlow::Continue(Ok(count)),
    };
    // Visits the first solutions, and returns the count if that is all of them or enough.
    let visit = |most: u64| {
        let most = u128::from(most).min(limit) as u64;
        let mut answer = Answer::NO_SOLUTION_YET;
        dive(simd, &node, &mut Ledger::new(Goal::Count(most).into(), &mut answer, None), u64::MAX);
        (answer.count() != Count::AtLeast(most) || u128::from(most) == limit).then_some(u128::from(answer.found))
    };

    if let Some(sum) = outlined!(simd, Sum::new(simd, board, memory)) {
        // Many layouts need not mean many solutions, least of all with pencilmarks. So a walk has as much time first,
        // or for a plain board a little of it.
        let most = if sum.is_plain { (sum.work / VISIT / 32).min(1000) } else { sum.work / VISIT };
        if let Some(count) = (most > 16).then(|| visit(most)).flatten() {
            return ControlFlow::Continue(Ok(count));
        }
        if let Some(count) = sum.run(simd, limit, progress) {
            return ControlFlow::Continue(Ok(count?));
        }
    }
    // A walk can free itself when it is stuck in a board with no solution, and splitting cannot.
    ControlFlow::Continue(visit(2).ok_or(cell))
}

/// Takes a board to its fixed point. Returns it with its best cell, or the count if that is plain to see.
#[inline(always)]
fn settle<S: Simd>(simd: S, board: &mut Board) -> Result<(Boxes<S>, Cell), u128> {
    let mut node = Boxes::from_board(simd, board);
    match node.take_rounds(0) {
        Progress::Solved => Err(1),
        Progress::Dead => Err(0),
        Progress::Stalled(()) | Progress::Changing => {
            *board = node.board();
            Ok((node, node.best_cell(&()).ok_or(0u128)?))
        }
    }
}
