//! One open input, as blocks of UTF-8 text.

use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use ninefold_core::parse::{RECORD_LIMIT, Rest};

use super::Input;

/// The least that is read at once to see how an input starts.
const PEEK: usize = 4 << 10;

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
            Input::Typed(text) => Box::new(Cursor::new(text.clone())),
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
            let more = self.head.len().max(PEEK).min(RECORD_LIMIT - self.head.len());
            self.is_at_end = read_some(&mut self.stream, &mut self.head, more)? == 0;
        }
    }

    /// Puts the next block, of about `size` bytes, into `block`, and tells what follows it.
    ///
    /// A `patient` read waits for a pipe to fill the block. A block ends at a line end if it has one, so that the next
    /// is likely to start with a record.
    pub fn read(&mut self, block: &mut Vec<u8>, size: usize, patient: bool) -> io::Result<Rest> {
        block.clear();
        block.append(&mut self.cut_line);
        let goal = block.len() + size;
        // What has been peeked at may be all that a pipe will send before it has had an answer.
        let was_peeked = !self.head.is_empty();
        block.extend(self.head.drain(..size.min(self.head.len())));
        let mut must_read = !was_peeked;
        while !self.is_at_end
            && self.head.is_empty()
            && (must_read || (patient && !self.is_terminal && block.len() < goal))
        {
            self.is_at_end = read_some(&mut self.stream, block, goal - block.len())? == 0;
            must_read = false;
        }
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

/// Appends what is there, up to `most` bytes, without waiting for more. Returns how many that is.
fn read_some(stream: &mut impl Read, bytes: &mut Vec<u8>, most: usize) -> io::Result<usize> {
    let start = bytes.len();
    bytes.resize(start + most, 0);
    let result = loop {
        match stream.read(&mut bytes[start..]) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => break result,
        }
    };
    bytes.truncate(start + result.as_ref().unwrap_or(&0));
    result
}
