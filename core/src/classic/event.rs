//! Progress, for whoever wants to show it.

use super::{Changes, Report, Rule, ScanReport};
use crate::{Candidates, Cell, Digit, Unit};

/// A part of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The rules alone.
    Rules,
    /// Single guesses.
    BreadthFirst,
    /// Nested guesses.
    DepthFirst,
}

/// Something that happened during a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event<'a> {
    /// A rule removed candidates from a cell.
    Removed {
        /// The rule.
        rule: Rule,
        /// The unit that was being visited.
        unit: Unit,
        /// The cell.
        cell: Cell,
        /// What the cell lost.
        digits: Candidates,
    },
    /// A pass over all 27 units ended.
    Iterated(Changes),
    /// A search is about to try a digit in a cell.
    Guessed(Stage, Cell, Digit),
    /// The depth-first search went down to this level.
    Descended(usize),
    /// A search finished with one board.
    Scanned(Stage, ScanReport),
    /// A stage that was asked for is over, or was not needed. The report is that of the run so far.
    Finished(Stage, &'a Report),
}

/// Is told of every [`Event`]. A closure is one.
pub trait Observer {
    /// If false, it is not told of what follows once a guess has met a contradiction, and the solver skips that
    /// work. The [`Report`] is the same either way.
    fn follows_failures(&self) -> bool {
        true
    }

    /// Asked before each guess. If true, the run gives up.
    fn interrupts(&self) -> bool {
        false
    }

    /// Takes note of an event.
    fn observe(&mut self, event: Event<'_>);
}

impl<F: FnMut(Event<'_>)> Observer for F {
    #[inline]
    fn observe(&mut self, event: Event<'_>) {
        self(event);
    }
}

/// The observer that compiles to nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Unobserved;

impl Observer for Unobserved {
    #[inline]
    fn follows_failures(&self) -> bool {
        false
    }

    #[inline]
    fn observe(&mut self, _: Event<'_>) {}
}
