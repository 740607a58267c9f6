//! Reads an input of any kind, a block at a time.

use std::sync::Arc;

use ninefold_core::parse::{Form, Reader, Rest, Table};

use super::store::{Extent, Parsed, Store};
use super::{Cause, Format, json, xml};

/// What is known about an input from the part that has been read. It holds no text, and two equal parsers read the
/// same text alike, wherever it is cut.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Parser<'c> {
    Text(Reader<'c>),
    Json(json::Reader<'c>),
    Xml(xml::Reader<'c>),
}

/// How far a parser got in a block. What it left unread must start the next.
#[derive(Default)]
pub(super) struct Advance {
    pub bytes: usize,
    pub lines: usize,
    /// The CSV header with its line end, if it was in this block.
    pub header: Option<Arc<[u8]>>,
    /// Why it can't go on, and at which of the block's lines.
    pub error: Option<(Cause, usize)>,
}

impl<'c> Parser<'c> {
    /// A format that is still `Auto` is text, whose reader tells the forms apart as it goes.
    pub fn new(format: Format, column: Option<&'c str>) -> Self {
        match format {
            Format::Auto => Self::Text(Reader::new(Form::Any, column)),
            Format::Lines => Self::Text(Reader::new(Form::Lines, column)),
            Format::Csv => Self::Text(Reader::new(Form::Csv, column)),
            Format::Grids => Self::Text(Reader::new(Form::Grids, column)),
            Format::Json => Self::Json(json::Reader::new(column)),
            Format::Xml => Self::Xml(xml::Reader::new(column)),
        }
    }

    /// Adds a block's records to `store`.
    pub fn parse(&mut self, text: &[u8], rest: Rest, store: &mut Store) -> Advance {
        match self {
            Self::Text(reader) => parse_text(reader, text, rest, store),
            Self::Json(reader) => reader.parse(text, rest, store),
            Self::Xml(reader) => reader.parse(text, rest, store),
        }
    }

    pub fn table(&self) -> Option<&Table> {
        match self {
            Self::Text(reader) => reader.table(),
            Self::Json(_) | Self::Xml(_) => None,
        }
    }
}

fn parse_text(reader: &mut Reader, text: &[u8], rest: Rest, store: &mut Store) -> Advance {
    let mut records = reader.records(text, rest);
    let mut error = None;
    loop {
        records.read_plain(|plain, line| store.push_plain(plain, line));
        let Some(record) = &records.next() else { break };
        if let Err(fault) = record.puzzle
            && fault.is_fatal()
        {
            error = Some((Cause::Record(fault), record.line));
            break;
        }
        let parsed = Parsed {
            puzzle: record.puzzle,
            game: record.game.as_ref(),
            line: record.line,
            extent: Extent::Lines,
            span: record.span.clone(),
            puzzle_span: record.puzzle_span.clone(),
        };
        store.push(parsed, record.solutions().iter().cloned());
    }
    let header = records.header().map(|header| {
        let end = header.as_ptr_range().end.addr() - text.as_ptr().addr();
        Arc::from([header, line_end(&text[end..])].concat())
    });
    Advance { bytes: records.bytes_read(), lines: records.lines_read(), header, error }
}

/// The line end that a line is written with, given the text that followed it.
pub(super) fn line_end(after: &[u8]) -> &'static [u8] {
    if after.starts_with(b"\r\n") { b"\r\n" } else { b"\n" }
}

/// Counts a document's lines up to places that only move forward.
pub(super) struct LineCounter<'t> {
    text: &'t [u8],
    offset: usize,
    line_ends: usize,
}

impl<'t> LineCounter<'t> {
    pub fn new(text: &'t [u8]) -> Self {
        Self { text, offset: 0, line_ends: 0 }
    }

    /// The line, from 1, that holds the byte at `offset`. For a place behind the last, it is the last one's line.
    pub fn line_at(&mut self, offset: usize) -> usize {
        if let Some(passed) = self.text.get(self.offset..offset) {
            // A CR is a line end of its own unless an LF follows it.
            let is_alone = |&at: &usize| self.text.get(self.offset + at + 1) != Some(&b'\n');
            let returns = memchr::memchr_iter(b'\r', passed).filter(is_alone).count();
            self.line_ends += memchr::memchr_iter(b'\n', passed).count() + returns;
            self.offset = offset;
        }
        self.line_ends + 1
    }

    /// How far a parser got that has stopped at `offset`. A `cause` tells that it has failed there.
    pub fn advance(mut self, offset: usize, cause: Option<Cause>) -> Advance {
        let line = self.line_at(offset);
        Advance { bytes: offset, lines: line - 1, header: None, error: cause.map(|cause| (cause, line)) }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use ninefold_core::parse::RECORD_LIMIT;

    use super::super::detect;
    use super::*;

    /// Every record and error with its line, when the text is cut in two at `cut`.
    fn read_in_two(format: Format, text: &[u8], cut: usize) -> [Vec<String>; 2] {
        let mut parser = Parser::new(format, None);
        let [mut puzzles, mut faults] = [Vec::new(), Vec::new()];
        let mut start = 0;
        let mut lines = 0;
        for (end, rest) in [(cut, Rest::More), (text.len(), Rest::Nothing)] {
            let mut store = Store::default();
            let advance = parser.parse(&text[start..end], rest, &mut store);
            let places = store.places.iter().map(|place| (lines + place.line as usize, place.solutions.range().len()));
            puzzles.extend(store.grids.iter().zip(places).map(|found| format!("{found:?}")));
            faults.extend(store.bad.iter().map(|bad| format!("{}: {}", lines + bad.place.line as usize, bad.fault)));
            if let Some((cause, line)) = advance.error {
                faults.push(format!("{}: {cause}", lines + line));
                break;
            }
            start += advance.bytes;
            lines += advance.lines;
        }
        [puzzles, faults]
    }

    /// A pipe may pause anywhere, even between the two bytes of a line end.
    #[test]
    fn a_text_is_read_alike_wherever_it_is_cut() {
        let samples =
            ["good", "bad"].into_iter().flat_map(|kind| fs::read_dir(format!("tests/samples/{kind}")).unwrap());
        let samples = samples.map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap());
        // A damaged document is read a member at a time.
        let damaged = format!("{{\n\"id\"\n:\n7 ,\n\"puzzles\" : [\n\"{0}\",\n\"{0}\"\n]\n,,\n}}\n", ".".repeat(81));
        for text in samples.chain([damaged]) {
            let format = detect::format(text.as_bytes(), true, Format::Auto).unwrap().unwrap();
            let whole = read_in_two(format, text.as_bytes(), 0);
            let windows = text.replace('\n', "\r\n").into_bytes();
            for cut in (0..=windows.len()).filter(|&cut| cut < 200 || windows[cut - 1].is_ascii_control()) {
                assert_eq!(read_in_two(format, &windows, cut), whole, "cut at {cut}:\n{text}");
            }
        }
    }

    #[test]
    fn an_object_too_large_to_hold_is_read_alike_wherever_it_is_cut() {
        let members = format!("\"id\"\r\n:\r\n7 ,\r\n\"puzzle\" : \"{}\"\r\n}}", ".".repeat(81));
        let text = format!("{{{}{members}", " ".repeat(RECORD_LIMIT)).into_bytes();
        let whole = read_in_two(Format::Json, &text, 0);
        assert_eq!(whole.each_ref().map(Vec::len), [1, 0]);
        for cut in RECORD_LIMIT..RECORD_LIMIT + 32 {
            assert_eq!(read_in_two(Format::Json, &text, cut), whole, "cut at {cut}");
        }
    }
}
