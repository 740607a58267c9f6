//! The pretended device: its memory, and its streams of work that has been put off.

use std::collections::BTreeMap;
use std::ops::Range;

use ninefold_gpu_kernel::wire::{Launch, Tally, WireBoard, WireGrid};
use ninefold_gpu_kernel::{Kernel, Memory};
use rand_core::SeedableRng;
use rand_xoshiro::SplitMix64;

use crate::fault::Fault;
use crate::grid;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    Device,
    Pinned,
}

pub enum Work {
    Upload { to: u64, from: u64, size: u64 },
    Download { to: u64, from: u64, size: u64 },
    Run { kernel: Kernel, blocks: u32, launch: Launch },
}

impl Work {
    /// The memory that it uses.
    fn footprint(&self) -> Vec<(Space, Range<u64>)> {
        match *self {
            Self::Upload { to: device, from: host, size } | Self::Download { to: host, from: device, size } => {
                vec![(Space::Device, device..device + size), (Space::Pinned, host..host + size)]
            }
            Self::Run { launch, .. } => {
                let count = launch.count as usize;
                let arrays = [
                    (launch.grids, count * size_of::<WireGrid>()),
                    (launch.boards, count * size_of::<WireBoard>()),
                    (launch.tallies, count * size_of::<Tally>()),
                    (launch.scratch, Launch::scratch_size(launch.count, launch.search_blocks)),
                ];
                let present = arrays.into_iter().filter(|&(address, _)| address != 0);
                present.map(|(address, size)| (Space::Device, address..address + size as u64)).collect()
            }
        }
    }
}

#[derive(Default)]
pub struct Machine {
    allocations: BTreeMap<u64, (Space, Vec<u128>)>,
    streams: BTreeMap<usize, Vec<Work>>,
    streams_made: usize,
    /// How many times a stream has done some work, which is once for each of the host's launches.
    launches: u32,
    kernels_run: u64,
}

impl Machine {
    pub fn allocate(&mut self, space: Space, size: usize) -> u64 {
        let mut words = vec![u128::from_ne_bytes([0x5a; 16]); size.div_ceil(size_of::<u128>())];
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
            let fits = |(found, words): &(_, Vec<u128>)| {
                *found == space && range.end - range.start <= size_of_val(&words[..]) as u64
            };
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
        self.launches += u32::from(latest.is_some());
    }

    unsafe fn perform(&mut self, work: Work, latest: &mut Option<Launch>) {
        // SAFETY: the caller vouches for the work's footprint.
        let bytes =
            |address: u64, size: u64| unsafe { std::slice::from_raw_parts_mut(address as *mut u8, size as usize) };
        match work {
            Work::Upload { to, from, size } => bytes(to, size).copy_from_slice(bytes(from, size)),
            Work::Download { to, from, size } => {
                let fault = Fault::of_launch(self.launches);
                let to = bytes(to, size);
                if fault != Some(Fault::Lose) {
                    to.copy_from_slice(bytes(from, size));
                }
                match fault.zip(*latest) {
                    Some((fault, launch)) if from == launch.tallies => {
                        fault.spoil_tallies(bytemuck::cast_slice_mut(to))
                    }
                    Some((fault, _)) => fault.spoil_grids(bytemuck::cast_slice_mut(to)),
                    None => {}
                }
            }
            Work::Run { kernel, blocks, launch } => {
                self.kernels_run += 1;
                *latest = Some(launch);
                let mut rng =
                    SplitMix64::seed_from_u64(crate::setting("SEED").unwrap_or(0u64) << 32 | self.kernels_run);
                // SAFETY: the caller vouches for the work's footprint.
                let memory = unsafe { Memory::new(launch) };
                grid::run(blocks, kernel.block(), &mut rng, move |thread| kernel.run(thread, &memory));
            }
        }
    }
}
