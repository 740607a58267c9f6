//! Our own JSON, without allocation: `{"puzzle":"..."}` in, and the same with a solution and a verdict out.
//!
//! It is a line of `sudoku solve --format json`. A puzzle is a string of 81 cells, or of 729 for pencilmarks.
//!
//! ```
//! use ninefold_core::json;
//!
//! let request = format!(r#"{{"puzzle": "11{}"}}"#, ".".repeat(79));
//! let puzzle = json::read(request.as_bytes())?;
//! let mut buffer = [0; json::LONGEST];
//! let reply = json::write(&puzzle, &puzzle.solve(), &mut buffer).unwrap();
//! assert!(reply.ends_with(br#""solution":null,"verdict":"none"}"#));
//! # Ok::<(), ninefold_core::parse::Fault>(())
//! ```

use serde::{Deserialize, Serialize};

use crate::parse::{self, Fault};
use crate::{Grid, Outcome, Puzzle, print};

/// The most bytes that [`write()`] needs.
pub const LONGEST: usize = LONGEST_FOR_GRID + 729 - 81;

/// The most bytes that [`write_grid`] needs.
pub const LONGEST_FOR_GRID: usize = r#"{"puzzle":"","solution":"","verdict":"multiple"}"#.len() + 2 * 81;

/// The most arrays and objects in the input. The parser skips them by recursion, and the stack may be small.
const MOST_CONTAINERS: usize = 16;

#[derive(Deserialize)]
struct Question<'a> {
    puzzle: &'a str,
}

#[derive(Serialize)]
struct Reply<'a> {
    puzzle: &'a str,
    solution: Option<&'a str>,
    verdict: &'a str,
}

/// The `puzzle` of an object, whose other keys are ignored. It may hold 15 more arrays and objects in all.
///
/// # Errors
/// [`Fault::Json`] if the text is no such object, and otherwise what is wrong with the puzzle.
pub fn read(json: &[u8]) -> Result<Puzzle, Fault> {
    parse::line_or_sukaku(puzzle_text(json)?)
}

/// [`read`] without pencilmarks, in less code and stack.
///
/// # Errors
/// The same as those of [`read`].
pub fn read_grid(json: &[u8]) -> Result<Grid, Fault> {
    parse::line(puzzle_text(json)?)
}

/// A puzzle and its outcome as one object. It is `None` only if `buffer` is too short, which [`LONGEST`] bytes never
/// are.
pub fn write<'b>(puzzle: &Puzzle, outcome: &Outcome, buffer: &'b mut [u8]) -> Option<&'b [u8]> {
    match puzzle {
        Puzzle::Givens(grid) => write_grid(grid, outcome, buffer),
        Puzzle::Pencilmarks(board) => reply(print::Sukaku(board).to_ascii().as_flattened(), outcome, buffer),
    }
}

/// [`write()`] without pencilmarks, in less code and stack.
pub fn write_grid<'b>(puzzle: &Grid, outcome: &Outcome, buffer: &'b mut [u8]) -> Option<&'b [u8]> {
    reply(&puzzle.to_ascii(b'.'), outcome, buffer)
}

fn puzzle_text(json: &[u8]) -> Result<&[u8], Fault> {
    if json.iter().filter(|&&byte| byte == b'[' || byte == b'{').count() > MOST_CONTAINERS {
        return Err(Fault::Json);
    }
    let (question, _): (Question, _) = serde_json_core::from_slice(json).map_err(|_| Fault::Json)?;
    Ok(question.puzzle.as_bytes())
}

fn reply<'b>(puzzle: &[u8], outcome: &Outcome, buffer: &'b mut [u8]) -> Option<&'b [u8]> {
    let verdict = outcome.verdict().name();
    let solution = outcome.solution().map(|solution| solution.to_ascii(b'.'));
    let solution = solution.as_ref().and_then(|text| str::from_utf8(text).ok());
    let length =
        serde_json_core::to_slice(&Reply { puzzle: str::from_utf8(puzzle).ok()?, solution, verdict }, buffer).ok()?;
    buffer.get(..length)
}
