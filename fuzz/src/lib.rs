//! What the targets share.

use ninefold::input::{Batch, Feed, Format, Input, Options};
use ninefold_core::parse::Form;
use ninefold_core::{Board, Candidates, Grid, Puzzle};

/// Every form that a text can be declared to have, with and without a column.
pub const READINGS: [(Form, Option<&str>); 5] =
    [(Form::Any, None), (Form::Lines, None), (Form::Csv, None), (Form::Grids, None), (Form::Any, Some("puzzle"))];

/// All that the host's reader finds: puzzles with their places and solutions, then faults, then any failure.
#[derive(Debug, Default, PartialEq)]
pub struct Reading {
    pub puzzles: Vec<(Puzzle, String, Option<Grid>)>,
    pub faults: Vec<String>,
    pub failure: Option<String>,
}

/// Reads `bytes` as the `sudoku` command does, in blocks of about this many puzzles.
pub fn read(bytes: &[u8], format: Format, column: Option<&'static str>, block: usize) -> Reading {
    let feed = Feed::new(vec![Input::Typed(bytes.to_vec())], Options { format, column, ..Options::default() });
    let (mut batch, mut reading) = (Batch::default(), Reading::default());
    while feed.fill(&mut batch, block).is_some() {
        let puzzle = |at| (batch.puzzle(at), batch.place(at).to_string(), batch.solution(at).and_then(Result::ok));
        reading.puzzles.extend((0..batch.len()).map(puzzle));
        for bad in batch.bad_records() {
            let position = batch.puzzles_before() + bad.position as u64;
            reading.faults.push(format!("{position} {}: {}", batch.place_of(bad), bad.fault));
        }
        reading.failure = reading.failure.or(batch.failure().map(String::from));
    }
    assert_ne!(reading, Reading::default(), "an input is never passed over in silence");
    reading
}

/// The grid with a cell for each byte, mostly blank unless the bytes are digits.
pub fn grid(bytes: &[u8]) -> Grid {
    let mut bytes = bytes.iter();
    Grid::from_fn(|_| bytes.next().and_then(|&byte| ninefold_core::Digit::from_ascii(byte)))
}

/// The board that lacks a candidate for each set bit.
pub fn board(bytes: &[u8]) -> Board {
    let mut board = Board::OPEN;
    for (cell, &bits) in board.cells_mut().iter_mut().zip(bytes.as_chunks().0) {
        *cell -= Candidates::from_bits_truncate(u16::from_le_bytes(bits));
    }
    board
}
