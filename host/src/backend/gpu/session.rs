//! A GPU that has passed its test, shared by a run's threads. Each keeps two launches under way, so its packing and
//! checking overlap with the device's work, as do the other threads' parsing and writing.

use std::collections::VecDeque;
use std::num::NonZero;
use std::ops::Range;
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, ensure};
use ninefold_core::engine::Puzzles;
use ninefold_core::{Answer, Board, Count, Goal, Grid, Query};
use ninefold_gpu_kernel::search;

use super::check::{self, Audit};
use super::device::Device;
use super::driver::explain;
use super::stream::{Flight, PUZZLES_PER_THREAD, Stream};
use super::{Kernel, Options};
use crate::backend::{Backend, Cpu, Worker};

/// Launches that one thread has under way.
const IN_FLIGHT: usize = 2;

/// A batch is not split into launches smaller than this, and always into ones no larger than that.
const LAUNCH_SIZES: (usize, usize) = (1 << 10, 1 << 17);

pub struct Session {
    device: Arc<Device>,
    cpu: Cpu,
    kernel: Kernel,
    batch_size: NonZero<usize>,
    /// The batch size, if the user chose it. The input only comes in batches of about that.
    largest_launch: usize,
    /// Pinned memory is slow to allocate, so streams outlive the workers that use them.
    idle: Mutex<Vec<Stream>>,
    serial: AtomicU32,
    /// How many searches the processor has had to finish.
    stragglers: AtomicUsize,
}

impl Session {
    pub fn open(cpu: Cpu, options: Options) -> Result<Self> {
        let device = Arc::new(Device::open(options.device)?);
        // Between them the cores hold enough to fill the device twice, since each is away for part of the time.
        let filling = 2 * (device.resident_blocks * search::BLOCK.0 * PUZZLES_PER_THREAD) as usize;
        let share = filling / std::thread::available_parallelism().map_or(1, NonZero::get);
        let share = NonZero::new(share.clamp(1 << 12, IN_FLIGHT * LAUNCH_SIZES.1)).expect("it is clamped");
        let (batch_size, kernel) = (options.batch_size.unwrap_or(share), options.kernel);
        let largest_launch = options.batch_size.map_or(usize::MAX, NonZero::get);
        let (idle, serial, stragglers) = Default::default();
        let session = Self { device, cpu, kernel, batch_size, largest_launch, idle, serial, stragglers };
        session.test().with_context(|| format!("{} failed its start-up test", session.device.name))?;
        Ok(session)
    }

    /// Answers each puzzle, at the same index of `answers`. After an error none of them is to be trusted.
    pub fn answer(&self, puzzles: Puzzles, query: Query, answers: &mut [Answer]) -> Result<()> {
        let size = answers.len().div_ceil(IN_FLIGHT).clamp(LAUNCH_SIZES.0, LAUNCH_SIZES.1).min(self.largest_launch);
        let mut parts = answers.chunks_mut(size).enumerate();
        let mut flights = VecDeque::new();
        loop {
            for (part, answers) in parts.by_ref().take(IN_FLIGHT - flights.len()) {
                let puzzles = part_of(puzzles, part * size..part * size + answers.len());
                flights.push_back((self.start(puzzles, query, self.kernel)?, puzzles, answers));
            }
            let Some(((flight, serial), puzzles, answers)) = flights.pop_front() else { return Ok(()) };
            let open = self.finish(flight, puzzles, query, Audit::sample(serial), answers)?;
            if query == Query::new(query.goal) && query.goal != Goal::Propagate {
                self.stragglers.fetch_add(open, Relaxed);
            }
        }
    }

    fn start(&self, puzzles: Puzzles, query: Query, kernel: Kernel) -> Result<(Flight, u32)> {
        let (idle, serial) = (self.idle.lock().unwrap().pop(), self.serial.fetch_add(1, Relaxed));
        let stream = idle.map_or_else(|| Stream::new(&self.device), Ok).map_err(explain)?;
        Ok((stream.start(puzzles, query, kernel, serial).map_err(explain)?, serial))
    }

    /// Returns how many puzzles the device left open.
    fn finish(
        &self,
        flight: Flight,
        puzzles: Puzzles,
        query: Query,
        audit: Audit,
        answers: &mut [Answer],
    ) -> Result<usize> {
        let landed = flight.land().map_err(explain)?;
        let open = check::answer(self.cpu.solver(), puzzles, query, landed.replies(), audit, answers)?;
        self.idle.lock().unwrap().push(landed.into_stream());
        Ok(open)
    }

    /// Has both kernels answer puzzles of every verdict, in both encodings, with the processor repeating it all.
    fn test(&self) -> Result<()> {
        // More than a warp, so that some threads take a second puzzle and others none.
        let known: Vec<_> = KNOWN.iter().cycle().take(9 * KNOWN.len()).collect();
        let grids: Vec<Grid> = known.iter().map(|(text, _)| text.parse().expect("it is a puzzle")).collect();
        let boards: Vec<Board> = grids.iter().map(Board::from).collect();
        let mut answers = vec![Answer::UNKNOWN; known.len()];
        for (puzzles, goal, kernel) in [
            (grids[..].into(), Goal::Solve, Kernel::Search),
            (boards[..].into(), Goal::Solve, Kernel::PerCell),
            (grids[..].into(), Goal::Count(u64::MAX), Kernel::PerCell),
        ] {
            let (flight, _) = self.start(puzzles, goal.into(), kernel)?;
            let open = self.finish(flight, puzzles, goal.into(), Audit::ALL, &mut answers)?;
            ensure!(open == 0, "it left known puzzles open");
        }
        let is_known = |(answer, (_, count)): (&Answer, &(_, u64))| answer.count() == Count::Exactly(*count);
        ensure!(answers.iter().zip(known).all(is_known), "it miscounted a known puzzle");
        Ok(())
    }
}

fn part_of(puzzles: Puzzles, range: Range<usize>) -> Puzzles {
    match puzzles {
        Puzzles::Givens(grids) => grids[range].into(),
        Puzzles::Pencilmarks(boards) => boards[range].into(),
    }
}

/// Puzzles and their numbers of solutions: one by propagation, one by search, several, none by search, and a clash.
const KNOWN: [(&str, u64); 5] = [
    (".7.9.824.869.1.3.752.7.618.238.754.1.1.3.986.9.6.81573.92564.1.4.71936.5.5.827.34", 1),
    ("......2...69......52....1...3...54...1.3.986......1.7..92.6..1...71.36...5..27..4", 1),
    ("......2....9......52....1...3...54...1.3.986......1.7..92.6..1...71.36...5..27..4", 12),
    ("3.....2...69......52....1...3...54...1.3.986......1.7..92.6..1...71.36...5..27..4", 0),
    ("77.9.824.869.1.3.752.7.618.238.754.1.1.3.986.9.6.81573.92564.1.4.71936.5.5.827.34", 0),
];

impl Drop for Session {
    fn drop(&mut self) {
        match *self.stragglers.get_mut() {
            0 => {}
            1 => eprintln!("sudoku: 1 puzzle outlasted the GPU's budget, and the processor finished it"),
            many => eprintln!("sudoku: {many} puzzles outlasted the GPU's budget, and the processor finished them"),
        }
    }
}

impl Backend for Session {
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

impl Worker for &Session {
    fn run(&mut self, puzzles: Puzzles, query: Query, answers: &mut [Answer]) -> Result<()> {
        self.answer(puzzles, query, answers).context("the GPU failed")
    }
}
