//! Turns files, pipes and arguments into batches of puzzles. Every command reads through a [`Feed`].

mod batch;
mod document;
mod feed;
mod json;
mod source;
mod xml;

use std::fmt;
use std::path::PathBuf;

use anyhow::{Result, bail};
pub use batch::{BadRecord, Batch};
pub use feed::{Feed, Preview};
use ninefold_core::Puzzle;

use crate::report::Printable;

/// The most bytes in a line, a record of several lines, a JSON string or an XML tag.
pub const RECORD_LIMIT: usize = 1 << 20;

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
        let text = argument.as_os_str().as_encoded_bytes();
        let letters = text.iter().filter(|byte| byte.is_ascii_alphabetic() && !b"xX".contains(byte)).count();
        let is_cells = (text.len() >= 16 && letters == 0) || (text.len() >= 50 && letters * 10 <= text.len());
        let holds_puzzle = text.len() > 81 && (text.starts_with(b"{") || ninefold_core::parse::field(text).is_ok());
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Recognised by content
    #[default]
    Auto,
    /// A puzzle on each line
    #[value(aliases = ["linear", "sukaku", "sdm"])]
    Line,
    /// A puzzle in each row
    #[value(aliases = ["sheet", "tsv"])]
    Csv,
    /// Nine rows a puzzle
    #[value(aliases = ["standard", "pencilmarks", "sdk", "ss"])]
    Grid,
    /// JSON or JSON Lines
    #[value(alias = "jsonl")]
    Json,
    /// OpenSudoku
    Xml,
}

/// How to read.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// The form of every input.
    pub format: Format,
    /// The CSV column or JSON key that holds the puzzle.
    pub column: Option<&'static str>,
    /// Whether a puzzle with pencilmarks is a bad record.
    pub refuse_pencilmarks: bool,
}

/// All the puzzles of one input, in memory. The first bad record is an error, and so is an input with no puzzle.
pub fn read_all(input: Input, options: Options) -> Result<Vec<Puzzle>> {
    let (feed, mut batch, mut puzzles) = (Feed::new(vec![input], options), Batch::default(), Vec::new());
    while feed.fill(&mut batch, 1024).is_some() {
        if let Some(bad) = batch.bad_records().first() {
            bail!("{}: {}", batch.place_of(bad), bad.fault);
        }
        if let Some(failure) = batch.failure() {
            bail!("{failure}");
        }
        puzzles.extend((0..batch.len()).map(|index| batch.puzzle(index)));
    }
    Ok(puzzles)
}
