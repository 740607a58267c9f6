//! Reads puzzles from files, pipes and text, in any form.
//!
//! [`read`] and [`read_all`] load a whole input, and [`puzzles`] streams one. Under them is a [`Feed`], which hands out
//! batches of whole records to any number of threads, with each puzzle's place and the solutions beside it.
//!
//! `source` opens an input, `detect` decides once whether it is text, JSON or XML, and `parser` reads its blocks.
//! What a [`Record`] is, and where its puzzle and solutions are, is settled here and never guessed again.

mod batch;
mod detect;
mod error;
mod feed;
mod json;
mod parser;
mod record;
mod source;
mod store;
mod xml;

use std::fmt;
use std::path::{Path, PathBuf};

pub use batch::{BadRecord, Batch};
pub use error::{Cause, Error};
pub use feed::{Feed, Ticket};
pub use json::{Member, members};
use ninefold_core::{Board, Grid, Puzzle, parse};
pub use record::{Container, Excerpt, Location, Record, Solution};

use crate::printable::Printable;

/// Puzzles in memory, side by side as a back end takes them. If any has pencilmarks, all are held as boards.
pub type PuzzleBuf = ninefold_core::PuzzleBuf<Vec<Grid>, Vec<Board>>;

/// Where puzzles come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    /// A file.
    File(PathBuf),
    /// Standard input.
    Stdin,
    /// Text in memory, such as a puzzle that was typed as an argument. Messages call it `<argument>`.
    Text(Vec<u8>),
}

impl Input {
    /// What an argument stands for: `-`, a file, or, if no file has that name and it is mostly cells, a puzzle.
    pub fn from_argument(argument: PathBuf) -> Self {
        /// An argument without letters is a puzzle from the length of a 4x4 one, which then gets its own message.
        const MIN_LENGTH: usize = 16;
        /// From this length, one letter in ten is a typo in a puzzle rather than a part of a file's name.
        const MIN_LENGTH_WITH_TYPO: usize = 50;
        let text = argument.as_os_str().as_encoded_bytes();
        // An x is a blank.
        let letters = text.iter().filter(|byte| byte.is_ascii_alphabetic() && !b"xX".contains(byte)).count();
        let is_cells = (text.len() >= MIN_LENGTH && letters == 0)
            || (text.len() >= MIN_LENGTH_WITH_TYPO && letters * 10 <= text.len());
        let holds_puzzle = text.len() > 81 && (text.starts_with(b"{") || parse::field(text).is_ok());
        match text {
            b"-" => Self::Stdin,
            _ if (is_cells || holds_puzzle) && !argument.exists() => Self::Text(text.to_vec()),
            _ => Self::File(argument),
        }
    }
}

/// Writes the input's name, as messages give it.
impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::File(path) => Printable(&path.to_string_lossy()).fmt(f),
            Self::Stdin => f.write_str("<stdin>"),
            Self::Text(_) => f.write_str("<argument>"),
        }
    }
}

/// The forms that input can be declared to have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Any, recognised by content.
    #[default]
    Auto,
    /// A puzzle on every line that is not empty or a comment.
    Lines,
    /// A puzzle in every row but the header.
    Csv,
    /// Nine rows a puzzle.
    Grids,
    /// JSON or JSON Lines.
    Json,
    /// OpenSudoku's XML.
    Xml,
}

/// How to read. The default suits nearly every file.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options<'c> {
    /// The form of every input.
    pub format: Format,
    /// The CSV column, JSON key or XML attribute that holds the puzzle.
    pub column: Option<&'c str>,
    /// Whether a puzzle with pencilmarks is a bad record.
    pub refuse_pencilmarks: bool,
    /// Whether solutions that can't be matched with their puzzles end the input. Otherwise they are passed over.
    pub needs_solutions: bool,
}

/// Streams the puzzles of one input. A bad record is an error in its place, and so is an input with no puzzle.
///
/// ```
/// use ninefold::input::{self, Input, Options};
///
/// let text = format!("{0}\n123\n{0}\n", ".".repeat(81));
/// let results: Vec<_> = input::puzzles(Input::Text(text.into()), Options::default()).collect();
/// assert!(matches!(&results[..], [Ok(_), Err(error), Ok(_)] if error.line == Some(2)));
/// ```
pub fn puzzles(input: Input, options: Options) -> impl Iterator<Item = Result<Puzzle, Error>> {
    const BATCH_SIZE: usize = 256;
    let feed = Feed::new(vec![input], options);
    let mut batch = Batch::default();
    let next_batch = move || {
        feed.fill(&mut batch, BATCH_SIZE)?;
        let results = batch.entries().map(|entry| entry.map(|record| record.puzzle()).map_err(Error::from));
        Some(results.chain(batch.error().cloned().map(Err)).collect::<Vec<_>>())
    };
    std::iter::from_fn(next_batch).flatten()
}

/// Loads all the puzzles of one input.
///
/// # Errors
/// The first bad record, or the reason why the input can't be read or has no puzzle.
pub fn read_all(input: Input, options: Options) -> Result<PuzzleBuf, Error> {
    puzzles(input, options).collect()
}

/// Loads all the puzzles of a file, whose form is recognised by its content.
///
/// ```
/// assert_eq!(ninefold::read("tests/samples/good/nested.json")?.len(), 3);
///
/// let error = ninefold::read("tests/samples/bad/eight-rows.txt").unwrap_err();
/// assert_eq!(error.to_string(), "tests/samples/bad/eight-rows.txt:11: the grid has 8 rows, not 9");
/// # Ok::<(), ninefold::input::Error>(())
/// ```
///
/// # Errors
/// The first bad record, or the reason why the file can't be read or has no puzzle.
pub fn read(path: impl AsRef<Path>) -> Result<PuzzleBuf, Error> {
    read_all(Input::File(path.as_ref().to_owned()), Options::default())
}
