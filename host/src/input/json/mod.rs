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
    Value(Value<'t>),
    /// The start of a value, which may yet be sound.
    Unfinished,
    Malformed,
}

/// A sound value, with what was learnt while its end was being found. `serde_json` takes a microsecond to pass over a
/// grid, so it should not do so twice.
pub(super) struct Value<'t> {
    pub text: &'t str,
    content: Content<'t>,
}

enum Content<'t> {
    Grid(Grid),
    Members(Vec<Member<'t>>),
    Unknown,
}

/// The value at the start of a text. Unless that `is_all`, more may follow it.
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
            .map(|value| Value { text: value.get(), content: Content::Unknown })
    };
    match value {
        Ok(value) => Next::Value(value),
        Err(error) if error.is_eof() => Next::Unfinished,
        Err(_) => Next::Malformed,
    }
}

/// The array at the start of a text, if it is nine rows of digits.
fn first_grid(text: &[u8]) -> Option<Value<'_>> {
    let text = text.get(..find::LONGEST_GRID).unwrap_or(text);
    if !text.strip_prefix(b"[")?.trim_ascii_start().starts_with(b"[") {
        return None;
    }
    let mut brackets = memchr::memchr3_iter(b'[', b']', b'"', text).skip(1);
    for _ in 0..9 {
        brackets.next().filter(|&at| text[at] == b'[')?;
        brackets.next().filter(|&at| text[at] == b']')?;
    }
    let array = &text[..=brackets.next().filter(|&at| text[at] == b']')?];
    let grid = parse::list(array)?.givens();
    Some(Value { text: str::from_utf8(array).ok()?, content: Content::Grid(grid) })
}

fn first_object(text: &[u8]) -> serde_json::Result<Value<'_>> {
    let members = Deserializer::from_slice(text).deserialize_map(Members)?;
    let last = members.last().map_or(0, |last| span(text, last.value).end);
    let end = last + memchr::memchr(b'}', &text[last..]).map_or(0, |brace| brace + 1);
    let text = str::from_utf8(&text[..end]).map_err(serde::de::Error::custom)?;
    Ok(Value { text, content: Content::Members(members) })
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
    let found = find::records(str::from_utf8(value).map_err(|_| Fault::Json)?, find::Scope::ANY);
    found
        .ok()
        .and_then(|found| Some(found.first()?.puzzle))
        .unwrap_or(Err(Fault::NoPuzzle))
        .map(|puzzle| puzzle.givens())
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

fn elements(array: &str) -> Vec<&str> {
    serde_json::from_str::<Vec<&RawValue>>(array).unwrap_or_default().into_iter().map(RawValue::get).collect()
}
