//! Cuts each thread's batches into launches, and keeps several under way. So a thread's own copying and checking
//! overlap with the device's work, as do the other threads' parsing and writing.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Context, Result};
use ninefold_core::engine::Puzzles;
use ninefold_core::{Answer, Query};

use super::check::{Check, Sample};
use super::device::Device;
use super::driver::attempt;
use super::pool::{Permit, Pool};
use super::stream::{Flight, Stream};
use super::{Kernel, Options};
use crate::backend::{Backend, Cpu, Worker};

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

/// A launch that is under way.
struct Job<'a> {
    // Fields are dropped in order, and the stream must go before its permit.
    flight: Flight,
    permit: Permit<'a>,
    puzzles: Puzzles<'a>,
    answers: &'a mut [Answer],
}

impl Gpu {
    pub fn open(cpu: Cpu, options: Options) -> Result<Self> {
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
    /// the processor had to finish. If `checks_all`, the processor repeats every search, and not just a sample.
    pub fn answer(
        &self,
        puzzles: Puzzles,
        query: Query,
        kernel: Kernel,
        checks_all: bool,
        answers: &mut [Answer],
    ) -> Result<usize> {
        // The launches are all of one size, so that a batch that is a little long does not end in a tiny one.
        let launches = answers.len().div_ceil(self.launch_size).max(1);
        let size = answers.len().div_ceil(launches).max(1);
        let check = Check { solver: self.cpu.solver(), query };
        let mut jobs = VecDeque::new();
        let mut stragglers = 0;
        for (part, answers) in answers.chunks_mut(size).enumerate() {
            let permit = loop {
                if jobs.len() < LAUNCHES_PER_BATCH
                    && let Some(permit) = self.pool.try_take()
                {
                    break permit;
                }
                match jobs.pop_front() {
                    Some(job) => stragglers += self.finish(job, check, checks_all)?,
                    None => break self.pool.wait(),
                }
            };
            let puzzles = puzzles.part(part * size, answers.len());
            let flight = self.start(&permit, puzzles, query, kernel)?;
            jobs.push_back(Job { flight, permit, puzzles, answers });
        }
        for job in jobs {
            stragglers += self.finish(job, check, checks_all)?;
        }
        Ok(stragglers)
    }

    fn start(&self, permit: &Permit, puzzles: Puzzles, query: Query, kernel: Kernel) -> Result<Flight> {
        attempt(|| {
            let stream = match permit.idle_stream() {
                Some(stream) => stream,
                None => Stream::new(&self.device, self.launch_size)?,
            };
            stream.start(puzzles, query, kernel == Kernel::PerCell)
        })
    }

    fn finish(&self, job: Job, check: Check, checks_all: bool) -> Result<usize> {
        let stream = attempt(|| job.flight.land())?;
        let sample =
            if checks_all { Sample::ALL } else { Sample::after(self.launched.fetch_add(job.answers.len(), Relaxed)) };
        let doubts = check.read(job.puzzles, stream.replies(), sample, job.answers)?;
        job.permit.give_back(stream);
        check.search_again(job.puzzles, &doubts, job.answers)
    }
}

impl Drop for Gpu {
    fn drop(&mut self) {
        // A remark that can't be written is no reason to fail the run.
        let _ = match *self.stragglers.get_mut() {
            0 => Ok(()),
            1 => writeln!(io::stderr(), "sudoku: 1 puzzle outlasted the GPU's budget, and the processor finished it"),
            many => writeln!(
                io::stderr(),
                "sudoku: {many} puzzles outlasted the GPU's budget, and the processor finished them"
            ),
        };
    }
}

impl Backend for Gpu {
    fn worker(&self) -> Result<Box<dyn Worker + '_>> {
        Ok(Box::new(self))
    }

    fn batch_size(&self) -> Option<NonZero<usize>> {
        Some(self.batch_size)
    }

    fn name(&self) -> String {
        format!("gpu ({})", self.device.name)
    }
}

impl Worker for &Gpu {
    fn run(&mut self, puzzles: Puzzles, query: Query, answers: &mut [Answer]) -> Result<()> {
        let stragglers = self
            .answer(puzzles, query, self.kernel, false, answers)
            .context("the GPU failed, so trust none of this run's answers")?;
        self.stragglers.fetch_add(stragglers, Relaxed);
        Ok(())
    }
}
