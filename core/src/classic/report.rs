//! What a run finds and counts.

use core::ops::AddAssign;

use crate::Board;

/// The result of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Report {
    /// The winning board, or else the board as the rules left it.
    pub board: Board,
    /// The state of that board.
    pub verdict: BoardState,
    /// The work of the rules on the way to that board. Failed guesses are left out.
    pub tally: Tally,
    /// The work of the breadth-first search, if it ran.
    pub breadth_first: Option<BreadthFirst>,
    /// The work of the depth-first search, if it ran.
    pub depth_first: Option<DepthFirst>,
    /// Whether a search stopped at [`max_trials`](super::Options::max_trials), or was interrupted.
    pub gave_up: bool,
}

/// Whether a board is solved, and whether it is sane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BoardState {
    /// Every cell has exactly one candidate.
    pub solved: bool,
    /// Every cell has a candidate, and no cell's only candidate is left in any of its peers.
    pub sane: bool,
}

impl BoardState {
    /// Whether the board is solved and sane.
    pub const fn is_win(self) -> bool {
        self.solved && self.sane
    }
}

/// How many candidates were removed, by the kind of unit that was being visited. A board has only 729.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Changes {
    /// Those removed while visiting rows.
    pub rows: u16,
    /// Those removed while visiting columns.
    pub columns: u16,
    /// Those removed while visiting boxes.
    pub boxes: u16,
}

impl Changes {
    /// How many candidates were removed in all.
    pub const fn total(self) -> u16 {
        self.rows + self.columns + self.boxes
    }
}

/// The work of the rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Passes over all 27 units, including each last one that changed nothing.
    pub iterations: u16,
    /// The candidates that those passes removed.
    pub changes: Changes,
}

impl AddAssign for Tally {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.iterations += other.iterations;
        self.changes.rows += other.changes.rows;
        self.changes.columns += other.changes.columns;
        self.changes.boxes += other.changes.boxes;
    }
}

/// The work of one scan over a board's open cells, without that of any deeper scan.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ScanReport {
    /// Cells guessed at.
    pub cells: u16,
    /// Guesses tried.
    pub values: u16,
    /// The work of the rules after the last guess.
    pub last_tally: Tally,
    /// Where the last guess that was examined led: a win if a deeper scan won, and neither solved nor sane if none.
    pub last_verdict: BoardState,
}

/// The work of a breadth-first search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BreadthFirst {
    /// Cells guessed at.
    pub cells: u16,
    /// Guesses tried.
    pub values: u16,
}

/// The work of a depth-first search, failed branches included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DepthFirst {
    /// Cells guessed at.
    pub cells: u64,
    /// Guesses tried.
    pub values: u64,
    /// Guesses that left the board open and sane, so that the search went down a level.
    pub descents: u64,
    /// Descents that failed.
    pub backtracks: u64,
    /// Guesses that led to a contradiction.
    pub not_sane: u64,
    /// The deepest level reached; the first guess is made at level 0.
    pub deepest: usize,
}
