//! Shares the inputs out among threads, which read and parse side by side.
//!
//! A thread *claims* the next block of bytes, and parses all but its first line on the guess that the reader will be
//! in the state that it was last seen in. Then, in input order, it *settles*: it joins that first line to what the
//! block before left over, and checks the guess. For lines and CSV the guess holds, and one line is all the serial work.
//! Otherwise, as when a grid straddles two blocks, the block is parsed again from the true state.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex};

use ninefold_core::parse::{Fault, Form, Reader, Rest};
use ninefold_core::{Grid, Puzzle};

use super::batch::{Batch, Place, Records};
use super::source::{Block, Source};
use super::{Format, Input, Options, RECORD_LIMIT, json};
use crate::pipeline::{Supply, Ticket};

/// Room before a block, for the line that the last one cut.
const MARGIN: usize = 1024;

/// The inputs of a run, as one series of batches.
pub struct Feed {
    inputs: Vec<Input>,
    options: Options,
    claims: Mutex<Claims>,
    settled: Mutex<Settled>,
    turn: Condvar,
    /// Bytes a record, lately.
    record_size: AtomicUsize,
    /// How many inputs are over, for those that end early.
    abandoned: AtomicUsize,
    waits: bool,
}

#[derive(Default)]
struct Claims {
    tickets: u64,
    input: usize,
    source: Option<anyhow::Result<Source>>,
}

/// The state after the last block that has been settled.
#[derive(Default)]
struct Settled {
    tickets: u64,
    records: u64,
    puzzles: u64,
    input: Option<InputState>,
}

struct InputState {
    index: usize,
    name: Arc<str>,
    reader: Reader<'static>,
    header: Option<Arc<[u8]>>,
    unread: Vec<u8>,
    lines: u64,
    has_records: bool,
}

/// How the first input starts.
#[derive(Clone, Copy, Debug, Default)]
pub struct Preview {
    /// One puzzle is all that there is, so far.
    pub is_lone: bool,
    /// It is a CSV.
    pub is_table: bool,
    /// It is a CSV with solutions.
    pub has_solutions: bool,
}

/// How far a parse got.
#[derive(Clone)]
struct Parsed {
    reader: Reader<'static>,
    header: Option<Arc<[u8]>>,
    lines: usize,
    unread: Range<usize>,
}

/// How one input's text is parsed.
#[derive(Clone, Copy)]
struct Parser {
    options: Options,
    is_json_lines: bool,
}

impl Feed {
    /// Nothing is opened before it is needed.
    pub fn new(inputs: Vec<Input>, options: Options) -> Self {
        let (claims, settled, turn, abandoned) = Default::default();
        Self { inputs, options, claims, settled, turn, abandoned, waits: false, record_size: AtomicUsize::new(82) }
    }

    /// What it reads.
    pub fn inputs(&self) -> &[Input] {
        &self.inputs
    }

    /// From now on, a batch is not handed out before it is full, even if that means waiting for a pipe.
    pub fn wait_for_full_batches(&mut self) {
        self.waits = true;
    }

    /// From now on, a puzzle with pencilmarks is a bad record.
    pub fn refuse_pencilmarks(&mut self) {
        self.options.refuse_pencilmarks = true;
    }

    /// Looks at the start of the first input, without taking anything from it.
    pub fn preview(&self) -> Preview {
        let mut claims = self.claims.lock().unwrap();
        let Some(Ok(source)) = self.open(&mut claims) else { return Preview::default() };
        let (start, mut batch) = (Self::new(vec![Input::Typed(source.head.clone())], self.options), Batch::default());
        let (mut records, mut is_table, mut has_solutions) = (0, false, false);
        while start.fill(&mut batch, 256).is_some() {
            records += batch.records.len();
            is_table |= batch.table().is_some();
            has_solutions |= batch.table().is_some() && !batch.is_empty() && batch.solution(0).is_some();
        }
        Preview { is_lone: records <= 1 && self.inputs.len() == 1, is_table, has_solutions }
    }

