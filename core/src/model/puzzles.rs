//! Batches of puzzles. A batch holds puzzles of one kind side by side, which is how the engine loads them.

use core::ops::RangeBounds;
use core::slice;

use super::{Board, Grid, Puzzle};

/// A batch of puzzles, borrowed.
///
/// A reference to a slice, an array or a `Vec` of grids or boards converts into it, and so does one to a single puzzle.
///
/// ```
/// use ninefold_core::{Grid, Puzzles};
///
/// let grids = vec![Grid::EMPTY; 5];
/// let puzzles = Puzzles::from(&grids);
/// assert_eq!(puzzles.get(3..).map(|rest| rest.len()), Some(2));
/// assert_eq!(puzzles.get(3..6), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Puzzles<'a> {
    /// Digits and blanks.
    Givens(&'a [Grid]),
    /// Candidates, which a solution must keep to.
    Pencilmarks(&'a [Board]),
}

impl<'a> Puzzles<'a> {
    /// How many puzzles there are.
    pub const fn len(&self) -> usize {
        match self {
            Self::Givens(grids) => grids.len(),
            Self::Pencilmarks(boards) => boards.len(),
        }
    }

    /// Whether there is no puzzle.
    pub const fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The puzzles in this range, or `None` if it is out of bounds.
    #[inline]
    pub fn get(self, range: impl RangeBounds<usize>) -> Option<Self> {
        let bounds = (range.start_bound().cloned(), range.end_bound().cloned());
        match self {
            Self::Givens(grids) => grids.get(bounds).map(Self::Givens),
            Self::Pencilmarks(boards) => boards.get(bounds).map(Self::Pencilmarks),
        }
    }

    /// The puzzle at this index.
    pub fn puzzle(&self, index: usize) -> Option<Puzzle> {
        match self {
            Self::Givens(grids) => grids.get(index).copied().map(Puzzle::Givens),
            Self::Pencilmarks(boards) => boards.get(index).copied().map(Puzzle::Pencilmarks),
        }
    }

    /// The candidates of the puzzle at this index.
    pub fn board(&self, index: usize) -> Option<Board> {
        match self {
            Self::Givens(grids) => grids.get(index).map(Board::from),
            Self::Pencilmarks(boards) => boards.get(index).copied(),
        }
    }

    /// The puzzles, in order.
    pub fn iter(self) -> impl Iterator<Item = Puzzle> + Clone + use<'a> {
        (0..).map_while(move |index| self.puzzle(index))
    }

    /// Whether there is a puzzle at this index, and `solution` solves it.
    #[inline]
    pub fn is_solved_by(&self, index: usize, solution: &Grid) -> bool {
        match self {
            Self::Givens(grids) => grids.get(index).is_some_and(|grid| grid.is_solved_by(solution)),
            Self::Pencilmarks(boards) => boards.get(index).is_some_and(|board| board.is_solved_by(solution)),
        }
    }
}

/// A [`Grid`] or a [`Board`]. The trait only lets one conversion serve containers of both.
pub trait Element: Sized {
    /// Wraps a slice in the variant for its kind.
    fn batch(slice: &[Self]) -> Puzzles<'_>;
}

impl Element for Grid {
    fn batch(slice: &[Self]) -> Puzzles<'_> {
        Puzzles::Givens(slice)
    }
}

impl Element for Board {
    fn batch(slice: &[Self]) -> Puzzles<'_> {
        Puzzles::Pencilmarks(slice)
    }
}

impl<'a, T: Element> From<&'a [T]> for Puzzles<'a> {
    fn from(slice: &'a [T]) -> Self {
        T::batch(slice)
    }
}

/// For arrays, and for `Vec` and its like, which a crate without an allocator cannot name.
impl<'a, T: Element + 'a, C: IntoIterator<Item = T> + AsRef<[T]>> From<&'a C> for Puzzles<'a> {
    fn from(container: &'a C) -> Self {
        T::batch(container.as_ref())
    }
}

