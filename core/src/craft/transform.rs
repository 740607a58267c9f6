use rand_core::Rng;

use super::random::{below, shuffled};
use crate::{Board, Cell, Digit, Grid, Puzzle};

/// One of the 2 × 6^8 × 9! symmetries of Sudoku, which keep a puzzle's logic and change its looks.
///
/// It may transpose the grid, and it reorders the bands, the rows of each band, the stacks, the columns of each stack
/// and the digits. The solutions of a transformed puzzle are the transformed solutions.
///
/// ```
/// use ninefold_core::craft::{Seed, Transform, random_solution};
///
/// let solution = random_solution(&mut Seed(0).stream(0));
/// let transform = Transform::random(&mut Seed(1).stream(0));
/// let disguised = transform.apply(&solution);
/// assert!(disguised.is_solved());
/// assert_eq!(transform.inverse().apply(&disguised), solution);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transform {
    /// Where each cell's content comes from.
    sources: [Cell; 81],
    /// What each digit becomes.
    digits: [Digit; 9],
}

impl Transform {
    /// The symmetry that changes nothing.
    pub const IDENTITY: Self = Self { sources: Cell::ALL, digits: Digit::ALL };

    /// Any symmetry, with equal chance.
    pub fn random(rng: &mut impl Rng) -> Self {
        let (rows, columns) = (random_lines(rng), random_lines(rng));
        let (row_step, column_step) = if below(rng, 2) == 0 { (9, 1) } else { (1, 9) };
        let source = |cell: Cell| Cell::ALL[rows[cell.row()] * row_step + columns[cell.column()] * column_step];
        Self { sources: Cell::ALL.map(source), digits: shuffled(rng, Digit::ALL) }
    }

    /// The symmetry that undoes this one.
    #[must_use]
    pub fn inverse(&self) -> Self {
        let mut inverse = Self::IDENTITY;
        for (cell, source) in Cell::all().zip(self.sources) {
            inverse.sources[source.index()] = cell;
        }
        for (digit, image) in Digit::ALL.into_iter().zip(self.digits) {
            inverse.digits[image.index()] = digit;
        }
        inverse
    }

    /// The transformed grid.
    pub fn apply(&self, grid: &Grid) -> Grid {
        // A table with room for the blank spares a branch that could not be predicted.
        let mut values = [0; 16];
        values[1..10].copy_from_slice(&self.digits.map(Digit::get));
        let mut moved = Grid::EMPTY;
        *moved.values_mut() = self.sources.map(|source| values[usize::from(grid.values()[source.index()] & 15)]);
        moved
    }

    /// The transformed pencilmarks.
    pub fn apply_to_board(&self, board: &Board) -> Board {
        Board::new(self.sources.map(|source| board[source].iter().map(|digit| self.digits[digit.index()]).collect()))
    }

    /// The transformed puzzle, of the same kind.
    pub fn apply_to_puzzle(&self, puzzle: &Puzzle) -> Puzzle {
        match puzzle {
            Puzzle::Givens(grid) => self.apply(grid).into(),
            Puzzle::Pencilmarks(board) => self.apply_to_board(board).into(),
        }
    }
}

/// An order of the nine rows, or columns, that keeps each three together.
fn random_lines(rng: &mut impl Rng) -> [usize; 9] {
    let triples = shuffled(rng, [0, 3, 6]).map(|first| shuffled(rng, [first, first + 1, first + 2]));
    core::array::from_fn(|line| triples[line / 3][line % 3])
}
