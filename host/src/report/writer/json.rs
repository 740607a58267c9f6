//! JSON Lines: the puzzle, the other keys of the user's own object, and then ours.

use std::borrow::Cow;
use std::ops::Range;

use super::{INVALID, Replacement, Writer, copy, first_solution, replaced};
use crate::input::{BadRecord, Container, Excerpt, Record, members};
use crate::report::{Layout, Value};

/// What goes before a key of the user's that one of ours would hide. Ours keep their names, since programs ask for them.
const CLASH_PREFIX: &str = "input_";

pub(super) struct JsonLines;

/// The object that a record was read from.
struct UsersObject<'a> {
    text: &'a [u8],
    /// The place of the value that is written as `puzzle`, and so need not be kept under that name.
    puzzle: Range<usize>,
}

impl<'a> UsersObject<'a> {
    fn of(excerpt: Excerpt<'a>) -> Option<Self> {
        match excerpt.container {
            Container::Object => Some(Self { text: excerpt.text, puzzle: excerpt.puzzle }),
            Container::None | Container::Row(_) => None,
        }
    }
}

impl Writer for JsonLines {
    fn values(&self, layout: &Layout, record: Option<Record>, values: &[Value], bytes: &mut Vec<u8>) {
        let object = record.and_then(|record| UsersObject::of(record.excerpt()));
        write_object(layout, record.map(Value::puzzle_of), object, layout.columns, values, bytes);
    }

    fn rewritten(
        &self,
        layout: &Layout,
        record: Record,
        puzzle: Value,
        solutions: &[Replacement],
        bytes: &mut Vec<u8>,
    ) {
        let text = UsersObject::of(record.excerpt()).map(|_| replaced(record, puzzle, solutions, write_value));
        let object = text.as_deref().map(|text| UsersObject { text, puzzle: 0..0 });
        write_object(layout, Some(puzzle), object, layout.columns, &[first_solution(solutions)], bytes);
    }

    fn invalid(&self, layout: &Layout, bad: &BadRecord, bytes: &mut Vec<u8>) {
        let object = UsersObject::of(bad.excerpt.clone()).map(|object| UsersObject { puzzle: 0..0, ..object });
        let error = bad.fault.to_string();
        let values = [Value::Text(INVALID), Value::Text(&error)];
        write_object(layout, Some(Value::Empty), object, &["verdict", "error"], &values, bytes);
    }
}

/// Appends a line with the puzzle, the members of the user's object, and each value under its name.
fn write_object(
    layout: &Layout,
    puzzle: Option<Value>,
    users: Option<UsersObject>,
    names: &[&str],
    values: &[Value],
    bytes: &mut Vec<u8>,
) {
    let start = bytes.len();
    let ours = names.iter().copied().zip(values.iter().copied());
    if let Some(puzzle) = puzzle {
        write_member("puzzle", puzzle, bytes);
        if let Some(users) = users {
            let all_ours: Vec<_> = [("puzzle", puzzle)].into_iter().chain(ours.clone()).collect();
            write_users_members(layout, &users, &all_ours, bytes);
        }
    }
    for (name, value) in ours {
        write_member(name, value, bytes);
    }
    // Every member has a comma before it, and the first one's becomes the brace.
    bytes[start] = b'{';
    bytes.extend_from_slice(b"}\n");
}

#[inline]
fn write_member(name: &str, value: Value, bytes: &mut Vec<u8>) {
    bytes.extend_from_slice(b",\"");
    bytes.extend_from_slice(name.as_bytes());
    bytes.extend_from_slice(b"\":");
    write_value(value, bytes);
}

/// Appends the members of the user's object. One that has the name of one of `ours` is renamed, unless it says the same.
fn write_users_members(layout: &Layout, users: &UsersObject, ours: &[(&str, Value)], bytes: &mut Vec<u8>) {
    let members = members(str::from_utf8(users.text).unwrap_or_default());
    let mut own_text = Vec::new();
    for member in &members {
        let mut name = Cow::Borrowed(member.name());
        if let Some(&(_, own)) = ours.iter().find(|(own, _)| *own == name) {
            if name == "puzzle" && users.text.get(users.puzzle.clone()) == Some(member.value.as_bytes()) {
                continue;
            }
            own_text.clear();
            write_value(own, &mut own_text);
            if own_text == member.value.as_bytes() {
                continue;
            }
            while members.iter().any(|other| other.name() == name) {
                name.to_mut().insert_str(0, CLASH_PREFIX);
            }
        }
        for piece in [",\"", &name, "\":"] {
            copy(layout, piece.as_bytes(), bytes);
        }
        // A line end can't be within a string, so the value means the same without its own.
        for line in member.value.split(['\r', '\n']) {
            copy(layout, line.trim_ascii().as_bytes(), bytes);
        }
    }
}

#[inline]
fn write_value(value: Value, bytes: &mut Vec<u8>) {
    match value {
        Value::Empty => bytes.extend_from_slice(b"null"),
        Value::Count(_) | Value::Number(_) => value.write_bare(bytes),
        Value::Text(text) | Value::Implied(text) => serde_json::to_writer(bytes, text).expect("memory takes any text"),
        Value::Grid(_) | Value::Board(_) => {
            bytes.push(b'"');
            value.write_bare(bytes);
            bytes.push(b'"');
        }
    }
}
