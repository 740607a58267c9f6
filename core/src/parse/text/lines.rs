//! Splits text at LF, CRLF or CR.

use core::ops::Range;

/// What may follow a piece of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rest {
    /// More text. A record that it could change is left unread.
    More,
    /// More text, once a person has seen the answer: a grid ends at its ninth row.
    #[doc(hidden)]
    Typed,
    /// Nothing: the input ends here.
    Nothing,
}

/// The answer depends on text that has not come yet.
pub(super) struct NeedMore;

/// A position in a text. To look ahead, copy it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lines<'a> {
    pub text: &'a [u8],
    pub rest: Rest,
    /// How many bytes come before the position.
    pub offset: usize,
    /// How many lines come before the position.
    pub count: usize,
}

impl<'a> Lines<'a> {
    /// The text from here on.
    #[inline]
    pub fn ahead(&self) -> &'a [u8] {
        self.text.get(self.offset..).unwrap_or_default()
    }

    /// Whether a person is waiting for an answer before typing more.
    pub fn is_at_pause(&self) -> bool {
        self.rest == Rest::Typed && self.ahead().is_empty()
    }

    /// The next line without its end, or `None` at the end of the input.
    #[inline]
    pub fn next(&mut self) -> Result<Option<&'a [u8]>, NeedMore> {
        let ahead = self.ahead();
        if ahead.is_empty() && self.rest == Rest::Nothing {
            return Ok(None);
        }
        self.take(memchr::memchr2(b'\n', b'\r', ahead).unwrap_or(ahead.len())).map(Some)
    }

    /// Moves past a line whose length the caller already knows, and returns it.
    #[inline]
    pub fn take(&mut self, length: usize) -> Result<&'a [u8], NeedMore> {
        let (line, after) = self.ahead().split_at_checked(length).ok_or(NeedMore)?;
        let end = match after {
            [b'\n', ..] => 1,
            [b'\r', b'\n', ..] => 2,
            [] | [b'\r'] if self.rest != Rest::Nothing => return Err(NeedMore),
            [] => 0,
            _ => 1,
        };
        self.offset += length + end;
        self.count += 1;
        Ok(line)
    }

    /// The bytes from here to a later position, without the last line end.
    pub fn span_to(&self, end: &Self) -> Range<usize> {
        self.offset..self.offset + self.text_to(end).len()
    }

    /// The text from here to a later position, without the last line end.
    pub fn text_to(&self, end: &Self) -> &'a [u8] {
        let text = self.text.get(self.offset..end.offset).unwrap_or_default();
        let text = text.strip_suffix(b"\n").unwrap_or(text);
        text.strip_suffix(b"\r").unwrap_or(text)
    }
}
