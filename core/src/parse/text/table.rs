//! CSV: where the puzzle and its solution are among a line's fields.

use super::field;

/// What data sets and web services call a puzzle, the likeliest first.
pub const PUZZLE_NAMES: &[&str] = &[
    "puzzle", "puzzles", "quiz", "quizzes", "question", "board", "task", "givens", "sudoku", "grid", "problem", "value",
];

/// What they call its solution.
pub const SOLUTION_NAMES: &[&str] = &["solution", "solutions", "answer", "answers", "solved"];

/// Whether a header's field or a key is this name, whatever its case, quotes and padding.
pub fn is_named(field: &[u8], name: &str) -> bool {
    let mut field = field.strip_prefix("\u{feff}".as_bytes()).unwrap_or(field).trim_ascii();
    if let [b'"' | b'\'', inner @ .., b'"' | b'\''] = field {
        field = inner.trim_ascii();
    }
    field.eq_ignore_ascii_case(name.as_bytes())
}

/// The layout of a CSV file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Table {
    /// `,`, `;`, a tab or `|`.
    pub delimiter: u8,
    /// How many fields its first line has.
    pub columns: usize,
    /// The puzzle's field, from 0.
    pub puzzle: usize,
    /// The solution's field, if a header names one.
    pub solution: Option<usize>,
    /// Whether a header settles which field is the puzzle's. If not, that is where the first row had it.
    pub is_named: bool,
}

const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];

impl Table {
    /// The table under this line, if it names `column` or, without one, any usual column of puzzles. Of several such,
    /// one that has a puzzle in `row` is preferred: `puzzle` may only number what is under `grid`.
    pub(super) fn from_header(line: &[u8], column: Option<&str>, row: &[u8]) -> Option<Self> {
        DELIMITERS.into_iter().find_map(|delimiter| {
            let mut named =
                columns_named(line, delimiter, if column.is_some() { column.as_slice() } else { PUZZLE_NAMES });
            let has_puzzle = |&at: &usize| fields(row, delimiter).nth(at).and_then(field::find).is_some();
            let puzzle = named.clone().find(has_puzzle).or_else(|| named.next())?;
            let solution = columns_named(line, delimiter, SOLUTION_NAMES).find(|&solution| solution != puzzle);
            Some(Self { delimiter, columns: fields(line, delimiter).count(), puzzle, solution, is_named: true })
        })
    }

    /// The table that this line is a row of, if its puzzle is a whole field among several. Its `header`, which may be
    /// empty, names no puzzle, but may tell which field is the solution.
    pub(super) fn from_row(line: &[u8], header: &[u8]) -> Option<Self> {
        DELIMITERS.into_iter().find_map(|delimiter| {
            let solution = columns_named(header, delimiter, SOLUTION_NAMES).next();
            let mut others = fields(line, delimiter).enumerate().filter(|&(at, _)| Some(at) != solution);
            let (puzzle, after) = others.find_map(|(at, text)| Some((at, field::find(text)?.1)))?;
            let columns = fields(line, delimiter).count();
            let is_whole = matches!(after.trim_ascii(), b"" | b"\"");
            (columns > 1 && is_whole).then_some(Self {
                delimiter,
                columns,
                puzzle,
                solution,
                is_named: solution.is_some(),
            })
        })
    }

    /// The fields of a row, with their quotes.
    pub fn fields<'a>(&self, row: &'a [u8]) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        fields(row, self.delimiter)
    }

    /// Whether this line, which holds no puzzle, is a header, and if so whether it agrees with the table.
    pub(super) fn is_repeated_by(&self, line: &[u8], column: Option<&str>) -> Option<bool> {
        let own = self.fields(line).nth(self.puzzle).unwrap_or_default();
        Self::from_header(line, column, b"")
            .map(|_| Self::from_header(own, column, b"").is_some_and(|own| own.columns == 1))
    }

    /// Whether the row ends inside quotes, and so goes on in the next line.
    pub(super) fn is_open(&self, row: &[u8]) -> bool {
        self.fields(row).last().is_some_and(|field| quoted_length(field).is_none())
    }
}

/// Where the header has each of these names, in their order.
fn columns_named(header: &[u8], delimiter: u8, names: &[&str]) -> impl Iterator<Item = usize> + Clone {
    names.iter().filter_map(move |name| fields(header, delimiter).position(|field| is_named(field, name)))
}

fn fields(row: &[u8], delimiter: u8) -> impl Iterator<Item = &[u8]> {
    let mut rest = Some(row);
    core::iter::from_fn(move || {
        let text = rest?;
        let quoted = quoted_length(text).unwrap_or(text.len());
        let end = memchr::memchr(delimiter, text.get(quoted..)?).map_or(text.len(), |at| quoted + at);
        rest = text.get(end + 1..);
        text.get(..end)
    })
}

/// How much of the text's start is in quotes, unless they are left open.
fn quoted_length(text: &[u8]) -> Option<usize> {
    let mut length = text.iter().take_while(|&&byte| byte == b' ').count();
    if text.get(length) != Some(&b'"') {
        return Some(0);
    }
    // A doubled quote closes one stretch and opens the next.
    while text.get(length) == Some(&b'"') {
        length += 2 + memchr::memchr(b'"', text.get(length + 1..)?)?;
    }
    Some(length)
}
