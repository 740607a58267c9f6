//! What a run is asked to do.

use rand_core::Rng;

use crate::Cell;

/// How to run. The default is the original's: the rules alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options<S = Cell> {
    /// The rules that settle a board.
    pub rules: Rules,
    /// Whether to try each single guess, if the rules do not win.
    pub breadth_first: bool,
    /// Whether to try nested guesses, if nothing else wins.
    pub depth_first: bool,
    /// How many guesses may be nested. The capacity of the [`Solver`](super::Solver) limits this too.
    pub max_depth: usize,
    /// How many guesses the two searches may try in all before the run gives up.
    pub max_trials: u64,
    /// Where each scan of a board's open cells starts: a [`Cell`], or at [`Random`].
    pub start: S,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            rules: Rules::All,
            breadth_first: false,
            depth_first: false,
            max_depth: 4,
            max_trials: 2_000_000,
            start: Cell::R1C1,
        }
    }
}

impl<S> Options<S> {
    /// The same options with another kind of start.
    pub fn starting<T: Start>(self, start: T) -> Options<T> {
        let Self { rules, breadth_first, depth_first, max_depth, max_trials, .. } = self;
        Options { rules, breadth_first, depth_first, max_depth, max_trials, start }
    }
}

/// The rules that settle a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rules {
    /// All eight.
    All,
    /// Only [`Rule::PlacedDigits`](super::Rule::PlacedDigits), which leaves the work to the search.
    PlacedDigits,
}

/// Chooses where each scan starts.
pub trait Start {
    /// The first cell of the next scan.
    fn choose(&mut self) -> Cell;
}

impl Start for Cell {
    fn choose(&mut self) -> Cell {
        *self
    }
}

/// Starts each scan at a cell drawn from this generator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Random<R>(pub R);

impl<R: Rng> Start for Random<R> {
    fn choose(&mut self) -> Cell {
        Cell::ALL[(self.0.next_u32() % 81) as usize]
    }
}
