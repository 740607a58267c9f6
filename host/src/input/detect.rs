//! Decides whether an input is text, JSON or XML.
//!
//! Each test looks at a fixed part of the input, and asks for more if that has not come yet. So the answer is the same
//! however the bytes are timed in a pipe.

use ninefold_core::parse::{self, Fault};
use serde::de::IgnoredAny;

use super::{Cause, Format, json};

/// How much of the first line is searched for signs of binary data.
const BINARY_SAMPLE: usize = 4 << 10;

/// A line with more than one control character in this many bytes is binary. Random bytes have one in ten.
const BYTES_PER_CONTROL: usize = 32;

/// How much of an array must be sound JSON for it to be taken as that.
const ARRAY_SAMPLE: usize = 64 << 10;

/// The answer depends on bytes that have not come yet.
struct NeedMore;

/// The start of an input.
#[derive(Clone, Copy)]
struct Head<'a> {
    text: &'a [u8],
    /// Whether no more text will come.
    is_all: bool,
}

/// The format of an input that starts with `text`, unless more of it must be seen. It stays `Auto` for text.
pub(super) fn format(text: &[u8], is_all: bool, declared: Format) -> Option<Result<Format, Cause>> {
    let head = Head { text: text.trim_ascii_start(), is_all };
    if let Some(cause) = binary(head).ok()? {
        return Some(Err(cause));
    }
    if declared == Format::Auto { recognise(head).ok().map(Ok) } else { Some(Ok(declared)) }
}

impl<'a> Head<'a> {
    /// Its first line, and what follows that from the next character that is not white space.
    fn split_line(self) -> Result<(&'a [u8], Self), NeedMore> {
        let end = match memchr::memchr2(b'\n', b'\r', self.text) {
            Some(end) => end,
            None if self.is_all => self.text.len(),
            None => return Err(NeedMore),
        };
        Ok((&self.text[..end], Self { text: self.text[end..].trim_ascii_start(), ..self }))
    }

    /// The first byte, unless the input is empty.
    fn first(self) -> Result<Option<u8>, NeedMore> {
        self.find(|_| true)
    }

    /// The first byte for which `test` holds.
    fn find(self, test: impl Fn(u8) -> bool) -> Result<Option<u8>, NeedMore> {
        let found = self.text.iter().copied().find(|&byte| test(byte));
        if found.is_some() || self.is_all { Ok(found) } else { Err(NeedMore) }
    }
}

/// What kind of binary data an input is, if it is not text.
fn binary(head: Head) -> Result<Option<Cause>, NeedMore> {
    let sample = head.text.get(..BINARY_SAMPLE).map_or(head, |text| Head { text, is_all: true });
    let (line, _) = sample.split_line()?;
    // These are the control characters that no text has: all but white space, Ctrl-Z and Escape.
    let controls = line.iter().filter(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31)).count();
    Ok(match line {
        [b'P', b'K', 3, 4, ..] => Some(Cause::Zip),
        [0x1f, 0x8b, ..] => Some(Cause::Gzip),
        [0x89, b'P', b'N', b'G', ..] | [b'%', b'P', b'D', b'F', b'-', ..] => Some(Cause::Binary),
        _ if controls * BYTES_PER_CONTROL > line.len() => Some(Cause::Binary),
        _ => None,
    })
}

fn recognise(mut head: Head) -> Result<Format, NeedMore> {
    while matches!(head.first()?, Some(b'#' | b'/' | b'`')) && json::is_comment(head.split_line()?.0) {
        head = head.split_line()?.1;
    }
    let is_json = match head.first()? {
        Some(b'<') if starts_tag(head)? => return Ok(Format::Xml),
        Some(b'{' | b'[') => starts_json(head)? || is_damaged_json_line(head)?,
        Some(_) => is_damaged_json_line(head)?,
        None => false,
    };
    Ok(if is_json { Format::Json } else { Format::Auto })
}

/// Whether a text starts with a tag, other than the `<NA>` by which pandas marks a missing value.
fn starts_tag(head: Head) -> Result<bool, NeedMore> {
    match head.text {
        [b'<', b'N', b'A', b'>', ..] => Ok(false),
        [b'<', first, _, _, ..] => Ok(first.is_ascii_alphabetic() || b"?!".contains(first)),
        _ if head.is_all => Ok(false),
        _ => Err(NeedMore),
    }
}

/// Whether a text that starts with a bracket is JSON, rather than a section, a row or a grid in program code.
///
/// One grid by itself is left to the text reader, which reads it alike in every language.
fn starts_json(head: Head) -> Result<bool, NeedMore> {
    let openers = head.text.iter().take_while(|byte| b"[{ \t\r\n".contains(byte)).count();
    let inside = Head { text: &head.text[openers..], ..head };
    let next = inside.first()?;
    if head.text[..openers].trim_ascii_end().ends_with(b"{") {
        // Braces also hold the rows of a grid in C or Java, as numbers or as strings: {"53..7....", ...}.
        return Ok(match next {
            Some(b'}') => true,
            Some(b'"') => inside.find(|byte| byte.is_ascii_alphabetic() || b":,".contains(&byte))? != Some(b','),
            _ => has_key(inside.split_line()?.0),
        });
    }
    let sample = head.text.get(..ARRAY_SAMPLE).unwrap_or(head.text);
    match json::first_value(sample, head.is_all && sample.len() == head.text.len()) {
        json::Next::Value(value) => Ok(json::is_more_than_a_grid(value.text)),
        json::Next::Unfinished if sample.len() == ARRAY_SAMPLE => Ok(true),
        json::Next::Unfinished if !head.is_all => Err(NeedMore),
        // A long line that is cut short or damaged may have had many puzzles, which only JSON can have on one line.
        json::Next::Unfinished | json::Next::Malformed => {
            let (line, _) = Head { text: sample, is_all: head.is_all || sample.len() == ARRAY_SAMPLE }.split_line()?;
            Ok(parse::field(line) == Err(Fault::Several) || (line.starts_with(b"[[[") && line.len() > 81))
        }
    }
}

/// Whether a line has the end of a JSON key.
fn has_key(line: &[u8]) -> bool {
    memchr::memmem::find(line, b"\":").is_some()
}

/// Whether the first line is no puzzle by itself, and the second is a whole JSON object. A puzzle is answered without
/// waiting for the line after it.
fn is_damaged_json_line(head: Head) -> Result<bool, NeedMore> {
    let (first, rest) = head.split_line()?;
    if (parse::field(first).is_ok() && !has_key(first)) || rest.first()? != Some(b'{') {
        return Ok(false);
    }
    Ok(serde_json::from_slice::<IgnoredAny>(rest.split_line()?.0).is_ok())
}
