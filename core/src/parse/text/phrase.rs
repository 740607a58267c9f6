//! The words by which a text is known to name a column, to stand for a lost puzzle, or to be a harmless remark.

/// What data sets and web services call a puzzle, the likeliest first.
pub const PUZZLE_NAMES: &[&str] = &[
    "puzzle", "puzzles", "quiz", "quizzes", "question", "board", "task", "givens", "sudoku", "grid", "problem", "value",
];

/// What they call its solution.
pub const SOLUTION_NAMES: [&str; 5] = ["solution", "solutions", "answer", "answers", "solved"];

/// What programs and spreadsheets write in place of a value that they lack.
const MISSING_MARKS: &[&str] = &[
    "NA", "N/A", "NaN", "null", "\\N", "#N/A", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#DIV/0!", "#ERROR!",
    "#SPILL!",
];

/// Words for a missing value, some of which our own commands print. A title may have them too, so they count only as a
/// whole value.
const MISSING_WORDS: &[&str] = &["None", "nil", "undefined", "missing", "error", "invalid", "gave-up"];

/// The sentences that qqwing prints beside its puzzles, by words that only they have.
const QQWING: &[&str] = &[
    "solution to the puzzle is unique",
    "solutions to the puzzle",
    "Puzzle has no solution",
    "Puzzle is not possible",
    " generated in ",
    " solved in ",
    ". Round: ",
];

/// A field without its padding and quotes.
pub(super) fn unquoted(field: &[u8]) -> &[u8] {
    match field.strip_prefix("\u{feff}".as_bytes()).unwrap_or(field).trim_ascii() {
        [b'"' | b'\'', inner @ .., b'"' | b'\''] => inner.trim_ascii(),
        field => field,
    }
}

/// Whether a header's field or a key is this name, whatever its case, quotes and padding.
pub fn is_named(field: &[u8], name: &str) -> bool {
    unquoted(field).eq_ignore_ascii_case(name.as_bytes())
}

fn is_any(field: &[u8], names: &[&str]) -> bool {
    let field = unquoted(field);
    names.iter().any(|name| field.eq_ignore_ascii_case(name.as_bytes()))
}

/// Whether a line has a mark such as `NA` anywhere, or a word such as `None` as a whole field or value.
pub(super) fn has_missing_value(line: &[u8]) -> bool {
    let mut words = line.split(|byte| b" \t,;:=&<>|\"".contains(byte));
    let mut values = line.split(|byte| b",;\t=".contains(byte));
    words.any(|word| is_any(word, MISSING_MARKS)) || values.any(is_missing_value)
}

pub(super) fn is_missing_value(value: &[u8]) -> bool {
    // In lower case, `none` is our verdict on the grid beside or above it.
    is_any(value, MISSING_MARKS) || (is_any(value, MISSING_WORDS) && unquoted(value) != b"none")
}

/// Whether a word is what is left of a puzzle: a mark for a missing value, or cells that no number or id would have.
pub fn is_remnant(word: &[u8]) -> bool {
    is_missing_value(word) || is_cut_puzzle(word)
}

/// Whether a word is the start of a puzzle, such as `3...2`. A number has one point at most, and fewer digits.
pub(super) fn is_cut_puzzle(word: &[u8]) -> bool {
    const LONGEST_ID: usize = 20;
    let points = word.iter().filter(|&&byte| byte == b'.').count();
    let is_cells = word.iter().all(|&byte| byte.is_ascii_digit() || byte == b'.');
    is_cells && word.len() < 81 && !is_date(word) && (points > 1 || word.len() > LONGEST_ID) && word != b"..."
}

/// Whether a line tells something about the puzzle beside it, as `Difficulty: Expert` and `board = [` do.
pub(super) fn is_remark(line: &[u8]) -> bool {
    let is_label = memchr::memchr(b':', line).and_then(|at| line.split_at_checked(at)).is_some_and(|(name, value)| {
        let is_words = name.iter().all(|byte| byte.is_ascii_alphabetic() || b" /-_".contains(byte));
        // `Puzzle: see above` and `Error: no answer` are in a puzzle's place.
        is_words && value.starts_with(b": ") && !is_any(name, PUZZLE_NAMES) && !is_missing_value(name)
    });
    let opens_list = matches!(line.trim_ascii_end().last(), Some(b'[' | b'{' | b'('));
    is_label || opens_list || is_qqwing(line)
}

/// Whether a line of code gives a list a name, as `board = [...]` does.
pub(super) fn is_assignment(line: &[u8]) -> bool {
    let is_name = line.first().is_some_and(u8::is_ascii_alphabetic);
    is_name
        && line.iter().find(|byte| b"=,".contains(byte)) == Some(&b'=')
        && line.iter().any(|byte| b"[{(".contains(byte))
}

pub(super) fn is_qqwing(line: &[u8]) -> bool {
    QQWING.iter().any(|words| memchr::memmem::find(line, words.as_bytes()).is_some())
}

/// Whether a line starts with a date in digits, which is otherwise much like a damaged row.
pub(super) fn is_date(line: &[u8]) -> bool {
    let date = unquoted(line).split(|byte| b" T,;\t\"".contains(byte)).next().unwrap_or(line);
    [b'-', b'/', b'.'].into_iter().any(|mark| {
        let length = |part: &[u8]| if part.iter().all(u8::is_ascii_digit) { part.len() } else { 0 };
        let mut parts = date.split(|&byte| byte == mark).map(length);
        let parts = [parts.next(), parts.next(), parts.next(), parts.next()];
        matches!(parts, [Some(4), Some(1..=2), Some(1..=2), None] | [Some(1..=2), Some(1..=2), Some(4), None])
    })
}