    /// Puts the next records, about `puzzles` of them and maybe none, into `batch`.
    pub fn fill(&self, batch: &mut Batch, puzzles: usize) -> Option<Ticket> {
        let size = puzzles * self.record_size.load(Relaxed);
        if batch.text.len() < MARGIN + size {
            batch.text.resize(MARGIN + size, 0);
        }
        let buffer = &mut batch.text[MARGIN..MARGIN + size];
        let (ticket, input, parser, block) = self.claim(puzzles, buffer)?;
        let block = block.load(buffer);
        batch.records.clear();
        (batch.failure, batch.bytes) = (None, 0);

        let mut guess = None;
        if let Block::Text { length, rest } = block {
            batch.bytes = length as u64;
            guess = self.guess(ticket, input).and_then(|reader| parser.parse_ahead(reader, batch, length, rest));
        }
        let mut settled =
            self.turn.wait_while(self.settled.lock().unwrap(), |all| all.tickets < ticket.number).unwrap();
        self.settle(&mut settled, input, batch, |state, batch| match block {
            Block::Text { length, rest } => parser.settle(state, batch, length, rest, guess),
            Block::Items { items, end } => {
                for item in items {
                    batch.bytes += item.bytes;
                    batch.records.push(
                        parser.accept(item.puzzle),
                        item.solution,
                        Place { line: item.line, span: 0..0 },
                    );
                }
                end.map(|end| end.map_err(|error| format!(":{error}")))
            }
            Block::Failure(error) => Some(Err(format!(": {error}"))),
            Block::Range { .. } => unreachable!("the block has been loaded"),
        });
        drop(settled);
        self.turn.notify_all();

        if batch.len() > 1 {
            self.record_size.store(((batch.bytes as usize + batch.len() / 2) / batch.len()).clamp(82, 256), Relaxed);
        }
        batch.seal();
        Some(ticket)
    }

    /// The input that is being claimed from, opened if need be.
    fn open<'c>(&self, claims: &'c mut Claims) -> Option<&'c mut anyhow::Result<Source>> {
        if self.abandoned.load(Relaxed) > claims.input {
            (claims.input, claims.source) = (claims.input + 1, None);
        }
        let input = self.inputs.get(claims.input)?;
        Some(claims.source.get_or_insert_with(|| Source::open(input, self.options)))
    }

    fn claim(&self, puzzles: usize, buffer: &mut [u8]) -> Option<(Ticket, usize, Parser, Block)> {
        let mut claims = self.claims.lock().unwrap();
        let (block, is_json_lines) = match self.open(&mut claims)? {
            Ok(source) => (source.claim(puzzles, buffer, self.waits), source.is_json_lines),
            Err(_) => (Block::Failure(claims.source.take()?.err()?), false),
        };
        let (number, input) = (claims.tickets, claims.input);
        claims.tickets += 1;
        if block.is_last() {
            (claims.input, claims.source) = (input + 1, None);
        }
        let ticket = Ticket { number, is_last: claims.input == self.inputs.len() };
        Some((ticket, input, Parser { options: self.options, is_json_lines }, block))
    }

    /// The reader's likely state at this block, unless a guess is sure to fail.
    fn guess(&self, ticket: Ticket, input: usize) -> Option<Reader<'static>> {
        let settled = self.settled.lock().unwrap();
        let state = settled.input.as_ref().filter(|state| state.index == input && ticket.number > 0)?;
        (state.has_records && state.reader.is_reading_lines()).then_some(state.reader)
    }

    /// Numbers a block's records. `read` completes them, and tells if and how the input ends there.
    fn settle(
        &self,
        settled: &mut Settled,
        input: usize,
        batch: &mut Batch,
        read: impl FnOnce(&mut InputState, &mut Batch) -> Option<Result<(), String>>,
    ) {
        settled.input.take_if(|state| state.index != input);
        let state = settled.input.get_or_insert_with(|| self.start(input));
        batch.lines_before = state.lines;
        if self.abandoned.load(Relaxed) > input {
            batch.records.clear();
        } else if let Some(end) = read(state, batch) {
            let is_empty = !state.has_records && batch.records.len() == 0;
            let failure = end.err().or_else(|| is_empty.then(|| ": no puzzle found".into()));
            batch.failure = failure.map(|failure| format!("{}{failure}", state.name));
            self.abandoned.store(input + 1, Relaxed);
        }
        state.has_records |= batch.records.len() > 0;
        (batch.name, batch.reader, batch.header) = (state.name.clone(), state.reader, state.header.clone());
        (batch.records_before, batch.puzzles_before) = (settled.records, settled.puzzles);
        settled.records += batch.records.len() as u64;
        settled.puzzles += batch.len() as u64;
        settled.tickets += 1;
    }

    fn start(&self, index: usize) -> InputState {
        let form = match self.options.format {
            Format::Line => Form::Lines,
            Format::Csv => Form::Csv,
            Format::Grid => Form::Grids,
            Format::Auto | Format::Json | Format::Xml => Form::Any,
        };
        let (name, reader) = (self.inputs[index].to_string().into(), Reader::new(form, self.options.column));
        InputState { index, name, reader, header: None, unread: Vec::new(), lines: 0, has_records: false }
    }
}

impl Supply for Feed {
    type Item = Batch;

