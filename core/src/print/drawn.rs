use core::fmt::{self, Display, Formatter};

use super::frame::frame;
use crate::{Cell, CellSet, Digit, Grid};

/// A grid drawn with box characters.
#[derive(Clone, Copy, Debug)]
pub struct Drawn<'a> {
    grid: &'a Grid,
    colours: &'a [(CellSet, &'a str)],
}

impl<'a> Drawn<'a> {
    /// The grid in plain text.
    pub const fn new(grid: &'a Grid) -> Self {
        Self { grid, colours: &[] }
    }

    /// The grid for a terminal: each cell in the ANSI style, such as `"1;34"`, of the first set that holds it.
    pub const fn coloured(grid: &'a Grid, colours: &'a [(CellSet, &'a str)]) -> Self {
        Self { grid, colours }
    }

    fn write_cell(&self, f: &mut Formatter, cell: Cell) -> fmt::Result {
        let character = char::from(self.grid.get(cell).map_or(b'.', Digit::to_ascii));
        match self.colours.iter().find(|(cells, _)| cells.contains(cell)) {
            Some((_, style)) => write!(f, "\x1b[{style}m{character}\x1b[0m"),
            None => write!(f, "{character}"),
        }
    }
}

impl Display for Drawn<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str("┌───────┬───────┬───────┐\n")?;
        let frame = frame!("│ c c c │ c c c │ c c c │", "\n", "\n├───────┼───────┼───────┤\n");
        if self.colours.is_empty() {
            frame.write(f, self.grid)?;
        } else {
            frame.write_with(f, |f, cell| self.write_cell(f, cell))?;
        }
        f.write_str("\n└───────┴───────┴───────┘")
    }
}
