//! Ninefold's CUDA kernels. They hold no Sudoku logic: they deal out work to [`ninefold_core`].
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

mod device;
pub mod per_cell;
pub mod search;
pub mod wire;

pub use device::{Memory, Thread};
