//! Whatever is printed is parsed as the same puzzle, alone and among others.

#![no_main]

use ninefold_core::parse::{Reader, Rest};
use ninefold_core::print::{Drawn, Linear, Pencilmarks, Slashed, Standard, Sukaku};
use ninefold_core::{Board, Outcome, Puzzle, json};

fn check(text: String, parting: &str, board: Board) {
    assert_eq!(text.parse(), Ok(board), "{text}");
    let three = [&text[..]; 3].join(parting);
    let mut reader = Reader::default();
    let boards =
        reader.records(three.as_bytes(), Rest::Nothing).map(|record| record.puzzle.map(|puzzle| puzzle.board()));
    assert_eq!(boards.collect::<Vec<_>>(), [Ok(board); 3], "{three}");
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let grid = ninefold_fuzz::grid(bytes);
    let board = ninefold_fuzz::board(bytes);
    for line in [grid.to_string(), Linear(&grid).to_string(), Slashed(&grid).to_string()] {
        check(line, "\n", (&grid).into());
    }
    for rows in [Standard(&grid).to_string(), Drawn::new(&grid).to_string()] {
        check(rows, "\n\n", (&grid).into());
    }
    check(Sukaku(&board).to_string(), "\n", board);
    check(Pencilmarks(&board).to_string(), "\n\n", board);
    for puzzle in [Puzzle::Givens(grid), Puzzle::Pencilmarks(board)] {
        let mut buffer = [0; json::LONGEST];
        assert_eq!(json::write(&puzzle, &Outcome::Multiple(grid), &mut buffer).map(json::read), Some(Ok(puzzle)));
    }
});
