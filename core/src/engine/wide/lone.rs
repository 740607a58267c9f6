//! One puzzle at a time. It is searched by a walk, unless it proves better suited to the join or the sum.

use core::ops::ControlFlow;

use fearless_simd::Simd;

use super::boxes::Boxes;
use super::count;
use super::dive::dive;
use super::layouts::join;
use super::macros::outlined;
use super::memory::{FOR_JOIN, FOR_SUM, with_memory};
use crate::Board;
use crate::engine::cursor::{Cursor, Progress};
use crate::engine::ledger::{Ledger, Pass};
use crate::engine::query::End;
use crate::engine::{Goal, Method, Puzzles, Query};

/// With this many givens the tree is small in any order, and reading order spares the second pass.
const MANY_GIVENS: usize = 32;
/// A puzzle with fewer givens than this often looks hard at its root, but seldom is.
const FEW_GIVENS: usize = 20;
/// Visiting this many solutions takes about as long as the shortest sum.
const MANY_SOLUTIONS: u64 = 16;

/// How many solutions a search is to visit before it leaves the count to the sum.
#[inline(always)]
pub fn patience(query: Query) -> u64 {
    if can_sum(query) && query.goal.limit() > 2 * MANY_SOLUTIONS { MANY_SOLUTIONS } else { u64::MAX }
}

/// The sum finds no solution to keep, and takes a time that no number of guesses bounds.
#[inline(always)]
fn can_sum(query: Query) -> bool {
    matches!(query.goal, Goal::Count(_)) && query.max_guesses == u64::MAX
}

/// Does what is left to do for one puzzle of a batch: all of its search, or only the pass for its least solution.
/// It starts by `method`, if that is one for a lone puzzle.
#[inline(always)]
pub fn run<S: Simd>(
    simd: S,
    puzzles: Puzzles,
    index: usize,
    ledger: &mut Ledger,
    memory: &mut [u32],
    method: Option<Method>,
) {
    outlined!(simd, {
        let mut root = match puzzles {
            Puzzles::Givens(grids) => Boxes::from_grid(simd, &grids[index]),
            Puzzles::Pencilmarks(boards) => Boxes::from_board(simd, &boards[index]),
        };
        match root.take_rounds(0) {
            Progress::Dead => ledger.start_again(),
            Progress::Solved => {
                ledger.start_again();
                #[rustfmt::skip]
                let _ = ledger.record(#[inline(always)] |grid| root.write_solution(grid));
            }
            Progress::Stalled(()) | Progress::Changing => {
                if ledger.answer.end == End::PutOff {
                    count_solutions(simd, &root, givens(puzzles, index), ledger, memory, method);
                }
                if ledger.needs_least() {
                    ledger.pass = Pass::Least;
                    dive(simd, &root, ledger, u64::MAX);
                }
            }
        }
    });
}

/// How many of a puzzle's cells have one candidate to begin with.
#[inline(always)]
fn givens(puzzles: Puzzles, index: usize) -> usize {
    match puzzles {
        Puzzles::Givens(grids) => grids[index].clues(),
        Puzzles::Pencilmarks(boards) => {
            boards[index].cells().iter().filter(|cell| cell.bits().is_power_of_two()).count()
        }
    }
}

/// The first pass, from a root that has stalled.
#[inline(always)]
fn count_solutions<S: Simd>(
    simd: S,
    root: &Boxes<S>,
    givens: usize,
    ledger: &mut Ledger,
    memory: &mut [u32],
    method: Option<Method>,
) {
    let patience = match method {
        _ if ledger.visitor.is_some() => u64::MAX,
        Some(Method::Sum) if can_sum(ledger.query) => 0,
        _ if ledger.query.goal.limit() <= 2 || walk_is_sooner(root, ledger.query.goal.limit()) => u64::MAX,
        _ => patience(ledger.query),
    };
    // A pool may have found that many solutions already.
    if ledger.answer.found < patience {
        ledger.start_again();
        let is_hard = match method {
            Some(Method::Join) => true,
            Some(Method::Walk) => false,
            // Visiting many solutions is faster by a walk.
            _ if ledger.visitor.is_some() && ledger.query.goal.limit() > MANY_SOLUTIONS => false,
            _ => (FEW_GIVENS..MANY_GIVENS).contains(&givens) && looks_hard(root),
        };
        let is_joined =
            is_hard && join::can_answer(ledger.query) && by_join(simd, root, ledger, patience, memory).is_some();
        if !is_joined {
            if givens >= MANY_GIVENS {
                ledger.pass = Pass::CountInOrder;
            }
            dive(simd, root, ledger, patience);
        }
    }
    if ledger.answer.found >= patience && ledger.answer.end != End::AtLimit {
        by_sum(simd, root, ledger, memory);
    }
}

/// Whether a walk reaches this limit before the sum would. The sparser the board, the longer the sum takes to start:
/// from 4 µs with 25 clues to 900 µs with none, where a walk takes an eighth of a microsecond for each solution.
#[inline(always)]
fn walk_is_sooner<S: Simd>(root: &Boxes<S>, limit: u64) -> bool {
    let (open, _) = root.census();
    let break_even = match open {
        ..=56 => 0,
        57..=61 => 300,
        62..=69 => 2000,
        70.. => 5000,
    };
    limit <= break_even
}

#[inline(always)]
fn looks_hard<S: Simd>(root: &Boxes<S>) -> bool {
    let (open, pairs) = root.census();
    open <= join::MOST_OPEN && pairs <= join::MOST_PAIRS
}

/// Records up to `patience` solutions. Returns `None`, having recorded none, if the join declines.
#[inline(never)]
fn by_join<S: Simd>(simd: S, root: &Boxes<S>, ledger: &mut Ledger, patience: u64, memory: &mut [u32]) -> Option<()> {
    let board = root.board();
    let mut is_first = true;
    let mut check = |filling: &Board| {
        outlined!(simd, {
            // A walk takes a guess for each further solution, and a limit on guesses must bound the join too.
            if !core::mem::take(&mut is_first) {
                ledger.charge()?;
            }
            let mut node = Boxes::from_board(simd, filling);
            node.intersect(root);
            if let Progress::Solved = node.take_rounds(0) {
                #[rustfmt::skip]
                ledger.record(#[inline(always)] |grid| node.write_solution(grid))?;
            }
            if ledger.answer.found < patience { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })
    };
    with_memory::<FOR_JOIN, _>(memory, |memory| {
        // With more memory it would only take longer to decline.
        let room = memory.len().min(FOR_SUM);
        join::run(simd, &board, &mut memory[..room], &mut check)
    })
}

#[inline(never)]
fn by_sum<S: Simd>(simd: S, root: &Boxes<S>, ledger: &mut Ledger, memory: &mut [u32]) {
    let board = root.board();
    let limit = ledger.query.goal.limit();
    let total = count::run(simd, &board, limit.into(), memory, &mut |_| ControlFlow::Continue(()));
    ledger.close(total.map_or(0, |total| total.min(limit.into()) as u64));
}
