//! Decides what each line of a file starts, from the line itself and from what has come before.

use super::classify::{Line, classify};
use super::fast_path::Columns;
use super::grid::{self, GridStart, Stretch};
use super::lines::{Lines, NeedMore, Rest};
use super::record::full;
use super::row::{Content, Row};
use super::sections::Sections;
use super::{Fault, Record, Records, Table, inline, phrase, sections, table, wrapped};
use crate::model::display_and_parse_by_name;

/// Among puzzles of one line each, fewer rows than this are such puzzles that were cut short.
const FEWEST_ROWS_AMONG_LINES: usize = 4;

/// The text forms that a [`Reader`] accepts. It displays as its name.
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

impl Form {
    /// Every form.
    pub const ALL: [Self; 4] = [Self::Any, Self::Lines, Self::Csv, Self::Grids];

    /// The form's name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Any => "any",
            Self::Lines => "lines",
            Self::Csv => "csv",
            Self::Grids => "grids",
        }
    }
}

display_and_parse_by_name!(Form, "any, lines, csv or grids");

/// Reads a file that comes in pieces. For one that is all in memory, [`records`](super::records()) is simpler.
///
/// It holds what is known about the file from the part that has been read, and no text.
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
    pub(super) last: Last,
    /// A title came before the first puzzle, so text between puzzles is no surprise.
    is_titled: bool,
    /// The last puzzle on a line had a solution beside it, so a full grid alone has lost its puzzle.
    has_solutions: bool,
    /// Once a file has had a `[Puzzle]` section, its other sections hold no puzzles.
    sections: Sections,
    stretch: Stretch,
}

