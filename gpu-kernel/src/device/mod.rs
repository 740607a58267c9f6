//! All that the kernels need of a device, and the only code in this crate that is `unsafe`.

#![expect(unsafe_code, reason = "this is the border with the device")]

mod memory;
#[cfg(all(target_arch = "nvptx64", not(feature = "rust-cuda")))]
mod nvptx;
#[cfg(feature = "rust-cuda")]
mod rust_cuda;

pub use memory::Memory;

/// How many words of shared memory a block has.
pub const SHARED_WORDS: usize = 96;

/// One thread of a block. Every thread of a block must reach each barrier and ballot, from the same place in the code.
pub trait Thread {
    /// `blockIdx.x`.
    fn block(&self) -> u32;
    /// `threadIdx.x` and `threadIdx.y`.
    fn position(&self) -> (u32, u32);
    /// `__syncthreads`: waits for the whole block.
    fn sync(&self);
    /// `__syncthreads_count`: waits for the whole block, and returns how many of its threads voted yes.
    fn sync_count(&self, vote: bool) -> u32;
    /// `__ballot_sync`, in a block of one warp: a bit for each thread that voted yes. It does not order memory.
    fn ballot(&self, vote: bool) -> u32;
    /// Reads one of the [`SHARED_WORDS`].
    fn load(&self, word: u32) -> u32;
    /// Writes one of them.
    fn store(&self, word: u32, value: u32);
    /// `atomicOr`: sets bits in one of them, and returns what it held before.
    fn fetch_or(&self, word: u32, bits: u32) -> u32;
}
