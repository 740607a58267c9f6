use super::{Board, Candidates, Grid};

/// A game in progress: what the setter gave, and what a player has added to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Game {
    /// The setter's digits.
    pub givens: Grid,
    /// The digits that the player has entered, in cells without a given. They may be wrong.
    pub entries: Grid,
    /// The player's pencilmarks. A cell in which the player has noted nothing has no candidates.
    pub marks: Board,
}

impl Game {
    /// The game before the player's first move.
    pub const fn new(givens: Grid) -> Self {
        Self { givens, entries: Grid::EMPTY, marks: Board::new([Candidates::NONE; 81]) }
    }
}
