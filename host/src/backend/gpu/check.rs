//! Turns replies into answers. The device is trusted as a processor is, but for checks that cost next to nothing.
//!
//! Every grid gets a quick check. That a count is right, that there is no solution, or that a solution is the least can
//! only be proved by searching again. The processor does that for a sample, and for the puzzles that the device left open.

use ninefold_core::engine::{Puzzles, Solver};
use ninefold_core::{Answer, Board, Count, Goal, Grid, Query};
use ninefold_gpu_kernel::wire::WireQuery;

use super::Error;
use super::stream::Replies;
use crate::backend::counts_agree;

/// Beside the sample, this many of a launch's puzzles without a solution are searched again. Most files have fewer.
const UNSOLVABLE_PROVED: usize = 16;

/// Which puzzles of a launch are searched again, whatever their verdict.
#[derive(Clone, Copy)]
pub struct Sample {
    /// One in this many, a power of two.
    period: usize,
    /// How many puzzles came before the launch.
    offset: usize,
}

impl Sample {
    pub const ALL: Self = Self { period: 1, offset: 0 };

    /// One in 1,024 of a run's puzzles, for a launch that has `offset` puzzles before it. Even on the hardest puzzles
    /// that costs little.
    pub fn after(offset: usize) -> Self {
        Self { period: 1024, offset }
    }

    fn includes(self, index: usize) -> bool {
        self.offset.wrapping_add(index) & (self.period - 1) == 0
    }
}

/// The puzzles of a launch that the processor is to search, by index.
#[derive(Default)]
pub struct Rechecks {
    /// Those whose verdicts are to be proved.
    sampled: Vec<usize>,
    /// Those whose searches outlasted the device's budget.
    unfinished: Vec<usize>,
}

/// What the replies to a query are checked with.
#[derive(Clone, Copy)]
pub struct Check {
    pub solver: Solver,
    pub query: Query,
}

impl Check {
    /// Fills `answers` from a launch's replies.
    pub fn read(
        self,
        puzzles: Puzzles,
        replies: Replies,
        sample: Sample,
        answers: &mut [Answer],
    ) -> Result<Rechecks, Error> {
        let wire_query = WireQuery::new(self.query);
        let wants_grids = !matches!(self.query.goal, Goal::Count(_));
        let mut rechecks = Rechecks::default();
        let mut unsolvable = 0;
        for (index, (answer, tally)) in answers.iter_mut().zip(replies.tallies).enumerate() {
            let count = tally.count(wire_query);
            let guesses = u64::from(tally.guesses).min(self.query.max_guesses);
            // The query itself may end a search early. Otherwise it was the device's budget that did.
            let was_stopped_by_query = self.query.goal == Goal::Propagate || u64::from(tally.guesses) > guesses;
            let mut needs_proof = sample.includes(index);
            *answer = Answer::new(count, None, guesses);
            match count {
                Count::GaveUp if was_stopped_by_query => {}
                Count::GaveUp => {
                    rechecks.unfinished.push(index);
                    continue;
                }
                Count::Exactly(0) => {
                    unsolvable += 1;
                    needs_proof |= unsolvable <= UNSOLVABLE_PROVED;
                }
                _ if wants_grids => {
                    let values = replies.grids[index].values();
                    match Grid::from_values(*values) {
                        Some(grid) if columns_add_up(values) && keeps_to(&grid, puzzles, index) => {
                            *answer = Answer::new(count, Some(grid), guesses);
                        }
                        _ => return Err(Error::WrongGrid),
                    }
                }
                _ => {}
            }
            if needs_proof {
                rechecks.sampled.push(index);
            }
        }
        Ok(rechecks)
    }

    /// Proves the sample, and answers what was left open. Returns how many puzzles that was.
    pub fn search_again(self, puzzles: Puzzles, rechecks: &Rechecks, answers: &mut [Answer]) -> Result<usize, Error> {
        for (&index, proved) in rechecks.sampled.iter().zip(self.search(puzzles, &rechecks.sampled)) {
            if !agree(&answers[index], &proved, self.query.goal) {
                return Err(Error::WrongVerdict);
            }
        }
        for (&index, answer) in rechecks.unfinished.iter().zip(self.search(puzzles, &rechecks.unfinished)) {
            answers[index] = answer;
        }
        Ok(rechecks.unfinished.len())
    }

    fn search(self, puzzles: Puzzles, indices: &[usize]) -> Vec<Answer> {
        let boards: Vec<Board> = indices.iter().filter_map(|&index| puzzles.board(index)).collect();
        let mut answers = vec![Answer::UNKNOWN; boards.len()];
        self.solver.run(&boards[..], self.query, &mut answers);
        answers
    }
}

/// Whether a grid keeps a puzzle's givens or pencilmarks, which another puzzle's solution would not.
#[inline]
fn keeps_to(grid: &Grid, puzzles: Puzzles, index: usize) -> bool {
    match puzzles {
        Puzzles::Givens(grids) => grid.keeps(&grids[index]),
        Puzzles::Pencilmarks(boards) => boards[index].allows(grid),
    }
}

/// Whether each column adds up to 45, which one wrong cell would spoil. Checking every rule would cost about as much as
/// solving an easy puzzle does. No value may be above 9.
#[inline]
fn columns_add_up(values: &[u8; 81]) -> bool {
    // The first eight columns are added as the bytes of one word. No sum passes 81, so none carries into the next.
    let mut eight_columns = 0;
    let mut last_column = 0;
    for &[ref first @ .., last] in values.as_chunks::<9>().0 {
        eight_columns += u64::from_ne_bytes(*first);
        last_column += last;
    }
    eight_columns.to_ne_bytes() == [45; 8] && last_column == 45
}

/// Whether the device's answer holds, given the processor's to the same puzzle.
fn agree(claimed: &Answer, proved: &Answer, goal: Goal) -> bool {
    let solutions_agree = match (claimed.solution(), proved.solution()) {
        // Each may have found another solution.
        (Some(claimed), Some(_)) if goal == Goal::Any => claimed.is_solved(),
        (Some(claimed), Some(proved)) => claimed == proved,
        _ => true,
    };
    solutions_agree && counts_agree(goal, claimed, proved)
}
