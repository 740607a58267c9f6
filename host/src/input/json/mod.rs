//! Finds the puzzles in any program's JSON.
//!
//! [`stream`] cuts a document or JSON Lines into values that fit in memory, [`find`] finds the records in such a value,
//! and [`array`] says what is wrong with a grid. `serde_json` checks the syntax and hands out each value as a slice of
//! the text, so a record knows where its puzzle and solutions are.

mod array;
mod find;
mod stream;

use std::fmt;

use ninefold_core::Puzzle;
use ninefold_core::parse::{self, Fault};
use serde::Deserialize;
use serde::de::{Deserializer as _, MapAccess, Visitor};
use serde_json::Deserializer;
use serde_json::value::RawValue;
pub(super) use stream::Stream;

/// What a text starts with.
pub(super) enum Next<'t> {
    Value(&'t str),
    /// The start of a value, which may yet be sound.
    Unfinished,
    Malformed,
}

/// The value at the start of a text. Unless that `is_all`, more may follow it.
pub(super) fn first_value(text: &[u8], is_all: bool) -> Next<'_> {
    // A number at the very end may go on.
    let open_number = text.iter().rev().take_while(|byte| byte.is_ascii_digit() || b".+-eE".contains(byte)).count();
    let text = if is_all { text } else { &text[..text.len() - open_number] };
    match <&RawValue>::deserialize(&mut Deserializer::from_slice(text)) {
        Ok(value) => Next::Value(value.get()),
        Err(error) if error.is_eof() => Next::Unfinished,
        Err(_) => Next::Malformed,
    }
}

/// Whether an array is more than one grid or one row, sound or not.
pub(super) fn is_more_than_a_grid(array: &str) -> bool {
    let is_grid = parse::list(array.as_bytes()).is_some() && !array.contains('"');
    let elements = elements(array);
    !is_grid && elements.iter().any(|element| element.len() >= 81 || element.starts_with('{'))
}

/// The one grid that a value holds, such as a solution.
pub(super) fn grid(value: &[u8]) -> Result<Puzzle, Fault> {
    let found = find::records(str::from_utf8(value).map_err(|_| Fault::Json)?, find::Scope::ANY);
    found.ok().and_then(|found| Some(found.first()?.puzzle)).unwrap_or(Err(Fault::NoPuzzle))
}

/// A key and its value, as they stand in an object. The key has its quotes.
#[derive(Clone, Copy, Debug)]
pub struct Member<'t> {
    /// The key.
    pub key: &'t str,
    /// The value.
    pub value: &'t str,
}

/// The members of a JSON object, in their order. Anything else has none.
pub fn members(object: &str) -> Vec<Member<'_>> {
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

    Deserializer::from_str(object).deserialize_map(Members).unwrap_or_default()
}

fn elements(array: &str) -> Vec<&str> {
    serde_json::from_str::<Vec<&RawValue>>(array).unwrap_or_default().into_iter().map(RawValue::get).collect()
}
