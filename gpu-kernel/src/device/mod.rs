//! All that the kernels need of a device, and the only code in this crate that is `unsafe`.

#![expect(unsafe_code, reason = "this is the border with the device")]

#[cfg(all(target_arch = "nvptx64", not(feature = "rust-cuda")))]
mod nvptx;
#[cfg(feature = "rust-cuda")]
mod rust_cuda;

use core::sync::atomic::{AtomicU32, Ordering};

use ninefold_core::{Candidates, Cell};

use crate::wire::{Encoded, Launch, Reply};

/// One thread of a block. Every thread of a block must reach each barrier, from the same place in the code.
pub trait Thread {
    /// `blockIdx.x`.
    fn block(&self) -> u32;
    /// `threadIdx.x` and `threadIdx.y`.
    fn position(&self) -> (u32, u32);
    /// `__syncthreads`: waits for the whole block.
    fn sync(&self);
    /// `__syncthreads_count`: waits for the whole block, and returns how many of its threads voted yes.
    fn sync_count(&self, vote: bool) -> u32;
    /// Reads from the block's board in shared memory.
    fn load(&self, cell: Cell) -> Candidates;
    /// Writes to the block's board in shared memory.
    fn store(&self, cell: Cell, candidates: Candidates);
}

/// The global memory of a [`Launch`], which it never reads or writes out of bounds.
pub struct Memory(Launch);

impl Memory {
    /// # Safety
    /// The launch's addresses must be aligned, and valid for its `count` puzzles and replies and for its counter,
    /// for as long as this lives. No two threads may use the same puzzle's reply.
    #[inline]
    pub const unsafe fn new(launch: Launch) -> Self {
        Self(launch)
    }

    #[inline]
    pub(crate) const fn launch(&self) -> &Launch {
        &self.0
    }

    /// The index of a puzzle that no other thread gets, while any are left.
    #[inline]
    pub(crate) fn take(&self) -> Option<u32> {
        // SAFETY: the counter is valid, and while a kernel runs it is only used atomically.
        let counter = unsafe { AtomicU32::from_ptr(self.0.counter as *mut u32) };
        Some(counter.fetch_add(1, Ordering::Relaxed)).filter(|&index| index < self.0.count)
    }

    #[inline]
    pub(crate) fn puzzle(&self, index: u32) -> Encoded<'_> {
        // SAFETY: both casts read the element that `at` found to be in bounds, and nothing writes to puzzles.
        unsafe {
            if self.0.pencilmarks == 0 {
                Encoded::Givens(&*self.at(self.0.puzzles, index))
            } else {
                Encoded::Pencilmarks(&*self.at(self.0.puzzles, index))
            }
        }
    }

    #[inline]
    pub(crate) fn reply(&self, index: u32) -> Reply {
        // SAFETY: it is in bounds, and this thread's alone.
        unsafe { self.at::<Reply>(self.0.replies, index).read() }
    }

    /// Seals a reply to the puzzle at this index, and puts it in its place.
    #[inline]
    pub(crate) fn send(&self, index: u32, reply: Reply) {
        let reply = reply.sealed(self.0.serial, index, self.puzzle(index));
        // SAFETY: it is in bounds, and this thread's alone.
        unsafe { self.at::<Reply>(self.0.replies, index).write(reply) }
    }

    #[inline]
    fn at<T>(&self, array: u64, index: u32) -> *mut T {
        assert!(index < self.0.count);
        (array as *mut T).wrapping_add(index as usize)
    }
}
