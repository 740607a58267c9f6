//! The device as rustc's NVPTX back end sees it. The PTX that ships comes from here.

use core::arch::{asm, global_asm, nvptx};

use super::{Memory, SHARED_WORDS, Thread};
use crate::Kernel;
use crate::wire::Launch;

global_asm!(".shared .align 4 .b32 shared_words[{}];", const SHARED_WORDS);

unsafe extern "unadjusted" {
    #[link_name = "llvm.nvvm.barrier.cta.sync.aligned.all"]
    fn barrier(id: u32);
    #[link_name = "llvm.nvvm.barrier.cta.red.popc.aligned.all"]
    fn barrier_count(id: u32, vote: bool) -> u32;
    #[link_name = "llvm.nvvm.vote.ballot.sync"]
    fn ballot(threads: u32, vote: bool) -> u32;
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
    fn ballot(&self, vote: bool) -> u32 {
        // SAFETY: the kernels reach their ballots with the whole warp.
        unsafe { ballot(u32::MAX, vote) }
    }

    #[inline(always)]
    fn load(&self, word: u32) -> u32 {
        let value;
        // SAFETY: `address` checks the bounds. Not being `pure`, the load stays between its barriers.
        unsafe { asm!("ld.shared.u32 {}, [{}];", out(reg32) value, in(reg32) address(word), options(nostack)) };
        value
    }

    #[inline(always)]
    fn store(&self, word: u32, value: u32) {
        // SAFETY: `address` checks the bounds.
        unsafe { asm!("st.shared.u32 [{}], {};", in(reg32) address(word), in(reg32) value, options(nostack)) };
    }

    #[inline(always)]
    fn fetch_or(&self, word: u32, bits: u32) -> u32 {
        let address = address(word);
        let before;
        // SAFETY: `address` checks the bounds.
        unsafe {
            asm!("atom.shared.or.b32 {}, [{}], {};", out(reg32) before, in(reg32) address, in(reg32) bits,
                options(nostack));
        }
        before
    }
}

/// A word's address within shared memory.
#[inline(always)]
fn address(word: u32) -> u32 {
    assert!(word < SHARED_WORDS as u32);
    let first: u32;
    // SAFETY: it only takes an address.
    unsafe { asm!("mov.u32 {}, shared_words;", out(reg32) first, options(pure, nomem, nostack)) };
    first + 4 * word
}

macro_rules! entry_points {
    ($($name:ident => $kernel:ident),*) => {$(
        #[unsafe(no_mangle)]
        unsafe extern "ptx-kernel" fn $name(launch: Launch) {
            // SAFETY: the host vouches for the launch.
            Kernel::$kernel.run(&Nvptx, &unsafe { Memory::new(launch) });
        }
    )*};
}

entry_points!(per_cell => PerCell, pack => Pack, search => Search, unpack => Unpack);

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
