//! Ninefold's CUDA kernels. They deal out work to [`ninefold_core`], which does the solving.
//!
//! ```text
//!   puzzles --> [per_cell] --> pack --> search --> unpack --> grids and tallies
//! ```
//!
//! Each kernel is generic over [`Thread`], so the same source runs on a GPU and, in tests, on a processor.
//! [`wire`] is what they exchange with the host.

#![no_std]
#![cfg_attr(feature = "rust-cuda", allow(unexpected_cfgs, reason = "`cuda_std`'s macros name a target that is gone"))]
#![cfg_attr(
    all(target_arch = "nvptx64", not(feature = "rust-cuda")),
    feature(abi_ptx, abi_unadjusted, asm_experimental_arch, link_llvm_intrinsics, stdarch_nvptx),
    expect(internal_features, reason = "`core::arch` has no counting barrier")
)]

mod convert;
mod device;
mod per_cell;
mod search;
pub mod wire;

pub use device::{Memory, SHARED_WORDS, Thread};

/// One of the kernels. Each takes a [`wire::Launch`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kernel {
    /// The lab's propagation, with a block for each puzzle.
    PerCell,
    /// Turns puzzles into nodes, with a thread for each.
    Pack,
    /// Searches the nodes, with any number of blocks.
    Search,
    /// Turns solved nodes into grids, with a thread for each puzzle.
    Unpack,
}

impl Kernel {
    /// Every kernel, in the order in which they run.
    pub const ALL: [Self; 4] = [Self::PerCell, Self::Pack, Self::Search, Self::Unpack];

    /// The kernel's name in the PTX.
    pub const fn name(self) -> &'static str {
        match self {
            Self::PerCell => "per_cell",
            Self::Pack => "pack",
            Self::Search => "search",
            Self::Unpack => "unpack",
        }
    }

    /// The width and the height of its blocks, in threads.
    pub const fn block(self) -> (u32, u32) {
        match self {
            Self::PerCell => (9, 9),
            Self::Pack | Self::Unpack => (convert::BLOCK, 1),
            Self::Search => (search::BLOCK, 1),
        }
    }

    /// How many blocks it needs for a launch.
    pub const fn blocks(self, launch: &wire::Launch) -> u32 {
        match self {
            Self::PerCell => launch.count,
            Self::Pack | Self::Unpack => launch.count.div_ceil(convert::BLOCK),
            Self::Search => launch.search_blocks,
        }
    }

    /// Does one thread's part.
    #[inline(always)]
    pub fn run(self, thread: &impl Thread, memory: &Memory) {
        match self {
            Self::PerCell => per_cell::run(thread, memory),
            Self::Pack => convert::pack(thread, memory),
            Self::Search => search::run(thread, memory),
            Self::Unpack => convert::unpack(thread, memory),
        }
    }
}
