//! Puts the threads' pages of output back in order.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::Write;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::{mem, thread};

use anyhow::{Error, Result, anyhow, bail, ensure};

use super::Destination;
use super::messages::{Kind, Messages, Notes, Status};

/// The most bytes in pages that wait for an earlier one. Past it, their threads wait too.
const PARKING: usize = 16 << 20;

/// A page that grows past this is written early, if its thread asks.
const LARGE: usize = 1 << 20;

/// What one batch prints.
#[derive(Default)]
struct Page {
    heading: Vec<u8>,
    bytes: Vec<u8>,
    notes: Notes,
    status: Status,
    is_incomplete: bool,
    share: u64,
    puzzles: u64,
}

impl Page {
    fn weight(&self) -> usize {
        self.bytes.capacity() + 1024
    }
}

#[derive(Default)]
struct Queue {
    /// The ticket whose page is written next.
    next: u64,
    parked: BTreeMap<u64, Page>,
    weight: usize,
    spare: Vec<Vec<u8>>,
    error: Option<Error>,
}

struct Writer<'d> {
    destination: &'d mut Destination,
    heading: Vec<u8>,
    messages: Messages,
    status: Status,
}

pub(super) struct Sink<'d> {
    queue: Mutex<Queue>,
    moved: Condvar,
    /// Only the thread whose turn it is takes it.
    writer: Mutex<Writer<'d>>,
}

impl<'d> Sink<'d> {
    pub fn new(destination: &'d mut Destination, total: Option<u64>, is_quiet: bool) -> Self {
        let messages = Messages::new(total, is_quiet || !destination.is_terminal());
        let writer = Writer { destination, heading: Vec::new(), messages, status: Status::Success };
        Self { queue: Mutex::default(), moved: Condvar::new(), writer: Mutex::new(writer) }
    }

    pub fn is_open(&self) -> bool {
        self.queue().error.is_none()
    }

    /// Ends the run. The first error is its cause.
    pub fn abort(&self, error: Error) {
        self.queue().error.get_or_insert(error);
        self.moved.notify_all();
    }

    pub fn finish(self) -> Result<Status> {
        let error = self.queue().error.take();
        let writer = self.writer.into_inner().unwrap_or_else(PoisonError::into_inner);
        writer.messages.finish();
        error.map_or(Ok(writer.status), Err)
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A sink without the lifetime of its destination.
trait Order: Sync {
    fn submit(&self, ticket: u64, page: &mut Page) -> Result<()>;
    fn wait(&self, ticket: u64) -> Result<()>;
    fn write(&self, page: &mut Page) -> Result<()>;
    fn abort(&self, error: Error);
}

impl Order for Sink<'_> {
    fn submit(&self, ticket: u64, page: &mut Page) -> Result<()> {
        let mut queue = self.queue();
        if queue.next != ticket {
            let bytes = queue.spare.pop().unwrap_or_default();
            queue.weight += page.weight();
            queue.parked.insert(ticket, mem::replace(page, Page { bytes, ..Page::default() }));
            drop(
                self.moved
                    .wait_while(queue, |queue| queue.weight > PARKING && queue.next < ticket && queue.error.is_none()),
            );
            return Ok(());
        }
        drop(queue);
        self.write(page)?;
        let mut written = None;
        loop {
            let mut queue = self.queue();
            queue.spare.extend(written.take());
            queue.next += 1;
            let next = queue.next;
            let parked = queue.parked.remove(&next);
            queue.weight -= parked.as_ref().map_or(0, Page::weight);
            drop(queue);
            self.moved.notify_all();
            let Some(mut page) = parked else { return Ok(()) };
            self.write(&mut page)?;
            written = Some(page.bytes);
        }
    }

    fn wait(&self, ticket: u64) -> Result<()> {
        let queue = self.moved.wait_while(self.queue(), |queue| queue.next != ticket && queue.error.is_none());
        if queue.is_ok_and(|queue| queue.error.is_none()) { Ok(()) } else { bail!("another thread has failed") }
    }

    fn write(&self, page: &mut Page) -> Result<()> {
        let mut writer = self.writer.lock().unwrap_or_else(PoisonError::into_inner);
        let Writer { destination, heading, messages, status } = &mut *writer;
        if !page.heading.is_empty() && page.heading != *heading {
            ensure!(heading.is_empty(), "the inputs have different columns; give them one at a time");
            destination.write_all(&page.heading)?;
            heading.clone_from(&page.heading);
        }
        messages.report(mem::take(&mut page.notes), mem::take(&mut page.share), mem::take(&mut page.puzzles));
        destination.write_all(&page.bytes)?;
        if page.is_incomplete {
            destination.discard();
        }
        *status = page.status.max(*status);
        page.bytes.clear();
        Ok(())
    }

    fn abort(&self, error: Error) {
        Sink::abort(self, error);
    }
}

/// Where a thread puts what its batch prints, and how it went.
pub struct Output<'s> {
    sink: &'s dyn Order,
    ticket: u64,
    page: Page,
}

impl<'s> Output<'s> {
    pub(super) fn new(sink: &'s Sink) -> Self {
        Self { sink, ticket: 0, page: Page::default() }
    }

    pub(super) fn begin(&mut self, ticket: u64, share: u64, puzzles: u64) {
        (self.ticket, self.page.share, self.page.puzzles) = (ticket, share, puzzles);
        self.page.heading.clear();
    }

    pub(super) fn submit(&mut self) -> Result<()> {
        self.sink.submit(self.ticket, &mut self.page)
    }

    /// The bytes for standard output.
    #[inline]
    pub fn bytes(&mut self) -> &mut Vec<u8> {
        &mut self.page.bytes
    }

    /// What is written once, before all else. Batches that have one must agree on it.
    pub fn heading(&mut self) -> &mut Vec<u8> {
        &mut self.page.heading
    }

    /// Raises the exit status to at least this.
    #[inline]
    pub fn raise(&mut self, status: Status) {
        self.page.status = self.page.status.max(status);
    }

    /// A line for standard error. Past ten of a kind, they are only counted.
    pub fn note(&mut self, kind: Kind, message: impl Display) {
        self.page.notes.add(kind, message);
    }

    /// Tells that some input is missing from the output, which must then replace no file.
    pub fn mark_incomplete(&mut self) {
        self.page.is_incomplete = true;
        self.raise(Status::Error);
    }

    /// Returns once every earlier batch is written. What the thread does next is thus done in input order, as is
    /// needed to drop duplicates.
    pub fn wait_turn(&mut self) -> Result<()> {
        self.sink.wait(self.ticket)
    }

    /// Writes the bytes so far, in their turn, if they are many. It bounds the memory of a command that prints a lot.
    #[inline]
    pub fn spill(&mut self) -> Result<()> {
        if self.page.bytes.len() < LARGE {
            Ok(())
        } else {
            self.wait_turn().and_then(|()| self.sink.write(&mut self.page))
        }
    }
}

impl Drop for Output<'_> {
    /// The other threads would wait for this one's page for ever.
    fn drop(&mut self) {
        if thread::panicking() {
            self.sink.abort(anyhow!("a thread has panicked"));
        }
    }
}
