//! Turns files, pipes and arguments into batches of whole records. Every command reads through a [`Feed`].
//!
//! `source` opens an input, `detect` decides once whether it is text, JSON or XML, and `parser` reads its blocks.
//! What a [`Record`] is, and where its puzzle and solutions are, is settled here and never guessed again.

mod batch;
mod detect;
mod failure;
mod feed;
mod json;
mod parser;
mod record;
mod source;
mod store;
mod xml;

use std::fmt;
use std::path::PathBuf;

pub use batch::{BadRecord, Batch};
pub use failure::{Cause, Failure};
pub use feed::{Feed, Ticket};
pub use json::{Member, members};
use ninefold_core::{Puzzle, parse};
pub use record::{Container, Excerpt, Location, Record, Solution};

use crate::terminal::Printable;

/// Where puzzles come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    /// A file.
    File(PathBuf),
    /// Standard input.
    Stdin,
    /// Text that was typed as an argument.
    Typed(Vec<u8>),
}

impl Input {
    /// What an argument stands for: `-`, a file, or, if no file has that name and it is mostly cells, a puzzle.
    pub fn from_argument(argument: PathBuf) -> Self {
        /// An argument without letters is a puzzle from the length of a 4x4 one, which then gets its own message.
        const SHORTEST_PUZZLE: usize = 16;
        /// From this length, one letter in ten is a typo in a puzzle rather than a part of a file's name.
        const SHORTEST_WITH_TYPO: usize = 50;
        let text = argument.as_os_str().as_encoded_bytes();
        let letters = text.iter().filter(|byte| byte.is_ascii_alphabetic() && !b"xX".contains(byte)).count();
        let is_cells = (text.len() >= SHORTEST_PUZZLE && letters == 0)
            || (text.len() >= SHORTEST_WITH_TYPO && letters * 10 <= text.len());
        let holds_puzzle = text.len() > 81 && (text.starts_with(b"{") || parse::field(text).is_ok());
        match text {
            b"-" => Self::Stdin,
            _ if (is_cells || holds_puzzle) && !argument.exists() => Self::Typed(text.to_vec()),
            _ => Self::File(argument),
        }
    }
}

/// Its name in messages.
impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::File(path) => Printable(&path.to_string_lossy()).fmt(f),
            Self::Stdin => f.write_str("<stdin>"),
            Self::Typed(_) => f.write_str("<argument>"),
        }
    }
}

/// The forms that input can be declared to have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// Any, recognised by content.
    #[default]
    Auto,
    /// Text in this form.
    Text(parse::Form),
    /// JSON or JSON Lines.
    Json,
    /// OpenSudoku's XML.
    Xml,
}

/// How to read.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// The form of every input.
    pub format: Format,
    /// The CSV column, JSON key or XML attribute that holds the puzzle.
    pub column: Option<&'static str>,
    /// Whether a puzzle with pencilmarks is a bad record.
    pub refuse_pencilmarks: bool,
    /// Whether solutions that can't be matched with their puzzles end the input. Otherwise they are passed over.
    pub needs_solutions: bool,
}

/// The puzzles of one input, one by one. A bad record is an error in its place, and so is an input with no puzzle.
pub fn puzzles(input: Input, options: Options) -> impl Iterator<Item = Result<Puzzle, Failure>> {
    const BATCH_SIZE: usize = 256;
    let feed = Feed::new(vec![input], options);
    let mut batch = Batch::default();
    let next_batch = move || {
        feed.fill(&mut batch, BATCH_SIZE)?;
        let results = batch.entries().map(|entry| entry.map(|record| record.puzzle()).map_err(Failure::from));
        Some(results.chain(batch.failure().cloned().map(Err)).collect::<Vec<_>>())
    };
    std::iter::from_fn(next_batch).flatten()
}

/// All the puzzles of one input, in memory, or the first error among them.
pub fn read_all(input: Input, options: Options) -> Result<Vec<Puzzle>, Failure> {
    puzzles(input, options).collect()
}
