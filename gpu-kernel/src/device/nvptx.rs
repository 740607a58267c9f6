//! The device as rustc's NVPTX back end sees it. The PTX that ships comes from here.

use core::arch::{asm, global_asm, nvptx};

use ninefold_core::{Candidates, Cell};

use super::{Memory, Thread};
use crate::wire::Launch;

// A word for each cell, so that no two threads write to the same one.
global_asm!(".shared .align 4 .b8 board[324];");

unsafe extern "unadjusted" {
    #[link_name = "llvm.nvvm.barrier.cta.sync.aligned.all"]
    fn barrier(id: u32);
    #[link_name = "llvm.nvvm.barrier.cta.red.popc.aligned.all"]
    fn barrier_count(id: u32, vote: bool) -> u32;
}

struct Nvptx;

impl Thread for Nvptx {
    #[inline(always)]
    fn block(&self) -> u32 {
        // SAFETY: it only reads a special register.
        unsafe { nvptx::_block_idx_x() as u32 }
    }

    #[inline(always)]
    fn position(&self) -> (u32, u32) {
        // SAFETY: they only read special registers.
        unsafe { (nvptx::_thread_idx_x() as u32, nvptx::_thread_idx_y() as u32) }
    }

    #[inline(always)]
    fn sync(&self) {
        // SAFETY: the kernels reach their barriers with the whole block.
        unsafe { barrier(0) }
    }

    #[inline(always)]
    fn sync_count(&self, vote: bool) -> u32 {
        // SAFETY: the kernels reach their barriers with the whole block.
        unsafe { barrier_count(0, vote) }
    }

    #[inline(always)]
    fn load(&self, cell: Cell) -> Candidates {
        let bits: u32;
        // SAFETY: `board` has a word for every cell. Not being `pure`, the load stays between its barriers.
        unsafe { asm!("ld.shared.u32 {}, [{}];", out(reg32) bits, in(reg32) address(cell), options(nostack)) };
        Candidates::from_bits_truncate(bits as u16)
    }

    #[inline(always)]
    fn store(&self, cell: Cell, candidates: Candidates) {
        let bits = u32::from(candidates.bits());
        // SAFETY: `board` has a word for every cell.
        unsafe { asm!("st.shared.u32 [{}], {};", in(reg32) address(cell), in(reg32) bits, options(nostack)) };
    }
}

/// A cell's address within shared memory.
#[inline(always)]
fn address(cell: Cell) -> u32 {
    let board: u32;
    // SAFETY: it only takes an address.
    unsafe { asm!("mov.u32 {}, board;", out(reg32) board, options(pure, nomem, nostack)) };
    board + 4 * cell.index() as u32
}

#[unsafe(no_mangle)]
unsafe extern "ptx-kernel" fn per_cell(launch: Launch) {
    // SAFETY: the host vouches for the launch, and each block has a puzzle of its own.
    crate::per_cell::run(&Nvptx, &unsafe { Memory::new(launch) });
}

#[unsafe(no_mangle)]
unsafe extern "ptx-kernel" fn search(launch: Launch) {
    // SAFETY: the host vouches for the launch, and the counter gives each puzzle to one thread.
    crate::search::run(&Nvptx, &unsafe { Memory::new(launch) });
}

/// Comparing grids calls this, and no C library is linked.
#[unsafe(no_mangle)]
unsafe extern "C" fn memcmp(a: *const u8, b: *const u8, length: usize) -> i32 {
    // SAFETY: the caller gives two runs of `length` bytes.
    let mut differences = (0..length).map(|i| unsafe { i32::from(*a.add(i)) - i32::from(*b.add(i)) });
    differences.find(|&difference| difference != 0).unwrap_or(0)
}

/// Fails the launch, which the host hears of when it waits for the stream.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    // SAFETY: it may be executed anywhere.
    unsafe { nvptx::trap() }
}
