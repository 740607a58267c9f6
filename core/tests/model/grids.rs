use ninefold_core::{Board, Candidates, Cell, Clash, Digit, Grid, Puzzle, ToBoard, Unit, ValueError, lab};
use proptest::prelude::*;

use crate::support::{PUZZLE, SOLUTION, grid, seeded, true_solutions};

#[test]
fn a_grid_is_read_and_written_by_cell() {
    let mut puzzle = grid(PUZZLE);
    assert_eq!([puzzle[Cell::R1C1], puzzle[Cell::R1C2]], [Some(Digit::D3), None]);
    assert!(Cell::all().all(|cell| puzzle[cell].map_or(0, u8::from) == puzzle.values()[cell.index()]));
    assert_eq!(Grid::from_fn(|cell| puzzle.get(cell)), puzzle);
    puzzle.set(Cell::R1C1, None);
    puzzle.set(Cell::R1C2, Some(Digit::D9));
    assert_eq!(puzzle.to_string(), format!(".9{}", &PUZZLE[2..]));
    assert_eq!((puzzle.clues(), puzzle.filled().len(), puzzle.filled().first()), (24, 24, Some(Cell::R1C2)));
}

#[test]
fn arrays_convert_unless_a_value_is_above_nine() {
    let puzzle = grid(PUZZLE);
    let mut values: [u8; 81] = puzzle.into();
    let mut rows: [[u8; 9]; 9] = puzzle.into();
    assert_eq!((rows[0], rows.as_flattened()), ([3, 0, 0, 0, 2, 8, 0, 0, 1], &values[..]));
    assert_eq!([Grid::try_from(values), Grid::try_from(rows)], [Ok(puzzle); 2]);
    values[80] = 10;
    rows[8][8] = 10;
    assert_eq!([Grid::try_from(values), Grid::try_from(rows)], [Err(ValueError(10)); 2]);
    assert_eq!(Grid::from_values(values), None);
    assert_eq!(
        [0, 1, 9, 10].map(Digit::try_from),
        [Err(ValueError(0)), Ok(Digit::D1), Ok(Digit::D9), Err(ValueError(10))]
    );
}

#[test]
fn a_clash_names_its_cells_and_their_unit() {
    assert_eq!(grid(SOLUTION).clash(), None);
    for (other, unit) in [(Cell::R1C9, Unit::ROWS[0]), (Cell::R9C1, Unit::COLUMNS[0]), (Cell::R3C3, Unit::BOXES[0])] {
        let cells = [Cell::R1C1, other];
        let clashing = Grid::from_fn(|cell| cells.contains(&cell).then_some(Digit::D5));
        assert_eq!(clashing.clash(), Some(Clash { cells, digit: Digit::D5, unit }));
    }
}

#[test]
fn a_solved_grid_needs_its_rows_its_columns_and_its_boxes() {
    let solution = grid(SOLUTION);
    let swapped = |a: Cell, b: Cell| {
        let mut values = *solution.values();
        values.swap(a.index(), b.index());
        Grid::try_from(values).unwrap()
    };
    let only_rows_wrong = swapped(Cell::R8C9, Cell::R9C9);
    let only_columns_wrong = swapped(Cell::R9C8, Cell::R9C9);
    let only_boxes_wrong = Grid::from_fn(|cell| Some(Digit::ALL[(cell.row() + cell.column()) % 9]));
    assert!(solution.is_solved());
    for wrong in [only_rows_wrong, only_columns_wrong, only_boxes_wrong, grid(PUZZLE), Grid::EMPTY] {
        assert!(!wrong.is_solved(), "{wrong}");
    }
}

#[test]
fn a_solution_must_obey_the_rules_and_keep_to_its_puzzle() {
    let solution = grid(SOLUTION);
    let another = true_solutions(&Board::OPEN, 1)[0];
    for puzzle in [Puzzle::from(grid(PUZZLE)), Puzzle::from(grid(PUZZLE).to_board())] {
        assert_eq!([solution, another, grid(PUZZLE)].map(|grid| puzzle.is_solved_by(&grid)), [true, false, false]);
        assert_eq!(puzzle.givens(), grid(PUZZLE));
        assert_eq!(puzzle.solve().unique(), Some(solution));
    }
    let mut board = Board::OPEN;
    board[Cell::R9C9].remove(Digit::D6);
    assert!(!board.is_solved_by(&solution));
}

#[test]
fn a_board_has_one_candidate_for_a_given_and_nine_for_a_blank() {
    let puzzle = grid(PUZZLE);
    let board = Board::from(puzzle);
    assert!(Cell::all().all(|cell| board[cell] == puzzle[cell].map_or(Candidates::ALL, Candidates::only)));
    assert_eq!(board.singles(), puzzle);
}

#[test]
fn debugging_shows_the_digits_and_cells() {
    assert_eq!(format!("{:?}", grid(PUZZLE)), format!("Grid({PUZZLE})"));
    assert_eq!(format!("{:?}", Candidates::only(Digit::D2) | Digit::D5), "{25}");
    assert_eq!(format!("{:?}", grid(&format!("{:.<81}", "1.2")).filled()), "{R1C1, R1C3}");
}

#[test]
fn the_lab_removes_placed_digits_until_nothing_changes() {
    let mut board = Board::from(grid(&format!(".2345678.{}1", ".".repeat(71))));
    lab::propagate(&mut board);
    assert_eq!([Cell::R1C9, Cell::R1C1, Cell::R2C1].map(|cell| board[cell].to_string()), ["9", "1", "456789"]);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_change_to_a_solution_spoils_it(index in 0..81_usize, value in 0..=9_u8) {
        let mut changed = grid(SOLUTION);
        changed.set(Cell::ALL[index], Digit::new(value));
        let is_same = changed == grid(SOLUTION);
        prop_assert_eq!(changed.is_solved(), is_same);
        prop_assert_eq!(grid(SOLUTION).keeps(&changed), is_same || value == 0);
        prop_assert_eq!(changed.clash().is_none(), is_same || value == 0);
    }
}
