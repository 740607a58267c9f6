//! Puts the threads' pages of output back in order.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::Write;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::{mem, thread};

use anyhow::{Error, Result, anyhow, ensure};

use super::messages::{Messages, Notes, Status, Topic};
use super::{Destination, Progress};

/// The most bytes in parked pages. Past it, a thread that parks one waits, so that one slow batch can't fill the memory.
const MAX_PARKED_BYTES: usize = 16 << 20;

/// What a page is taken to need beside its text, so that the number of empty ones is bounded too.
const PAGE_OVERHEAD: usize = 1 << 10;

/// A page that grows past this is written before its batch is done; see [`Output::spill`].
const SPILL_BYTES: usize = 1 << 20;

/// What one batch prints.
#[derive(Default)]
struct Page {
    heading: Vec<u8>,
    bytes: Vec<u8>,
    notes: Notes,
    status: Status,
    is_incomplete: bool,
    progress: Progress,
}

impl Page {
    fn memory(&self) -> usize {
        self.bytes.capacity() + PAGE_OVERHEAD
    }
}

#[derive(Default)]
struct Queue {
    /// The ticket whose page is written next.
    next: u64,
    /// The pages that were done before their turn, by ticket.
    parked: BTreeMap<u64, Page>,
    parked_bytes: usize,
    /// The buffers of parked pages that have been written, for the next threads that park one.
    free_buffers: Vec<Vec<u8>>,
    error: Option<Error>,
}

/// Where the pages end up, and what has come of them so far.
struct Outlet {
    destination: Destination,
    /// The heading that has been written.
    heading: Vec<u8>,
    messages: Messages,
    status: Status,
}

/// Takes pages in any order, and writes them in the order of their tickets.
pub(super) struct Sink {
    queue: Mutex<Queue>,
    /// Tells that the turn has passed on, or that the run is aborted.
    moved: Condvar,
    /// Only the thread whose turn it is takes this lock.
    outlet: Mutex<Outlet>,
}

impl Sink {
    pub fn new(destination: Destination, total: Option<u64>, is_quiet: bool) -> Self {
        let messages = Messages::new(total, is_quiet || !destination.is_terminal());
        let outlet = Outlet { destination, heading: Vec::new(), messages, status: Status::Success };
        Self { queue: Mutex::default(), moved: Condvar::new(), outlet: Mutex::new(outlet) }
    }

    pub fn is_open(&self) -> bool {
        self.queue().error.is_none()
    }

    /// Ends the run. The first error is its cause.
    pub fn abort(&self, error: Error) {
        self.queue().error.get_or_insert(error);
        self.moved.notify_all();
    }

    pub fn finish(self) -> Result<(Status, Destination)> {
        let error = self.queue().error.take();
        let outlet = self.outlet.into_inner().unwrap_or_else(PoisonError::into_inner);
        outlet.messages.finish();
        error.map_or(Ok((outlet.status, outlet.destination)), Err)
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Writes a page if it is its turn, and otherwise parks it. Either way, `page` is left ready for another batch.
    fn submit(&self, ticket: u64, page: &mut Page) -> Result<()> {
        let mut queue = self.queue();
        if queue.next == ticket {
            drop(queue);
            self.write(page)?;
            return self.write_parked();
        }
        let fresh = Page { bytes: queue.free_buffers.pop().unwrap_or_default(), ..Page::default() };
        queue.parked_bytes += page.memory();
        queue.parked.insert(ticket, mem::replace(page, fresh));
        let is_full =
            |queue: &mut Queue| queue.parked_bytes > MAX_PARKED_BYTES && queue.next < ticket && queue.error.is_none();
        drop(self.moved.wait_while(queue, is_full));
        Ok(())
    }

    /// Passes the turn on, and writes pages for as long as the next one is parked.
    fn write_parked(&self) -> Result<()> {
        while let Some(mut page) = self.pass_turn() {
            self.write(&mut page)?;
            self.queue().free_buffers.push(page.bytes);
        }
        Ok(())
    }

    /// Moves to the next ticket, and returns its page if that is parked.
    fn pass_turn(&self) -> Option<Page> {
        let mut queue = self.queue();
        let next = queue.next + 1;
        let page = queue.parked.remove(&next);
        queue.next = next;
        queue.parked_bytes -= page.as_ref().map_or(0, Page::memory);
        drop(queue);
        self.moved.notify_all();
        page
    }

    fn wait_turn(&self, ticket: u64) -> Result<()> {
        let queue = self.moved.wait_while(self.queue(), |queue| queue.next != ticket && queue.error.is_none());
        ensure!(queue.is_ok_and(|queue| queue.error.is_none()), "another thread has failed");
        Ok(())
    }

    /// Writes a page so far and shows how far its next puzzle has come, if it is that page's turn.
    fn show_part(&self, ticket: u64, page: &mut Page, part: f64) -> Result<()> {
        ensure!(self.is_open(), "another thread has failed");
        if self.queue().next == ticket {
            if !page.bytes.is_empty() {
                self.write(page)?;
            }
            self.outlet.lock().unwrap_or_else(PoisonError::into_inner).messages.show_part(part);
        }
        Ok(())
    }

    /// Writes a page and empties it. It must be that page's turn.
    fn write(&self, page: &mut Page) -> Result<()> {
        let mut outlet = self.outlet.lock().unwrap_or_else(PoisonError::into_inner);
        let Outlet { destination, heading, messages, status } = &mut *outlet;
        if !page.heading.is_empty() && page.heading != *heading {
            ensure!(heading.is_empty(), "the inputs have different columns; give them one at a time");
            destination.write_all(&page.heading)?;
            heading.clone_from(&page.heading);
        }
        messages.report(mem::take(&mut page.notes), mem::take(&mut page.progress));
        destination.write_all(&page.bytes)?;
        if page.is_incomplete {
            destination.discard();
        }
        *status = page.status.max(*status);
        page.bytes.clear();
        Ok(())
    }
}

/// Where a thread puts what its batch prints, and how it went.
pub struct Output<'s> {
    sink: &'s Sink,
    ticket: u64,
    page: Page,
}

