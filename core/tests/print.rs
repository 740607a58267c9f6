//! The printers write what the docs show, and the parsers read it back.

mod support;

use ninefold_core::print::{Drawn, Linear, Pencilmarks, Slashed, Standard, Sukaku};
use ninefold_core::{Board, Candidates, Cell, CellSet, Digit, Grid};
use proptest::prelude::*;
use support::{PUZZLE, grid, seeded};

#[test]
fn a_grid_is_written_in_each_form() {
    let puzzle = grid(PUZZLE);
    assert_eq!(puzzle.to_string(), PUZZLE);
    assert_eq!(Linear(&puzzle).to_string(), PUZZLE.replace('.', "0"));
    assert_eq!(
        Slashed(&puzzle).to_string(),
        "3...28..1/2..9...45/9......../...25.6../..6...3../..8.13.../......4.9/7....9..2/...57...."
    );

    let standard = Standard(&puzzle).to_string();
    let lines: Vec<_> = standard.lines().collect();
    assert_eq!((lines.len(), lines[1], lines[5], lines[8]), (16, "# Source:  ", "3,.,., .,2,8, .,.,1", "#"));

    let drawn = Drawn::new(&puzzle).to_string();
    let lines: Vec<_> = drawn.lines().collect();
    assert_eq!((lines.len(), lines[1], lines[4]), (13, "│ 3 . . │ . 2 8 │ . . 1 │", "├───────┼───────┼───────┤"));
}

#[test]
fn colour_only_adds_to_a_drawn_grid() {
    let puzzle = grid(PUZZLE);
    let coloured = Drawn::coloured(&puzzle, &[(Cell::R1C1.into(), "1"), (CellSet::ALL, "36")]).to_string();
    assert!(coloured.contains("│ \x1b[1m3\x1b[0m \x1b[36m.\x1b[0m"));
    let bare = ["\x1b[1m", "\x1b[36m", "\x1b[0m"].iter().fold(coloured, |text, code| text.replace(code, ""));
    assert_eq!(bare, Drawn::new(&puzzle).to_string());
}

#[test]
fn pencilmarks_are_written_in_columns_or_in_places() {
    let mut board = Board::new([Candidates::from(Digit::D1); 81]);
    board[Cell::R1C1] = Candidates::NONE;
    board[Cell::R2C2] |= Digit::D9;
    let top: Vec<_> = Pencilmarks(&board).to_string().lines().take(3).map(String::from).collect();
    assert_eq!(top, ["+--------+-------+-------+", "| ! 1  1 | 1 1 1 | 1 1 1 |", "| 1 19 1 | 1 1 1 | 1 1 1 |"]);
    assert_eq!(&Sukaku(&board).to_string()[..18], ".........1........");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_grid_reads_back(values in proptest::collection::vec(prop_oneof![Just(0_u8), 0..10_u8], 81)) {
        let grid = Grid::from_values(values.try_into().unwrap()).unwrap();
        for text in [Linear(&grid).to_string(), Slashed(&grid).to_string(), Standard(&grid).to_string(), Drawn::new(&grid).to_string()] {
            prop_assert_eq!(text.parse(), Ok(grid));
        }
    }

    #[test]
    fn any_board_reads_back(bits in proptest::collection::vec(prop_oneof![0..4_u16, 0..512_u16], 81)) {
        let board = Board::new(core::array::from_fn(|at| Candidates::from_bits_truncate(bits[at])));
        prop_assert_eq!(Pencilmarks(&board).to_string().parse(), Ok(board));
        prop_assert_eq!(Sukaku(&board).to_string().parse(), Ok(board));
    }
}
