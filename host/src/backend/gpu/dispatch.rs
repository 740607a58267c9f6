//! Cuts each thread's batches into launches, and keeps several under way. So a thread's own copying and checking
//! overlap with the device's work, as do the other threads' parsing and writing.

use std::collections::VecDeque;
use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use ninefold_core::{Answer, Puzzles, Query};

use super::check::{Check, Sample};
use super::device::Device;
use super::driver::attempt;
use super::pool::{Permit, Pool};
use super::stream::{BusyStream, Stream};
use super::{Error, Kernel, Options};
use crate::backend::{self, Backend, Cpu, Worker, part};

/// A full batch is this many launches, and a thread has no more than that under way.
const LAUNCHES_PER_BATCH: usize = 4;

/// A smaller launch would spend more time in the driver than on the device.
const MIN_LAUNCH_SIZE: usize = 1 << 14;

/// A GPU, shared by a run's threads.
pub struct Gpu {
    pool: Pool,
    device: Arc<Device>,
    cpu: Cpu,
    kernel: Kernel,
    batch_size: NonZero<usize>,
    /// The most puzzles in a launch.
    launch_size: usize,
    /// How many puzzles have been launched. The sample is spread evenly over them.
    launched: AtomicUsize,
    /// How many searches the processor has had to finish.
    stragglers: AtomicUsize,
}

/// Which of the device's searches the processor repeats.
#[derive(Clone, Copy)]
pub enum Recheck {
    Sample,
    All,
}

/// A launch that is under way.
struct Pending<'a> {
    // Fields are dropped in order, and the stream must go before its permit.
    stream: BusyStream,
    permit: Permit<'a>,
    puzzles: Puzzles<'a>,
    answers: &'a mut [Answer],
}

impl Gpu {
    pub fn open(cpu: Cpu, options: Options) -> Result<Self, Error> {
        let device = Arc::new(Device::open(options.device)?);
        // A batch has a puzzle for each thread that the device can hold.
        let resident_threads = device.resident_blocks * ninefold_gpu_kernel::Kernel::Search.block().0;
        let launch_size = MIN_LAUNCH_SIZE.max(resident_threads as usize / LAUNCHES_PER_BATCH);
        let full_batch = NonZero::new(LAUNCHES_PER_BATCH * launch_size).expect("neither is 0");
        Ok(Self {
            pool: Pool::default(),
            device,
            cpu,
            kernel: options.kernel,
            batch_size: options.batch_size.unwrap_or(full_batch),
            launch_size,
            launched: AtomicUsize::new(0),
            stragglers: AtomicUsize::new(0),
        })
    }

    /// Answers each puzzle, at the same index of `answers`, with `kernel` seeing it first. Returns how many searches
    /// the processor had to finish.
    pub fn answer(
        &self,
        puzzles: Puzzles,
        query: Query,
        kernel: Kernel,
        recheck: Recheck,
        answers: &mut [Answer],
    ) -> Result<usize, Error> {
        // The launches are all of one size, so that a batch that is a little long does not end in a tiny one.
        let launches = answers.len().div_ceil(self.launch_size).max(1);
        let size = answers.len().div_ceil(launches).max(1);
        let check = Check { solver: self.cpu.solver(), query };
        let mut pending = VecDeque::new();
        let mut stragglers = 0;
        for (index, answers) in answers.chunks_mut(size).enumerate() {
            // While no stream is to be had, the oldest launch is finished. Only a thread that has none may wait.
            let permit = loop {
                if pending.len() < LAUNCHES_PER_BATCH
                    && let Some(permit) = self.pool.try_take()
                {
                    break permit;
                }
                match pending.pop_front() {
                    Some(launch) => stragglers += self.finish(launch, check, recheck)?,
                    None => break self.pool.wait(),
                }
            };
            let puzzles = part(puzzles, index * size, answers.len());
            let stream = self.start(&permit, puzzles, query, kernel)?;
            pending.push_back(Pending { stream, permit, puzzles, answers });
        }
        for launch in pending {
            stragglers += self.finish(launch, check, recheck)?;
        }
        Ok(stragglers)
    }

    fn start(&self, permit: &Permit, puzzles: Puzzles, query: Query, kernel: Kernel) -> Result<BusyStream, Error> {
        attempt(|| {
            let stream = match permit.idle_stream() {
                Some(stream) => stream,
                None => Stream::new(&self.device, self.launch_size)?,
            };
            stream.start(puzzles, query, kernel == Kernel::PerCell)
        })
    }

    fn finish(&self, launch: Pending, check: Check, recheck: Recheck) -> Result<usize, Error> {
        let stream = attempt(|| launch.stream.wait())?;
        let sample = match recheck {
            Recheck::All => Sample::ALL,
            Recheck::Sample => Sample::after(self.launched.fetch_add(launch.answers.len(), Relaxed)),
        };
        let rechecks = check.read(launch.puzzles, stream.replies(), sample, launch.answers)?;
        launch.permit.give_back(stream);
        check.search_again(launch.puzzles, &rechecks, launch.answers)
    }
}

impl Backend for Gpu {
    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(self)
    }

    fn batch_size(&self) -> Option<NonZero<usize>> {
        Some(self.batch_size)
    }

    fn stragglers(&self) -> usize {
        self.stragglers.load(Relaxed)
    }

    fn name(&self) -> String {
        format!("gpu ({})", self.device.name)
    }
}

impl Worker for &Gpu {
    fn run(&mut self, puzzles: Puzzles, query: Query, answers: &mut [Answer]) -> Result<(), backend::Error> {
        let stragglers =
            self.answer(puzzles, query, self.kernel, Recheck::Sample, answers).map_err(backend::Error::GpuFailed)?;
        self.stragglers.fetch_add(stragglers, Relaxed);
        Ok(())
    }
}
