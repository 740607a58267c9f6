//! Shares the inputs out among threads, which parse side by side.
//!
//! A thread *claims* the next block of bytes, and parses it ahead of its turn, on the guess that the parser will be in
//! the state that it was last seen in. Then, in input order, it *settles* the block. For lines, CSV and JSON Lines the
//! guess holds, and nothing is left to do. Otherwise, as when a grid straddles two blocks, it parses the block there.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Condvar, Mutex};

use ninefold_core::parse::{Rest, Table};

use super::batch::{Batch, Origin};
use super::parser::{Parser, Progress};
use super::source::Source;
use super::store::Store;
use super::{Cause, Error, Input, Options, detect};

/// The bytes that a record is taken to have when a block is sized. The upper bound keeps a block in a core's cache.
const RECORD_SIZES: std::ops::RangeInclusive<usize> = 82..=256;

/// A batch's place in the order.
#[derive(Clone, Copy, Debug)]
pub struct Ticket {
    /// From 0, without gaps.
    pub number: u64,
    /// Whether it is known that no batch follows.
    pub is_last: bool,
}

/// The inputs of a run, as one series of batches.
pub struct Feed<'c> {
    inputs: Vec<Input>,
    options: Options<'c>,
    waits_for_full_batches: bool,
    claims: Mutex<Claims<'c>>,
    settled: Mutex<Settled<'c>>,
    turn: Condvar,
    /// The bytes of a record, lately.
    record_size: AtomicUsize,
    /// The bytes that the parser has left unread. A block is no shorter, so that a long record is not read over and
    /// over as it grows.
    backlog: AtomicUsize,
    /// How many inputs are over, which one may be before its last block.
    finished: AtomicUsize,
}

#[derive(Default)]
struct Claims<'c> {
    tickets: u64,
    input: usize,
    /// That input, with the parser that it starts with.
    open: Option<Result<(Source, Parser<'c>), Cause>>,
}

/// A block that a thread has claimed.
struct Claim<'c> {
    ticket: Ticket,
    input: usize,
    /// The parser that the input starts with, and what follows the block.
    block: Result<(Parser<'c>, Rest), Cause>,
}

/// The state after the last block that has been settled.
#[derive(Default)]
struct Settled<'c> {
    tickets: u64,
    records: u64,
    puzzles: u64,
    input: Option<InputState<'c>>,
}

struct InputState<'c> {
    index: usize,
    origin: Origin,
    /// It is there from the first block on.
    parser: Option<Parser<'c>>,
    unread: Vec<u8>,
    lines: u64,
    has_records: bool,
}

/// A block that has been parsed ahead of its turn.
struct EarlyParse<'c> {
    before: Parser<'c>,
    after: Parser<'c>,
    progress: Progress,
}

impl<'c> Feed<'c> {
    /// Nothing is opened before it is needed.
    pub fn new(inputs: Vec<Input>, options: Options<'c>) -> Self {
        Self {
            inputs,
            options,
            waits_for_full_batches: false,
            claims: Mutex::default(),
            settled: Mutex::default(),
            turn: Condvar::new(),
            record_size: AtomicUsize::new(*RECORD_SIZES.start()),
            backlog: AtomicUsize::new(0),
            finished: AtomicUsize::new(0),
        }
    }

    /// What it reads.
    pub fn inputs(&self) -> &[Input] {
        &self.inputs
    }

    /// From now on, a batch is as large as is asked for, even if that means waiting for a pipe.
    pub fn wait_for_full_batches(&mut self) {
        self.waits_for_full_batches = true;
    }

    /// From now on, a puzzle with pencilmarks is a bad record.
    pub fn refuse_pencilmarks(&mut self) {
        self.options.refuse_pencilmarks = true;
    }

    /// From now on, solutions that can't be matched with their puzzles end an input.
    pub fn need_solutions(&mut self) {
        self.options.needs_solutions = true;
    }

