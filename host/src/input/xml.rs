//! OpenSudoku's XML: `<game data="..."/>`, with 81 cells or a saved game.

use ninefold_core::parse::{self, Fault, RECORD_LIMIT, Rest};
use ninefold_core::{Candidates, Cell, Digit, Game, Grid, Puzzle};
use quick_xml::errors::Error::Syntax;
use quick_xml::events::{BytesStart, Event};

use super::Cause;
use super::error::XML_DEPTH_LIMIT;
use super::parser::{Advance, LineCounter};
use super::store::{Extent, Parsed, Store};

/// How far a document has been read.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Reader<'c> {
    /// The attribute of `<game>` that holds the puzzle.
    attribute: &'c str,
    /// How many elements are open.
    depth: usize,
}

impl<'c> Reader<'c> {
    pub fn new(attribute: Option<&'c str>) -> Self {
        Self { attribute: attribute.unwrap_or("data"), depth: 0 }
    }

    pub fn parse(&mut self, text: &[u8], rest: Rest, store: &mut Store) -> Advance {
        let mut lines = LineCounter::new(text);
        let mut start = 0;
        loop {
            // Files that have been joined may each have had a byte-order mark, which the reader's position leaves out.
            while text[start..].starts_with("\u{feff}".as_bytes()) {
                start += 3;
            }
            // An event sees no further than the limit, so it is the same however much text is at hand.
            let in_sight = &text[start..text.len().min(start + RECORD_LIMIT)];
            let is_clipped = in_sight.len() == RECORD_LIMIT;
            let is_all = rest == Rest::Nothing && !is_clipped;
            let mut reader = quick_xml::Reader::from_reader(in_sight);
            // The elements that earlier events opened are known only by their number.
            reader.config_mut().allow_unmatched_ends = true;
            reader.config_mut().allow_dangling_amp = true;
            let event = reader.read_event();
            let end = start + reader.buffer_position() as usize;
            // Text that reaches the end of what is in sight may go on after it.
            let is_finished = match event {
                Ok(Event::Text(_) | Event::Eof) => end < start + in_sight.len(),
                Ok(_) => true,
                Err(_) => false,
            };
            let result = match event {
                Ok(Event::Text(_)) | Err(Syntax(_)) if !is_finished && is_clipped => Err(Cause::Record(Fault::TooLong)),
                _ if !is_finished && !is_all && !is_clipped => return lines.advance(start, None),
                Ok(Event::Eof) if self.depth == 0 => return lines.advance(start, None),
                Ok(Event::Eof) | Err(Syntax(_)) => Err(Cause::CutShort("XML")),
                Ok(event) => self.read(&event, lines.line_at(start), store),
                Err(_) => Err(Cause::Malformed("XML")),
            };
            if let Err(cause) = result {
                return lines.advance(start, Some(cause));
            }
            start = end;
        }
    }

    fn read(&mut self, event: &Event, line: usize, store: &mut Store) -> Result<(), Cause> {
        match event {
            Event::Start(tag) => {
                self.depth += 1;
                if self.depth > XML_DEPTH_LIMIT {
                    return Err(Cause::TooDeep(XML_DEPTH_LIMIT));
                }
                self.read_tag(tag, line, store)
            }
            Event::Empty(tag) => self.read_tag(tag, line, store),
            Event::End(_) => {
                self.depth = self.depth.checked_sub(1).ok_or(Cause::Malformed("XML"))?;
                Ok(())
            }
            Event::Text(text) if holds_puzzle(text) => Err(Cause::OtherXml),
            _ => Ok(()),
        }
    }

    fn read_tag(&self, tag: &BytesStart, line: usize, store: &mut Store) -> Result<(), Cause> {
        let mut data = None;
        for attribute in tag.attributes() {
            let attribute = attribute.ok().filter(|attribute| !attribute.value.contains('<'));
            let attribute = attribute.ok_or(Cause::Malformed("XML"))?;
            if attribute.key.as_ref() == self.attribute {
                data = Some(attribute.value);
            }
        }
        if tag.local_name().as_ref() != "game" {
            return if holds_puzzle(tag) { Err(Cause::OtherXml) } else { Ok(()) };
        }
        let game = data.as_ref().and_then(|data| data.strip_prefix("version:")).map(saved_game);
        let puzzle = match (game, data) {
            (Some(game), _) => game.map(|game| Puzzle::Givens(game.givens)),
            (None, Some(data)) => parse::field(data.trim().as_bytes()),
            (None, None) => Err(Fault::NoPuzzle),
        };
        let game = game.and_then(Result::ok);
        let parsed = Parsed { puzzle, game: game.as_ref(), line, extent: Extent::Part, span: 0..0, puzzle_span: 0..0 };
        store.push(parsed, std::iter::empty());
        Ok(())
    }
}

/// Whether a text holds a puzzle, or the cells of a saved game, which would be lost if it were passed over.
fn holds_puzzle(text: &str) -> bool {
    text.len() >= 81 && (parse::field(text.as_bytes()).is_ok() || text.matches('|').count() >= 81)
}

/// Reads what follows `version:`, which is a number, a line end, and `value|notes|editable|` for each cell.
///
/// Version 1 lists a cell's notes as digits, and later versions as bits. Some have two kinds of notes.
fn saved_game(text: &str) -> Result<Game, Fault> {
    let text = quick_xml::escape::unescape(text).map_err(|_| Fault::Value)?;
    let (version, cells) = text.trim().split_once(char::is_whitespace).ok_or(Fault::NoPuzzle)?;
    let fields: Vec<&str> = cells.trim().split_terminator('|').collect();
    // A cell has three fields, or four with a second kind of notes.
    let width = [3, 4].into_iter().find(|width| fields.len() == 81 * width).ok_or(Fault::Cells(fields.len() / 3))?;
    let mut game = Game::new(Grid::EMPTY);
    for (cell, fields) in Cell::all().zip(fields.chunks(width)) {
        let (&[value @ b'0'..=b'9'], editable @ ("0" | "1")) = (fields[0].as_bytes(), fields[width - 1]) else {
            return Err(Fault::Value);
        };
        let grid = if editable == "1" { &mut game.entries } else { &mut game.givens };
        grid.set(cell, Digit::from_ascii(value));
        for notes in &fields[1..width - 1] {
            game.marks[cell] |= match notes.parse() {
                Ok(bits) if version != "1" => Candidates::from_bits_truncate(bits),
                _ => notes.bytes().filter_map(Digit::from_ascii).collect(),
            };
        }
    }
    Ok(game)
}
