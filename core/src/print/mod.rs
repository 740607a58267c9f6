//! Writes puzzles as text. Each form is a wrapper that displays, and that [`parse`](crate::parse) reads back.
//!
//! A [`Grid`] itself displays as one line with `.` blanks. No form ends with a newline.

mod drawn;

use core::fmt::{self, Display, Formatter, Write};

pub use drawn::Drawn;

use crate::{Board, Digit, Grid, Puzzle};

/// The classic linear format: 81 digits, with `0` for a blank.
#[derive(Clone, Copy, Debug)]
pub struct Linear<'a>(pub &'a Grid);

/// The classic standard format: five comment lines, then rows such as `3,.,., .,2,8, .,.,1`.
#[derive(Clone, Copy, Debug)]
pub struct Standard<'a>(pub &'a Grid);

/// One line with a `/` between rows, which a spreadsheet cannot take for a number.
#[derive(Clone, Copy, Debug)]
pub struct Slashed<'a>(pub &'a Grid);

/// A ruled grid of runs of candidates. A cell with none is `!`.
#[derive(Clone, Copy, Debug)]
pub struct Pencilmarks<'a>(pub &'a Board);

/// One line of 729 characters, in which place d of each cell holds the digit d or `.`.
#[derive(Clone, Copy, Debug)]
pub struct Sukaku<'a>(pub &'a Board);

fn write_ascii(f: &mut Formatter, text: &[u8]) -> fmt::Result {
    f.write_str(str::from_utf8(text).map_err(|_| fmt::Error)?)
}

/// Text with a `c` for each cell.
struct Template<const N: usize> {
    text: [u8; N],
    places: [u16; 81],
}

impl<const N: usize> Template<N> {
    const fn new(text: &str) -> Self {
        let mut template = Self { text: [0; N], places: [0; 81] };
        template.text.copy_from_slice(text.as_bytes());
        let (mut at, mut cell) = (0, 0);
        while at < N {
            if template.text[at] == b'c' {
                template.places[cell] = at as u16;
                cell += 1;
            }
            at += 1;
        }
        template
    }

    fn write(&self, f: &mut Formatter, grid: &Grid) -> fmt::Result {
        let mut text = self.text;
        for (&place, cell) in self.places.iter().zip(grid.to_ascii(b'.')) {
            *text.get_mut(usize::from(place)).ok_or(fmt::Error)? = cell;
        }
        write_ascii(f, &text)
    }
}

/// Writes a grid in the shape of `$row`, with these strings between rows and between bands.
macro_rules! write_rows {
    ($f:expr, $grid:expr, $row:literal, $rows:literal, $bands:literal) => {{
        const TEXT: &str = concat!(
            $row, $rows, $row, $rows, $row, $bands, $row, $rows, $row, $rows, $row, $bands, $row, $rows, $row, $rows,
            $row
        );
        static TEMPLATE: $crate::print::Template<{ TEXT.len() }> = $crate::print::Template::new(TEXT);
        TEMPLATE.write($f, $grid)
    }};
}
use write_rows;

impl Display for Board {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        Pencilmarks(self).fmt(f)
    }
}

impl Display for Puzzle {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Givens(grid) => grid.fmt(f),
            Self::Pencilmarks(board) => Sukaku(board).fmt(f),
        }
    }
}

impl Display for Linear<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write_ascii(f, &self.0.to_ascii(b'0'))
    }
}

impl Display for Standard<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str("#\n# Source:  \n# Date:    \n# Level:   \n#\n")?;
        write_rows!(f, self.0, "c,c,c, c,c,c, c,c,c", "\n", "\n#\n")
    }
}

impl Display for Slashed<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write_rows!(f, self.0, "ccccccccc", "/", "/")
    }
}

impl Sukaku<'_> {
    /// Its characters, cell by cell.
    pub fn to_ascii(&self) -> [[u8; 9]; 81] {
        let mut text = [*b"123456789"; 81];
        for (marks, cell) in text.iter_mut().zip(self.0.cells()) {
            for (mark, digit) in marks.iter_mut().zip(Digit::ALL) {
                // Arithmetic, since a branch could not be predicted.
                *mark = b'.' + (*mark - b'.') * u8::from(cell.contains(digit));
            }
        }
        text
    }
}

impl Display for Sukaku<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write_ascii(f, self.to_ascii().as_flattened())
    }
}

impl Display for Pencilmarks<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let rows = self.0.cells().as_chunks::<9>().0;
        let widths: [usize; 9] =
            core::array::from_fn(|column| rows.iter().fold(1, |most, row| row[column].len().max(most)));
        // Nine cells of nine, the spaces between them, and four bars.
        let mut rule = [b'-'; 97];
        let (mut starts, mut length) = ([0; 9], 0);
        for (column, width) in widths.into_iter().enumerate() {
            if column % 3 == 0 {
                rule[length] = b'+';
                length += 2;
            }
            starts[column] = length;
            length += width + 1;
        }
        rule[length] = b'+';
        for (index, row) in rows.iter().enumerate() {
            if index % 3 == 0 {
                write_ascii(f, &rule[..=length])?;
                f.write_char('\n')?;
            }
            let mut text = rule.map(|stroke| if stroke == b'+' { b'|' } else { b' ' });
            for (cell, start) in row.iter().zip(starts) {
                text[start] = b'!';
                text[start..].iter_mut().zip(cell.iter()).for_each(|(place, digit)| *place = digit.to_ascii());
            }
            write_ascii(f, &text[..=length])?;
            f.write_char('\n')?;
        }
        write_ascii(f, &rule[..=length])
    }
}
