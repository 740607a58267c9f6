use core::fmt::{self, Display, Formatter};

use super::write_rows;
use crate::{Cell, CellSet, Grid};

/// A grid drawn with box characters.
#[derive(Clone, Copy, Debug)]
pub struct Drawn<'a> {
    grid: &'a Grid,
    colours: &'a [(CellSet, &'a str)],
}

impl<'a> Drawn<'a> {
    /// In plain text.
    pub const fn new(grid: &'a Grid) -> Self {
        Self { grid, colours: &[] }
    }

    /// For a terminal: each cell in the ANSI style, such as `"1;34"`, of the first set that holds it.
    pub const fn coloured(grid: &'a Grid, colours: &'a [(CellSet, &'a str)]) -> Self {
        Self { grid, colours }
    }

    fn write_coloured(&self, f: &mut Formatter) -> fmt::Result {
        for (cell, character) in Cell::all().zip(self.grid.to_ascii(b'.').map(char::from)) {
            f.write_str(match (cell.row(), cell.column()) {
                (0, 0) => "│ ",
                (3 | 6, 0) => " │\n├───────┼───────┼───────┤\n│ ",
                (_, 0) => " │\n│ ",
                (_, 3 | 6) => " │ ",
                _ => " ",
            })?;
            match self.colours.iter().find(|(cells, _)| cells.contains(cell)) {
                Some((_, style)) => write!(f, "\x1b[{style}m{character}\x1b[0m")?,
                None => write!(f, "{character}")?,
            }
        }
        f.write_str(" │")
    }
}

impl Display for Drawn<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str("┌───────┬───────┬───────┐\n")?;
        if self.colours.is_empty() {
            write_rows!(f, self.grid, "│ c c c │ c c c │ c c c │", "\n", "\n├───────┼───────┼───────┤\n")?;
        } else {
            self.write_coloured(f)?;
        }
        f.write_str("\n└───────┴───────┴───────┘")
    }
}
