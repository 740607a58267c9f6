//! OpenSudoku's XML: `<game data="..."/>`.

use anyhow::{Context, Result, ensure};
use ninefold_core::parse::{self, Fault};
use quick_xml::events::Event;

use super::Options;
use super::document::{Emit, Item, Metered, Position};

const DEPTH_LIMIT: usize = 32;

/// Whether a text starts like XML.
pub(super) fn is_start(head: &[u8]) -> bool {
    matches!(head.trim_ascii_start(), [b'<', b'?' | b'!' | b'a'..=b'z' | b'A'..=b'Z', ..])
}

pub(super) fn read(reader: Metered, position: &Position, options: Options, emit: Emit) -> Result<()> {
    let attribute = options.column.unwrap_or("data");
    let (mut reader, mut buffer, mut depth) = (quick_xml::Reader::from_reader(reader), Vec::new(), 0_usize);
    loop {
        buffer.clear();
        position.end_token();
        let line = position.line();
        let tag = match reader.read_event_into(&mut buffer)? {
            Event::Start(tag) => {
                depth += 1;
                ensure!(depth <= DEPTH_LIMIT, "elements are nested deeper than the limit of {DEPTH_LIMIT}");
                tag
            }
            Event::Empty(tag) => tag,
            Event::End(_) => {
                depth = depth.saturating_sub(1);
                continue;
            }
            Event::Eof => return (depth == 0).then_some(()).context("the XML is cut short"),
            _ => continue,
        };
        if tag.local_name().as_ref() == "game" {
            let data = tag.try_get_attribute(attribute)?;
            let puzzle = data.map_or(Err(Fault::NoPuzzle), |data| parse::field(data.value.trim().as_bytes()));
            emit(Item::new(puzzle, line))?;
        }
    }
}
