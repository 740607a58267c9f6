//! The search of one puzzle in under a kilobyte: one [`Node`], and the [`Trail`] that leads to it.

use core::num::Wrapping;

use super::{Node, Progress, Sizes};
use crate::engine::Goal;
use crate::engine::lanes::{Cells, LaneSet, NO_CELL, Scalar};
use crate::engine::ledger::{Ledger, Pass};
use crate::engine::thorough;
use crate::engine::trail::{Cursor, Trail};
use crate::{Board, Candidates, Cell, Grid};

const THE_LANE: LaneSet = LaneSet::first(1);

/// The depth-first search of one puzzle.
#[derive(Clone)]
pub struct Walk {
    node: Node,
    /// Whether the node is still to be searched. If not, the next step begins by backtracking.
    is_live: bool,
    root: Node,
    trail: Trail,
    /// The puzzle's index in the ledger.
    owner: u16,
}

impl Walk {
    /// With nothing to search. It is all zeros, so that placing it takes no copy.
    pub const IDLE: Self = Self { node: Node::EMPTY, is_live: false, root: Node::EMPTY, trail: Trail::new(), owner: 0 };

    /// At the root of a puzzle.
    pub fn new(root: &Board, owner: u16) -> Self {
        let mut walk = Self { owner, ..Self::IDLE };
        walk.reroot(root);
        walk
    }

    /// Goes to the root of another puzzle.
    pub fn reroot(&mut self, root: &Board) {
        self.root.fill(|index| root.cells()[index]);
        self.restart();
    }

    /// Goes back to the root.
    pub fn restart(&mut self) {
        self.node = self.root;
        self.is_live = true;
        self.trail.clear();
    }

    /// Takes one step, with the same `spare` boards as the last. Returns `false` when none was left to take.
    #[inline(never)]
    pub fn step(&mut self, spare: &mut [Board], ledger: &mut Ledger) -> bool {
        if !self.is_live && self.trail.backtrack(spare, &mut self.node, |node| *node = self.root).is_none() {
            return false;
        }
        let deduce = ledger.query.goal != Goal::Propagate;
        let is_stuck = deduce && ledger.blame.is_stuck();
        if is_stuck {
            self.count_triads();
        }
        self.is_live = match self.node.settle(deduce) {
            Progress::Changing => true,
            Progress::Stalled(sizes) => self.guess(&sizes, spare, ledger),
            Progress::Solved => {
                self.record(ledger);
                false
            }
            Progress::Dead => {
                if is_stuck {
                    self.note_dead_end(ledger);
                }
                false
            }
        };
        true
    }

    /// Returns `false` if the ledger allows no more guesses.
    #[inline(never)]
    fn guess(&mut self, sizes: &Sizes, spare: &mut [Board], ledger: &mut Ledger) -> bool {
        if ledger.charge(self.owner).is_break() {
            self.trail.break_off(self.owner, ledger);
            return false;
        }
        ledger.blame.note_guesses(THE_LANE);
        let cell = if ledger.blame.is_stuck() {
            Cell::new(ledger.blame.most_blamed(Scalar, &self.cells()).0.into())
        } else if ledger.pass == Pass::Least {
            sizes.first_open().cell()
        } else {
            sizes.most_telling().cell()
        };
        // A stalled node has an open cell.
        let Some(cell) = cell else { return false };
        self.trail.descend(spare, &mut self.node, cell, ledger);
        true
    }

    #[inline(never)]
    fn record(&mut self, ledger: &mut Ledger) {
        let mut solution = Grid::EMPTY;
        if ledger.wants_grids() {
            self.node.write_solution(&mut solution);
        }
        if ledger.record(self.owner, Some(&solution)).is_break() {
            self.trail.break_off(self.owner, ledger);
        }
    }

    #[inline(never)]
    fn count_triads(&mut self) {
        let mut cells = self.cells();
        thorough::count_triads(Scalar, &mut cells);
        for (cell, left) in Cell::all().zip(&cells) {
            self.node.restrict(cell, Candidates::from_bits_truncate(left.0));
        }
    }

    #[inline(never)]
    fn note_dead_end(&self, ledger: &mut Ledger) {
        let guessed = self.trail.guessed().map_or(NO_CELL, |cell| cell.index() as u16);
        ledger.blame.note_dead_ends(Scalar, &self.cells(), Wrapping(guessed), THE_LANE);
    }

    /// The node with a word for each cell, as the rules of a stuck search take it.
    #[inline(never)]
    fn cells(&self) -> Cells<Scalar> {
        let mut cells = [Wrapping(0); 81];
        for (word, cell) in cells.iter_mut().zip(Cell::all()) {
            word.0 = self.node.get(cell).bits();
        }
        cells
    }
}
