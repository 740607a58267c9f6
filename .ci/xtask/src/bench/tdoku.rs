//! Calls [tdoku](https://github.com/t-dillon/tdoku), the benchmark's yardstick, in a shared library that the user has built.

#![allow(unsafe_code, reason = "this is the border with C")]

use std::ffi::{CString, c_char};
use std::path::Path;

use anyhow::{Context, Result};
use libloading::Library;
use ninefold_core::Grid;

/// Returns the number of solutions, up to `limit`.
type Solve = unsafe extern "C" fn(
    puzzle: *const c_char,
    limit: usize,
    configuration: u32,
    solution: *mut c_char,
    guesses: *mut usize,
) -> usize;

/// A puzzle as tdoku reads it: 81 digits and dots.
pub struct Text(CString);

impl From<&Grid> for Text {
    fn from(puzzle: &Grid) -> Self {
        Self(CString::new(puzzle.to_string()).expect("a grid is written as digits and dots"))
    }
}

/// The loaded library.
pub struct Tdoku {
    solve: Solve,
    /// `solve` points into it.
    _library: Library,
}

impl Tdoku {
    pub fn load(path: &Path) -> Result<Self> {
        // A bare file name would be looked for among the system's libraries.
        let path = path.canonicalize().with_context(|| format!("cannot find {}", path.display()))?;
        // SAFETY: The user names this file as tdoku, whose initialisers only fill its tables.
        let library = unsafe { Library::new(&path) }.context("cannot load tdoku as a shared library")?;
        // SAFETY: `Solve` is this function's type in tdoku's header.
        let solve = *unsafe { library.get("TdokuSolverDpllTriadSimd") }.context("the library is not tdoku")?;
        Ok(Self { solve, _library: library })
    }

    /// How many solutions the puzzle has, up to `limit`. It takes `&mut` because tdoku searches in a global.
    pub fn count(&mut self, puzzle: &Text, limit: usize) -> usize {
        let mut solution = [0; 82];
        let mut guesses = 0;
        // SAFETY: The library is loaded, the puzzle is 81 cells and a NUL, and `solution` has room for as many.
        unsafe { (self.solve)(puzzle.0.as_ptr(), limit, 0, solution.as_mut_ptr(), &raw mut guesses) }
    }
}