impl<'s> Output<'s> {
    pub(super) fn new(sink: &'s Sink) -> Self {
        Self { sink, ticket: 0, page: Page::default() }
    }

    pub(super) fn begin(&mut self, ticket: u64, progress: Progress) {
        self.ticket = ticket;
        self.page.progress = progress;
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

    /// Adds a line for standard error. Past ten on a topic, they are only counted.
    pub fn note(&mut self, topic: Topic, message: impl Display) {
        self.page.notes.add(topic, message);
    }

    /// Tells that some input is missing from the output, which must then replace no file.
    pub fn mark_incomplete(&mut self) {
        self.page.is_incomplete = true;
        self.raise(Status::Error);
    }

    /// Returns once every earlier batch is written. What the thread does next is thus done in input order, as is
    /// needed to drop duplicates.
    pub fn wait_turn(&mut self) -> Result<()> {
        self.sink.wait_turn(self.ticket)
    }

    /// Tells which part of the work on one slow puzzle is done, from 0 to 1. It fails once the run is aborted.
    pub fn show_part(&mut self, part: f64) -> Result<()> {
        self.sink.show_part(self.ticket, &mut self.page, part)
    }

    /// Writes the bytes so far, in their turn, if they are many. It bounds the memory of a command that prints a lot.
    #[inline]
    pub fn spill(&mut self) -> Result<()> {
        if self.page.bytes.len() >= SPILL_BYTES {
            self.wait_turn()?;
            self.sink.write(&mut self.page)?;
        }
        Ok(())
    }
}

impl Drop for Output<'_> {
    /// A panic aborts the run, or else the other threads would wait for this one's page for ever.
    fn drop(&mut self) {
        if thread::panicking() {
            self.sink.abort(anyhow!("a thread has panicked"));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_thread_waits_while_too_much_is_parked() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out");
        let sink = &Sink::new(Destination::open(Some(&path), &[]).unwrap(), None, false);
        let page = |text: &str, capacity| {
            let mut bytes = Vec::with_capacity(capacity);
            bytes.extend(text.bytes());
            Page { bytes, ..Page::default() }
        };
        sink.submit(1, &mut page("b", MAX_PARKED_BYTES / 2)).unwrap();
        thread::scope(|scope| {
            let (sender, has_returned) = mpsc::channel();
            scope.spawn(move || sender.send(sink.submit(2, &mut page("c", MAX_PARKED_BYTES / 2)).is_ok()));
            while sink.queue().parked.len() < 2 {
                thread::yield_now();
            }
            // A thread that is held stays held however long this is, so a slow machine can't fail the test.
            let is_held = has_returned.recv_timeout(Duration::from_millis(100)).is_err();
            sink.submit(0, &mut page("a", 1)).unwrap();
            assert!(is_held && has_returned.recv() == Ok(true));
        });
        assert_eq!(sink.queue().parked_bytes, 0);
    }
}
