//! The one-lane search for C. It keeps no state of its own: all of it is in the caller's workspace.

#![no_std]
#![allow(clippy::missing_safety_doc, reason = "the one rule for pointers is stated on `Status`, for the header")]

mod workspace;

use core::ffi::{c_char, c_void};

use ninefold_core::{Count, Goal, Grid, parse};
use workspace::Workspace;

/// The bytes of a workspace with no spare board. It may have any alignment.
pub const NINEFOLD_LEAST_WORKSPACE: usize = 896;

/// The bytes of each spare board.
pub const NINEFOLD_BOARD_SIZE: usize = 162;

/// What came of a call. Errors are negative, and leave every output as it was.
///
/// Each pointer must be null or valid for its type or stated size, and a workspace must overlap no other argument.
#[repr(i32)]
#[derive(Clone, Copy)]
pub enum Status {
    /// The outputs are filled in.
    NinefoldOk = 0,
    /// The search needs more steps.
    NinefoldPending = 1,
    /// A pointer is null.
    NinefoldNull = -1,
    /// The workspace or the buffer for text is too short.
    NinefoldShortBuffer = -2,
    /// The text has more or fewer than 81 cells.
    NinefoldBadLength = -3,
    /// A character is neither a digit nor a blank, or a grid holds a value above 9.
    NinefoldBadCell = -4,
    /// The limit of a count is 0.
    NinefoldBadLimit = -5,
    /// No search was started in this workspace, at this address and size.
    NinefoldNotStarted = -6,
}

/// A puzzle or a solution.
#[repr(C)]
pub struct Cells {
    /// In reading order: 1 to 9, or 0 for a blank.
    pub cells: [u8; 81],
}

/// What a search found.
#[repr(C)]
pub struct Answer {
    /// How many solutions. Solving counts to 2, so 1 means that the solution is unique.
    pub count: u64,
    /// Whether the count stopped at its limit, so that there may be more.
    pub at_limit: bool,
    /// The solution, or the lexicographically least of several. All blank if there is none, or after a count.
    pub solution: Cells,
}

/// Reads 81 cells: the digits, and any of `.0_-*xX?` for a blank. White space around them is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ninefold_parse(text: *const c_char, length: usize, grid: *mut Cells) -> Status {
    if text.is_null() || grid.is_null() {
        return Status::NinefoldNull;
    }
    // SAFETY: the caller vouches for `length` bytes.
    match &parse::line(unsafe { core::slice::from_raw_parts(text.cast(), length) }.trim_ascii()) {
        // SAFETY: the caller vouches for `grid`.
        Ok(parsed) => unsafe { grid.write(Cells { cells: *parsed.values() }) },
        Err(parse::Fault::Cells(_)) => return Status::NinefoldBadLength,
        Err(_) => return Status::NinefoldBadCell,
    }
    Status::NinefoldOk
}

/// Writes 81 characters, with `.` for a blank, and a NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ninefold_format(grid: *const Cells, text: *mut c_char, size: usize) -> Status {
    status(|| {
        // SAFETY: the caller vouches for `grid`.
        let line = unsafe { read(grid) }?.to_ascii(b'.');
        present(text)?;
        if size <= line.len() {
            return Err(Status::NinefoldShortBuffer);
        }
        // SAFETY: the caller vouches for `size` bytes.
        unsafe {
            text.cast::<[u8; 81]>().write(line);
            text.add(line.len()).write(0);
        }
        Ok(())
    })
}

/// Solves a puzzle, and checks whether the solution is the only one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ninefold_solve(
    workspace: *mut c_void,
    size: usize,
    puzzle: *const Cells,
    answer: *mut Answer,
) -> Status {
    // SAFETY: the caller vouches for the pointers.
    status(|| unsafe { finish(workspace, size, puzzle, Goal::Solve, answer) })
}

/// Counts a puzzle's solutions, stopping at `limit`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ninefold_count(
    workspace: *mut c_void,
    size: usize,
    puzzle: *const Cells,
    limit: u64,
    answer: *mut Answer,
) -> Status {
    // SAFETY: the caller vouches for the pointers.
    status(|| unsafe { finish(workspace, size, puzzle, Goal::Count(limit), answer) })
}

/// Sets up the work of `ninefold_solve`, for `ninefold_step` to do. It drops any search that was in the workspace.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ninefold_start_solve(workspace: *mut c_void, size: usize, puzzle: *const Cells) -> Status {
    // SAFETY: the caller vouches for the pointers.
    status(|| unsafe { start(workspace, size, puzzle, Goal::Solve) })
}

/// Sets up the work of `ninefold_count`, for `ninefold_step` to do. It drops any search that was in the workspace.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ninefold_start_count(
    workspace: *mut c_void,
    size: usize,
    puzzle: *const Cells,
    limit: u64,
) -> Status {
    // SAFETY: the caller vouches for the pointers.
    status(|| unsafe { start(workspace, size, puzzle, Goal::Count(limit)) })
}

/// Takes at most this many steps of a started search, each of a bounded time.
///
/// Returns `NINEFOLD_PENDING` until the answer is known. Between calls, the workspace must not be changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ninefold_step(workspace: *mut c_void, size: usize, steps: u32, answer: *mut Answer) -> Status {
    status(|| {
        present(answer)?;
        // SAFETY: the caller vouches for the workspace.
        let found = unsafe { Workspace::new(workspace, size)?.resume() }?.advance(steps);
        let found = found.ok_or(Status::NinefoldPending)?;
        let (count, at_limit) = match found.count() {
            Count::Exactly(count) => (count, false),
            Count::AtLeast(count) => (count, true),
            Count::GaveUp => (0, true),
        };
        let solution = Cells { cells: *found.solution().unwrap_or(&Grid::EMPTY).values() };
        // SAFETY: the caller vouches for `answer`.
        unsafe { answer.write(Answer { count, at_limit, solution }) };
        Ok(())
    })
}

/// Not inlined, so that its copies of the puzzle are off the stack during the search.
#[inline(never)]
unsafe fn start(workspace: *mut c_void, size: usize, puzzle: *const Cells, goal: Goal) -> Result<(), Status> {
    if goal == Goal::Count(0) {
        return Err(Status::NinefoldBadLimit);
    }
    // SAFETY: the caller vouches for the pointers.
    unsafe {
        let workspace = Workspace::new(workspace, size)?;
        let puzzle = read(puzzle)?;
        workspace.reset().start(&puzzle, goal);
    }
    Ok(())
}

unsafe fn finish(
    workspace: *mut c_void,
    size: usize,
    puzzle: *const Cells,
    goal: Goal,
    answer: *mut Answer,
) -> Result<(), Status> {
    present(answer)?;
    // SAFETY: the caller vouches for the pointers.
    unsafe {
        start(workspace, size, puzzle, goal)?;
        while let Status::NinefoldPending = ninefold_step(workspace, size, u32::MAX, answer) {}
    }
    Ok(())
}

unsafe fn read(grid: *const Cells) -> Result<Grid, Status> {
    // SAFETY: the caller vouches for `grid`.
    let grid = unsafe { grid.as_ref() }.ok_or(Status::NinefoldNull)?;
    Grid::from_values(grid.cells).ok_or(Status::NinefoldBadCell)
}

fn present<T>(pointer: *mut T) -> Result<(), Status> {
    if pointer.is_null() { Err(Status::NinefoldNull) } else { Ok(()) }
}

fn status(call: impl FnOnce() -> Result<(), Status>) -> Status {
    call().err().unwrap_or(Status::NinefoldOk)
}

/// Every `no_std` library must have a panic handler. Nothing here panics, so the linker drops it.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
