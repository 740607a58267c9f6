//! A puzzle whose solution is known, and the quick tests that settle most of its clues without a search.

use core::hint::select_unpredictable;

use crate::{Board, Candidates, Cell, Digit, Grid};

/// A set of units: bits 0 to 8 are the rows, 9 to 17 the columns and 18 to 26 the boxes.
type Units = u32;

/// Where a cell is, worked out in advance.
#[derive(Clone, Copy)]
struct Site {
    units: Units,
    /// Its row, column and box, as their bits' numbers.
    unit_numbers: [u8; 3],
    /// Its place in each of them, as a bit.
    places: [u16; 3],
    band: u8,
    stack: u8,
}

static SITES: [Site; 81] = {
    let mut sites = [Site { units: 0, unit_numbers: [0; 3], places: [0; 3], band: 0, stack: 0 }; 81];
    let mut index = 0;
    while index < 81 {
        let cell = Cell::ALL[index];
        let (row, column, square) = (cell.row() as u8, cell.column() as u8, cell.box_index() as u8);
        sites[index] = Site {
            units: 1 << row | 1 << (9 + column) | 1 << (18 + square),
            unit_numbers: [row, 9 + column, 18 + square],
            places: [1 << column, 1 << row, 1 << (row % 3 * 3 + column % 3)],
            band: row / 3,
            stack: column / 3,
        };
        index += 1;
    }
    sites
};

#[inline]
fn site(cell: Cell) -> &'static Site {
    &SITES[cell.index()]
}

/// Some cells of a solved grid.
pub(super) struct Clues {
    solution: [Digit; 81],
    board: Board,
    count: usize,
    /// By digit, the units in which it is a clue.
    given: [Units; 9],
    /// By unit, its blank places and the digits that belong in them. The length spares a bounds check.
    blanks: [u16; 32],
    missing: [Candidates; 32],
    /// By digit and row, the units of the cell that the solution has it in.
    homes: [[Units; 9]; 9],
    /// By digit and column, the row that the solution has it in.
    rows: [[u8; 9]; 9],
}

impl Clues {
    /// Every cell of `solution`, which must be solved.
    pub fn all(solution: &Grid) -> Self {
        let solution = Cell::ALL.map(|cell| solution.get(cell).unwrap_or(Digit::D1));
        let (mut homes, mut rows) = ([[0; 9]; 9], [[0; 9]; 9]);
        for (row, digits) in solution.as_chunks::<9>().0.iter().enumerate() {
            for (column, digit) in digits.iter().enumerate() {
                homes[digit.index()][row] = SITES[9 * row + column].units;
                rows[digit.index()][column] = row as u8;
            }
        }
        let board = Board::new(solution.map(Candidates::only));
        Self {
            solution,
            board,
            count: 81,
            given: [(1 << 27) - 1; 9],
            blanks: [0; 32],
            missing: [Candidates::NONE; 32],
            homes,
            rows,
        }
    }

    /// The clues of `puzzle`, which `solution` must solve.
    pub fn of(puzzle: &Grid, solution: &Grid) -> Self {
        let mut clues = Self::all(solution);
        (!puzzle.filled()).iter().for_each(|cell| clues.toggle(cell));
        clues
    }

    pub fn puzzle(&self) -> Grid {
        let mut puzzle = self.solution();
        for (value, &marks) in puzzle.values_mut().iter_mut().zip(self.board.cells()) {
            *value *= u8::from(marks != Candidates::ALL);
        }
        puzzle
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
        let (digit, site) = (self.digit(cell), site(cell));
        self.count = if self.contains(cell) { self.count - 1 } else { self.count + 1 };
        self.board[cell] ^= !Candidates::only(digit);
        self.given[digit.index()] ^= site.units;
        for kind in 0..3 {
            let unit = usize::from(site.unit_numbers[kind] % 32);
            self.blanks[unit] ^= site.places[kind];
            self.missing[unit] ^= digit;
        }
    }

    /// The digits that no clue keeps out of `cell`, apart from its own.
    #[inline]
    fn rivals(&self, cell: Cell) -> Candidates {
        site(cell)
            .unit_numbers
            .iter()
            .fold(Candidates::ALL, |rivals, &unit| rivals & self.missing[usize::from(unit % 32)])
    }

