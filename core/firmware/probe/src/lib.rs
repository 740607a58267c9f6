//! The least program that parses, solves and checks uniqueness, with a clock around it. `cargo xtask costs` runs it.
//!
//! It reads lines of 81 cells, and writes little-endian words:
//!
//! ```text
//!   for each line   clock ticks; solutions found (0, 1 or 2; 3 for a bad line); if 1 or 2, the solution's 81 values
//!   at the end      clock ticks for a million instructions; the most bytes of stack in use
//! ```

#![no_std]

use core::arch::asm;

use cortex_m::peripheral::{SYST, syst::SystClkSource};
use cortex_m_semihosting::{debug, nr::open, syscall};
use ninefold_core::engine::Search;
use ninefold_core::{Board, Candidates, Count, Goal, parse};

const CLOCK_MASK: u32 = 0xff_ffff;

/// Answers every line with this many spare boards, and exits.
pub fn run<const SPARE: usize>() -> ! {
    // SAFETY: nothing else takes the peripherals.
    let mut clock = unsafe { cortex_m::Peripherals::steal() }.SYST;
    clock.set_clock_source(SystClkSource::Core);
    clock.set_reload(CLOCK_MASK);
    clock.enable_counter();

    let (input, output) = (Console::open(open::R), Console::open(open::W_TRUNC));
    let mut line = [0; 82];
    let mut spare = [Board::new([Candidates::NONE; 81]); SPARE];
    let mut search = Search::idle(&mut spare[..]);
    while input.fill(&mut line) {
        answer(&line[..81], &mut search, output);
    }

    let start = SYST::get_current();
    // SAFETY: it changes only its own register and the flags.
    unsafe { asm!("2: subs {0}, #1", "bne 2b", inout(reg) 500_000 => _) };
    output.write(&[ticks_since(start), stack_used()]);
    loop {
        debug::exit(debug::EXIT_SUCCESS);
    }
}

fn answer(line: &[u8], search: &mut Search<&mut [Board]>, output: Console) {
    let start = SYST::get_current();
    if load(line, search).is_none() {
        return output.write(&[ticks_since(start), 3]);
    }
    let answer = search.finish();
    let (Count::Exactly(found) | Count::AtLeast(found)) = answer.count() else { return };
    output.write(&[ticks_since(start), found as u32]);
    if let Some(solution) = answer.solution() {
        output.write(solution.values());
    }
}

/// Apart, so that its copies of the puzzle are off the stack during the search.
#[inline(never)]
fn load(line: &[u8], search: &mut Search<&mut [Board]>) -> Option<()> {
    search.start(parse::line(line).as_ref().ok()?, Goal::Solve);
    Some(())
}

fn ticks_since(start: u32) -> u32 {
    start.wrapping_sub(SYST::get_current()) & CLOCK_MASK
}

/// How far down from its start the stack has lost the paint that it got at reset.
fn stack_used() -> u32 {
    unsafe extern "C" {
        static _stack_start: u32;
        static _stack_end: u32;
    }
    let mut word = &raw const _stack_end;
    // SAFETY: the walk stays in the stack, since the words of this very frame are not paint.
    while unsafe { word.read_volatile() } == cortex_m_rt::STACK_PAINT_VALUE {
        word = word.wrapping_add(1);
    }
    ((&raw const _stack_start).addr() - word.addr()) as u32
}

/// A semihosting handle on the host's standard input or output.
#[derive(Clone, Copy)]
struct Console(usize);

impl Console {
    fn open(mode: usize) -> Self {
        // SAFETY: the name ends with a NUL, and has this length without it.
        Self(unsafe { syscall!(OPEN, c":tt".as_ptr(), mode, 3) })
    }

    fn fill(self, buffer: &mut [u8]) -> bool {
        // SAFETY: the host writes one byte. A pipe may deliver no more at a time.
        buffer.iter_mut().all(|byte| unsafe { syscall!(READ, self.0, &raw mut *byte, 1) == 0 })
    }

    fn write<T>(self, items: &[T]) {
        // SAFETY: the host reads just the items' bytes.
        unsafe { syscall!(WRITE, self.0, items.as_ptr(), size_of_val(items)) };
    }
}

/// No such symbol exists, so the link fails if anything can panic.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    unsafe extern "C" {
        safe fn the_core_must_not_link_a_panic() -> !;
    }
    the_core_must_not_link_a_panic()
}
