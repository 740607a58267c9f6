//! A kernel that uses the rest of the core: its parsers, printers, both classic searches, the logic and the craft.
//! CI compiles it for the device and assembles it, to show that the core needs no change to run there.

#![no_std]
#![cfg_attr(target_arch = "nvptx64", feature(abi_ptx))]

use core::fmt::Write;

use heapless::String;
use ninefold_core::classic::{Options, Solver, Unobserved};
use ninefold_core::print::Standard;
use ninefold_core::{Puzzle, craft, json, logic};
// For its panic handler.
use ninefold_gpu_kernel as _;

/// Reads a puzzle in any form, and writes what each part of the core makes of it.
pub fn describe(text: &[u8], out: &mut String<1024>) -> Option<()> {
    let puzzle: Puzzle = json::read(text).ok().or_else(|| str::from_utf8(text).ok()?.parse().ok())?;
    let options = Options { breadth_first: true, depth_first: true, ..Options::default() };
    let solved = Solver::<4>::new().solve(&puzzle.board(), options, &mut Unobserved).ok()?.board.singles();
    let rating = logic::rate(&puzzle.board()).ok()?;
    write!(out, "{}{}\n{rating:?}", Standard(&solved), craft::canonical(&puzzle.givens())).ok()
}

#[cfg(target_arch = "nvptx64")]
#[expect(unsafe_code, reason = "a kernel is found by its name")]
#[unsafe(no_mangle)]
extern "ptx-kernel" fn whole_core(text: &[u8; 1024], out: &mut String<1024>) {
    describe(text, out);
}
