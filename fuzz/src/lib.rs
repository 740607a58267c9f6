//! What the targets share.

use ninefold::input::{Batch, Feed, Format, Input, Options};
use ninefold_core::parse::Form;
use ninefold_core::{Board, Candidates, Grid, Puzzle};

/// Every form that a text can be declared to have, with and without a column.
pub const READINGS: [(Form, Option<&str>); 5] =
    [(Form::Any, None), (Form::Lines, None), (Form::Csv, None), (Form::Grids, None), (Form::Any, Some("puzzle"))];

/// All that the host's reader finds.
#[derive(Debug, Default, PartialEq)]
pub struct Reading {
    /// Each puzzle, with its place and its solutions.
    pub puzzles: Vec<(Puzzle, String, Vec<Option<Grid>>)>,
    /// Each bad record, with the number of puzzles before it.
    pub faults: Vec<String>,
    pub failure: Option<String>,
}

/// Reads `bytes` as the `sudoku` command does, in blocks of about this many puzzles.
pub fn read(bytes: &[u8], format: Format, column: Option<&str>, block: usize) -> Reading {
    let feed = Feed::new(vec![Input::Text(bytes.to_vec())], Options { format, column, ..Options::default() });
    let mut batch = Batch::default();
    let mut reading = Reading::default();
    while feed.fill(&mut batch, block).is_some() {
        for entry in batch.entries() {
            match entry {
                Ok(record) => {
                    let solutions = record.solutions().map(|solution| solution.grid.ok()).collect();
                    let excerpt = record.excerpt();
                    assert!(excerpt.text.get(excerpt.puzzle).is_some(), "a puzzle lies within its record");
                    reading.puzzles.push((record.puzzle(), record.location().to_string(), solutions));
                }
                Err(bad) => reading.faults.push(format!("{} {}: {}", reading.puzzles.len(), bad.location, bad.fault)),
            }
        }
        reading.failure = reading.failure.or(batch.error().map(ToString::to_string));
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
