//! A puzzle whose solution is known, and the quick tests that settle most of its clues without a search.

use crate::{Board, Candidates, Cell, Digit, Grid};

/// A set of units: bits 0 to 8 are the rows, 9 to 17 the columns and 18 to 26 the boxes.
type Units = u32;

/// For each cell, its three units as a set, and its place in each of them.
static PLACES: [(Units, [(u8, u16); 3]); 81] = {
    let mut places = [(0, [(0, 0); 3]); 81];
    let mut index = 0;
    while index < 81 {
        let cell = Cell::ALL[index];
        let (row, column) = (cell.row(), cell.column());
        let (units, in_box) = ([row as u8, 9 + column as u8, 18 + cell.box_index() as u8], row % 3 * 3 + column % 3);
        places[index].0 = 1 << units[0] | 1 << units[1] | 1 << units[2];
        places[index].1 = [(units[0], 1 << column), (units[1], 1 << row), (units[2], 1 << in_box)];
        index += 1;
    }
    places
};

#[inline]
fn units_of(cell: Cell) -> Units {
    PLACES[cell.index()].0
}

/// Some cells of a solved grid.
#[derive(Clone)]
pub(super) struct Clues {
    solution: [Digit; 81],
    board: Board,
    count: usize,
    /// By digit, the units in which it is a clue.
    given: [Units; 9],
    /// By unit, its blank places.
    blanks: [u16; 27],
    /// By digit and row, the units of the cell that the solution has it in.
    homes: [[Units; 9]; 9],
}

impl Clues {
    /// Every cell of `solution`, which must be solved.
    pub fn all(solution: &Grid) -> Self {
        let solution = Cell::ALL.map(|cell| solution.get(cell).unwrap_or(Digit::D1));
        let mut homes = [[0; 9]; 9];
        Cell::all().for_each(|cell| homes[solution[cell.index()].index()][cell.row()] = units_of(cell));
        let board = Board::new(solution.map(Candidates::only));
        Self { solution, board, count: 81, given: [(1 << 27) - 1; 9], blanks: [0; 27], homes }
    }

    /// The clues of `puzzle`, which `solution` must solve.
    pub fn of(puzzle: &Grid, solution: &Grid) -> Self {
        let mut clues = Self::all(solution);
        (!puzzle.filled()).iter().for_each(|cell| clues.toggle(cell));
        clues
    }

    pub fn puzzle(&self) -> Grid {
        Grid::from_fn(|cell| self.contains(cell).then_some(self.digit(cell)))
    }

    pub fn solution(&self) -> Grid {
        Grid::from_fn(|cell| Some(self.digit(cell)))
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.count
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.board[cell] != Candidates::ALL
    }

    #[inline]
    fn digit(&self, cell: Cell) -> Digit {
        self.solution[cell.index()]
    }

    /// Removes a clue, or puts one back.
    #[inline]
    pub fn toggle(&mut self, cell: Cell) {
        let (digit, (units, places)) = (self.digit(cell), PLACES[cell.index()]);
        self.count = if self.contains(cell) { self.count - 1 } else { self.count + 1 };
        self.board[cell] ^= !Candidates::only(digit);
        self.given[digit.index()] ^= units;
        places.iter().for_each(|&(unit, place)| self.blanks[usize::from(unit)] ^= place);
    }

    /// The puzzle whose solutions, if there are any, show that the clue in `cell` is needed.
    #[inline]
    pub fn denying(&self, cell: Cell) -> Board {
        let mut board = self.board;
        board[cell] = !board[cell];
        board
    }

    /// The digits that no clue keeps out of `cell`, apart from its own.
    #[inline]
    fn rivals(&self, cell: Cell) -> Candidates {
        let units = units_of(cell);
        Candidates::from_bits_truncate(
            self.given.iter().rfold(0, |set, given| set << 1 | u16::from(given & units == 0)),
        )
    }

    /// Whether the other clues give this one back at once, as a naked or a hidden single.
    #[inline]
    pub fn is_plainly_spare(&self, cell: Cell) -> bool {
        /// From one bit for each third of a unit to one for each place.
        const THIRDS: [u32; 8] = [0o000, 0o007, 0o070, 0o077, 0o700, 0o707, 0o770, 0o777];
        let (units, places) = PLACES[cell.index()];
        let others = self.given[self.digit(cell).index()] ^ units;
        let (rows, columns, boxes) = (others, others >> 9, others >> 18);
        let (top, left) = (cell.row() / 3 * 3, cell.column() / 3 * 3);
        let barred = [
            columns | THIRDS[(boxes >> top & 7) as usize],
            rows | ((boxes >> (left / 3) & 0o111) * 7),
            THIRDS[(rows >> top & 7) as usize] | ((columns >> left & 7) * 0o111),
        ];
        let is_hidden = |kind: usize| u32::from(self.blanks[usize::from(places[kind].0)]) & !barred[kind] == 0;
        is_hidden(0) | is_hidden(1) | is_hidden(2) | self.rivals(cell).is_empty()
    }

    /// Whether, but for this clue, its digit and one other could trade places in some cells of the solution.
    #[inline]
    pub fn is_plainly_needed(&self, cell: Cell) -> bool {
        let (digit, units) = (self.digit(cell).index(), units_of(cell));
        self.rivals(cell).iter().map(Digit::index).any(|rival| {
            let pinned = (self.given[digit] ^ units) | self.given[rival];
            // A trade in one unit calls for one in every unit of both cells, and so on until it closes or meets a clue.
            let spread = |traded: Units, digit: usize| {
                self.homes[digit].iter().fold(traded, |all, &home| all | if home & traded == 0 { 0 } else { home })
            };
            let mut traded = units;
            loop {
                let wider = spread(spread(traded, rival), digit);
                if wider & pinned != 0 || wider == traded {
                    return wider & pinned == 0;
                }
                traded = wider;
            }
        })
    }
}
