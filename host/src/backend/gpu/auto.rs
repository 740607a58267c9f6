//! Starts on the processor, and moves to the GPU once the job's own pace shows that this will repay the start-up.
//! If the device fails, the processor takes the job back.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use anyhow::Result;
use ninefold_core::engine::Puzzles;
use ninefold_core::{Answer, Query};

use super::driver::Absent;
use super::session::Session;
use crate::backend::{Backend, Cpu, Request, Worker};
use crate::pipeline::complain;

/// A few times what it takes to start the driver and compile the PTX.
const THRESHOLD: Duration = Duration::from_secs(2);

/// Seconds a puzzle on one core. Easier ones cost as much to pack and check as to solve, and harder ones would
/// outlast the device's budget.
const SUITABLE: std::ops::Range<f64> = 0.5e-6..100e-6;

/// Fewer puzzles than this tell too little of the rest.
const SAMPLE: u64 = 10_000;

pub struct Auto {
    cpu: Cpu,
    request: Request,
    pace: Mutex<Pace>,
    gpu: OnceLock<Option<Session>>,
    has_failed: AtomicBool,
}

/// How the processor has fared.
#[derive(Clone, Copy, Default)]
struct Pace {
    threads: u32,
    puzzles: u64,
    /// Summed over the threads.
    busy: Duration,
}

impl Pace {
    /// Whether the rest of an input of this size is worth a GPU.
    fn calls_for_gpu(self, bytes: Option<u64>, threshold: Duration) -> bool {
        // Of an input whose end can't be seen, the best guess is that as much again is to come.
        let left = bytes.map_or(self.puzzles, |bytes| (bytes / 82).saturating_sub(self.puzzles));
        let each = self.busy.as_secs_f64() / self.puzzles as f64;
        let is_long = each * left as f64 / f64::from(self.threads) >= threshold.as_secs_f64();
        threshold.is_zero() || self.puzzles >= SAMPLE && SUITABLE.contains(&each) && is_long
    }
}

impl Auto {
    pub fn new(cpu: Cpu, request: Request) -> Self {
        let (pace, gpu, has_failed) = Default::default();
        Self { cpu, request, pace, gpu, has_failed }
    }

    /// The GPU, if it is called for and works.
    fn gpu(&self) -> Option<&Session> {
        let Request { bytes, gpu, .. } = self.request;
        if self.gpu.get().is_none() {
            let pace = *self.pace.lock().unwrap();
            pace.calls_for_gpu(bytes, gpu.gpu_threshold.unwrap_or(THRESHOLD)).then_some(())?;
        }
        let open = || {
            let is_news = |error: &anyhow::Error| !error.is::<Absent>() || gpu.device.is_some();
            Session::open(self.cpu, &self.request)
                .inspect_err(|error| {
                    if is_news(error) {
                        complain(format_args!("sudoku: the GPU can't be used, so the processor goes on: {error:#}"));
                    }
                })
                .ok()
        };
        self.gpu.get_or_init(open).as_ref().filter(|_| !self.has_failed.load(Relaxed))
    }
}

impl Backend for Auto {
    fn worker(&self) -> Result<Box<dyn Worker + '_>> {
        self.pace.lock().unwrap().threads += 1;
        Ok(Box::new(self))
    }

    fn name(&self) -> String {
        self.cpu.name()
    }
}

impl Worker for &Auto {
    fn run(&mut self, puzzles: Puzzles, query: Query, answers: &mut [Answer]) -> Result<()> {
        match self.gpu().map(|gpu| gpu.answer(puzzles, query, answers)) {
            Some(Ok(())) => return Ok(()),
            Some(Err(error)) if !self.has_failed.swap(true, Relaxed) => {
                self.request.appetite.set(0);
                complain(format_args!("sudoku: the GPU failed, so the processor finishes the job: {error:#}"));
            }
            _ => {}
        }
        let start = Instant::now();
        self.cpu.solver().run(puzzles, query, answers);
        let (busy, mut pace) = (start.elapsed(), self.pace.lock().unwrap());
        pace.busy += busy;
        pace.puzzles += answers.len() as u64;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// After 100,000 puzzles on eight threads.
    fn calls_for_gpu(nanoseconds: u64, total: Option<u64>) -> bool {
        let pace = Pace { threads: 8, puzzles: 100_000, busy: Duration::from_nanos(100_000 * nanoseconds) };
        pace.calls_for_gpu(total.map(|puzzles| 82 * puzzles), THRESHOLD)
    }

    #[test]
    fn only_a_large_and_hard_job_calls_for_the_gpu() {
        assert!(calls_for_gpu(10_000, Some(2_000_000)));
        assert!(!calls_for_gpu(10_000, Some(1_000_000)), "too small");
        assert!(!calls_for_gpu(100, Some(1_000_000_000)), "too easy");
        assert!(!calls_for_gpu(1_000_000, Some(2_000_000)), "beyond the device's budget");
    }

    #[test]
    fn a_pipe_calls_for_the_gpu_once_it_has_taken_the_threshold() {
        let pace = |seconds| Pace { threads: 2, puzzles: 1_000_000, busy: Duration::from_secs(seconds) };
        assert!(!pace(3).calls_for_gpu(None, THRESHOLD));
        assert!(pace(5).calls_for_gpu(None, THRESHOLD));
        assert!(!Pace::default().calls_for_gpu(None, THRESHOLD));
    }
}
