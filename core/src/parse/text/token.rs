//! Cuts a line into words and punctuation, and leaves out the names that program code puts round a list.

use core::ops::Range;

use super::symbol::{Blanks, Symbol, Symbols, value};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Word(&'a [u8]),
    Delimiter,
    Open,
    Close,
    /// `=`, `:`, or the end of a size such as `[9]` before `{`. No list of cells goes on across it.
    Break,
}

/// The tokens of a text, each with its place.
///
/// A name just before an opening bracket is left out. That one rule covers `array(`, `vec![`, `listOf(`, `Some(`,
/// `new int[]{` and their kin in any language.
pub(super) struct Tokens<'a> {
    text: &'a [u8],
    rest: Symbols<'a>,
    /// Whether a tab ends a field. In a line that also has spaces, tabs only align the text.
    tabs_delimit: bool,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, rest: Symbols(text), tabs_delimit: memchr::memchr(b' ', text).is_none() }
    }

    fn offset(&self) -> usize {
        self.text.len() - self.rest.0.len()
    }

    /// Moves past the word whose first character has just been read.
    fn finish_word(&mut self, first: char) {
        let mut last = first;
        let mut ahead = self.rest.clone();
        while let Some((symbol, character)) = ahead.next() {
            let is_exponent_sign = character == '+' && matches!(last, 'e' | 'E');
            if !(matches!(symbol, Symbol::Cell | Symbol::Other) || is_exponent_sign) || character == ':' {
                break;
            }
            last = character;
            self.rest = ahead.clone();
        }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = (Token<'a>, Range<usize>);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let start = self.offset();
            let token = match self.rest.next()? {
                (Symbol::Space | Symbol::Bar, _) => continue,
                (_, '\t') if !self.tabs_delimit => continue,
                (Symbol::Stroke, _) | (_, ':') => Token::Break,
                (Symbol::Delimiter, _) => Token::Delimiter,
                (Symbol::Open, _) => Token::Open,
                (_, ']') if ends_size(self.text.get(..start)?, self.rest.0) => Token::Break,
                (Symbol::Close, _) => Token::Close,
                (Symbol::Cell | Symbol::Other, first) => {
                    self.finish_word(first);
                    let word = self.text.get(start..self.offset())?;
                    let is_called = self.rest.0.first().is_some_and(|&next| Symbol::of_byte(next) == Symbol::Open);
                    if word == b"new" || (is_called && Symbol::of_byte(first as u8) != Symbol::Cell) {
                        continue;
                    }
                    Token::Word(word)
                }
            };
            return Some((token, start..self.offset()));
        }
    }
}

/// Whether a `]` between these two texts ends the size of an array, as in `[9]int{` or `grid[9][9] {`.
fn ends_size(before: &[u8], after: &[u8]) -> bool {
    const LONGEST_TYPE_NAME: usize = 16;
    let next = after.iter().take(LONGEST_TYPE_NAME).find(|&&byte| !byte.is_ascii_alphanumeric() && byte != b' ');
    before.last().is_some_and(u8::is_ascii_digit) && next == Some(&b'{')
}

/// The value of a word that is one cell, and the blank that it is, as programs and data frames print them.
pub(super) fn cell(word: &[u8]) -> Option<(u8, Blanks)> {
    let is_any = |names: &[&str]| names.iter().any(|name| word.eq_ignore_ascii_case(name.as_bytes()));
    match word {
        &[byte] if Symbol::of_byte(byte) == Symbol::Cell => Some((value(byte.into()), Blanks::of(byte.into()))),
        [digit @ b'0'..=b'9', rest @ ..] if !rest.first()?.is_ascii_digit() => {
            // Such as `3.`, `3.0` or `3.000e+00`.
            let rest = without_zeros(rest.strip_prefix(b".").unwrap_or(rest));
            let is_whole = match rest {
                [b'e' | b'E', b'+', exponent @ ..] => !exponent.is_empty() && without_zeros(exponent).is_empty(),
                _ => rest.is_empty(),
            };
            is_whole.then_some((digit - b'0', Blanks::of(char::from(*digit)) | Blanks::DECIMAL_POINT))
        }
        _ if is_any(&["-1", "-1.0", "null", "None", "nil", "Nothing", "·"]) => Some((0, Blanks::OTHER)),
        _ if is_any(&["NaN", "NA", "np.nan"]) => Some((0, Blanks::NOT_A_NUMBER)),
        _ => None,
    }
}

fn without_zeros(text: &[u8]) -> &[u8] {
    text.get(text.iter().take_while(|&&byte| byte == b'0').count()..).unwrap_or_default()
}

/// A part of a line that has only cells and punctuation.
pub(super) struct Part {
    pub span: Range<usize>,
    pub cells: usize,
    pub words: usize,
}

/// The parts that are left of a line without its other words, such as a variable's name, a label or a note.
///
/// The delimiters beside such a word go with it, so a word that was a damaged cell leaves no empty field behind.
pub(super) fn parts(line: &[u8]) -> impl Iterator<Item = Part> {
    let mut tokens = Tokens::new(line);
    let mut start = Some(0);
    core::iter::from_fn(move || {
        let mut part = Part { span: start.take()?..line.len(), cells: 0, words: 0 };
        let mut is_field_shared = part.span.start > 0;
        let mut last_delimiter = None;
        for (token, span) in tokens.by_ref() {
            let cells = match token {
                Token::Open => {
                    is_field_shared = false;
                    continue;
                }
                Token::Close => {
                    last_delimiter = None;
                    continue;
                }
                Token::Delimiter if core::mem::take(&mut is_field_shared) => {
                    part.span.start = span.end;
                    continue;
                }
                Token::Delimiter => {
                    last_delimiter = Some(span.start);
                    continue;
                }
                Token::Word(word) if cell(word).is_some() => 1,
                Token::Word(word) if Symbols(word).all(|(symbol, _)| symbol == Symbol::Cell) => word.len(),
                Token::Word(_) | Token::Break => {
                    part.span.end = last_delimiter.unwrap_or(span.start);
                    start = Some(span.end);
                    break;
                }
            };
            is_field_shared = false;
            last_delimiter = None;
            part.cells += cells;
            part.words += 1;
        }
        Some(part)
    })
}
