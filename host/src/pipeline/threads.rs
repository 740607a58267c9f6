//! How many threads a run may have.

use std::num::NonZero;
use std::thread;

/// More threads than this gain nothing, and come near the system's limit on memory maps.
const MOST_THREADS: usize = 1024;

/// The address space that a thread takes before it has a batch: its stack, and the 64 MiB that glibc's allocator
/// reserves for it.
const THREAD_BYTES: u64 = 72 << 20;

/// The most bytes that a puzzle takes in a batch, with its text, its answer and its output.
const PUZZLE_BYTES: u64 = 1 << 10;

/// The threads that a run has unless told otherwise.
pub fn default_threads() -> NonZero<usize> {
    thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN)
}

/// As many of the wanted threads as fit in half of the process's memory limit. An allocation that failed later would
/// abort the process.
pub fn affordable_threads(wanted: NonZero<usize>, batch_size: NonZero<usize>) -> NonZero<usize> {
    let each = THREAD_BYTES + PUZZLE_BYTES * batch_size.get() as u64;
    let fitting = memory_limit().map_or(MOST_THREADS, |limit| (limit / 2 / each).min(MOST_THREADS as u64) as usize);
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
