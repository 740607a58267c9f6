//! Shares the inputs out among threads, which parse side by side.
//!
//! A thread *claims* the next block of bytes, and parses it ahead of its turn, on the guess that the parser will be in
//! the state that it was last seen in. Then, in input order, it *settles* the block. For lines, CSV and JSON Lines the
//! guess holds, and nothing is left to do. Otherwise, as when a grid straddles two blocks, it parses the block there.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Condvar, Mutex};

use ninefold_core::parse::{Rest, Table};

use super::batch::{Batch, Origin};
use super::parser::{Advance, Parser};
use super::source::Source;
use super::store::Store;
use super::{Cause, Error, Input, Options, detect};

/// The bytes that a record is taken to have when a block is sized. The upper bound keeps a block in a core's cache.
const RECORD_SIZES: std::ops::RangeInclusive<usize> = 82..=256;

/// A batch's place in the order.
#[derive(Clone, Copy, Debug)]
pub struct Ticket {
    /// The batch's number, from 0 and without gaps.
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
    /// Tells that another block has been settled.
    turn: Condvar,
    /// The mean size of a record in a recent block, in bytes.
    record_size: AtomicUsize,
    /// The bytes that the parser has left unread. A block is no shorter, so that a long record is not read over and
    /// over as it grows.
    backlog: AtomicUsize,
    /// The inputs before this index are over. An error ends one early, and its remaining blocks are then dropped.
    finished: AtomicUsize,
}

/// How far the inputs have been handed out.
#[derive(Default)]
struct Claims<'c> {
    tickets: u64,
    /// The index of the input that blocks are being taken from.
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

/// How far one input has been settled.
struct InputState<'c> {
    index: usize,
    origin: Origin,
    /// The parser after the last block, once there has been one.
    parser: Option<Parser<'c>>,
    /// The start of a record that the last block cut.
    unread: Vec<u8>,
    lines: u64,
    has_records: bool,
}

/// A block that has been parsed ahead of its turn.
struct EarlyParse<'c> {
    before: Parser<'c>,
    after: Parser<'c>,
    advance: Advance,
}

impl<'c> Feed<'c> {
    /// Makes a feed of these inputs, in their order. None is opened before it is needed.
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

