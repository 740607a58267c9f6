//! Finds the puzzles in any program's JSON.
//!
//! [`reader`] cuts a document or JSON Lines into values that fit in memory, [`find`] finds the records in such a value,
//! and [`array`] says what is wrong with a grid. `serde_json` checks the syntax and hands out each value as a slice of
//! the text, so a record knows where its puzzle and solutions are.

mod array;
mod block;
mod find;
mod object;
mod reader;

use std::fmt;
use std::ops::Range;

use ninefold_core::Grid;
use ninefold_core::parse::{self, Fault};
pub(super) use reader::Reader;
use serde::Deserialize;
use serde::de::{Deserializer as _, MapAccess, Visitor};
use serde_json::Deserializer;
use serde_json::value::RawValue;

/// What a text starts with.
pub(super) enum Next<'t> {
    Value(JsonValue<'t>),
    /// The start of a value, which may yet be sound.
    Unfinished,
    Malformed,
}

/// A sound value, with what was learnt while its end was being found. `serde_json` takes a microsecond to pass over a
/// grid, so it should not do so twice.
pub(super) struct JsonValue<'t> {
    pub text: &'t str,
    content: Content<'t>,
}

/// What the scan of a value has found in it.
enum Content<'t> {
    Grid(Grid),
    Members(Vec<Member<'t>>),
    Unknown,
}

/// Scans the value at the start of a text. `is_all` tells that no more text will follow.
pub(super) fn first_value(text: &[u8], is_all: bool) -> Next<'_> {
    if let Some(grid) = first_grid(text) {
        return Next::Value(grid);
    }
    // A number at the very end may go on.
    let open_number = text.iter().rev().take_while(|byte| byte.is_ascii_digit() || b".+-eE".contains(byte)).count();
    let text = if is_all { text } else { &text[..text.len() - open_number] };
    let value = if text.starts_with(b"{") {
        first_object(text)
    } else {
        <&RawValue>::deserialize(&mut Deserializer::from_slice(text))
            .map(|value| JsonValue { text: value.get(), content: Content::Unknown })
    };
    match value {
        Ok(value) => Next::Value(value),
        Err(error) if error.is_eof() => Next::Unfinished,
        Err(_) => Next::Malformed,
    }
}

/// The array at the start of a text, if it is nine rows of digits.
fn first_grid(text: &[u8]) -> Option<JsonValue<'_>> {
    let text = text.get(..find::MAX_GRID_BYTES).unwrap_or(text);
    if !text.strip_prefix(b"[")?.trim_ascii_start().starts_with(b"[") {
        return None;
    }
    // Its end is found by its brackets alone: nine pairs, and then the one that closes it, with no string among them.
    let mut brackets = memchr::memchr3_iter(b'[', b']', b'"', text).skip(1);
    for _ in 0..9 {
        brackets.next().filter(|&at| text[at] == b'[')?;
        brackets.next().filter(|&at| text[at] == b']')?;
    }
    let array = &text[..=brackets.next().filter(|&at| text[at] == b']')?];
    let grid = parse::list(array)?.givens();
    Some(JsonValue { text: str::from_utf8(array).ok()?, content: Content::Grid(grid) })
}

/// Scans the object at the start of a text.
fn first_object(text: &[u8]) -> serde_json::Result<JsonValue<'_>> {
    let members = Deserializer::from_slice(text).deserialize_map(Members)?;
    // `serde_json` does not tell where it stopped, but that is at the first brace after the last member.
    let last = members.last().map_or(0, |last| span(text, last.value).end);
    let end = last + memchr::memchr(b'}', &text[last..]).map_or(0, |brace| brace + 1);
    let text = str::from_utf8(&text[..end]).map_err(serde::de::Error::custom)?;
    Ok(JsonValue { text, content: Content::Members(members) })
}

/// The place of a slice of `text` within it.
fn span(text: &[u8], part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// Whether a line outside any value is a comment, or the fence round code in Markdown.
pub(super) fn is_comment(line: &[u8]) -> bool {
    ["# ", "//", "```"].iter().any(|start| line.starts_with(start.as_bytes()))
}

/// Whether an array is more than one grid or one row, sound or not.
pub(super) fn is_more_than_a_grid(array: &str) -> bool {
    let is_grid = parse::list(array.as_bytes()).is_some() && !array.contains('"');
    let elements = elements(array);
    !is_grid && elements.iter().any(|element| element.len() >= 81 || element.starts_with('{'))
}

/// Reads the value of a solution.
pub(super) fn solution(value: &[u8]) -> Result<Grid, Fault> {
    let value = str::from_utf8(value).map_err(|_| Fault::Json)?;
    let found = find::records(value, find::Scope::ANY).unwrap_or_default();
    Ok(found.first().ok_or(Fault::NoPuzzle)?.puzzle?.givens())
}

/// A key and its value, as they stand in an object.
#[derive(Clone, Copy, Debug)]
pub struct Member<'t> {
    /// The key, with its quotes.
    key: &'t str,
    /// The value.
    pub value: &'t str,
}

impl<'t> Member<'t> {
    /// The key without its quotes. Its escapes are left as they are.
    pub fn name(self) -> &'t str {
        &self.key[1..self.key.len() - 1]
    }
}

/// The members of a JSON object, in their order. Anything else has none.
pub fn members(object: &str) -> Vec<Member<'_>> {
    Deserializer::from_str(object).deserialize_map(Members).unwrap_or_default()
}

/// Collects the members of an object as slices of its text.
struct Members;

impl<'t> Visitor<'t> for Members {
    type Value = Vec<Member<'t>>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'t>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        let mut members = Vec::new();
        while let Some((key, value)) = object.next_entry::<&RawValue, &RawValue>()? {
            members.push(Member { key: key.get(), value: value.get() });
        }
        Ok(members)
    }
}

/// The elements of a JSON array, as slices of its text. Anything else has none.
fn elements(array: &str) -> Vec<&str> {
    serde_json::from_str::<Vec<&RawValue>>(array).unwrap_or_default().into_iter().map(RawValue::get).collect()
}