    fn fill(&self, batch: &mut Batch, size: usize) -> Option<Ticket> {
        self.fill(batch, size)
    }

    /// In bytes.
    fn total(&self) -> Option<u64> {
        let length = |input: &Input| match input {
            Input::File(path) => path.metadata().ok().filter(|metadata| metadata.is_file()).map(|file| file.len()),
            Input::Stdin => None,
            Input::Typed(text) => Some(text.len() as u64),
        };
        self.inputs.iter().map(length).sum()
    }

    fn share(batch: &Batch) -> (u64, u64) {
        (batch.bytes(), batch.len() as u64)
    }
}

/// A block that has been parsed from its second line on.
struct Guess {
    reader: Reader<'static>,
    second_line: usize,
    parsed: Parsed,
}

impl Parser {
    fn parse_ahead(self, reader: Reader<'static>, batch: &mut Batch, length: usize, rest: Rest) -> Option<Guess> {
        let second_line = MARGIN + 1 + memchr::memchr(b'\n', &batch.text[MARGIN..MARGIN + length])?;
        batch.records.push_grid(Grid::EMPTY, Place::default());
        let parsed = self.parse(reader, &batch.text, second_line..MARGIN + length, rest, 1, &mut batch.records);
        Some(Guess { reader, second_line, parsed })
    }

    fn settle(
        self,
        state: &mut InputState,
        batch: &mut Batch,
        length: usize,
        rest: Rest,
        mut guess: Option<Guess>,
    ) -> Option<Result<(), String>> {
        let start = MARGIN.saturating_sub(state.unread.len());
        let end = start + state.unread.len() + length;
        batch.text.splice(start..MARGIN, state.unread.drain(..));
        guess.take_if(|_| end != MARGIN + length);

        let confirmed = guess.and_then(|Guess { reader, second_line, parsed }| {
            let mut head = Records::default();
            let first = self.parse(state.reader, &batch.text, start..second_line, Rest::More, 0, &mut head);
            let is_one_puzzle = first.unread.is_empty() && (first.lines, head.grids.len(), head.len()) == (1, 1, 1);
            (is_one_puzzle && first.reader == reader).then(|| batch.records.replace_first(head))?;
            Some(parsed)
        });
        let parsed = confirmed.unwrap_or_else(|| {
            batch.records.clear();
            self.parse(state.reader, &batch.text, start..end, rest, 0, &mut batch.records)
        });
        state.unread.extend_from_slice(&batch.text[parsed.unread]);
        state.reader = parsed.reader;
        state.header = state.header.take().or(parsed.header);
        state.lines += parsed.lines as u64;

        if let Some(bad) = batch.records.bad.pop_if(|bad| bad.fault.is_fatal()) {
            Some(Err(format!(":{}: {}", state.lines, bad.fault)))
        } else if state.unread.len() > RECORD_LIMIT {
            Some(Err(format!(":{}: the line or record is longer than the limit of 1 MiB", state.lines + 1)))
        } else {
            (rest == Rest::Nothing).then_some(Ok(()))
        }
    }

    /// Adds the records in a part of `text`, which has `lines` lines before it.
    fn parse(
        self,
        mut reader: Reader<'static>,
        text: &[u8],
        part: Range<usize>,
        rest: Rest,
        lines: usize,
        into: &mut Records,
    ) -> Parsed {
        let place = |line, span: Range<usize>| Place {
            line: lines + line,
            span: part.start + span.start..part.start + span.end,
        };
        let mut records = reader.records(&text[part.clone()], rest);
        if self.is_json_lines {
            while let Some((line, span)) = records.next_line() {
                let place = place(records.lines_read(), span);
                json::read_line(line, self.options.column, |item, is_only| {
                    let span = if is_only { place.span.clone() } else { 0..0 };
                    into.push(self.accept(item.puzzle), item.solution, Place { span, ..place });
                });
            }
        } else {
            loop {
                while let Some((grid, span)) = records.next_plain() {
                    into.push_grid(grid, place(records.lines_read(), span));
                }
                let Some(record) = records.next() else { break };
                into.push(self.accept(record.puzzle), None, place(record.line, record.span));
            }
        }
        let (header, lines) = (records.header().map(Arc::from), lines + records.lines_read());
        let unread = part.start + records.bytes_read()..part.end;
        Parsed { reader, header, lines, unread }
    }

    fn accept(self, puzzle: Result<Puzzle, Fault>) -> Result<Puzzle, Fault> {
        match puzzle {
            Ok(Puzzle::Pencilmarks(_)) if self.options.refuse_pencilmarks => Err(Fault::Pencilmarks),
            puzzle => puzzle,
        }
    }
}
