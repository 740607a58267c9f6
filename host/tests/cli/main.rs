//! The `sudoku` command, run as a user runs it.

mod commands;
mod craft;
mod files;
mod formats;
mod logic;
mod records;

use std::ffi::OsStr;
use std::path::PathBuf;

/// Three proper puzzles of the classic solver, as in every file of `samples/good`.
const PUZZLES: &str = include_str!("../samples/good/lines.txt");

/// A solved grid with a rectangle of four cells blanked, which can be filled in two ways.
const TWO_WAYS: &str = "..3456789456789123789123456..4365897365897214897214365531642978642978531978531642";

fn sample(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", "samples", name].iter().collect()
}

fn puzzle(index: usize) -> &'static str {
    PUZZLES.lines().nth(index).unwrap()
}

fn solution(index: usize) -> &'static str {
    &include_str!("../samples/good/lab.csv").lines().nth(index).unwrap()[82..]
}

fn clashing() -> String {
    format!("11{}", ".".repeat(79))
}

#[derive(Debug, PartialEq)]
struct Run {
    status: i32,
    out: String,
    err: String,
}

fn command() -> std::process::Command {
    std::process::Command::new(env!("CARGO_BIN_EXE_sudoku"))
}

fn run_with(words: &str, more: &[&dyn AsRef<OsStr>], stdin: impl Into<Vec<u8>>) -> Run {
    let mut command = assert_cmd::Command::from_std(command());
    let done = command.args(words.split_whitespace()).args(more).write_stdin(stdin).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: done.status.code().unwrap(), out: text(done.stdout), err: text(done.stderr) }
}

fn run(words: &str, stdin: impl Into<Vec<u8>>) -> Run {
    run_with(words, &[], stdin)
}

impl Run {
    /// Its output, once it is known to have succeeded in silence.
    #[track_caller]
    fn clean(self) -> String {
        assert_eq!((self.status, &self.err[..]), (0, ""));
        self.out
    }

    #[track_caller]
    fn refused(self, cause: &str) {
        assert!(self.status == 2 && self.err.contains(cause), "{self:?}");
    }
}

#[test]
fn the_examples_in_the_docs_hold() {
    let cases = trycmd::TestCases::new();
    cases.register_bin("sudoku", PathBuf::from(env!("CARGO_BIN_EXE_sudoku")));
    // The examples' paths start at the root of the repository.
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/..")).unwrap();
    cases.case("docs/cli.md").case("docs/formats.md").case("docs/rating.md").case("docs/generating.md").run();
}