    /// The inputs that it reads.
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
        self.preview(|store, table, _| {
            if table.is_none() {
                return if store.len() > 0 { Some(false) } else { None };
            }
            // A field of less than half a grid, such as `NaN`, is a solution that has yet to be filled in.
            let solutions = &store.solutions[store.places.first()?.solutions.range()];
            Some(solutions.iter().any(|solution| solution.range().len() > 81 / 2))
        })
    }

    /// Whether there is only one record. It waits for a second, unless a person is typing.
    pub fn has_one_record(&self) -> bool {
        let decide = |store: &Store, _: Option<&Table>, is_all| match store.len() {
            2.. => Some(false),
            _ if is_all => Some(true),
            _ => None,
        };
        self.inputs.len() == 1 && self.preview(decide)
    }

    /// Shows `decide` the records of ever more of the first input, and whether they are all, until it decides. If it
    /// never does, the answer is false. Nothing is taken from the input.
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
            let decision = decide(&store, parser.table(), is_all || has_failed || is_terminal);
            if has_failed { decision.or(Some(false)) } else { decision }
        });
        match decision {
            Ok(decision) => decision == Some(true),
            Err(error) => {
                claims.open = Some(Err(error.into()));
                false
            }
        }
    }

    /// Puts the next records, about `puzzles` of them and maybe none, into `batch`. Returns `None` after the last.
    ///
    /// Any number of threads may call this at once, each with a batch of its own.
    pub fn fill(&self, batch: &mut Batch, puzzles: usize) -> Option<Ticket> {
        let size = (puzzles * self.record_size.load(Relaxed)).max(self.backlog.load(Relaxed));
        let claim = self.claim(&mut batch.text, size)?;
        let ticket = claim.ticket;
        batch.bytes = batch.text.len() as u64;
        batch.store.clear();
        batch.store.refuse_pencilmarks = self.options.refuse_pencilmarks;
        batch.store.needs_solutions = self.options.needs_solutions;
        let early = self.parse_ahead(&claim, batch);

        let mut settled =
            self.turn.wait_while(self.settled.lock().unwrap(), |all| all.tickets < ticket.number).unwrap();
        self.settle(&mut settled, claim, early, batch);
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

    /// Reads the next block, of about `size` bytes, into `text`.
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
        let before = match &self.settled.lock().unwrap().input {
            Some(state) if state.index == claim.input && state.unread.is_empty() => state.parser.clone()?,
            _ => return None,
        };
        let mut after = before.clone();
        let advance = after.parse(&batch.text, rest, &mut batch.store);
        Some(EarlyParse { before, after, advance })
    }

    /// Completes a block's records, and numbers them.
    fn settle(&self, settled: &mut Settled<'c>, claim: Claim<'c>, early: Option<EarlyParse<'c>>, batch: &mut Batch) {
        settled.input.take_if(|state| state.index != claim.input);
        let state = settled.input.get_or_insert_with(|| InputState::new(claim.input, &self.inputs[claim.input]));
        batch.lines_before = state.lines;
        batch.error = None;
        if self.finished.load(Relaxed) > claim.input {
            batch.store.clear();
        } else if let Err((cause, line)) = state.read(claim.block, early, batch) {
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
        early: Option<EarlyParse<'c>>,
        batch: &mut Batch,
    ) -> Result<(), (Cause, Option<u64>)> {
        let (first_parser, rest) = block.map_err(|cause| (cause, None))?;
        let parser = self.parser.get_or_insert(first_parser);
        let advance = match early.filter(|early| early.before == *parser && self.unread.is_empty()) {
            Some(early) => {
                *parser = early.after;
                early.advance
            }
            None => {
                batch.store.clear();
                batch.text.splice(..0, self.unread.drain(..));
                parser.parse(&batch.text, rest, &mut batch.store)
            }
        };
        self.unread.extend_from_slice(&batch.text[advance.bytes..]);
        self.origin.is_json = matches!(parser, Parser::Json(_));
        self.origin.table = parser.table().copied();
        self.origin.header = self.origin.header.take().or(advance.header);
        self.has_records |= batch.store.len() > 0;
        if let Some((cause, line)) = advance.error {
            return Err((cause, Some(self.lines + line as u64)));
        }
        self.lines += advance.lines as u64;
        if rest == Rest::Nothing && !self.has_records { Err((Cause::NoPuzzle, None)) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// One thread never guesses wrongly, so this plays two: the second parses ahead before the first has settled.
    #[test]
    fn a_block_that_was_parsed_from_a_stale_state_is_parsed_again() {
        let empty = ".".repeat(81);
        let full = "123456789456789123789123456214365897365897214897214365531642978642978531978531642";
        // By itself the full grid is a puzzle. But after a line with a solution, it is one that has lost its puzzle.
        let lines = [format!("{empty}\n"), format!("{empty} {full}\n"), format!("{full}\n")];
        let feed = Feed::new(vec![Input::Text(lines.concat().into())], Options::default());
        feed.fill(&mut Batch::default(), 1).unwrap();

        let claimed = [&lines[1], &lines[2]].map(|line| {
            let mut batch = Batch::default();
            let claim = feed.claim(&mut batch.text, line.len()).unwrap();
            let early = feed.parse_ahead(&claim, &mut batch);
            assert_eq!((&batch.text[..], batch.len()), (line.as_bytes(), 1));
            (claim, early, batch)
        });
        let puzzles_and_faults = claimed.map(|(claim, early, mut batch)| {
            feed.settle(&mut feed.settled.lock().unwrap(), claim, early, &mut batch);
            (batch.len(), batch.store.bad.len())
        });
        assert_eq!(puzzles_and_faults, [(1, 0), (0, 1)]);
    }
}
