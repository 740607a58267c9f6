//! Cuts a JSON document, or JSON Lines, into values that fit in memory.
//!
//! A value is read whole if it fits. A larger one is *opened*, and its elements or members are read one by one. A
//! damaged document is opened too, so that the puzzles before the damage are kept. In JSON Lines, damage costs a line.

use std::ops::Range;

use ninefold_core::parse::{Fault, RECORD_LIMIT, Rest};

use super::block::{Block, MALFORMED, Seen, Stop};
use super::find::{self, Found, Scope, TooDeep};
use super::{is_comment, span};
use crate::input::Cause;
use crate::input::error::JSON_DEPTH_LIMIT;
use crate::input::parser::{Advance, LineCounter};
use crate::input::store::{Extent, Parsed, Store};

/// How far an input has been read.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::input) struct Reader<'c> {
    /// The scope outside all values.
    top: Scope<'c>,
    /// The arrays and objects that have been opened, the outermost first.
    open: Vec<Open<'c>>,
    /// Whether the last value that stood by itself was one line.
    is_lines: bool,
    /// Whether a puzzle has had a solution, so that a full grid alone has lost its puzzle.
    has_solutions: bool,
}

/// An array or object that is being read a value at a time.
#[derive(Clone, Debug, PartialEq)]
struct Open<'c> {
    closer: u8,
    /// The scope of its values, unless they are solutions, which are passed over.
    scope: Option<Scope<'c>>,
    /// Whether it was opened for a syntax error that lies ahead, and not for its length.
    is_damaged: bool,
    needs_comma: bool,
    has_records: bool,
    /// How many elements without a puzzle have come before its first record. If one comes, they are bad records.
    leading_misses: usize,
}

impl<'c> Reader<'c> {
    pub fn new(column: Option<&'c str>) -> Self {
        Self { top: Scope { wanted: column, depth: 0 }, open: Vec::new(), is_lines: false, has_solutions: false }
    }

    pub fn parse(&mut self, text: &[u8], rest: Rest, store: &mut Store) -> Advance {
        let mut block = Block { text, is_all: rest == Rest::Nothing, lines: LineCounter::new(text), store };
        let mut at = 0;
        let cause = loop {
            at = block.after_space(at);
            let step = match text.get(at) {
                None | Some(b'\r') if block.is_all && !self.open.is_empty() => {
                    Err(Stop::Failed(Cause::CutShort("JSON")))
                }
                None | Some(b'\r') => Err(Stop::NeedMore),
                Some(_) if self.open.is_empty() => self.step_at_top(&mut block, at),
                Some(_) => self.step_inside(&mut block, at),
            };
            match step {
                Ok(end) => at = end,
                Err(Stop::NeedMore) if text.len() - at > 2 * RECORD_LIMIT => break Some(Cause::Record(Fault::TooLong)),
                Err(Stop::NeedMore) => break None,
                Err(Stop::Failed(cause)) => break Some(cause),
            }
        };
        block.lines.advance(at, cause)
    }

    /// Reads what starts at `at` outside any array or object, and returns where it ends.
    fn step_at_top(&mut self, block: &mut Block, at: usize) -> Result<usize, Stop> {
        match block.text[at] {
            b',' | b';' => return Ok(at + 1),
            b'#' | b'/' | b'`' if is_comment(block.line(at)?) => return Ok(at + block.line(at)?.len()),
            // Files that have been joined may each have had a byte-order mark.
            0xef if block.line(at)?.starts_with("\u{feff}".as_bytes()) => return Ok(at + 3),
            _ => {}
        }
        let whole = match block.value(at)? {
            Seen::Whole(value) => value,
            Seen::Damaged if self.is_lines || block.has_sound_line_after(at)? => return self.damaged_line(block, at),
            seen => return self.enter(block, at, &seen, Some(self.top)),
        };
        let value = whole.text;
        let end = at + value.len();
        let is_one_line = memchr::memchr2(b'\n', b'\r', value.as_bytes()).is_none();
        let next = block.next_on_line(end)?;
        if is_one_line && !matches!(next, None | Some(b',' | b';' | b'{' | b'[')) {
            return self.damaged_line(block, at);
        }
        let mut found = find::records_in(whole, self.top)?;
        if found.is_empty() {
            found.push(Found::missing(value));
        }
        let line = if is_one_line && found.len() == 1 { Some(at..end) } else { None };
        self.is_lines = is_one_line;
        self.store(block, found, line);
        Ok(end)
    }

