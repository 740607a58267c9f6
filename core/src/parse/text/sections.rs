//! The sections of an `.sdk` file that follow its `[Puzzle]`, and hold a player's progress.

use super::classify::{Line, classify};
use super::lines::{Lines, NeedMore};
use super::{Record, inline, is_named};
use crate::{Cell, Digit, Game, Grid, Puzzle};

/// Whether a line heads the section of this name.
pub(super) fn is_section(line: &[u8], name: &str) -> bool {
    let inner = super::phrase::unquoted(line).strip_prefix(b"[").and_then(|rest| rest.strip_suffix(b"]"));
    inner.is_some_and(|inner| is_named(inner, name))
}

/// How far a file has shown itself to be made of sections.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Sections {
    #[default]
    None,
    /// A `[Puzzle]` heading has come, and its grid has not.
    BeforePuzzle,
    AfterPuzzle,
}

/// Whether a line heads a section that only follows a puzzle.
pub(super) fn is_progress(line: &[u8]) -> bool {
    ["State", "PencilMarks", "Solution"].iter().any(|name| is_section(line, name))
}

/// Moves past the body of a section whose heading has been read, and returns whether it did.
///
/// It does not if the section is unknown and holds a puzzle other than `last`, since its heading may be a damaged
/// `[Puzzle]`. A body is nine rows at most, so a puzzle that follows without a heading is never taken for a part of it.
pub(super) fn skip_body(heading: &[u8], lines: &mut Lines, last: Option<&Grid>) -> Result<bool, NeedMore> {
    let mut ahead = *lines;
    let mut end = *lines;
    let mut rows = 0;
    while rows < 9 && !inline::has_puzzle_word(lines.text_to(&end)) {
        match ahead.next()?.map(classify) {
            None | Some(Line::Section) => break,
            Some(Line::Empty | Line::Rule | Line::Comment) => continue,
            Some(_) => rows += 1,
        }
        end = ahead;
    }
    let is_new_puzzle = |grid: Grid| {
        grid.clues() >= inline::FEWEST_CLUES && grid.clash().is_none() && !last.is_some_and(|last| grid.keeps(last))
    };
    let is_skipped =
        is_progress(heading) || !inline::list(lines.text_to(&end)).is_some_and(|body| is_new_puzzle(body.givens()));
    if is_skipped {
        *lines = end;
    }
    Ok(is_skipped)
}

/// Adds to a puzzle's record what the sections after it say, and moves past them.
pub(super) fn read_progress(lines: &mut Lines, record: &mut Record) -> Result<(), NeedMore> {
    let mut ahead = *lines;
    while !ahead.is_at_pause() {
        let Some(heading) = ahead.next()? else { break };
        match classify(heading) {
            Line::Empty | Line::Rule => continue,
            Line::Section if !is_section(heading, "Puzzle") => {}
            _ => break,
        }
        let start = ahead;
        if !skip_body(heading, &mut ahead, record.puzzle.ok().map(|puzzle| puzzle.givens()).as_ref())? {
            break;
        }
        *lines = ahead;
        let Ok(Puzzle::Givens(givens)) = record.puzzle else { continue };
        let body = start.text_to(&ahead);
        if is_section(heading, "Solution") {
            record.add_solution(start.span_to(&ahead));
        } else if is_section(heading, "PencilMarks") {
            read_marks(body, record.game.get_or_insert(Game::new(givens)));
        } else if let (true, Some(Puzzle::Givens(state))) = (is_section(heading, "State"), inline::list(body)) {
            let game = record.game.get_or_insert(Game::new(givens));
            for cell in Cell::all().filter(|&cell| givens.get(cell).is_none()) {
                game.entries.set(cell, state.get(cell));
            }
        }
    }
    Ok(())
}

/// Reads rows such as `,29,29,145,145,145,,,`.
fn read_marks(body: &[u8], game: &mut Game) {
    let rows = body.split(|byte| b"\r\n".contains(byte)).filter(|row| row.contains(&b','));
    for (row, cells) in rows.zip(game.marks.cells_mut().as_chunks_mut::<9>().0) {
        for (field, cell) in row.split(|&byte| byte == b',').zip(cells) {
            *cell = field.iter().filter_map(|&byte| Digit::from_ascii(byte)).collect();
        }
    }
}
