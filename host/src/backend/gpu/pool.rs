//! The streams that a run's threads share. They are few, so that the device's memory does not grow with the cores.

use std::sync::{Condvar, Mutex};

use super::stream::Stream;

/// Enough to fill the device several times over, since a stream is also held while the host fills and reads it.
const MAX_STREAMS: usize = 32;

/// Pinned memory is slow to allocate, so streams are kept for the next launch.
#[derive(Default)]
pub struct Pool {
    state: Mutex<State>,
    returned: Condvar,
}

#[derive(Default)]
struct State {
    idle: Vec<Stream>,
    permits_out: usize,
}

/// The right to hold one stream. Dropping it lets another thread have one, even if this thread's has been lost.
pub struct Permit<'a>(&'a Pool);

impl Pool {
    /// Waits for a permit. A thread that already has one must not wait, or all of them might.
    pub fn wait(&self) -> Permit<'_> {
        let is_exhausted = |state: &mut State| state.permits_out == MAX_STREAMS;
        self.returned.wait_while(self.state.lock().unwrap(), is_exhausted).unwrap().permits_out += 1;
        Permit(self)
    }

    /// A permit, if one is free.
    pub fn try_take(&self) -> Option<Permit<'_>> {
        let mut state = self.state.lock().unwrap();
        if state.permits_out == MAX_STREAMS {
            return None;
        }
        state.permits_out += 1;
        Some(Permit(self))
    }
}

impl Permit<'_> {
    /// An idle stream. If there is none, the caller makes one.
    pub fn idle_stream(&self) -> Option<Stream> {
        self.0.state.lock().unwrap().idle.pop()
    }

    /// Keeps a stream for the next permit.
    pub fn give_back(self, stream: Stream) {
        self.0.state.lock().unwrap().idle.push(stream);
    }
}

impl Drop for Permit<'_> {
    fn drop(&mut self) {
        self.0.state.lock().unwrap().permits_out -= 1;
        self.0.returned.notify_one();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn permits_run_out_and_a_waiting_thread_gets_the_next_that_is_dropped() {
        let pool = Pool::default();
        let mut permits: Vec<_> = (0..2 * MAX_STREAMS).filter_map(|_| pool.try_take()).collect();
        assert_eq!(permits.len(), MAX_STREAMS);
        std::thread::scope(|scope| {
            let waiter = scope.spawn(|| pool.wait());
            permits.pop();
            permits.push(waiter.join().unwrap());
        });
        assert!(pool.try_take().is_none());
    }
}
