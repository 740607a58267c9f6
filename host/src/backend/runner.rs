//! Answers a slice of puzzles on several threads.

use std::fmt;
use std::num::NonZero;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use ninefold_core::{Answer, Puzzles, Query};

use super::{Backend, Cpu, Error, gpu, part};
use crate::threads::{self, BatchSize, MAX_BATCH_SIZE, affordable_threads, default_threads};

/// A back end, and the threads that feed it. Clones share the back end, so a GPU is opened once.
///
/// ```
/// use ninefold::Runner;
/// use ninefold::core::{Count, Goal, Grid};
///
/// let runner = Runner::new().threads(4.try_into()?);
/// let answers = runner.answer(&[Grid::EMPTY; 100], Goal::Count(10))?;
/// assert!(answers.iter().all(|answer| answer.count() == Count::AtLeast(10)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Runner {
    backend: Arc<dyn Backend>,
    threads: NonZero<usize>,
}

impl Runner {
    /// Runs on the processor, with its widest instructions and a thread for each core.
    pub fn new() -> Self {
        Self::with_backend(Box::new(Cpu::new()))
    }

    /// Runs on the first GPU. [`gpu::open`] has more options.
    ///
    /// # Errors
    /// [`Error::NoGpu`], with the reason why it can't be used.
    pub fn gpu() -> Result<Self, Error> {
        gpu::open(Cpu::new(), gpu::Options::default()).map(Self::with_backend)
    }

    /// Runs on this back end, with a thread for each core.
    pub fn with_backend(backend: Box<dyn Backend>) -> Self {
        Self { backend: backend.into(), threads: default_threads() }
    }

    /// Uses at most this many threads, of which the caller's is one. They start one by one, while there is work left.
    #[must_use]
    pub fn threads(self, threads: NonZero<usize>) -> Self {
        Self { threads, ..self }
    }

    /// The back end that it runs on.
    pub fn backend(&self) -> &dyn Backend {
        &*self.backend
    }

    /// Answers each puzzle, in their order.
    ///
    /// # Errors
    /// [`Error::GpuFailed`]. On the processor it never fails.
    pub fn answer<'a>(&self, puzzles: impl Into<Puzzles<'a>>, query: impl Into<Query>) -> Result<Vec<Answer>, Error> {
        let puzzles = puzzles.into();
        let mut answers = vec![Answer::UNKNOWN; puzzles.len()];
        self.answer_into(puzzles, query, &mut answers, || false)?;
        Ok(answers)
    }

    /// Answers each puzzle, at the same index of `answers`, unless the run is cancelled.
    ///
    /// Every thread, the caller's included, asks `is_cancelled` before each of its batches. On the processor a batch
    /// takes at most about 16 ms. But a search that has begun is finished, so bound a long one in the `query`.
    ///
    /// # Errors
    /// [`Error::Cancelled`], once `is_cancelled` has returned true. The batches before that have their answers, and the
    /// rest of `answers` is as it was. A GPU may also end with [`Error::GpuFailed`].
    ///
    /// # Panics
    /// If there are not as many answers as puzzles.
    pub fn answer_into<'a>(
        &self,
        puzzles: impl Into<Puzzles<'a>>,
        query: impl Into<Query>,
        answers: &mut [Answer],
        is_cancelled: impl Fn() -> bool + Sync,
    ) -> Result<(), Error> {
        let puzzles = puzzles.into();
        let query = query.into();
        assert_eq!(puzzles.len(), answers.len(), "there must be an answer for each puzzle");
        let backlog = Mutex::new(Backlog { start: 0, answers, error: None });
        let take = |size| backlog.lock().unwrap().take(size);

        let work = |start_another: &mut dyn FnMut()| {
            let mut worker = self.backend.worker();
            let mut size = BatchSize::new(self.backend.batch_size());
            while let Some((start, answers)) = take(size.get()) {
                if is_cancelled() {
                    return Err(Error::Cancelled);
                }
                if start + answers.len() < puzzles.len() {
                    start_another();
                }
                let began = Instant::now();
                worker.run(part(puzzles, start, answers.len()), query, answers)?;
                size.adapt(began.elapsed());
            }
            Ok(())
        };
        let threads = affordable_threads(self.threads, self.backend.batch_size().unwrap_or(MAX_BATCH_SIZE));
        threads::spread(threads, |start_another| {
            if let Err(error) = work(start_another) {
                backlog.lock().unwrap().stop(error);
            }
        });
        backlog.into_inner().unwrap().error.map_or(Ok(()), Err)
    }
}

impl Default for Runner {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Runner {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Runner").field("backend", &self.backend.name()).field("threads", &self.threads).finish()
    }
}

/// The answers that no thread has taken on yet.
struct Backlog<'a> {
    /// The index of the first of them.
    start: usize,
    answers: &'a mut [Answer],
    /// Why no more are handed out.
    error: Option<Error>,
}

impl<'a> Backlog<'a> {
    /// Takes up to `size` answers, with the index of the first, unless the run is over.
    fn take(&mut self, size: usize) -> Option<(usize, &'a mut [Answer])> {
        if self.answers.is_empty() || self.error.is_some() {
            return None;
        }
        let start = self.start;
        let taken = self.answers.split_off_mut(..size.min(self.answers.len()))?;
        self.start += taken.len();
        Some((start, taken))
    }

    /// Ends the run. A device's failure casts doubt on the answers so far, so it outranks a cancellation.
    fn stop(&mut self, error: Error) {
        if matches!(self.error, None | Some(Error::Cancelled)) {
            self.error = Some(error);
        }
    }
}
