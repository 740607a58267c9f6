//! The pretended device: its memory, and its streams of work that has been put off.

use std::collections::BTreeMap;
use std::ops::Range;

use ninefold_gpu_kernel::wire::{Launch, PackedBoard, PackedGrid, Reply};
use ninefold_gpu_kernel::{Memory, per_cell, search};
use rand_core::SeedableRng;
use rand_xoshiro::SplitMix64;

use crate::fault::Fault;
use crate::grid;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    Device,
    Pinned,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kernel {
    PerCell = 1,
    Search,
}

impl Kernel {
    pub const ALL: [Self; 2] = [Self::PerCell, Self::Search];

    pub fn name(self) -> &'static str {
        match self {
            Self::PerCell => "per_cell",
            Self::Search => "search",
        }
    }

    pub fn block(self) -> (u32, u32) {
        match self {
            Self::PerCell => per_cell::BLOCK,
            Self::Search => search::BLOCK,
        }
    }
}

pub enum Work {
    Set { to: u64, value: u8, size: u64 },
    Upload { to: u64, from: u64, size: u64 },
    Download { to: u64, from: u64, size: u64 },
    Run { kernel: Kernel, blocks: u32, launch: Launch },
}

impl Work {
    /// The memory that it uses.
    fn footprint(&self) -> Vec<(Space, Range<u64>)> {
        match *self {
            Self::Set { to, size, .. } => vec![(Space::Device, to..to + size)],
            Self::Upload { to: device, from: host, size } | Self::Download { to: host, from: device, size } => {
                vec![(Space::Device, device..device + size), (Space::Pinned, host..host + size)]
            }
            Self::Run { launch, .. } => {
                let replies = launch.replies..launch.replies + u64::from(launch.count) * size_of::<Reply>() as u64;
                [puzzles(&launch), replies, launch.counter..launch.counter + 4]
                    .map(|range| (Space::Device, range))
                    .into()
            }
        }
    }
}

fn puzzles(launch: &Launch) -> Range<u64> {
    let each = if launch.pencilmarks == 0 { size_of::<PackedGrid>() } else { size_of::<PackedBoard>() };
    launch.puzzles..launch.puzzles + u64::from(launch.count) * each as u64
}

#[derive(Default)]
pub struct Machine {
    allocations: BTreeMap<u64, (Space, Vec<u32>)>,
    streams: BTreeMap<usize, Vec<Work>>,
    streams_made: usize,
    downloads: u32,
    launches: u64,
}

impl Machine {
    pub fn allocate(&mut self, space: Space, size: usize) -> u64 {
        let mut words = vec![0x5a5a_5a5a; size.div_ceil(4)];
        let address = words.as_mut_ptr() as u64;
        self.allocations.insert(address, (space, words));
        address
    }

    pub fn free(&mut self, space: Space, address: u64) {
        assert!(!self.is_in_use(address, None), "memory was freed while a stream had work for it");
        assert_eq!(self.allocations.remove(&address).map(|(space, _)| space), Some(space));
    }

    /// Whether any stream but `except` has work for the allocation at this address.
    fn is_in_use(&self, address: u64, except: Option<usize>) -> bool {
        let others = self.streams.iter().filter(|(stream, _)| Some(**stream) != except);
        others.flat_map(|(_, queue)| queue).flat_map(Work::footprint).any(|(_, range)| range.start == address)
    }

    pub fn create_stream(&mut self) -> usize {
        self.streams_made += 1;
        self.streams.insert(self.streams_made, Vec::new());
        self.streams_made
    }

    pub fn destroy_stream(&mut self, stream: usize) {
        assert!(self.streams.remove(&stream).expect("a stream").is_empty(), "a stream was destroyed before its work");
    }

    pub fn busy_streams(&self) -> usize {
        self.streams.values().filter(|queue| !queue.is_empty()).count()
    }

    pub fn is_empty(&self) -> bool {
        self.allocations.is_empty() && self.streams.is_empty()
    }

    pub fn enqueue(&mut self, stream: usize, work: Work) {
        for (space, range) in work.footprint() {
            let allocation = self.allocations.get(&range.start);
            let fits =
                |(found, words): &(_, Vec<_>)| *found == space && range.end - range.start <= 4 * words.len() as u64;
            assert!(allocation.is_some_and(fits), "{range:x?} is not {space:?} memory");
            assert!(!self.is_in_use(range.start, Some(stream)), "two streams have work for the same memory");
        }
        self.streams.get_mut(&stream).expect("a stream").push(work);
    }

    /// Drops a stream's work, as a failed launch does.
    pub fn abandon(&mut self, stream: usize) -> Vec<Work> {
        std::mem::take(self.streams.get_mut(&stream).expect("a stream"))
    }

    /// Does a stream's work, and no other's.
    pub fn synchronize(&mut self, stream: usize) {
        let mut latest = None;
        for work in self.abandon(stream) {
            // SAFETY: `enqueue` found all that it uses to be allocated, and `free` has kept it so.
            unsafe { self.perform(work, &mut latest) }
        }
    }

    unsafe fn perform(&mut self, work: Work, latest: &mut Option<Launch>) {
        // SAFETY: the caller vouches for the work's footprint.
        let bytes =
            |address: u64, size: u64| unsafe { std::slice::from_raw_parts_mut(address as *mut u8, size as usize) };
        match work {
            Work::Set { to, value, size } => bytes(to, size).fill(value),
            Work::Upload { to, from, size } => bytes(to, size).copy_from_slice(bytes(from, size)),
            Work::Download { to, from, size } => {
                let (to, from) = (bytes(to, size), bytes(from, size));
                match Fault::of_copy(self.downloads).zip(*latest) {
                    Some((fault, launch)) => {
                        let puzzles = bytes(launch.puzzles, puzzles(&launch).end - launch.puzzles);
                        fault.copy(&launch, puzzles, bytemuck::cast_slice(from), bytemuck::cast_slice_mut(to));
                    }
                    None => to.copy_from_slice(from),
                }
                self.downloads += 1;
            }
            Work::Run { kernel, blocks, launch } => {
                self.launches += 1;
                *latest = Some(launch);
                let mut rng = SplitMix64::seed_from_u64(crate::setting("SEED").unwrap_or(0u64) << 32 | self.launches);
                // SAFETY: the caller vouches for the work's footprint.
                let memory = unsafe { Memory::new(launch) };
                grid::run(blocks, kernel.block(), &mut rng, move |thread| match kernel {
                    Kernel::PerCell => per_cell::run(thread, &memory),
                    Kernel::Search => search::run(thread, &memory),
                });
            }
        }
    }
}
