//! From a puzzle to its solution, always by the easiest step.

use super::find::Finders;
use super::position::Position;
use super::{Candidate, Difficulty, Rating, Reason, Step, Technique};
use crate::{Board, Candidates, Cell, Grid, Outcome, ToBoard};

/// Why a puzzle cannot be explained, rated or minimised.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[doc(alias = "RateError")]
pub enum Improper {
    /// The puzzle has no solution.
    #[error("the puzzle has no solution")]
    NoSolution,
    /// The puzzle has more than one solution.
    #[error("the puzzle has several solutions")]
    SeveralSolutions,
}

/// The steps that solve a puzzle. The first is a hint.
#[derive(Clone, Debug)]
pub struct Steps {
    path: Path,
    solution: Grid,
}

impl Steps {
    /// The steps of a puzzle, once the solver has proved that it has exactly one solution.
    ///
    /// # Errors
    /// If the puzzle has no solution, or several.
    pub fn new(puzzle: &impl ToBoard) -> Result<Self, Improper> {
        let puzzle = puzzle.to_board();
        Ok(Self::of_unique(&puzzle, &only_solution(puzzle.solve())?))
    }

    /// The steps of a puzzle that is known to have this solution and no other. If it has others, they may be wrong.
    ///
    /// The solution is read only for a [`Technique::Search`].
    pub fn of_unique(puzzle: &impl ToBoard, solution: &Grid) -> Self {
        Self { path: Path::new(&puzzle.to_board()), solution: *solution }
    }

    /// The digits given or placed so far.
    pub fn grid(&self) -> &Grid {
        self.path.position.filled()
    }

    /// The candidates left so far. A filled cell has its digit.
    pub fn board(&self) -> Board {
        let marks = |cell| self.grid().get(cell).map_or(self.path.position.digits(cell), Candidates::only);
        Board::new(Cell::ALL.map(marks))
    }

    /// The rating of the steps so far: after the last, the puzzle's.
    pub fn rating(&self) -> Rating {
        self.path.rating
    }

    /// Fills the cell in which a guess would most likely be right.
    fn search(&self) -> Option<Step> {
        let digits = |cell| self.path.position.digits(cell);
        let open = Cell::all().filter_map(|cell| Some(Candidate { cell, digit: self.solution.get(cell)? }));
        let candidate =
            open.filter(|open| digits(open.cell).contains(open.digit)).min_by_key(|open| digits(open.cell).len())?;
        Some(Step::placing(Technique::Search, candidate, Reason::Search))
    }
}

impl Iterator for Steps {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        let step = self.path.easiest(Difficulty::MAX).or_else(|| self.search())?;
        self.path.take(&step);
        Some(step)
    }
}

/// Rates a puzzle, once the solver has proved that it has exactly one solution.
///
/// # Errors
/// If the puzzle has no solution, or several.
pub fn rate(puzzle: &impl ToBoard) -> Result<Rating, Improper> {
    let puzzle = puzzle.to_board();
    only_solution(puzzle.solve())?;
    Ok(Path::new(&puzzle).follow(Difficulty::MAX))
}

/// Rates a puzzle that is known to have exactly one solution, or gives `None` as soon as the rating is sure to pass
/// `ceiling`. No technique above the ceiling is tried, so a low one is quick.
///
/// The rating of any other puzzle means nothing.
pub fn rate_unique(puzzle: &impl ToBoard, ceiling: Difficulty) -> Option<Rating> {
    Some(Path::new(&puzzle.to_board()).follow(ceiling)).filter(|rating| rating.difficulty <= ceiling)
}

/// The solution, from the outcome of a search that had no limit on its guesses.
pub(crate) fn only_solution(outcome: Outcome) -> Result<Grid, Improper> {
    match outcome {
        Outcome::Unique(solution) => Ok(solution),
        Outcome::Multiple(_) => Err(Improper::SeveralSolutions),
        Outcome::None | Outcome::GaveUp => Err(Improper::NoSolution),
    }
}

/// A position, and the rating of the steps that led to it.
#[derive(Clone, Debug)]
struct Path {
    position: Position,
    finders: Finders,
    rating: Rating,
}

impl Path {
    fn new(puzzle: &Board) -> Self {
        Self { position: Position::new(puzzle), finders: Finders::new(), rating: Rating::default() }
    }

    fn easiest(&mut self, ceiling: Difficulty) -> Option<Step> {
        if self.is_finished() { None } else { self.finders.easiest(&self.position, ceiling) }
    }

    fn is_finished(&self) -> bool {
        self.position.filled().clues() == 81
    }

    fn take(&mut self, step: &Step) {
        self.rating.raise(step.technique, step.difficulty);
        self.finders.note(self.position.apply(&step.effect));
    }

    /// Takes steps until the grid is full, one passes the ceiling, or none is found.
    ///
    /// If none is found, the rating is that of a search. That is right even if the ceiling hid a step: every technique
    /// starts below a search, so the caller still sees a rating above its ceiling.
    fn follow(&mut self, ceiling: Difficulty) -> Rating {
        while self.rating.difficulty <= ceiling && !self.is_finished() {
            let Some(step) = &self.easiest(ceiling) else {
                self.rating.raise(Technique::Search, Technique::Search.base());
                break;
            };
            self.take(step);
        }
        self.rating
    }
}
