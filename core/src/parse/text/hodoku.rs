//! HoDoKu's positions: `:0300:8:3.+2..57...:647 947:874::`.
//!
//! The colons part a technique, its digits, the grid, the candidates that have been deleted, and the expected step.
//! In the grid, `+` marks a digit that the player has placed.

use super::symbol::{Symbol, value};
use super::{Fault, Record};
use crate::{Board, Cell, Digit, Game, Grid, Puzzle};

/// Reads 81 cells of which some have a `+` before them.
pub(super) fn game(word: &[u8]) -> Result<Game, Fault> {
    let mut game = Game::new(Grid::EMPTY);
    let mut count = 0;
    let mut rest = word;
    loop {
        let (grid, byte, after) = match rest {
            [] => break,
            [b'+', digit @ b'1'..=b'9', after @ ..] => (&mut game.entries, *digit, after),
            [cell, after @ ..] if Symbol::of_byte(*cell) == Symbol::Cell => (&mut game.givens, *cell, after),
            [other, ..] => return Err(Fault::Character(if other.is_ascii() { (*other).into() } else { '\u{fffd}' })),
        };
        if let Some(&cell) = Cell::ALL.get(count) {
            grid.set(cell, Digit::new(value(byte.into())));
        }
        count += 1;
        rest = after;
    }
    if count == 81 { Ok(game) } else { Err(Fault::Cells(count)) }
}

/// The givens and the entries together, which is the position that HoDoKu solves from.
pub(super) fn position(game: &Game) -> Grid {
    Grid::from_fn(|cell| game.givens.get(cell).or(game.entries.get(cell)))
}

/// Strikes the deleted candidates from a line's puzzle, if the line is one of HoDoKu's.
pub(super) fn apply_deletions(line: &[u8], record: &mut Record) {
    let before = line.get(..record.puzzle_span.start).unwrap_or_default();
    let after = line.get(record.puzzle_span.end..).unwrap_or_default();
    let colons = |text| memchr::memchr_iter(b':', text).count();
    // Either end of the line shows its form, so damage to one end can't hide the deletions.
    let has_start = before.trim_ascii_start().starts_with(b":") && colons(before) == 3;
    let has_end = colons(before) >= 2 && colons(after) >= 3;
    let (true, Ok(Puzzle::Givens(grid))) = (has_start || has_end, record.puzzle) else { return };
    match without_deleted(&grid, after) {
        Some(board) if board == Board::from(&grid) => {}
        Some(board) => {
            record.puzzle = Ok(Puzzle::Pencilmarks(board));
            let game = record.game.get_or_insert(Game::new(grid));
            for cell in Cell::all().filter(|&cell| grid.get(cell).is_none()) {
                game.marks[cell] = board[cell];
            }
        }
        None => record.puzzle = Err(Fault::Deletions),
    }
}

/// Reads a list such as `:647 947:`, in which each word is a digit, a row and a column.
fn without_deleted(grid: &Grid, text: &[u8]) -> Option<Board> {
    let text = text.strip_prefix(b":")?;
    let list = text.get(..memchr::memchr(b':', text)?)?;
    let mut board = Board::from(grid);
    for word in list.split(|&byte| byte == b' ').filter(|word| !word.is_empty()) {
        let [digit, row, column] = <[u8; 3]>::try_from(word).ok()?.map(Digit::from_ascii);
        board[*Cell::ALL.get(9 * row?.index() + column?.index())?] -= digit?;
    }
    Some(board)
}
