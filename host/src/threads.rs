//! How a run is shared among threads: how many there are, when they start, and how much each takes at once.

use std::num::NonZero;
use std::thread::{self, Scope};
use std::time::Duration;

/// The most puzzles in a batch, unless a size is asked for. With its text and answers, it fits a core's L2 cache.
pub(crate) const MAX_BATCH_SIZE: NonZero<usize> = NonZero::new(2048).unwrap();

/// Batches are sized to take about this long, so that a few slow puzzles still reach every thread.
const BATCH_TIME: Duration = Duration::from_millis(16);

/// More threads than this gain nothing, and come near the system's limit on memory maps.
const MAX_THREADS: usize = 1024;

/// The address space that a thread takes before it has a batch: its stack, and the 64 MiB that glibc's allocator
/// reserves for it.
const THREAD_BYTES: u64 = 72 << 20;

/// The most bytes that a puzzle takes in a batch, with its text, its answer and its output.
const PUZZLE_BYTES: u64 = 1 << 10;

/// The threads that a run has unless told otherwise: one for each core.
pub fn default_threads() -> NonZero<usize> {
    thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN)
}

/// As many of the wanted threads as fit in half of the process's memory limit. An allocation that failed later would
/// abort the process.
pub(crate) fn affordable_threads(wanted: NonZero<usize>, batch_size: NonZero<usize>) -> NonZero<usize> {
    let each = THREAD_BYTES + PUZZLE_BYTES * batch_size.get() as u64;
    let fitting = memory_limit().map_or(MAX_THREADS, |limit| (limit / 2 / each).min(MAX_THREADS as u64) as usize);
    NonZero::new(fitting).map_or(NonZero::<usize>::MIN, |fitting| wanted.min(fitting))
}

/// The lower of `ulimit -v` and `ulimit -d`.
#[cfg(target_os = "linux")]
fn memory_limit() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    [Resource::As, Resource::Data].into_iter().filter_map(|resource| getrlimit(resource).current).min()
}

#[cfg(not(target_os = "linux"))]
fn memory_limit() -> Option<u64> {
    None
}

/// Runs `work` on this thread and on up to `threads - 1` others, and returns when all are done.
///
/// `work` calls its argument when it sees that there is enough to do for one more thread. Only a thread's first such
/// call starts one. So threads start in a chain, and a short run pays for few of them.
pub(crate) fn spread(threads: NonZero<usize>, work: impl Fn(&mut dyn FnMut()) + Sync) {
    thread::scope(|scope| run_link(scope, threads.get() - 1, &work));
}

/// Runs `work` as one link of the chain, which may have this many `followers`.
fn run_link<'s>(scope: &'s Scope<'s, '_>, followers: usize, work: &'s (impl Fn(&mut dyn FnMut()) + Sync)) {
    let mut may_start = followers > 0;
    work(&mut || {
        if may_start {
            may_start = false;
            // If the system has no thread to give, those that there are do the work.
            let _ = thread::Builder::new().spawn_scoped(scope, move || run_link(scope, followers - 1, work));
        }
    });
}

/// How many puzzles a thread takes at once.
pub(crate) struct BatchSize {
    size: usize,
    is_fixed: bool,
}

impl BatchSize {
    /// Stays at `fixed`, if that is given. Otherwise it starts at one puzzle, which answers a typed line at once.
    pub fn new(fixed: Option<NonZero<usize>>) -> Self {
        Self { size: fixed.map_or(1, NonZero::get), is_fixed: fixed.is_some() }
    }

    pub fn get(&self) -> usize {
        self.size
    }

    /// Sizes the next batch by how long the last one took. It at most doubles, since the next puzzles may be slower.
    pub fn adapt(&mut self, elapsed: Duration) {
        if !self.is_fixed {
            let fitting = self.size as f64 * BATCH_TIME.div_duration_f64(elapsed);
            self.size = (fitting as usize).clamp(1, MAX_BATCH_SIZE.get().min(2 * self.size));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    use super::*;

    #[test]
    fn threads_start_only_when_asked_for_and_up_to_the_limit() {
        for (limit, requests, expected) in [(1, 3, 1), (5, 3, 5), (5, 0, 1)] {
            let started = AtomicUsize::new(0);
            spread(NonZero::new(limit).unwrap(), |start_another| {
                started.fetch_add(1, Relaxed);
                for _ in 0..requests {
                    start_another();
                }
            });
            assert_eq!(started.into_inner(), expected);
        }
    }

    #[test]
    fn batches_double_while_they_are_quick_and_shrink_when_slow() {
        let mut size = BatchSize::new(None);
        let mut sizes = Vec::new();
        for elapsed in [[Duration::ZERO; 12].as_slice(), &[4 * BATCH_TIME, BATCH_TIME, 9999 * BATCH_TIME]].concat() {
            size.adapt(elapsed);
            sizes.push(size.get());
        }
        assert_eq!(sizes, [2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 2048, 512, 512, 1]);

        let mut fixed = BatchSize::new(NonZero::new(7));
        fixed.adapt(Duration::ZERO);
        assert_eq!(fixed.get(), 7);
    }
}
