//! The `sudoku` command as a library.