    /// Whether the first input is a CSV with solutions. It waits for that input's first puzzle.
    pub fn starts_with_solutions(&self) -> bool {
        self.preview(|store, table, _| match table {
            // A column of `NaN` is waiting to be filled in.
            Some(_) => store.places.first().map(|first| {
                store.solutions[first.solutions.range()].iter().any(|solution| solution.range().len() > 81 / 2)
            }),
            None => (store.len() > 0).then_some(false),
        })
    }

    /// Whether there is only one record. It waits for a second, unless a person is typing.
    pub fn has_one_record(&self) -> bool {
        self.inputs.len() == 1
            && self.preview(|store, _, is_all| (store.len() > 1 || is_all).then_some(store.len() <= 1))
    }

    /// Shows `decide` the records of ever more of the first input, and whether they are all, until it decides.
    fn preview(&self, decide: impl Fn(&Store, Option<&Table>, bool) -> Option<bool>) -> bool {
        let mut claims = self.claims.lock().unwrap();
        let Some(Ok((source, parser))) = self.open(&mut claims) else { return false };
        let is_terminal = source.is_terminal;
        let decision = source.peek(|text, is_all| {
            let mut parser = parser.clone();
            let mut store = Store::default();
            let rest = if is_all {
                Rest::Nothing
            } else if is_terminal {
                Rest::Typed
            } else {
                Rest::More
            };
            let has_failed = parser.parse(text, rest, &mut store).error.is_some();
            decide(&store, parser.table(), is_all || has_failed || is_terminal).or(has_failed.then_some(false))
        });
        match decision {
            Ok(decision) => decision == Some(true),
            Err(error) => {
                claims.open = Some(Err(error.into()));
                false
            }
        }
    }

    /// Puts the next records, about `puzzles` of them and maybe none, into `batch`.
    pub fn fill(&self, batch: &mut Batch, puzzles: usize) -> Option<Ticket> {
        let size = (puzzles * self.record_size.load(Relaxed)).max(self.backlog.load(Relaxed));
        let claim = self.claim(&mut batch.text, size)?;
        let ticket = claim.ticket;
        batch.bytes = batch.text.len() as u64;
        batch.store.clear();
        batch.store.refuse_pencilmarks = self.options.refuse_pencilmarks;
        batch.store.needs_solutions = self.options.needs_solutions;
        let guess = self.parse_ahead(&claim, batch);

        let mut settled =
            self.turn.wait_while(self.settled.lock().unwrap(), |all| all.tickets < ticket.number).unwrap();
        self.settle(&mut settled, claim, guess, batch);
        drop(settled);
        self.turn.notify_all();

        if batch.len() > 1 {
            let record_size = (batch.text.len() + batch.len() / 2) / batch.len();
            self.record_size.store(record_size.clamp(*RECORD_SIZES.start(), *RECORD_SIZES.end()), Relaxed);
        }
        batch.seal();
        Some(ticket)
    }

    /// The input that is being claimed from, opened if need be.
    fn open<'a>(&self, claims: &'a mut Claims<'c>) -> Option<&'a mut Result<(Source, Parser<'c>), Cause>> {
        if self.finished.load(Relaxed) > claims.input {
            claims.input += 1;
            claims.open = None;
        }
        let input = self.inputs.get(claims.input)?;
        Some(claims.open.get_or_insert_with(|| {
            let mut source = Source::open(input)?;
            let format = source.peek(|text, is_all| detect::format(text, is_all, self.options.format))?;
            Ok((source, Parser::new(format.unwrap_or(Ok(self.options.format))?, self.options.column)))
        }))
    }