impl<'a> From<&'a Grid> for Puzzles<'a> {
    fn from(grid: &'a Grid) -> Self {
        Self::Givens(slice::from_ref(grid))
    }
}

impl<'a> From<&'a Board> for Puzzles<'a> {
    fn from(board: &'a Board) -> Self {
        Self::Pencilmarks(slice::from_ref(board))
    }
}

impl<'a> From<&'a Puzzle> for Puzzles<'a> {
    fn from(puzzle: &'a Puzzle) -> Self {
        match puzzle {
            Puzzle::Givens(grid) => grid.into(),
            Puzzle::Pencilmarks(board) => board.into(),
        }
    }
}

/// A batch of puzzles, owned. It holds grids until it is given pencilmarks, and boards from then on.
///
/// The crate has no allocator, so the caller names the two containers.
///
/// ```
/// use ninefold_core::{Answer, Board, Goal, Grid, Puzzle, PuzzleBuf, Solver};
///
/// let mixed = [Puzzle::Givens(Grid::EMPTY), Puzzle::Pencilmarks(Board::OPEN)];
/// let puzzles: PuzzleBuf<Vec<_>, Vec<_>> = mixed.into_iter().collect();
/// let mut answers = vec![Answer::UNKNOWN; puzzles.len()];
/// Solver::new().run(&puzzles, Goal::Any, &mut answers);
/// assert!(answers.iter().all(|answer| answer.solution().is_some()));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PuzzleBuf<Grids, Boards> {
    /// Digits and blanks.
    Givens(Grids),
    /// Candidates, which a solution must keep to.
    Pencilmarks(Boards),
}

impl<Grids: AsRef<[Grid]>, Boards: AsRef<[Board]>> PuzzleBuf<Grids, Boards> {
    /// Borrows the puzzles.
    pub fn as_puzzles(&self) -> Puzzles<'_> {
        match self {
            Self::Givens(grids) => Puzzles::Givens(grids.as_ref()),
            Self::Pencilmarks(boards) => Puzzles::Pencilmarks(boards.as_ref()),
        }
    }

    /// How many puzzles there are.
    pub fn len(&self) -> usize {
        self.as_puzzles().len()
    }

    /// Whether there is no puzzle.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

impl<Grids: AsRef<[Grid]> + Extend<Grid>, Boards: Default + Extend<Board>> PuzzleBuf<Grids, Boards> {
    /// Adds a puzzle at the end.
    #[inline]
    pub fn push(&mut self, puzzle: impl Into<Puzzle>) {
        match (&mut *self, puzzle.into()) {
            (Self::Givens(grids), Puzzle::Givens(grid)) => grids.extend([grid]),
            (Self::Givens(grids), Puzzle::Pencilmarks(board)) => {
                let mut boards = Boards::default();
                boards.extend(grids.as_ref().iter().map(Board::from).chain([board]));
                *self = Self::Pencilmarks(boards);
            }
            (Self::Pencilmarks(boards), puzzle) => boards.extend([puzzle.board()]),
        }
    }
}

impl<Grids: Default, Boards> Default for PuzzleBuf<Grids, Boards> {
    fn default() -> Self {
        Self::Givens(Grids::default())
    }
}

impl<P: Into<Puzzle>, Grids, Boards> FromIterator<P> for PuzzleBuf<Grids, Boards>
where
    Grids: Default + AsRef<[Grid]> + Extend<Grid>,
    Boards: Default + Extend<Board>,
{
    fn from_iter<I: IntoIterator<Item = P>>(puzzles: I) -> Self {
        let mut batch = Self::default();
        for puzzle in puzzles {
            batch.push(puzzle);
        }
        batch
    }
}

impl<'a, Grids: AsRef<[Grid]>, Boards: AsRef<[Board]>> From<&'a PuzzleBuf<Grids, Boards>> for Puzzles<'a> {
    fn from(batch: &'a PuzzleBuf<Grids, Boards>) -> Self {
        batch.as_puzzles()
    }
}
