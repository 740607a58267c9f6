//! Reads a file of puzzles, a piece at a time.

use core::ops::Range;

use super::assemble::{Assembled, assemble};
use super::classify::{Line, classify};
use super::lines::{Lines, Rest, Starved};
use super::{Fault, Table, cells, field};
use crate::{Grid, Puzzle};

/// The text forms that a [`Reader`] accepts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Form {
    /// Any, recognised by content.
    #[default]
    Any,
    /// A puzzle on every line that is not empty or a comment.
    Lines,
    /// A puzzle in every row but the header.
    Csv,
    /// Nine rows a puzzle.
    Grids,
}

/// One puzzle of a file, or what is wrong where one should be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The puzzle.
    pub puzzle: Result<Puzzle, Fault>,
    /// The line where it starts or is at fault, from 1 in this piece of text.
    pub line: usize,
    /// Its bytes in this piece of text, from the start of its first line to the end of its last.
    pub span: Range<usize>,
}

/// What is known about a file from the part that has been read. It holds no text.
///
/// Two equal readers read the same text alike, so a piece can be read ahead of its turn by a copy.
///
/// ```
/// use ninefold_core::parse::{Reader, Rest};
///
/// let file = format!("id,puzzle\n1,{0}\n2,{0}\n", ".".repeat(81));
/// let mut reader = Reader::default();
/// let mut records = reader.records(&file.as_bytes()[..100], Rest::More);
/// assert_eq!(records.by_ref().count(), 1);
/// let unread = &file.as_bytes()[records.bytes_read()..];
/// assert_eq!(reader.records(unread, Rest::Nothing).count(), 1);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reader<'c> {
    form: Form,
    column: Option<&'c str>,
    table: Option<Table>,
    last: Last,
    /// A title came before the first puzzle, so text between puzzles is no surprise.
    is_titled: bool,
    /// Within a section of an `.sdk` file other than `[Puzzle]`.
    is_skipping: bool,
    has_sections: bool,
}

/// The kind of the last record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Last {
    #[default]
    Nothing,
    Line,
    Grid,
    Fatal,
}

impl<'c> Reader<'c> {
    /// At the start of a file in this form. With a `column`, a CSV header must name it.
    pub fn new(form: Form, column: Option<&'c str>) -> Self {
        Self { form, column, ..Self::default() }
    }

    /// The records in the next piece of the file. What they leave unread must start the piece after it.
    pub fn records<'r, 't>(&'r mut self, text: &'t [u8], rest: Rest) -> Records<'r, 'c, 't> {
        Records { reader: self, lines: Lines { text, rest, offset: 0, count: 0 }, header: None }
    }

    /// The file's columns, if it has shown itself to be a CSV.
    pub fn table(&self) -> Option<&Table> {
        self.table.as_ref()
    }

    /// Whether its records have been lines, so that any line end is likely to part two of them.
    pub fn is_reading_lines(&self) -> bool {
        self.last != Last::Grid
    }

    /// The solution that a record's text gives beside its puzzle.
    #[inline]
    pub fn solution(&self, record: &[u8]) -> Option<Result<Grid, Fault>> {
        if let (Some(Table { delimiter, puzzle: 0, solution: None | Some(1), .. }), Some((_, [parting, solution @ ..]))) =
            (self.table, record.split_first_chunk::<81>())
            && *parting == delimiter
            && let Some(solution) = solution.try_into().ok().and_then(cells::plain)
        {
            return Some(Ok(solution));
        }
        self.find_solution(record).map(|solution| solution.map(|solution| solution.givens()))
    }

    /// Whether a line that starts like a comment is a header such as `#,puzzle`, or a row such as `#1,<81>`.
    fn is_table_line(&self, text: &[u8], is_first: bool) -> bool {
        match self.table {
            None => is_first && Table::from_header(text, self.column, b"").is_some_and(|table| table.puzzle > 0),
            Some(table) if table.is_named && table.puzzle > 0 && !text.starts_with(b"# ") => {
                table.fields(text).nth(table.puzzle).is_some_and(|text| field::find(text).is_some())
            }
            Some(_) => false,
        }
    }

    fn find_solution(&self, record: &[u8]) -> Option<Result<Puzzle, Fault>> {
        match self.table {
            Some(table @ Table { solution: Some(column), .. }) => {
                Some(field::puzzle(table.fields(record).nth(column)?)).filter(|read| *read != Err(Fault::NoPuzzle))
            }
            _ => Some(field::find(field::find(record)?.1)?.0),
        }
    }
}