/// The kind of the last record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Last {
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
        Records::new(self, Lines { text, rest, offset: 0, count: 0 })
    }

    /// The file's columns, if it has shown itself to be a CSV.
    #[doc(hidden)]
    pub fn table(&self) -> Option<&Table> {
        self.table.as_ref()
    }

    /// Whether no record and no header has been read, in a form that may have a header.
    fn may_start_table(&self) -> bool {
        self.last == Last::Nothing && self.table.is_none() && matches!(self.form, Form::Any | Form::Csv)
    }

    /// The fast path that suits the records so far.
    #[inline]
    pub(super) fn fast_path(&mut self) -> FastPath<'_> {
        match (self.last, &self.table) {
            (Last::Line, Some(table)) => Columns::of(table).map_or(FastPath::None, FastPath::Rows),
            (Last::Line, None) => FastPath::Lines { has_solutions: self.has_solutions },
            (Last::Grid, None) if self.sections == Sections::None => FastPath::Grids(&mut self.stretch),
            _ => FastPath::None,
        }
    }

    /// Reads the next line, or the lines of one record, and moves past them.
    #[inline]
    pub(super) fn step<'t>(&mut self, lines: &mut Lines<'t>) -> Result<Found<'t>, NeedMore> {
        let start = *lines;
        let text = lines.next()?.ok_or(NeedMore)?;
        let kind = classify(text);
        if self.may_start_table() && may_be_header(kind, text) {
            self.table = table::under_header(text, *lines, self.column)?;
            // `# puzzle,solution` is a comment, but `#,puzzle` is a header.
            self.table.take_if(|table| matches!(kind, Line::Comment) && table.puzzle == 0);
            if self.table.is_some() {
                return Ok(Found::Header(text));
            }
        }
        let is_table_line = self.table.is_some_and(|table| match kind {
            Line::Comment => table::is_row_after_all(&table, text),
            Line::Row(row) => table.is_named && !row.may_be_gap(),
            _ => true,
        });
        let record = match kind {
            // This is how a CSV of one column says that a value is missing.
            Line::Empty if text == b"\"\"" && (self.last == Last::Line || is_table_line) => {
                fault(Fault::NoPuzzle, start, lines)
            }
            Line::Empty | Line::Rule => return Ok(Found::Nothing),
            _ if is_table_line => return self.table_row(start, lines),
            Line::Comment => return Ok(Found::Nothing),
            Line::Json => fault(Fault::Embedded, start, lines),
            Line::Section | Line::Text if self.form != Form::Lines && self.passes_over(kind, text, lines)? => {
                return Ok(Found::Nothing);
            }
            _ if self.may_start_table() && self.column.is_some() => fault(Fault::NoColumn, start, lines),
            Line::Row(row) if matches!(self.form, Form::Any | Form::Grids) => return self.grid(row, start, lines),
            Line::Row(row) if row.may_be_gap() => return Ok(Found::Nothing),
            Line::Puzzle => return self.puzzle_line(start, lines),
            Line::Row(_) => line_record(start, lines),
            Line::Section | Line::Text | Line::Missing => fault(Fault::NoPuzzle, start, lines),
        };
        Ok(Found::Record(record))
    }

    /// Whether a line of text is a title or a remark, rather than in the place of a puzzle.
    fn passes_over(&mut self, kind: Line, text: &[u8], lines: &mut Lines) -> Result<bool, NeedMore> {
        if sections::is_section(text, "Puzzle") {
            self.sections = Sections::BeforePuzzle;
        } else if matches!(kind, Line::Section)
            && (self.sections != Sections::None || (self.last == Last::Grid && sections::is_progress(text)))
        {
            sections::skip_body(text, lines, None)?;
        }
        self.is_titled |= self.last == Last::Nothing;
        Ok(self.last != Last::Line || self.is_titled || matches!(kind, Line::Section) || phrase::is_remark(text))
    }

    /// Reads the row of the table that starts at `start`.
    fn table_row<'t>(&mut self, start: Lines<'t>, lines: &mut Lines<'t>) -> Result<Found<'t>, NeedMore> {
        let Some(table) = &self.table else { return Ok(Found::Nothing) };
        *lines = start;
        let Some(mut record) = table::read_row(table, self.column, lines)? else { return Ok(Found::Nothing) };
        record.line = start.count + 1;
        self.last = Last::Line;
        Ok(Found::Record(record))
    }

    /// Reads the line at `start`, which holds a puzzle. It may also be a table's first row, or start a list in code.
    fn puzzle_line<'t>(&mut self, start: Lines<'t>, lines: &mut Lines<'t>) -> Result<Found<'t>, NeedMore> {
        let mut record = line_record(start, lines);
        if record.puzzle.is_err() && self.form != Form::Lines {
            let mut end = start;
            if let Some(list) = wrapped::read(&mut end)? {
                *lines = end;
                self.last = Last::Grid;
                return Ok(Found::Record(list));
            }
        }
        // The line whose fields show whether the file is a table without a header.
        let mut model = start.text_to(lines);
        if self.last == Last::Nothing && record.is_lone_full_grid() && record.puzzle_span != record.span {
            // No line above shows whether this is a solution that has lost its puzzle, so the one below must.
            let mut below = *lines;
            let next = if below.is_at_pause() { None } else { below.next()? }.unwrap_or_default();
            self.has_solutions = !inline::record(next).solutions().is_empty();
            if self.has_solutions {
                model = next;
            }
        }
        if self.may_start_table() {
            self.table = table::from_row(model, b"");
            if self.table.is_some() {
                self.has_solutions = false;
                return self.table_row(start, lines);
            }
        }
        // In a program, other statements stand between the puzzles, so they are passed over as titles are.
        self.is_titled |= phrase::is_assignment(start.text_to(lines));
        if record.is_lone_full_grid() && self.has_solutions {
            record.puzzle = Err(Fault::OnlySolution);
        } else if record.puzzle.is_ok() {
            self.has_solutions = !record.solutions().is_empty() && full(&record.puzzle).is_none();
        }
        if self.form == Form::Grids {
            record = fault(Fault::Rows(1), start, lines);
        } else {
            self.last = Last::Line;
        }
        Ok(Found::Record(record))
    }

    /// Reads from the line at `start`, which looks like a row. If no grid starts there, the line is a damaged puzzle.
    #[inline]
    fn grid<'t>(&mut self, first: Row, start: Lines<'t>, lines: &mut Lines<'t>) -> Result<Found<'t>, NeedMore> {
        let after_first = *lines;
        *lines = start;
        if matches!(first.content, Content::Damaged(_) | Content::Ten { is_padded: false, .. })
            && let Some(list) = wrapped::read(lines)?
        {
            self.last = Last::Grid;
            return Ok(Found::Record(list));
        }
        let is_among_lines = self.last == Last::Line;
        match grid::read(lines, &mut self.stretch)? {
            GridStart::Nothing => return Ok(Found::Nothing),
            GridStart::Title if phrase::is_remark(start.text_to(lines)) => return Ok(Found::Nothing),
            GridStart::Title if !is_among_lines && !phrase::is_cut_puzzle(start.text_to(lines)) => {
                return Ok(Found::Nothing);
            }
            GridStart::Title => {}
            GridStart::Grid(_, ..FEWEST_ROWS_AMONG_LINES) if is_among_lines => {}
            GridStart::Grid(mut record, _) => {
                if self.sections == Sections::AfterPuzzle && record.is_lone_full_grid() {
                    record.puzzle = Err(Fault::OnlySolution);
                }
                if self.sections != Sections::None {
                    self.sections = Sections::AfterPuzzle;
                    sections::read_progress(lines, &mut record)?;
                }
                self.last = Last::Grid;
                return Ok(Found::Record(record));
            }
        }
        *lines = after_first;
        Ok(Found::Record(line_record(start, lines)))
    }
}

/// The kind of clean record that is likely to come next, with what reading it must keep to.
pub(super) enum FastPath<'r> {
    Lines { has_solutions: bool },
    Rows(Columns),
    Grids(&'r mut Stretch),
    None,
}

/// What a line, or a few, turn out to be.
#[expect(clippy::large_enum_variant, reason = "the core has no allocator")]
pub(super) enum Found<'t> {
    Nothing,
    Header(&'t [u8]),
    Record(Record),
}

/// Whether a line of this kind can head a table. A header that numbers 81 columns has as many digits as a puzzle.
fn may_be_header(kind: Line, text: &[u8]) -> bool {
    match kind {
        Line::Text | Line::Missing => true,
        Line::Comment => text.iter().any(|byte| b",;\t|".contains(byte)),
        Line::Puzzle => !inline::has_puzzle_word(text) && inline::field(text).is_err(),
        _ => false,
    }
}

/// The record of the one line between two positions.
fn line_record(start: Lines, end: &Lines) -> Record {
    let mut record = inline::record(start.text_to(end));
    record.place_at(start.span_to(end));
    record.line = start.count + 1;
    record
}

/// The bad record of the lines between two positions.
pub(super) fn fault(fault: Fault, start: Lines, end: &Lines) -> Record {
    let mut record = Record::new(Err(fault), start.span_to(end));
    record.line = start.count + 1;
    record
}
