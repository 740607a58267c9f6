//! JSON and XML documents, whose parsers can't pause between blocks and so get a thread of their own.

use std::cell::Cell;
use std::io::{self, BufRead, BufReader, Read};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::{mem, thread};

use anyhow::{Result, anyhow};
use ninefold_core::parse::Fault;
use ninefold_core::{Grid, Puzzle};

use super::source::Stream;
use super::{Options, RECORD_LIMIT};

/// A record of a document.
pub(super) struct Item {
    pub puzzle: Result<Puzzle, Fault>,
    pub solution: Option<Result<Grid, Fault>>,
    pub line: usize,
    /// How many bytes have been read since the last.
    pub bytes: u64,
}

impl Item {
    pub fn new(puzzle: Result<Puzzle, Fault>, line: usize) -> Self {
        Self { puzzle, solution: None, line, bytes: 0 }
    }
}

/// How far a document has been read.
#[derive(Default)]
pub(super) struct Position {
    line_ends: Cell<usize>,
    bytes: Cell<u64>,
    token_start: Cell<u64>,
}

impl Position {
    pub fn line(&self) -> usize {
        self.line_ends.get() + 1
    }

    /// Tells that the parser has let go of what it has read.
    pub fn end_token(&self) {
        self.token_start.set(self.bytes.get());
    }
}

/// A reader that keeps a [`Position`], and refuses to feed an endless token to a parser that would hoard it.
pub(super) struct Metered<'a> {
    reader: BufReader<Stream>,
    position: &'a Position,
}

impl BufRead for Metered<'_> {
    #[inline]
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.position.bytes.get() - self.position.token_start.get() > RECORD_LIMIT as u64 {
            return Err(io::Error::other("a string or tag is longer than the limit of 1 MiB"));
        }
        self.reader.fill_buf()
    }

    #[inline]
    fn consume(&mut self, amount: usize) {
        let Position { line_ends, bytes, .. } = self.position;
        line_ends.set(line_ends.get() + self.reader.buffer()[..amount].iter().filter(|&&byte| byte == b'\n').count());
        bytes.set(bytes.get() + amount as u64);
        self.reader.consume(amount);
    }
}

impl Read for Metered<'_> {
    #[inline]
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // serde_json asks for a byte at a time.
        let (Some(&byte), Some(first)) = (self.fill_buf()?.first(), buffer.first_mut()) else { return Ok(0) };
        *first = byte;
        self.consume(1);
        Ok(1)
    }
}

/// Takes a document's records. It fails once nobody wants them.
pub(super) type Emit<'a> = &'a mut dyn FnMut(Item) -> Result<()>;

type Parse = fn(Metered, &Position, Options, Emit) -> Result<()>;

/// The records that `parse` finds in `stream`, and last its error, if any, which starts with its line.
pub(super) fn spawn(
    stream: Stream,
    options: Options,
    parse: Parse,
) -> Result<Box<dyn Iterator<Item = Result<Item>> + Send>> {
    let (sender, receiver) = sync_channel(8);
    thread::Builder::new().spawn(move || send_all(stream, options, parse, &sender))?;
    Ok(Box::new(receiver.into_iter().flatten()))
}

fn send_all(stream: Stream, options: Options, parse: Parse, sender: &SyncSender<Vec<Result<Item>>>) {
    let (position, mut items, mut sent) = (Position::default(), Vec::new(), 0);
    let reader = Metered { reader: BufReader::with_capacity(64 << 10, stream), position: &position };
    let end = parse(reader, &position, options, &mut |item| {
        let bytes = position.bytes.get();
        items.push(Ok(Item { bytes: bytes - mem::replace(&mut sent, bytes), ..item }));
        if items.len() < 256 { Ok(()) } else { sender.send(mem::take(&mut items)).map_err(|_| anyhow!("abandoned")) }
    });
    items.extend(end.err().map(|error| Err(anyhow!("{}: {error:#}", position.line()))));
    // If the receiver is gone, so is all interest in the rest.
    let _ = sender.send(items);
}
