//! The `sudoku` command, run as a user runs it.

mod classic;
mod commands;
mod craft;
mod files;
mod formats;
mod logic;
mod records;
#[path = "../support/mod.rs"]
mod support;
#[cfg(unix)]
mod terminal;

use std::path::Path;

use support::{ROOT, SUDOKU, in_own_process};

#[test]
fn the_examples_in_the_docs_hold() {
    // The examples' paths start at the root of the repository.
    let at_root = |child: &mut std::process::Command| {
        child.current_dir(ROOT);
    };
    in_own_process(at_root, || {
        assert!(Path::new("docs/cli.md").exists());
        trycmd::TestCases::new().register_bin("sudoku", Path::new(SUDOKU)).case("README.md").case("docs/*.md").run();
    });
}

/// `TRYCMD=overwrite` writes the file again, after a change that is meant.
#[test]
fn whole_outputs_are_as_on_record() {
    trycmd::TestCases::new().register_bin("sudoku", Path::new(SUDOKU)).case("tests/cli/outputs.trycmd").run();
}
