//! One open input, as blocks of UTF-8 text.

use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use ninefold_core::parse::{RECORD_LIMIT, Rest};

use super::Input;

/// The least that is read at once to see how an input starts.
const MIN_PEEK: usize = 4 << 10;

/// An open input.
pub(super) struct Source {
    stream: Box<dyn Read + Send>,
    /// The bytes that have been peeked at, and not yet handed out.
    head: Vec<u8>,
    /// The start of the line that the last block would have cut.
    cut_line: Vec<u8>,
    is_at_end: bool,
    /// Whether a person is typing it.
    pub is_terminal: bool,
}

impl Source {
    pub fn open(input: &Input) -> io::Result<Self> {
        let raw: Box<dyn Read + Send> = match input {
            Input::File(path) => Box::new(File::open(path)?),
            Input::Stdin => {
                // A wider pipe lets its writer run ahead, and gives full batches. Anything else refuses, which is fine.
                #[cfg(target_os = "linux")]
                let _ = rustix::pipe::fcntl_setpipe_size(io::stdin(), 1 << 20);
                Box::new(io::stdin())
            }
            Input::Text(text) => Box::new(Cursor::new(text.clone())),
        };
        let is_terminal = *input == Input::Stdin && io::stdin().is_terminal();
        let stream = Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(raw));
        Ok(Self { stream, head: Vec::new(), cut_line: Vec::new(), is_at_end: false, is_terminal })
    }

    /// Shows `decide` ever more of the input's start until it decides, without taking anything from the input.
    ///
    /// It is told whether that is all that it will see, which is so at the input's end and at the limit of a record.
    pub fn peek<T>(&mut self, mut decide: impl FnMut(&[u8], bool) -> Option<T>) -> io::Result<Option<T>> {
        loop {
            let is_all = self.is_at_end || self.head.len() == RECORD_LIMIT;
            let decision = decide(&self.head, is_all);
            if decision.is_some() || is_all {
                return Ok(decision);
            }
            let length = self.head.len();
            self.head.resize((2 * length).clamp(MIN_PEEK, RECORD_LIMIT), 0);
            let read = read_some(&mut self.stream, &mut self.head[length..]);
            self.head.truncate(length + read.as_ref().unwrap_or(&0));
            self.is_at_end = read? == 0;
        }
    }

    /// Puts the next block, of about `size` bytes, into `block`, and tells what follows it.
    ///
    /// With `waits_until_full`, it waits for a pipe to fill the block. A block ends at a line end if it has one, so that the next
    /// is likely to start with a record.
    pub fn read(&mut self, block: &mut Vec<u8>, size: usize, waits_until_full: bool) -> io::Result<Rest> {
        // What has been peeked at may be all that a pipe will send before it has had an answer.
        let mut must_read = self.head.is_empty();
        let peeked = self.head.drain(..size.min(self.head.len()));
        let goal = self.cut_line.len() + size;
        self.cut_line.extend(peeked);
        // The block's old bytes are overwritten rather than cleared, which would take a tenth of the time to read them.
        let mut length = self.cut_line.len();
        block.resize(goal, 0);
        block[..length].copy_from_slice(&self.cut_line);
        self.cut_line.clear();
        while !self.is_at_end && (must_read || (waits_until_full && !self.is_terminal && length < goal)) {
            let read = read_some(&mut self.stream, &mut block[length..])?;
            length += read;
            self.is_at_end = read == 0;
            must_read = false;
        }
        block.truncate(length);
        if self.is_at_end && self.head.is_empty() {
            return Ok(Rest::Nothing);
        }
        if let Some(last_line_end) = memchr::memrchr(b'\n', block) {
            self.cut_line.extend(block.drain(last_line_end + 1..));
        }
        let is_at_pause = self.is_terminal && self.head.is_empty() && self.cut_line.is_empty();
        Ok(if is_at_pause { Rest::Typed } else { Rest::More })
    }
}

/// Takes what is there, without waiting for more.
fn read_some(stream: &mut impl Read, buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match stream.read(buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}
