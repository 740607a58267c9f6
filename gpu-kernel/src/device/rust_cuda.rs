//! The device as `cuda_std` sees it. This is type-checked, but has not been through Rust-CUDA's code generator.

use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use cuda_std::{kernel, shared_array, thread};

use super::{Memory, SHARED_WORDS, Thread};
use crate::Kernel;
use crate::wire::Launch;

/// `cuda_std` has no ballot, so one is taken in a further word of shared memory.
const BALLOT: usize = SHARED_WORDS;

struct CudaStd {
    shared: &'static [AtomicU32; SHARED_WORDS + 1],
}

impl CudaStd {
    fn new() -> Self {
        let words = shared_array![u32; SHARED_WORDS + 1];
        // SAFETY: they live as long as the block, and are only used atomically.
        Self { shared: unsafe { &*words.cast() } }
    }
}

impl Thread for CudaStd {
    fn block(&self) -> u32 {
        thread::block_idx_x()
    }

    fn position(&self) -> (u32, u32) {
        (thread::thread_idx_x(), thread::thread_idx_y())
    }

    fn sync(&self) {
        thread::sync_threads();
    }

    fn sync_count(&self, vote: bool) -> u32 {
        thread::sync_threads_count(vote.into())
    }

    fn ballot(&self, vote: bool) -> u32 {
        self.shared[BALLOT].store(0, Relaxed);
        self.sync();
        self.shared[BALLOT].fetch_or(u32::from(vote) << self.position().0, Relaxed);
        self.sync();
        let votes = self.shared[BALLOT].load(Relaxed);
        self.sync();
        votes
    }

    fn load(&self, word: u32) -> u32 {
        self.shared[word as usize].load(Relaxed)
    }

    fn store(&self, word: u32, value: u32) {
        self.shared[word as usize].store(value, Relaxed);
    }

    fn fetch_or(&self, word: u32, bits: u32) -> u32 {
        self.shared[word as usize].fetch_or(bits, Relaxed)
    }
}

macro_rules! entry_points {
    ($($name:ident => $kernel:ident),*) => {$(
        #[kernel]
        unsafe fn $name(launch: Launch) {
            // SAFETY: the host vouches for the launch.
            Kernel::$kernel.run(&CudaStd::new(), &unsafe { Memory::new(launch) });
        }
    )*};
}

entry_points!(per_cell => PerCell, pack => Pack, search => Search, unpack => Unpack);
