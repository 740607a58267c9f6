//! A puzzle whose solution is known, and the quick tests that settle most of its clues without a search.
//!
//! A clue is *plainly spare* if the others give it back as a single. It is *plainly needed* if, without it, some blank
//! cells could *trade* digits and give a second solution, as the corners of this rectangle could in two boxes:
//!
//! ```text
//! 1 . . | 2 . .         2 . . | 1 . .
//! 2 . . | 1 . .   and   1 . . | 2 . .
//! ```

use core::hint::select_unpredictable;

use crate::model::places::Places;
use crate::model::unit_set::UnitSet;
use crate::{Board, Candidates, Cell, Digit, Grid};

/// Where a cell is, worked out in advance.
#[derive(Clone, Copy)]
struct Site {
    units: UnitSet,
    /// The indices of its row, column and box.
    unit_numbers: [u8; 3],
    /// Its place in each of them.
    places: [Places; 3],
    band: u8,
    stack: u8,
}

impl Site {
    const fn of(cell: Cell) -> Self {
        let [row, column, square] = cell.units();
        let [in_row, in_column, in_box] = cell.places();
        Self {
            units: UnitSet::of(cell),
            unit_numbers: [row.index() as u8, column.index() as u8, square.index() as u8],
            places: [Places::only(in_row), Places::only(in_column), Places::only(in_box)],
            band: cell.row() as u8 / 3,
            stack: cell.column() as u8 / 3,
        }
    }
}

static SITES: [Site; 81] = {
    let mut sites = [Site::of(Cell::R1C1); 81];
    let mut index = 0;
    while index < 81 {
        sites[index] = Site::of(Cell::ALL[index]);
        index += 1;
    }
    sites
};

/// The length of a table by unit. A unit's number is taken modulo this, which costs less than a bounds check.
const UNIT_SLOTS: usize = 32;

#[inline]
fn site(cell: Cell) -> &'static Site {
    &SITES[cell.index()]
}

/// A solved grid, of which some cells are clues.
pub(super) struct Clues {
    solution: [Digit; 81],
    board: Board,
    count: usize,
    /// By digit, the units in which it is a clue.
    given: [UnitSet; 9],
    /// By unit, its blank places and the digits that belong in them.
    blanks: [Places; UNIT_SLOTS],
    missing: [Candidates; UNIT_SLOTS],
    /// By digit and row, the units of the cell that the solution has it in.
    solved_units: [[UnitSet; 9]; 9],
    /// By digit and column, the row that the solution has it in.
    solved_rows: [[u8; 9]; 9],
}

impl Clues {
    /// Every cell of `solution`, which must be solved.
    pub fn all(solution: &Grid) -> Self {
        let solution = Cell::ALL.map(|cell| solution.get(cell).unwrap_or(Digit::D1));
        let mut solved_units = [[UnitSet::NONE; 9]; 9];
        let mut solved_rows = [[0; 9]; 9];
        for (row, digits) in solution.as_chunks::<9>().0.iter().enumerate() {
            for (column, digit) in digits.iter().enumerate() {
                solved_units[digit.index()][row] = SITES[9 * row + column].units;
                solved_rows[digit.index()][column] = row as u8;
            }
        }
        let board = Board::new(solution.map(Candidates::only));
        Self {
            solution,
            board,
            count: 81,
            given: [UnitSet::ALL; 9],
            blanks: [Places::NONE; UNIT_SLOTS],
            missing: [Candidates::NONE; UNIT_SLOTS],
            solved_units,
            solved_rows,
        }
    }

    /// The clues of `puzzle`, which `solution` must solve.
    pub fn of(puzzle: &Grid, solution: &Grid) -> Self {
        let mut clues = Self::all(solution);
        for cell in !puzzle.filled() {
            clues.toggle(cell);
        }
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
        let digit = self.digit(cell);
        let site = site(cell);
        self.count = if self.contains(cell) { self.count - 1 } else { self.count + 1 };
        self.board[cell] ^= !Candidates::only(digit);
        self.given[digit.index()] ^= site.units;
        for kind in 0..3 {
            let unit = usize::from(site.unit_numbers[kind]) % UNIT_SLOTS;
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
            .fold(Candidates::ALL, |rivals, &unit| rivals & self.missing[usize::from(unit) % UNIT_SLOTS])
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
        let others = (self.given[self.digit(cell).index()] ^ units).bits();
        let (rows, columns, boxes) = (others, others >> 9, others >> 18);
        // The places of its row, column and box that the digit's other clues see. Each octal digit is three places.
        let barred = [
            columns | THIRDS[(boxes >> (3 * band) & 7) as usize],
            rows | ((boxes >> stack & 0o111) * 7),
            THIRDS[(rows >> (3 * band) & 7) as usize] | ((columns >> (3 * stack) & 7) * 0o111),
        ];
        let is_hidden = |kind: usize| {
            u32::from(self.blanks[usize::from(unit_numbers[kind]) % UNIT_SLOTS].bits()) & !barred[kind] == 0
        };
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
        let digit = self.digit(cell);
        let mut traded = site(cell).units;
        // The units in which either digit is a clue, and so cannot move.
        let pinned = (self.given[digit.index()] ^ traded) | self.given[rival.index()];
        // A trade in one unit calls for one in every unit of both cells, and so on until it closes or meets a clue.
        let spread = |traded: UnitSet, digit: Digit| {
            self.solved_units[digit.index()]
                .iter()
                .fold(traded, |all, &units| all | select_unpredictable(units.overlaps(traded), units, UnitSet::NONE))
        };
        loop {
            // Most trades are settled within three steps, and one test for them all is easier to predict.
            let halfway = spread(spread(traded, rival), digit);
            let wider = spread(halfway, rival);
            if wider.overlaps(pinned) | (wider == halfway) {
                return !wider.overlaps(pinned);
            }
            traded = spread(wider, digit);
        }
    }

    /// Whether two rows of a band, or columns of a stack, can trade some blank cells and `cell`, which gets `rival`.
    #[inline]
    fn lines_can_trade(&self, cell: Cell, rival: Digit) -> bool {
        let column_in =
            |row: usize, digit: Digit| (self.solved_units[digit.index()][row].bits() >> 9).trailing_zeros() as usize;
        let row_in = |column: usize, digit: Digit| usize::from(self.solved_rows[digit.index()][column]);
        let (row, column) = (cell.row(), cell.column());
        let (other_row, other_column) = (row_in(column, rival), column_in(row, rival));
        let (in_band, in_stack) = (other_row / 3 == row / 3, other_column / 3 == column / 3);
        let lines = if in_band { 1 << row | 1 << other_row } else { (1 << column | 1 << other_column) << 9 };
        let lines = UnitSet::from_bits_truncate(lines);
        let digit = self.digit(cell);
        let mut next = rival;
        let pinned = (self.given[digit.index()] ^ site(cell).units) | self.given[rival.index()];
        // One test with no early exit, since most rivals end here and no part of it can be predicted.
        if !((in_band | in_stack) & !pinned.overlaps(lines)) {
            return false;
        }
        // Each digit that enters a line sends its copy there across to the other, until the cycle closes.
        while next != digit && !self.given[next.index()].overlaps(lines) {
            let across =
                if in_band { 9 * other_row + column_in(row, next) } else { 9 * row_in(column, next) + other_column };
            next = self.solution[across];
        }
        next == digit
    }
}
