use super::{Board, Grid};

/// A puzzle of either kind, as a file may state it. It displays as one line, of 81 characters or of 729.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Puzzle {
    /// Digits and blanks.
    Givens(Grid),
    /// Candidates, which a solution must keep to.
    Pencilmarks(Board),
}

impl Puzzle {
    /// The candidates of every cell. A given is its cell's only candidate, and a blank has all nine.
    pub fn board(&self) -> Board {
        match self {
            Self::Givens(grid) => grid.into(),
            Self::Pencilmarks(board) => *board,
        }
    }

    /// The given digits. In pencilmarks, those are the cells with one candidate.
    pub fn givens(&self) -> Grid {
        match self {
            Self::Givens(grid) => *grid,
            Self::Pencilmarks(board) => board.singles(),
        }
    }

    /// Whether `solution` is full, obeys the rules and keeps to the givens or pencilmarks.
    #[inline]
    pub fn is_solved_by(&self, solution: &Grid) -> bool {
        match self {
            Self::Givens(grid) => grid.is_solved_by(solution),
            Self::Pencilmarks(board) => board.is_solved_by(solution),
        }
    }
}

impl From<Grid> for Puzzle {
    fn from(grid: Grid) -> Self {
        Self::Givens(grid)
    }
}

impl From<Board> for Puzzle {
    fn from(board: Board) -> Self {
        Self::Pencilmarks(board)
    }
}

/// A [`Grid`], a [`Board`] or a [`Puzzle`], for the calls that take any of them.
pub trait ToBoard {
    /// The candidates of every cell.
    fn to_board(&self) -> Board;
}

impl ToBoard for Grid {
    #[inline]
    fn to_board(&self) -> Board {
        self.into()
    }
}

impl ToBoard for Board {
    #[inline]
    fn to_board(&self) -> Board {
        *self
    }
}

impl ToBoard for Puzzle {
    #[inline]
    fn to_board(&self) -> Board {
        self.board()
    }
}

impl<T: ToBoard> ToBoard for &T {
    #[inline]
    fn to_board(&self) -> Board {
        T::to_board(self)
    }
}
