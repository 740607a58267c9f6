//! Looks at one block of JSON, and asks for more where its end could change what is seen.

use ninefold_core::parse::{Fault, RECORD_LIMIT};

use super::find::{Role, Scope, TooDeep};
use super::{JsonValue, Next, first_value};
use crate::input::Cause;
use crate::input::error::JSON_DEPTH_LIMIT;
use crate::input::parser::LineCounter;
use crate::input::store::Store;

/// A longer array is a list of puzzles. Opening it lets several threads share them.
const MAX_WHOLE_ARRAY_BYTES: usize = 64 << 10;

/// How many lines after a damaged first one are searched for a sound one, which shows that this is JSON Lines.
const LINES_SEARCHED: usize = 8;

pub(super) const MALFORMED: Stop = Stop::Failed(Cause::Malformed("JSON"));

/// Why reading stops in this block.
pub(super) enum Stop {
    NeedMore,
    Failed(Cause),
}

impl From<TooDeep> for Stop {
    fn from(_: TooDeep) -> Self {
        Self::Failed(Cause::TooDeep(JSON_DEPTH_LIMIT))
    }
}

/// A value as far as it can be seen.
pub(super) enum Seen<'t> {
    Whole(JsonValue<'t>),
    /// It goes on past the limit of what is read at once.
    TooLong,
    /// It is malformed, or cut short by the end of the input.
    Damaged,
}

/// A block that is being read.
pub(super) struct Block<'t, 's> {
    pub text: &'t [u8],
    /// Whether the input ends with it.
    pub is_all: bool,
    pub lines: LineCounter<'t>,
    pub store: &'s mut Store,
}

impl<'t> Block<'t, '_> {
    /// The end of the white space at `at`. A CR at the very end is left, since it may be half of a line end.
    pub fn after_space(&self, at: usize) -> usize {
        let end = at + self.text[at..].iter().take_while(|byte| b" \t\r\n".contains(byte)).count();
        if !self.is_all && end == self.text.len() && self.text[at..].ends_with(b"\r") { end - 1 } else { end }
    }

    /// The rest of the line from `at`.
    pub fn line(&self, at: usize) -> Result<&'t [u8], Stop> {
        let in_sight = &self.text[at..self.text.len().min(at + RECORD_LIMIT)];
        match memchr::memchr2(b'\n', b'\r', in_sight) {
            Some(end) => Ok(&in_sight[..end]),
            None if in_sight.len() == RECORD_LIMIT => Err(Stop::Failed(Cause::Record(Fault::TooLong))),
            None if self.is_all => Ok(in_sight),
            None => Err(Stop::NeedMore),
        }
    }

    /// The next byte from `at` that is not a space, unless the line ends first.
    pub fn next_on_line(&self, at: usize) -> Result<Option<u8>, Stop> {
        match self.text[at..].iter().find(|byte| !b" \t".contains(byte)) {
            None if !self.is_all => Err(Stop::NeedMore),
            next => Ok(next.copied().filter(|byte| !b"\r\n".contains(byte))),
        }
    }

    /// The value at `at`. It sees no further than a limit, so it is the same however much text is at hand.
    pub fn value(&self, at: usize) -> Result<Seen<'t>, Stop> {
        let limit = if self.text.get(at) == Some(&b'[') { MAX_WHOLE_ARRAY_BYTES } else { RECORD_LIMIT };
        let in_sight = &self.text[at..self.text.len().min(at + limit)];
        let is_clipped = in_sight.len() == limit;
        match first_value(in_sight, self.is_all && !is_clipped) {
            Next::Value(value) => Ok(Seen::Whole(value)),
            Next::Unfinished if is_clipped => Ok(Seen::TooLong),
            Next::Unfinished if !self.is_all => Err(Stop::NeedMore),
            Next::Unfinished | Next::Malformed => Ok(Seen::Damaged),
        }
    }

    /// Reads `"key":` at `at`, and returns where its value starts and that value's scope. A solution has no scope.
    pub fn after_key<'c>(&self, at: usize, scope: Option<Scope<'c>>) -> Result<(usize, Option<Scope<'c>>), Stop> {
        let (Seen::Whole(JsonValue { text: key, .. }), b'"') = (self.value(at)?, self.text[at]) else {
            return Err(MALFORMED);
        };
        let colon = self.after_space(at + key.len());
        let start = self.after_space(self.text.len().min(colon + 1));
        match (self.text.get(colon), self.text.get(start)) {
            (None | Some(b'\r'), _) | (Some(b':'), None | Some(b'\r')) if !self.is_all => Err(Stop::NeedMore),
            (Some(b':'), _) => {
                let inner = scope.and_then(|scope| match scope.role(key) {
                    Role::Solution => None,
                    role => Some(scope.under(role)),
                });
                Ok((start, inner))
            }
            _ => Err(MALFORMED),
        }
    }

    /// Whether one of the next few lines is a whole array or object, of the kind that starts at `at`. In a document,
    /// such a line would be indented or have a comma after it.
    pub fn has_sound_line_after(&self, at: usize) -> Result<bool, Stop> {
        let opener = if self.text[at] == b'[' { b'[' } else { b'{' };
        let mut start = at;
        for _ in 0..=LINES_SEARCHED {
            let line = match self.line(start) {
                Err(Stop::Failed(_)) => break,
                line => line?.trim_ascii_end(),
            };
            // A bracket on a line of its own opens a document.
            if start == at && line.len() == 1 {
                break;
            }
            let is_sound = matches!(first_value(line, true), Next::Value(value) if value.text.len() == line.len());
            if line.first() == Some(&opener) && is_sound {
                return Ok(true);
            }
            start += line.len();
            start += self.text[start..].iter().take_while(|byte| b" \t".contains(byte)).count();
            start += self.text[start..].iter().take_while(|byte| b"\r\n".contains(byte)).count();
        }
        Ok(false)
    }
}
