//! Turns replies into answers, trusting the device as little as is affordable.
//!
//! Every reply must bear its seal, and every grid must solve its puzzle. A count, a "none" or a "least" can only be
//! proved by searching again, so the processor does that for a sample, beside the puzzles that were left open.

use anyhow::{Context, Result, ensure};
use ninefold_core::engine::{Puzzles, Solver};
use ninefold_core::{Answer, Board, Count, Goal, Grid, Query};
use ninefold_gpu_kernel::wire::{PackedQuery, Reply};

/// Which of a launch's verdicts are searched again.
#[derive(Clone, Copy)]
pub struct Audit {
    /// One in this many, a power of two.
    period: usize,
    /// Where in the period they are.
    phase: usize,
}

impl Audit {
    /// Beside the sample, a launch's first so many "none"s. In an ordinary file that is all of them.
    const NONES: usize = 64;

    /// At a place that moves from launch to launch, so that even launches of one puzzle are sampled.
    pub fn sample(serial: u32) -> Self {
        Self { period: 128, phase: serial as usize }
    }

    pub const ALL: Self = Self { period: 1, phase: 0 };
}

/// Fills `answers` from a launch's replies. Returns how many puzzles the device left open.
pub fn answer<'r>(
    solver: Solver,
    puzzles: Puzzles,
    query: Query,
    replies: impl Iterator<Item = Option<&'r Reply>>,
    audit: Audit,
    answers: &mut [Answer],
) -> Result<usize> {
    let (mut again, mut nones, mut open) = (Vec::new(), 0, 0);
    for (index, (reply, answer)) in replies.zip(&mut *answers).enumerate() {
        let reply = reply.context("a reply was damaged or never written")?;
        *answer = read(reply, query, |grid| solves(grid, puzzles, index))?;
        let (is_open, is_none) = (reply.found == Reply::OPEN, reply.found == 0);
        open += usize::from(is_open);
        nones += usize::from(is_none);
        if is_open || is_none && nones <= Audit::NONES || (index + audit.phase) & (audit.period - 1) == 0 {
            again.push(index);
        }
    }

    let boards: Vec<Board> = again.iter().filter_map(|&index| puzzles.board(index)).collect();
    let mut proved = vec![Answer::UNKNOWN; boards.len()];
    solver.run(&boards[..], query, &mut proved);
    for (index, proved) in again.into_iter().zip(proved) {
        let claimed = &mut answers[index];
        if claimed.count() == Count::GaveUp {
            *claimed = proved;
        } else {
            ensure!(agree(claimed, &proved, query.goal), "a verdict differs from the processor's");
        }
    }
    Ok(open)
}

#[inline]
fn read(reply: &Reply, query: Query, solves: impl Fn(&Grid) -> bool) -> Result<Answer> {
    // A search that counts keeps no solution, but the per-cell kernel does.
    let is_counting = matches!(query.goal, Goal::Count(_));
    let is_right = |grid: &Grid| is_counting && *grid == Grid::EMPTY || solves(grid);
    let solution = match reply.found {
        Reply::OPEN => return Ok(Answer::UNKNOWN),
        0 => None,
        _ => Some(reply.grid.unpack().filter(is_right).context("a grid does not solve its puzzle")?),
    };
    let solution = solution.filter(|_| !is_counting);
    Ok(Answer::new(PackedQuery::new(query).count_of(reply.found.into()), solution, reply.guesses.into()))
}

#[inline]
fn solves(grid: &Grid, puzzles: Puzzles, index: usize) -> bool {
    match puzzles {
        Puzzles::Givens(grids) => grid.solves(&grids[index]),
        Puzzles::Pencilmarks(boards) => grid.is_solved() && boards[index].allows(grid),
    }
}

/// The two may run out of guesses in different places, and may each find any one solution.
fn agree(claimed: &Answer, proved: &Answer, goal: Goal) -> bool {
    match (proved.count(), goal) {
        (Count::GaveUp, _) => goal != Goal::Propagate,
        (_, Goal::Any) => claimed.solution().is_some() == proved.solution().is_some(),
        (count, _) => claimed.count() == count && claimed.solution() == proved.solution(),
    }
}