/// The records in one piece of text.
#[derive(Debug)]
pub struct Records<'r, 'c, 't> {
    reader: &'r mut Reader<'c>,
    lines: Lines<'t>,
    header: Option<&'t [u8]>,
}

impl<'t> Records<'_, '_, 't> {
    /// How many bytes have been read.
    #[inline]
    pub fn bytes_read(&self) -> usize {
        self.lines.offset
    }

    /// How many lines have been read.
    #[inline]
    pub fn lines_read(&self) -> usize {
        self.lines.count
    }

    /// The CSV header, if it was in the part of this piece that has been read.
    pub fn header(&self) -> Option<&'t [u8]> {
        self.header
    }

    /// The next record's grid and span if it is a clean line or CSV row like the last, which is much quicker than
    /// [`next`](Self::next) and gives the same result. Its line is then [`lines_read`](Self::lines_read).
    #[inline(always)]
    pub fn next_plain(&mut self) -> Option<(Grid, Range<usize>)> {
        if self.reader.last != Last::Line || self.reader.is_skipping || self.reader.form == Form::Grids {
            return None;
        }
        let (ahead, offset) = (self.lines.ahead(), self.lines.offset);
        let (delimiter, start) = match self.reader.table {
            None => (None, 0),
            Some(Table { delimiter, puzzle: 0, .. }) => (Some(delimiter), 0),
            Some(table) if table.is_named => (Some(table.delimiter), plain_field(ahead, &table)?),
            Some(_) => return None,
        };
        let (text, after) = ahead.get(start..)?.split_first_chunk()?;
        let more = match *after.first()? {
            b'\n' | b'\r' => 0,
            next if delimiter.map_or(field::parts(next), |delimiter| next == delimiter) => {
                memchr::memchr3(b'\n', b'\r', b'"', after).filter(|&at| after[at] != b'"')?
            }
            _ => return None,
        };
        let grid = cells::plain(text)?;
        let line = self.lines.take(start + 81 + more).ok()?;
        Some((grid, offset..offset + line.len()))
    }

    /// The next line and its span, for a caller that has its own way to read it.
    pub fn next_line(&mut self) -> Option<(&'t [u8], Range<usize>)> {
        let start = self.lines.offset;
        self.lines.next().ok()?.map(|line| (line, start..start + line.len()))
    }

    /// Reads a line, or the lines of one record.
    fn step(&mut self, lines: &mut Lines<'t>) -> Result<Option<Record>, Starved> {
        let start = *lines;
        let text = lines.next()?.ok_or(Starved)?;
        let mut reader = *self.reader;
        let record = |puzzle, end: &Lines, line: usize| {
            let text = end.text.get(start.offset..end.offset).unwrap_or_default();
            let text = text.strip_suffix(b"\n").unwrap_or(text);
            let span = start.offset..start.offset + text.strip_suffix(b"\r").unwrap_or(text).len();
            Some(Record { puzzle, line: line + 1, span })
        };
        let is_first = reader.last == Last::Nothing && reader.table.is_none() && reader.form != Form::Grids;
        let (last, puzzle) = match classify(text) {
            Line::Empty | Line::Rule => return Ok(None),
            Line::Comment if !reader.is_table_line(text, is_first) => return Ok(None),
            Line::Section { is_puzzle } if reader.form != Form::Lines && reader.table.is_none() => {
                self.reader.has_sections |= is_puzzle;
                self.reader.is_skipping = self.reader.has_sections && !is_puzzle;
                return Ok(None);
            }
            _ if reader.is_skipping => return Ok(None),
            Line::Text | Line::Comment if is_first && reader.form != Form::Lines => {
                self.reader.table = table_under(text, *lines, reader.column)?;
                self.header = self.reader.table.and(Some(text));
                self.reader.is_titled |= self.header.is_none();
                return Ok(None);
            }
            _ if is_first && reader.column.is_some() => (Last::Line, Err(Fault::NoColumn)),
            line if reader.table.is_some_and(|table| table.is_named || !matches!(line, Line::Row(_))) => {
                match row(&reader, start, lines)? {
                    Some(puzzle) => (Last::Line, puzzle),
                    None => return Ok(None),
                }
            }
            Line::Puzzle(_) if reader.form == Form::Grids => return Ok(None),
            Line::Puzzle(puzzle) => {
                if is_first && reader.form != Form::Lines {
                    reader.table = Table::from_row(text, b"");
                }
                (Last::Line, puzzle)
            }
            _ if matches!(reader.form, Form::Lines | Form::Csv) => (Last::Line, field::puzzle(text)),
            Line::Row(_) => {
                *lines = start;
                match assemble(lines)? {
                    Assembled::Grid(puzzle) => (Last::Grid, Ok(puzzle)),
                    // Among lines, or with blanks in it, it is a puzzle that was cut short.
                    Assembled::Title if reader.last == Last::Line || is_stub(text) => (Last::Line, field::puzzle(text)),
                    Assembled::Rule | Assembled::Title => return Ok(None),
                    Assembled::Fault(fault, line) => {
                        self.reader.last = if reader.last == Last::Line { Last::Line } else { Last::Grid };
                        return Ok(record(Err(fault), lines, line));
                    }
                }
            }
            _ if reader.last == Last::Line && !reader.is_titled && !text.starts_with(b"%") => {
                (Last::Line, Err(Fault::NoPuzzle))
            }
            _ => return Ok(None),
        };
        let last = if puzzle.is_err_and(Fault::is_fatal) { Last::Fatal } else { last };
        *self.reader = Reader { last, ..reader };
        Ok(record(puzzle, lines, start.count))
    }
}