    /// Stores the line at `at` as a bad record, as in the sample `bad/cut.jsonl`, and returns where it ends.
    fn damaged_line(&mut self, block: &mut Block, at: usize) -> Result<usize, Stop> {
        let span = at..at + block.line(at)?.len();
        let line = block.lines.line_at(at);
        let puzzle = Err(Fault::Json);
        let parsed =
            Parsed { puzzle, game: None, line, extent: Extent::Lines, span: span.clone(), puzzle_span: at..at };
        block.store.push(parsed, std::iter::empty());
        self.is_lines = true;
        Ok(span.end)
    }

    /// Reads the comma, bracket, element or member at `at` in the innermost open value, and returns where it ends.
    fn step_inside(&mut self, block: &mut Block, at: usize) -> Result<usize, Stop> {
        let is_nested = self.open.len() > 1;
        let Some(open) = self.open.last_mut() else { return Err(MALFORMED) };
        match block.text[at] {
            // No other damage has been met, so it was a trailing comma, which may mean that a value is lost.
            byte if byte == open.closer && open.is_damaged => return Err(MALFORMED),
            byte if byte == open.closer => {
                let has_records = open.has_records;
                self.open.pop();
                if let Some(outer) = self.open.last_mut() {
                    outer.has_records |= has_records;
                }
                return Ok(at + 1);
            }
            b',' if open.needs_comma => {
                open.needs_comma = false;
                return Ok(at + 1);
            }
            _ if open.needs_comma => return Err(MALFORMED),
            _ => {}
        }
        let is_array = open.closer == b']';
        let (start, scope) = if is_array { (at, open.scope) } else { block.after_key(at, open.scope)? };
        let seen = block.value(start)?;
        let is_solution = scope.is_none() && matches!(block.text.get(start), Some(b'[' | b'{' | b'"'));
        if is_solution && block.store.needs_solutions && !open.is_damaged {
            return Err(Stop::Failed(Cause::SolutionsApart));
        }
        open.needs_comma = true;
        let Seen::Whole(whole) = seen else { return self.enter(block, start, &seen, scope) };
        let value = whole.text;
        let Some(scope) = scope else { return Ok(start + value.len()) };

        let mut found = find::records_in(whole, scope)?;
        let is_field_of_record = matches!(&found[..], [grid] if !is_array || (is_nested && grid.is_lone_full_grid()));
        if open.is_damaged && is_field_of_record {
            // The rest of its record is lost, so the grid can't be told from a solution.
            found.clear();
        } else if is_array && found.is_empty() && open.has_records {
            found.push(Found::missing(value));
        } else if is_array && found.is_empty() {
            open.leading_misses += 1;
        }
        if !found.is_empty() {
            open.has_records = true;
            let misses = std::mem::take(&mut open.leading_misses);
            found.splice(..0, (0..misses).map(|_| Found::new(Err(Fault::NoPuzzle), value)));
            self.store(block, found, None);
        }
        Ok(start + value.len())
    }

    /// Opens the array or object at `at`, which can't be read whole.
    fn enter(&mut self, block: &Block, at: usize, seen: &Seen, scope: Option<Scope<'c>>) -> Result<usize, Stop> {
        let is_damaged = matches!(seen, Seen::Damaged);
        let closer = match block.text.get(at) {
            Some(b'[') => b']',
            Some(b'{') => b'}',
            _ if is_damaged => return Err(MALFORMED),
            _ => return Err(Stop::Failed(Cause::Record(Fault::TooLong))),
        };
        if self.open.len() == JSON_DEPTH_LIMIT {
            return Err(TooDeep.into());
        }
        let scope = scope.map(Scope::deeper).transpose()?;
        self.open.push(Open { closer, scope, is_damaged, needs_comma: false, has_records: false, leading_misses: 0 });
        Ok(at + 1)
    }

    /// Stores some records. `line` is given for one that has a line to itself, and is that line's place.
    fn store(&mut self, block: &mut Block, found: Vec<Found>, line: Option<Range<usize>>) {
        for mut record in found {
            if record.is_lone_full_grid() && self.has_solutions && !record.is_named {
                record.puzzle = Err(Fault::OnlySolution);
            }
            self.has_solutions |= !record.solutions.is_empty();
            let text = block.text;
            let puzzle_span = span(text, record.text);
            let object = record.object.map(|object| span(text, object));
            let (extent, record_span) = match (line.clone(), object) {
                (Some(line), Some(object)) if line == object => (Extent::ObjectLine, line),
                (Some(line), _) => (Extent::Lines, line),
                (None, Some(object)) => (Extent::Object, object),
                (None, None) => (Extent::Part, puzzle_span.clone()),
            };
            let line = block.lines.line_at(puzzle_span.start);
            let parsed = Parsed { puzzle: record.puzzle, game: None, line, extent, span: record_span, puzzle_span };
            block.store.push(parsed, record.solutions.iter().map(|solution| span(text, solution)));
        }
    }
}
