//! Finds a table's layout in its header, or in its first row.

use super::{Table, texts};
use crate::parse::Fault;
use crate::parse::text::classify::{Line, classify};
use crate::parse::text::lines::{Lines, NeedMore};
use crate::parse::text::record::full;
use crate::parse::text::{PUZZLE_NAMES, SOLUTION_NAMES, inline, is_named, phrase};

const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];

/// The table that `header` heads, judging by the lines below it. Otherwise it is a title.
pub(in crate::parse::text) fn under_header(
    header: &[u8],
    mut below: Lines,
    column: Option<&str>,
) -> Result<Option<Table>, NeedMore> {
    let (row, kind) = loop {
        let Some(row) = below.next()? else { return Ok(None) };
        match classify(row) {
            Line::Empty | Line::Rule => {}
            Line::Row(row) if row.may_be_gap() => {}
            Line::Comment if !inline::has_puzzle_word(row) => {}
            kind => break (row, kind),
        }
    };
    let holds_puzzle = matches!(kind, Line::Puzzle | Line::Comment);
    Ok(match named(header, column, row) {
        Some(table) if holds_puzzle => {
            // A row that has been cut short may have only its solution left.
            let is_cut = || table.names_solutions() && full(&inline::field(row)).is_some();
            Some(table).filter(|_| table.fields(row).count() > table.puzzle || is_cut())
        }
        // The first row may be damaged, but a title such as `Sudoku, week 3` has no row of its width under it.
        Some(table) => {
            let is_row = table.columns > 1 && (table.fields(row).count() == table.columns || table.is_open(row));
            Some(table).filter(|_| is_row && named(row, column, b"").is_none())
        }
        None if column.is_some() => None,
        None => a_column_for_each_cell(header).or_else(|| {
            let is_names = holds_puzzle && !phrase::has_missing_value(header) && matches!(classify(header), Line::Text);
            from_row(row, header).filter(|table| is_names && table.fields(header).count() == table.columns)
        }),
    })
}

/// The table under this line, if it names `column` or, without one, any usual column of puzzles. Of several such,
/// one that has a puzzle in `row` is preferred: `puzzle` may only number what is under `grid`.
pub(super) fn named(header: &[u8], column: Option<&str>, row: &[u8]) -> Option<Table> {
    let names = if column.is_some() { column.as_slice() } else { PUZZLE_NAMES };
    DELIMITERS.into_iter().find_map(|delimiter| {
        let mut candidates = names.iter().filter_map(|name| position(header, delimiter, name));
        let has_puzzle = |&at: &usize| texts(row, delimiter).nth(at).is_some_and(is_meant_as_puzzle);
        let puzzle = candidates.clone().find(has_puzzle).or_else(|| candidates.next())?;
        let solutions = solution_columns(header, delimiter).map(|at| at.filter(|&at| usize::from(at) != puzzle));
        let columns = texts(header, delimiter).count();
        Some(Table { delimiter, columns, puzzle, grid_width: 1, is_named: true, solutions })
    })
}

/// The table that this line is a row of, if a puzzle is a whole field among several. Its `header`, which may be
/// empty, names no puzzle, but may tell which fields are solutions.
pub(in crate::parse::text) fn from_row(row: &[u8], header: &[u8]) -> Option<Table> {
    DELIMITERS.into_iter().find_map(|delimiter| {
        let columns = texts(row, delimiter).count();
        let solutions = solution_columns(header, delimiter);
        let table = Table { delimiter, columns, puzzle: 0, grid_width: 1, is_named: false, solutions };
        let mut grids =
            texts(row, delimiter).enumerate().filter(|&(at, text)| !table.is_solution(at) && is_one_grid(text));
        let first_open = grids.clone().find(|(_, text)| full(&inline::field(text)).is_none());
        let (puzzle, _) = first_open.or_else(|| grids.next())?;
        (columns > 1).then_some(Table { puzzle, ..table })
    })
}

/// The table under a header of 81 numbered columns, such as `,0,1,2,...,80` or `id,r1c1,...,r9c9`. Another 81 after
/// them are the solution.
fn a_column_for_each_cell(header: &[u8]) -> Option<Table> {
    // pandas calls its index `Unnamed: 0` once it has read it back.
    let is_numbered =
        |name: &&[u8]| phrase::unquoted(name).last().is_some_and(u8::is_ascii_digit) && !name.contains(&b':');
    DELIMITERS.into_iter().find_map(|delimiter| {
        let names = texts(header, delimiter);
        let puzzle = names.clone().position(|name| is_numbered(&name))?;
        let numbered = names.clone().skip(puzzle).take_while(is_numbered);
        // Cells repeat, and names do not.
        let mut first_grid = numbered.clone().take(81).enumerate();
        let are_names = numbered.clone().count() >= 81
            && first_grid.all(|(at, name)| numbered.clone().take(at).all(|earlier| earlier != name));
        let mut solutions = [None; SOLUTION_NAMES.len()];
        if numbered.count() >= 2 * 81 {
            solutions[0] = u16::try_from(puzzle + 81).ok();
        }
        are_names.then(|| Table {
            delimiter,
            columns: names.count(),
            puzzle,
            grid_width: 81,
            is_named: true,
            solutions,
        })
    })
}

/// Whether this line, which holds no puzzle, is a header, and if so whether it agrees with the table.
pub(super) fn repeats(table: &Table, line: &[u8], column: Option<&str>) -> Option<bool> {
    if table.grid_width > 1 {
        return a_column_for_each_cell(line).map(|other| other.puzzle == table.puzzle);
    }
    let own = texts(line, table.delimiter).nth(table.puzzle).unwrap_or_default();
    let other = named(line, column, b"")?;
    let has_same_solutions = !table.is_named || other.solutions == table.solutions;
    Some(has_same_solutions && named(own, column, b"").is_some_and(|own| own.columns == 1))
}

fn position(header: &[u8], delimiter: u8, name: &str) -> Option<usize> {
    texts(header, delimiter).position(|field| is_named(field, name))
}

fn solution_columns(header: &[u8], delimiter: u8) -> [Option<u16>; SOLUTION_NAMES.len()] {
    SOLUTION_NAMES.map(|name| position(header, delimiter, name)?.try_into().ok())
}

/// Whether a field is a puzzle, sound or not.
pub(super) fn is_meant_as_puzzle(field: &[u8]) -> bool {
    inline::has_puzzle_word(field)
        || (field.len() >= 81 && inline::field(field) != Err(Fault::NoPuzzle) && inline::has_many_cells(field))
}

/// Whether a field is one grid, sound or not, and nothing else.
fn is_one_grid(field: &[u8]) -> bool {
    let text = phrase::unquoted(field);
    let is_one_word = !text.iter().any(|&byte| inline::ends_word(byte, false));
    (is_one_word && inline::has_puzzle_word(text)) || inline::list(text).is_some()
}