impl Iterator for Records<'_, '_, '_> {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        while self.reader.last != Last::Fatal {
            let mut lines = self.lines;
            let record = self.step(&mut lines).ok()?;
            self.lines = lines;
            if record.is_some() {
                return record;
            }
        }
        None
    }
}

fn is_stub(text: &[u8]) -> bool {
    text.iter().any(u8::is_ascii_digit) && text.iter().filter(|&&byte| byte == b'.').count() > 1
}

/// Where the puzzle's field starts, if the fields before it are on this line and hold nothing special.
#[inline]
fn plain_field(text: &[u8], table: &Table) -> Option<usize> {
    let mut left = table.puzzle;
    for (at, &byte) in text.iter().enumerate() {
        if byte == table.delimiter {
            left -= 1;
            if left == 0 {
                return Some(at + 1);
            }
        } else if !(byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'.')) {
            break;
        }
    }
    None
}

/// The table that `header` heads, judging by the line after it. Otherwise it is a title.
fn table_under(header: &[u8], mut lines: Lines, column: Option<&str>) -> Result<Option<Table>, Starved> {
    let (text, line) = loop {
        let Some(text) = lines.next()? else { return Ok(None) };
        match classify(text) {
            Line::Empty | Line::Comment | Line::Rule => {}
            line => break (text, line),
        }
    };
    let is_puzzle = matches!(line, Line::Puzzle(_));
    Ok(match Table::from_header(header, column, text) {
        Some(table) if is_puzzle => Some(table).filter(|table| table.fields(text).count() > table.puzzle),
        Some(table) => {
            let is_row = table.columns > 1 && (table.fields(text).count() == table.columns || table.is_open(text));
            Some(table).filter(|_| is_row && Table::from_header(text, column, b"").is_none())
        }
        None if is_puzzle && column.is_none() => {
            Table::from_row(text, header).filter(|table| table.fields(header).count() == table.columns)
        }
        None => None,
    })
}

/// Reads the CSV row from `start`, whose first line ends at `lines`. A repeated header is no record.
fn row(reader: &Reader, start: Lines, lines: &mut Lines) -> Result<Option<Result<Puzzle, Fault>>, Starved> {
    /// So that a stray quote costs one row, not the rest of the file.
    const MOST_LINES: usize = 100;
    let Some(table) = reader.table else { return Ok(None) };
    let text_to = |end: &Lines| start.text.get(start.offset..end.offset).unwrap_or_default();
    let mut end = *lines;
    while table.is_open(text_to(&end)) {
        let line = if end.count - start.count < MOST_LINES { end.next()? } else { None };
        // A line that is a whole row by itself is not the inside of a quote.
        let is_row = |line| table.fields(line).count() == table.columns && field::find(line).is_some();
        if line.is_none_or(|line| is_row(line) && field::find(text_to(lines)).is_some()) {
            return Ok(Some(Err(Fault::OpenQuote)));
        }
    }
    *lines = end;
    let text = text_to(&end);
    let text = text.strip_suffix(b"\n").unwrap_or(text);
    let text = text.strip_suffix(b"\r").unwrap_or(text);
    let column = table.fields(text).nth(table.puzzle).unwrap_or_default();
    let puzzle = field::puzzle(if table.is_named || column.is_empty() { column } else { text });
    Ok(match puzzle.is_err().then(|| table.is_repeated_by(text, reader.column)).flatten() {
        Some(true) => None,
        Some(false) => Some(Err(Fault::SecondHeader)),
        None => Some(puzzle),
    })
}
