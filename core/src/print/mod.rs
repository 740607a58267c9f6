//! Writes puzzles as text. Each form is a wrapper that displays, and that [`parse`](crate::parse) reads back.
//!
//! A [`Grid`] itself displays as one line with `.` blanks, and a [`Board`] as [`Pencilmarks`].
//! No form ends with a newline.

mod drawn;
mod frame;

use core::fmt::{self, Display, Formatter, Write};

pub use drawn::Drawn;
use frame::frame;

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

fn write_bytes(f: &mut Formatter, text: &[u8]) -> fmt::Result {
    f.write_str(str::from_utf8(text).map_err(|_| fmt::Error)?)
}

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
        write_bytes(f, &self.0.to_ascii(b'0'))
    }
}

impl Display for Standard<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str("#\n# Source:  \n# Date:    \n# Level:   \n#\n")?;
        frame!("c,c,c, c,c,c, c,c,c", "\n", "\n#\n").write(f, self.0)
    }
}

impl Display for Slashed<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        frame!("ccccccccc", "/", "/").write(f, self.0)
    }
}

impl Sukaku<'_> {
    /// Its characters, cell by cell.
    pub fn to_ascii(&self) -> [[u8; 9]; 81] {
        let mut text = [*b"123456789"; 81];
        for (marks, cell) in text.iter_mut().zip(self.0.cells()) {
            for (mark, digit) in marks.iter_mut().zip(Digit::ALL) {
                // This is arithmetic because a branch could not be predicted.
                *mark = b'.' + (*mark - b'.') * u8::from(cell.contains(digit));
            }
        }
        text
    }
}

impl Display for Sukaku<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write_bytes(f, self.to_ascii().as_flattened())
    }
}

impl Display for Pencilmarks<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let rows = self.0.cells().as_chunks::<9>().0;
        let widths: [usize; 9] =
            core::array::from_fn(|column| rows.iter().fold(1, |most, row| row[column].len().max(most)));
        // The widest line has nine cells of nine digits and four bars, with a space between each two of those.
        let mut rule = [b'-'; 9 * 9 + 4 + 12];
        let mut starts = [0; 9];
        let mut length = 0;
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
                write_bytes(f, &rule[..=length])?;
                f.write_char('\n')?;
            }
            let mut text = rule.map(|stroke| if stroke == b'+' { b'|' } else { b' ' });
            for (cell, start) in row.iter().zip(starts) {
                text[start] = b'!';
                for (place, digit) in text[start..].iter_mut().zip(cell.iter()) {
                    *place = digit.to_ascii();
                }
            }
            write_bytes(f, &text[..=length])?;
            f.write_char('\n')?;
        }
        write_bytes(f, &rule[..=length])
    }
}
