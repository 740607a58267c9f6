//! Counts the solutions of any board in any memory. It tries the sum, and splits a board that is too large for it.

use core::ops::ControlFlow;

use fearless_simd::Simd;

use super::boxes::Boxes;
use super::dive::dive;
use super::layouts::sum::{Sum, Watcher};
use super::macros::outlined;
use super::memory::{FOR_SUM, with_memory};
use crate::engine::cursor::{Cursor, Progress};
use crate::engine::ledger::{Ledger, Visitor};
use crate::{Answer, Board, Candidates, Cell, Goal};

/// About how many cycles a walk takes for each solution.
const VISIT: u64 = 400;
/// So few solutions are not worth visiting first.
const FEWEST_VISITS: u64 = 8;
/// A walk visits this many solutions before its end is estimated.
const SAMPLE: u64 = 2048;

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
pub fn run<S: Simd>(simd: S, root: &Board, limit: u128, memory: &mut [u32], progress: Watcher) -> Option<u128> {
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
                Whole::Counted(count) => total += count,
                Whole::Split(cell) => {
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

/// What came of trying to count a board in one piece.
enum Whole {
    Counted(u128),
    /// It is better split on this cell.
    Split(Cell),
}

/// Takes a board to its fixed point, and counts it by a walk or by the sum. It breaks if `progress` does.
fn count_whole<S: Simd>(
    simd: S,
    board: &mut Board,
    limit: u128,
    memory: &mut [u32],
    progress: Watcher,
) -> ControlFlow<(), Whole> {
    let (node, inferred, cell) = outlined!(simd, {
        let mut node = Boxes::from_board(simd, board);
        let inferred = node.take_rounds(0);
        (node, inferred, node.best_cell(&()))
    });
    let (Progress::Stalled(()), Some(cell)) = (inferred, cell) else {
        return ControlFlow::Continue(Whole::Counted(matches!(inferred, Progress::Solved).into()));
    };
    *board = node.board();

    let sum = outlined!(simd, Sum::new(simd, board, memory));
    // Many layouts need not mean many solutions, least of all with pencilmarks. So a walk first has as much time as the
    // sum would take, or for a plain board a little of it. Before a split it also finds a solution, since a walk can
    // free itself when it is stuck in a board that has none, and splitting cannot.
    let visits = match &sum {
        Some(sum) if sum.is_plain => (sum.work / VISIT / 32).min(SAMPLE),
        Some(sum) => sum.work / VISIT,
        None => FEWEST_VISITS,
    };
    if visits >= FEWEST_VISITS
        && let Some(count) = by_walk(simd, &node, visits, limit, progress)?
    {
        return ControlFlow::Continue(Whole::Counted(count));
    }
    match sum.and_then(|sum| sum.run(simd, limit, progress)) {
        Some(flow) => flow.map_continue(Whole::Counted),
        None => ControlFlow::Continue(Whole::Split(cell)),
    }
}

/// Counts by visiting the solutions, unless there are more than `visits`, or a first few suggest that there are.
fn by_walk<S: Simd>(
    simd: S,
    node: &Boxes<S>,
    visits: u64,
    limit: u128,
    progress: Watcher,
) -> ControlFlow<(), Option<u128>> {
    let walk = |most: u64, visitor: Option<Visitor>| {
        let most = limit.min(most.into()) as u64;
        let mut answer = Answer::NO_SOLUTION_YET;
        let doublings = dive(simd, node, &mut Ledger::new(Goal::Count(u64::MAX).into(), &mut answer, visitor), most);
        let is_done = answer.found < most || u128::from(most) == limit;
        (is_done.then_some(answer.found.into()), u128::from(most) << doublings)
    };
    let (count, estimate) = walk(visits.min(SAMPLE), None);
    if count.is_some() || visits <= SAMPLE || estimate > visits.into() {
        return ControlFlow::Continue(count);
    }
    let mut found = 0u64;
    let mut flow = ControlFlow::Continue(());
    let (count, _) = walk(
        visits,
        Some(&mut |_| {
            found += 1;
            if found.is_multiple_of(SAMPLE) {
                // The estimate is rough, so the part nears 1 and never reaches it.
                flow = progress(found as f64 / (u128::from(found) + estimate) as f64);
            }
            flow
        }),
    );
    flow.map_continue(|()| count)
}