    fn claim(&self, text: &mut Vec<u8>, size: usize) -> Option<Claim<'c>> {
        let mut claims = self.claims.lock().unwrap();
        let block = match self.open(&mut claims)? {
            Ok((source, parser)) => source
                .read(text, size, self.waits_for_full_batches)
                .map(|rest| (parser.clone(), rest))
                .map_err(Cause::from),
            Err(cause) => Err(cause.clone()),
        };
        let number = claims.tickets;
        let input = claims.input;
        claims.tickets += 1;
        if !matches!(block, Ok((_, Rest::More | Rest::Typed))) {
            claims.input += 1;
            claims.open = None;
        }
        Some(Claim { ticket: Ticket { number, is_last: claims.input == self.inputs.len() }, input, block })
    }

    /// Parses a block from the parser's last known state, unless the last block shows that a guess would fail.
    fn parse_ahead(&self, claim: &Claim, batch: &mut Batch) -> Option<EarlyParse<'c>> {
        let &(_, rest) = claim.block.as_ref().ok()?;
        let before = {
            let settled = self.settled.lock().unwrap();
            settled
                .input
                .as_ref()
                .filter(|state| state.index == claim.input && state.unread.is_empty())?
                .parser
                .clone()?
        };
        let mut after = before.clone();
        let progress = after.parse(&batch.text, rest, &mut batch.store);
        Some(EarlyParse { before, after, progress })
    }

    /// Completes a block's records, and numbers them.
    fn settle(&self, settled: &mut Settled<'c>, claim: Claim<'c>, guess: Option<EarlyParse<'c>>, batch: &mut Batch) {
        settled.input.take_if(|state| state.index != claim.input);
        let state = settled.input.get_or_insert_with(|| InputState::new(claim.input, &self.inputs[claim.input]));
        batch.lines_before = state.lines;
        batch.error = None;
        if self.finished.load(Relaxed) > claim.input {
            batch.store.clear();
        } else if let Err((cause, line)) = state.read(claim.block, guess, batch) {
            batch.error = Some(Error { input: state.origin.name.clone(), line, cause });
            self.finished.store(claim.input + 1, Relaxed);
        }
        self.backlog.store(state.unread.len(), Relaxed);
        batch.origin.clone_from(&state.origin);
        batch.records_before = settled.records;
        batch.puzzles_before = settled.puzzles;
        settled.records += batch.store.len() as u64;
        settled.puzzles += batch.len() as u64;
        settled.tickets += 1;
    }
}

impl<'c> InputState<'c> {
    fn new(index: usize, input: &Input) -> Self {
        let origin = Origin { name: input.to_string().into(), ..Origin::default() };
        Self { index, origin, parser: None, unread: Vec::new(), lines: 0, has_records: false }
    }

    /// Reads the input's next block, which is in `batch`. An error ends the input, and may have a line.
    fn read(
        &mut self,
        block: Result<(Parser<'c>, Rest), Cause>,
        guess: Option<EarlyParse<'c>>,
        batch: &mut Batch,
    ) -> Result<(), (Cause, Option<u64>)> {
        let (first_parser, rest) = block.map_err(|cause| (cause, None))?;
        let parser = self.parser.get_or_insert(first_parser);
        let progress = match guess.filter(|guess| guess.before == *parser && self.unread.is_empty()) {
            Some(guess) => {
                *parser = guess.after;
                guess.progress
            }
            None => {
                batch.store.clear();
                batch.text.splice(..0, self.unread.drain(..));
                parser.parse(&batch.text, rest, &mut batch.store)
            }
        };
        self.unread.extend_from_slice(&batch.text[progress.bytes..]);
        self.origin.is_json = matches!(parser, Parser::Json(_));
        self.origin.table = parser.table().copied();
        self.origin.header = self.origin.header.take().or(progress.header);
        self.has_records |= batch.store.len() > 0;
        if let Some((cause, line)) = progress.error {
            return Err((cause, Some(self.lines + line as u64)));
        }
        self.lines += progress.lines as u64;
        if rest == Rest::Nothing && !self.has_records { Err((Cause::NoPuzzle, None)) } else { Ok(()) }
    }
}
