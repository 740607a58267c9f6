//! Files of puzzles, one on each line.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use ninefold_core::{Grid, parse};

/// The first field of 81 cells on each line. A line without one, such as a CSV header, is passed over.
pub fn read(path: &Path) -> Result<Vec<Grid>> {
    let text = std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    let first_grid = |line: &str| line.split([',', ' ', '\t']).find_map(|field| parse::line(field.as_bytes()).ok());
    let puzzles: Vec<Grid> = text.lines().filter_map(first_grid).collect();
    ensure!(!puzzles.is_empty(), "{} has no line with a puzzle of 81 cells", path.display());
    Ok(puzzles)
}

/// What a table calls the file: its name without the folder or the extension.
pub fn name(path: &Path) -> String {
    path.file_stem().unwrap_or_default().display().to_string()
}
