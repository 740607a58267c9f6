//! The device as `cuda_std` sees it. This is type-checked, but has not been through Rust-CUDA's code generator.

use cuda_std::{kernel, shared_array, thread};
use ninefold_core::{Candidates, Cell};

use super::{Memory, Thread};
use crate::wire::Launch;

struct CudaStd {
    /// A word for each cell, in shared memory.
    board: *mut u32,
}

impl CudaStd {
    fn new() -> Self {
        Self { board: shared_array![u32; 81] }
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

    fn load(&self, cell: Cell) -> Candidates {
        // SAFETY: `board` has a word for every cell.
        Candidates::from_bits_truncate(unsafe { self.board.add(cell.index()).read_volatile() } as u16)
    }

    fn store(&self, cell: Cell, candidates: Candidates) {
        // SAFETY: `board` has a word for every cell.
        unsafe { self.board.add(cell.index()).write_volatile(candidates.bits().into()) }
    }
}

#[kernel]
unsafe fn per_cell(launch: Launch) {
    // SAFETY: the host vouches for the launch, and each block has a puzzle of its own.
    crate::per_cell::run(&CudaStd::new(), &unsafe { Memory::new(launch) });
}

#[kernel]
unsafe fn search(launch: Launch) {
    // SAFETY: the host vouches for the launch, and the counter gives each puzzle to one thread.
    crate::search::run(&CudaStd::new(), &unsafe { Memory::new(launch) });
}
