//! Makes a puzzle of nine rows.

use super::Heading;
use crate::parse::Fault;
use crate::parse::text::row::{Content, Row};
use crate::parse::text::symbol::Blanks;
use crate::{Board, Candidates, Cell, Game, Grid, Puzzle};

/// The puzzle, with a bit for each cell that a player has entered. A fault comes with the index of its row.
#[inline]
pub(super) fn from_rows(rows: [&Row; 9], heading: Heading) -> Result<(Puzzle, u128), (Fault, usize)> {
    let is_numbered = are_numbered(rows, heading);
    let mut grid = Grid::EMPTY;
    let mut blanks = Blanks::NONE;
    let mut has_pencilmarks = false;
    for (at, (row, values)) in rows.iter().zip(grid.values_mut().as_chunks_mut::<9>().0).enumerate() {
        match row.content {
            Content::Givens(cells) => *values = cells.values,
            Content::Ten { cells, .. } if is_numbered => values.copy_from_slice(&cells.values[1..]),
            Content::Ten { cells, is_padded: true } => values.copy_from_slice(&cells.values[..9]),
            Content::Ten { .. } => return Err((Fault::RowCells(10), at)),
            Content::Pencilmarks(_) => has_pencilmarks = true,
            Content::Damaged(fault) => return Err((fault, at)),
        }
        // A number such as 0 before a row says nothing about its blanks.
        blanks |= if is_numbered { Blanks::NONE } else { row.blanks() };
        if blanks.are_inconsistent() {
            let short = rows.iter().position(|row| row.blanks().has_any(Blanks::LAST_FIELD));
            return Err(short.map_or((Fault::Value, at), |short| (Fault::RowCells(8), short)));
        }
        // The title of the next grid must not stand in for a row that was lost.
        if row.may_be_title != rows[0].may_be_title {
            return Err((Fault::Rows(8), 0));
        }
    }
    if has_pencilmarks { pencilmarks(rows, &grid) } else { Ok((Puzzle::Givens(grid), 0)) }
}

/// Whether each row starts with its number, from 0 or from 1.
#[inline]
fn are_numbered(rows: [&Row; 9], heading: Heading) -> bool {
    let Content::Ten { cells: first, .. } = rows[0].content else { return false };
    let has_number =
        |(row, number): (&&Row, u8)| matches!(row.content, Content::Ten { cells, .. } if cells.values[0] == number);
    // With padding in every row and no heading, the first column is more likely the puzzle's own.
    let is_padded = rows.iter().all(|row| matches!(row.content, Content::Ten { is_padded: true, .. }));
    first.values[0] <= 1
        && rows.iter().zip(first.values[0]..).all(has_number)
        && (heading == Heading::ColumnNumbers || !is_padded)
}

/// The board of rows of which some are pencilmarks. The others, which are in `grid`, must have no blank.
fn pencilmarks(rows: [&Row; 9], grid: &Grid) -> Result<(Puzzle, u128), (Fault, usize)> {
    let mut board = Board::from(grid);
    let mut entries = 0;
    for (at, (row, cells)) in rows.iter().zip(board.cells_mut().as_chunks_mut::<9>().0).enumerate() {
        match row.content {
            Content::Pencilmarks(marks) => {
                *cells = marks.cells;
                entries |= u128::from(marks.entries) << (9 * at);
            }
            _ if cells.contains(&Candidates::ALL) => return Err((Fault::Run, 0)),
            _ => {}
        }
    }
    Ok((Puzzle::Pencilmarks(board), entries))
}

/// The game of an `.sdx` file, in which the cells with these bits are the player's.
pub(super) fn game(board: &Board, entries: u128) -> Game {
    let mut game = Game::new(Grid::EMPTY);
    for cell in Cell::all() {
        let digit = board[cell].single();
        match digit {
            Some(_) if entries >> cell.index() & 1 == 1 => game.entries.set(cell, digit),
            Some(_) => game.givens.set(cell, digit),
            None => game.marks[cell] = board[cell],
        }
    }
    game
}
