//! Turns replies into answers. The device is trusted as a processor is, but for checks that cost next to nothing.
//!
//! Every grid gets a quick check. A count, a "none" or a "least" can only be proved by searching again, so the
//! processor does that for a sample, beside the puzzles that the device left open.

use anyhow::{Result, bail, ensure};
use ninefold_core::engine::{Puzzles, Solver};
use ninefold_core::{Answer, Board, Count, Goal, Grid, Query};
use ninefold_gpu_kernel::wire::WireQuery;

use super::stream::Replies;

/// Beside the sample, the first so many "none"s of a launch are searched again. In most files that is all of them.
const NONES_PROVED: usize = 16;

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

    /// One in 1,024 of a run's puzzles, of which this many came before. Even on the hardest that costs little.
    pub fn after(offset: usize) -> Self {
        Self { period: 1024, offset }
    }

    fn includes(self, index: usize) -> bool {
        self.offset.wrapping_add(index) & (self.period - 1) == 0
    }
}

/// The puzzles of a launch that the processor is to search, by index.
#[derive(Default)]
pub struct Doubts {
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
    pub fn read(self, puzzles: Puzzles, replies: Replies, sample: Sample, answers: &mut [Answer]) -> Result<Doubts> {
        let wire_query = WireQuery::new(self.query);
        let wants_grids = !matches!(self.query.goal, Goal::Count(_));
        let mut doubts = Doubts::default();
        let mut nones = 0;
        for (index, (answer, tally)) in answers.iter_mut().zip(replies.tallies).enumerate() {
            let count = tally.count(wire_query);
            let guesses = u64::from(tally.guesses).min(self.query.max_guesses);
            let was_refused = self.query.goal == Goal::Propagate || u64::from(tally.guesses) > guesses;
            let mut is_doubted = sample.includes(index);
            *answer = Answer::new(count, None, guesses);
            match count {
                Count::GaveUp if was_refused => {}
                Count::GaveUp => {
                    doubts.unfinished.push(index);
                    continue;
                }
                Count::Exactly(0) => {
                    nones += 1;
                    is_doubted |= nones <= NONES_PROVED;
                }
                _ if wants_grids => {
                    let values = replies.grids[index].values();
                    match Grid::from_values(*values) {
                        Some(grid) if columns_add_up(values) && keeps_to(&grid, puzzles, index) => {
                            *answer = Answer::new(count, Some(grid), guesses);
                        }
                        _ => bail!("a grid does not solve its puzzle"),
                    }
                }
                _ => {}
            }
            if is_doubted {
                doubts.sampled.push(index);
            }
        }
        Ok(doubts)
    }

    /// Proves the sample, and answers what was left open. Returns how many puzzles that was.
    pub fn search_again(self, puzzles: Puzzles, doubts: &Doubts, answers: &mut [Answer]) -> Result<usize> {
        for (&index, proved) in doubts.sampled.iter().zip(self.search(puzzles, &doubts.sampled)) {
            ensure!(agree(&answers[index], &proved, self.query.goal), "a verdict differs from the processor's");
        }
        for (&index, answer) in doubts.unfinished.iter().zip(self.search(puzzles, &doubts.unfinished)) {
            answers[index] = answer;
        }
        Ok(doubts.unfinished.len())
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

/// The two may run out of guesses in different places, and may each find any one solution.
fn agree(claimed: &Answer, proved: &Answer, goal: Goal) -> bool {
    if goal != Goal::Propagate && (claimed.count() == Count::GaveUp || proved.count() == Count::GaveUp) {
        true
    } else if goal == Goal::Any {
        claimed.solution().map(Grid::is_solved) == proved.solution().map(Grid::is_solved)
    } else {
        claimed.count() == proved.count() && claimed.solution() == proved.solution()
    }
}
