//! Files of puzzles, one on each line.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use ninefold_core::{Grid, parse};

/// The sets that are in the repository.
pub const OURS: [&str; 3] = ["puzzles/easy.txt", "puzzles/minimal.txt", "puzzles/hard.txt"];

/// Grids that take the search down its rarer paths: no solution, many, a clash, and nothing given.
/// The first two are from Peter Norvig's "Solving Every Sudoku Puzzle".
pub const IMPROPER: [&str; 4] = [
    ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........",
    ".....6....59.....82....8....45........3........6..3.54...325..6..................",
    "11...............................................................................",
    ".................................................................................",
];

/// The first field of 81 cells on each line. A line without one, such as a CSV header, is passed over.
pub fn read(path: &Path) -> Result<Vec<Grid>> {
    let text = std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    let first_grid = |line: &str| line.split([',', ' ', '\t']).find_map(|field| parse::line(field.as_bytes()).ok());
    let puzzles: Vec<Grid> = text.lines().filter_map(first_grid).collect();
    ensure!(!puzzles.is_empty(), "{} has no line with a puzzle of 81 cells", path.display());
    Ok(puzzles)
}

/// Up to `most` puzzles, evenly spread over a file.
pub fn sample(path: &Path, most: usize) -> Result<Vec<Grid>> {
    let all = read(path)?;
    let count = most.min(all.len());
    Ok((0..count).map(|index| all[index * all.len() / count]).collect())
}

/// The text of a file of these puzzles.
pub fn lines(puzzles: impl IntoIterator<Item = impl ToString>) -> String {
    puzzles.into_iter().map(|puzzle| puzzle.to_string() + "\n").collect()
}

/// What a table calls the file: its name without the folder or the extension.
pub fn name(path: &Path) -> String {
    path.file_stem().unwrap_or_default().display().to_string()
}
