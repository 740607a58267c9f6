//! The `sudoku` command, as a library.
//!
//! Data flows one way. [`input`] turns bytes into batches of records, [`pipeline`] hands them to a command on every
//! core, a [`backend`] answers them, [`report`] words the answers, and the pipeline writes them in input order.
//! [`cli`] parses the options and holds the commands. To solve puzzles from your own program, use [`ninefold_core`].

pub mod backend;
pub mod cli;
pub mod input;
pub mod pipeline;
pub mod report;
pub mod terminal;
