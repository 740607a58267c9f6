//! One open input: what it holds, and its bytes a block at a time.

use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read};
use std::sync::Arc;

use anyhow::{Result, bail};
use encoding_rs_io::DecodeReaderBytesBuilder;
use ninefold_core::parse::Rest;

use super::document::{self, Item};
use super::{Format, Input, Options, RECORD_LIMIT, json, xml};

/// How much is read to see what an input holds.
const HEAD: usize = 16 << 10;

pub(super) type Stream = Box<dyn Read + Send>;

/// An open input.
pub(super) struct Source {
    /// Its first bytes.
    pub head: Vec<u8>,
    /// Whether each line is a JSON value.
    pub is_json_lines: bool,
    body: Body,
}

enum Body {
    /// Threads read their blocks side by side.
    File { file: Arc<File>, offset: u64, length: u64 },
    /// Threads take turns.
    Stream { stream: Stream, rest: Rest },
    /// A thread of its own parses it.
    Document(Box<dyn Iterator<Item = Result<Item>> + Send>),
}

/// A thread's share of an input.
pub(super) enum Block {
    /// Bytes that it has yet to read.
    Range {
        file: Arc<File>,
        offset: u64,
        length: usize,
        rest: Rest,
    },
    /// Bytes that are in its buffer.
    Text {
        length: usize,
        rest: Rest,
    },
    /// Records that are parsed already.
    Items {
        items: Vec<Item>,
        end: Option<Result<()>>,
    },
    Failure(anyhow::Error),
}

impl Source {
    pub fn open(input: &Input, options: Options) -> Result<Self> {
        let (raw, file): (Stream, _) = match input {
            Input::File(path) => {
                let file = Arc::new(File::open(path)?);
                (Box::new(file.clone()), Some(file))
            }
            Input::Stdin => {
                // A wider pipe lets its writer run ahead, and gives full batches. Anything else refuses, which is fine.
                #[cfg(target_os = "linux")]
                let _ = rustix::pipe::fcntl_setpipe_size(io::stdin(), 1 << 20);
                (Box::new(io::stdin()), None)
            }
            Input::Typed(text) => (Box::new(Cursor::new(text.clone())), None),
        };
        let mut text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(raw);
        let head = read_head(&mut text)?;
        refuse_binary(&head)?;
        let format = match options.format {
            Format::Auto if json::is_start(&head) => Format::Json,
            Format::Auto if xml::is_start(&head) => Format::Xml,
            format => format,
        };
        let is_json_lines = format == Format::Json && json::is_lines(&head);
        let stream: Stream = Box::new(Cursor::new(head.clone()).chain(text));
        let body = match (format, file.and_then(|file| Some((seekable_length(&file, &head)?, file)))) {
            (Format::Json, _) if !is_json_lines => Body::Document(document::spawn(stream, options, json::read)?),
            (Format::Xml, _) => Body::Document(document::spawn(stream, options, xml::read)?),
            (_, Some((length, file))) => Body::File { file, offset: 0, length },
            _ if *input == Input::Stdin && io::stdin().is_terminal() => Body::Stream { stream, rest: Rest::Typed },
            _ => Body::Stream { stream, rest: Rest::More },
        };
        Ok(Self { head, is_json_lines, body })
    }

    /// The next block, of about `puzzles` records. Text goes to `buffer`, which is that large.
    /// A `patient` claim waits for a pipe to fill it.
    pub fn claim(&mut self, puzzles: usize, buffer: &mut [u8], patient: bool) -> Block {
        match &mut self.body {
            Body::File { file, offset, length } => {
                let (start, size) = (*offset, (buffer.len() as u64).min(*length - *offset));
                *offset += size;
                let rest = if offset == length { Rest::Nothing } else { Rest::More };
                Block::Range { file: file.clone(), offset: start, length: size as usize, rest }
            }
            Body::Stream { stream, rest } => match read_block(stream, buffer, patient && *rest == Rest::More) {
                Ok(0) => Block::Text { length: 0, rest: Rest::Nothing },
                Ok(length) => Block::Text { length, rest: if length == buffer.len() { Rest::More } else { *rest } },
                Err(error) => Block::Failure(error.into()),
            },
            Body::Document(document) => {
                let mut items = Vec::new();
                let end = document.take(puzzles).try_for_each(|item| item.map(|item| items.push(item)));
                Block::Items { end: (items.len() < puzzles).then_some(end), items }
            }
        }
    }
}

impl Block {
    pub fn is_last(&self) -> bool {
        match self {
            Self::Range { rest, .. } | Self::Text { rest, .. } => *rest == Rest::Nothing,
            Self::Items { end, .. } => end.is_some(),
            Self::Failure(_) => true,
        }
    }

    /// Reads a range into `buffer`.
    pub fn load(self, buffer: &mut [u8]) -> Self {
        let Self::Range { file, offset, length, rest } = self else { return self };
        read_at(&file, &mut buffer[..length], offset)
            .map_or_else(|error| Self::Failure(error.into()), |()| Self::Text { length, rest })
    }
}

fn read_block(stream: &mut impl Read, buffer: &mut [u8], patient: bool) -> io::Result<usize> {
    if !patient {
        return read_some(stream, buffer);
    }
    let size = buffer.len() as u64;
    Ok(io::copy(&mut stream.take(size), &mut &mut *buffer)? as usize)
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

/// Reads to the end of the first line that is not empty, at least.
fn read_head(stream: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    // The first read may give only the three bytes that could have been a byte-order mark.
    while head.len() <= 3
        || head.len() < RECORD_LIMIT && memchr::memchr2(b'\n', b'\r', head.trim_ascii_start()).is_none()
    {
        let length = head.len();
        head.resize(length + HEAD, 0);
        let read = read_some(stream, &mut head[length..])?;
        head.truncate(length + read);
        if read == 0 {
            break;
        }
    }
    Ok(head)
}

fn refuse_binary(head: &[u8]) -> Result<()> {
    match head {
        [b'P', b'K', 3, 4, ..] => bail!("this is a zip archive or a workbook, not text; unpack it, or save it as CSV"),
        [0x1f, 0x8b, ..] => bail!("this is compressed, not text; pipe it through zcat"),
        // One byte in ten of noise is such a character.
        _ if head.iter().filter(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31)).count() * 32 > head.len() => {
            bail!("this is not text: it is binary, or UTF-16 without a byte-order mark")
        }
        _ => Ok(()),
    }
}

/// The length of a regular file whose bytes are its text, so that any part can be read by itself.
fn seekable_length(file: &File, head: &[u8]) -> Option<u64> {
    let length = file.metadata().ok().filter(|metadata| metadata.is_file())?.len();
    let mut start = vec![0; head.len().min(16)];
    read_at(file, &mut start, 0).ok()?;
    (head.starts_with(&start) && length >= head.len() as u64 && !head.is_empty()).then_some(length)
}

#[cfg(unix)]
fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, buffer, offset)
}

#[cfg(not(unix))]
fn read_at(_: &File, _: &mut [u8], _: u64) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
