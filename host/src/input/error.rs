//! Why an input can't be read to its end.

use std::sync::Arc;
use std::{fmt, io};

use ninefold_core::parse::Fault;

use super::BadRecord;

/// The most arrays and objects inside each other.
pub(super) const JSON_DEPTH_LIMIT: usize = 128;

/// The most XML elements inside each other.
pub(super) const XML_DEPTH_LIMIT: usize = 32;

/// An error with its place. It displays as `FILE:LINE: cause`.
#[derive(Clone, Debug, thiserror::Error)]
pub struct Error {
    /// The input's name.
    pub input: Arc<str>,
    /// The line, unless the whole input is to blame.
    pub line: Option<u64>,
    /// What is wrong.
    pub cause: Cause,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.input, self.cause),
            None => write!(f, "{}: {}", self.input, self.cause),
        }
    }
}

impl From<BadRecord<'_>> for Error {
    fn from(bad: BadRecord) -> Self {
        Self { input: bad.location.input.into(), line: Some(bad.location.line), cause: Cause::Record(bad.fault) }
    }
}

/// What is wrong with an input.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// It can't be opened or read.
    #[error("{0}")]
    Io(Arc<io::Error>),
    /// It is a zip file.
    #[error("this is a zip archive or a workbook, not text; unpack it, or save it as CSV")]
    Zip,
    /// It is a gzip file.
    #[error("this is compressed, not text; pipe it through zcat")]
    Gzip,
    /// It is other binary data.
    #[error("this is not text: it is binary, or UTF-16 without a byte-order mark")]
    Binary,
    /// It has no record at all.
    #[error("no puzzle found")]
    NoPuzzle,
    /// A record has this fault.
    #[error("{0}")]
    Record(Fault),
    /// A document of this kind has a syntax error.
    #[error("malformed {0}; nothing after this can be read")]
    Malformed(&'static str),
    /// A document of this kind ends too soon.
    #[error("the {0} is cut short")]
    CutShort(&'static str),
    /// A document's values are nested deeper than this limit.
    #[error("the document is nested deeper than the limit of {0} levels")]
    TooDeep(usize),
    /// A JSON document is too large for its list of solutions to be matched with its list of puzzles.
    #[error("the solutions are in a list of their own, and over 1 MiB from their puzzles; put each beside its puzzle")]
    SolutionsApart,
    /// XML has a puzzle where OpenSudoku would not put one.
    #[error("a puzzle stands outside <game data=\"...\"/>; of XML, only OpenSudoku's is read")]
    OtherXml,
}

impl From<io::Error> for Cause {
    fn from(error: io::Error) -> Self {
        Self::Io(Arc::new(error))
    }
}