    /// Whether the other clues give this one back at once, as a naked or a hidden single.
    #[inline]
    pub fn is_plainly_spare(&self, cell: Cell) -> bool {
        /// From one bit for each third of a unit to one for each place.
        const THIRDS: [u32; 8] = [0o000, 0o007, 0o070, 0o077, 0o700, 0o707, 0o770, 0o777];
        if self.rivals(cell).is_empty() {
            return true;
        }
        let &Site { units, unit_numbers, band, stack, .. } = site(cell);
        let others = self.given[self.digit(cell).index()] ^ units;
        let (rows, columns, boxes) = (others, others >> 9, others >> 18);
        // The places of its row, column and box that the digit's other clues see.
        let barred = [
            columns | THIRDS[(boxes >> (3 * band) & 7) as usize],
            rows | ((boxes >> stack & 0o111) * 7),
            THIRDS[(rows >> (3 * band) & 7) as usize] | ((columns >> (3 * stack) & 7) * 0o111),
        ];
        let is_hidden = |kind: usize| u32::from(self.blanks[usize::from(unit_numbers[kind] % 32)]) & !barred[kind] == 0;
        is_hidden(0) | is_hidden(1) | is_hidden(2)
    }

    /// Whether, but for this clue, a simple trade among blank cells would give a second solution.
    #[inline]
    pub fn is_plainly_needed(&self, cell: Cell) -> bool {
        self.rivals(cell).iter().any(|rival| self.digits_can_trade(cell, rival) || self.lines_can_trade(cell, rival))
    }

    /// Whether the digit of `cell` and `rival` can trade places there and in some blank cells.
    #[inline]
    fn digits_can_trade(&self, cell: Cell, rival: Digit) -> bool {
        let (digit, mut traded) = (self.digit(cell), site(cell).units);
        let pinned = (self.given[digit.index()] ^ traded) | self.given[rival.index()];
        // A trade in one unit calls for one in every unit of both cells, and so on until it closes or meets a clue.
        let spread = |traded: Units, digit: Digit| {
            self.homes[digit.index()]
                .iter()
                .fold(traded, |all, &home| all | select_unpredictable(home & traded == 0, 0, home))
        };
        loop {
            // Most trades are settled within three steps, and one test for them all is easier to predict.
            let halfway = spread(spread(traded, rival), digit);
            let wider = spread(halfway, rival);
            if (wider & pinned != 0) | (wider == halfway) {
                return wider & pinned == 0;
            }
            traded = spread(wider, digit);
        }
    }

    /// Whether two rows of a band, or columns of a stack, can trade some blank cells and `cell`, which gets `rival`.
    #[inline]
    fn lines_can_trade(&self, cell: Cell, rival: Digit) -> bool {
        let column_in = |row: usize, digit: Digit| (self.homes[digit.index()][row] >> 9).trailing_zeros() as usize;
        let row_in = |column: usize, digit: Digit| usize::from(self.rows[digit.index()][column]);
        let (row, column) = (cell.row(), cell.column());
        let (other_row, other_column) = (row_in(column, rival), column_in(row, rival));
        let (in_band, in_stack) = (other_row / 3 == row / 3, other_column / 3 == column / 3);
        let lines: Units = if in_band { 1 << row | 1 << other_row } else { (1 << column | 1 << other_column) << 9 };
        let (digit, mut next) = (self.digit(cell), rival);
        let pinned = (self.given[digit.index()] ^ site(cell).units) | self.given[rival.index()];
        // One test with no early exit, since most rivals end here and no part of it can be predicted.
        if !((in_band | in_stack) & (pinned & lines == 0)) {
            return false;
        }
        // Each digit that enters a line sends its copy there across to the other, until the cycle closes.
        while next != digit && self.given[next.index()] & lines == 0 {
            let across =
                if in_band { 9 * other_row + column_in(row, next) } else { 9 * row_in(column, next) + other_column };
            next = self.solution[across];
        }
        next == digit
    }
}
