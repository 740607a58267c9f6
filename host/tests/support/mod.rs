//! What the tests of the command share: sample puzzles, and ways to run it.

#![allow(dead_code, reason = "each test program uses a part")]

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

pub const SUDOKU: &str = env!("CARGO_BIN_EXE_sudoku");

/// The root of the repository.
pub const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// Three proper puzzles of the classic solver, as in every file of `samples/good`.
pub const PUZZLES: &str = include_str!("../samples/good/lines.txt");

/// A solved grid with a rectangle of four cells blanked, which can be filled in two ways.
pub const TWO_WAYS: &str = "..3456789456789123789123456..4365897365897214897214365531642978642978531978531642";

pub fn sample(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", "samples", name].iter().collect()
}

pub fn puzzle(index: usize) -> &'static str {
    PUZZLES.lines().nth(index).unwrap()
}

pub fn solution(index: usize) -> &'static str {
    &include_str!("../samples/good/lab.csv").lines().nth(index).unwrap()[82..]
}

pub fn clashing() -> String {
    format!("11{}", ".".repeat(79))
}

/// The values of JSON Lines.
pub fn objects(lines: &str) -> Vec<serde_json::Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// `sudoku` with these arguments, which are split at spaces.
pub fn command(words: &str) -> Command {
    let mut command = Command::new(SUDOKU);
    command.args(words.split_whitespace());
    command
}

pub fn run(words: &str, stdin: impl Into<Vec<u8>>) -> Run {
    Run::of(command(words), stdin)
}

/// Runs `sudoku` with further arguments that may hold spaces, such as paths.
pub fn run_with(words: &str, more: &[&dyn AsRef<OsStr>], stdin: impl Into<Vec<u8>>) -> Run {
    let mut command = command(words);
    command.args(more);
    Run::of(command, stdin)
}

/// What a finished program has left.
#[derive(Debug, PartialEq)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn of(command: Command, stdin: impl Into<Vec<u8>>) -> Self {
        let done = assert_cmd::Command::from_std(command).write_stdin(stdin).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: done.status.code().unwrap(), out: text(done.stdout), err: text(done.stderr) }
    }

    /// Checks that it has succeeded in silence, and returns its output.
    #[track_caller]
    pub fn clean(self) -> String {
        assert_eq!((self.status, &self.err[..]), (0, ""));
        self.out
    }

    /// Checks that it has ended in an error with this cause.
    #[track_caller]
    pub fn refused(&self, cause: &str) {
        assert!(self.status == 2 && self.err.contains(cause), "{cause}? {}: {}", self.status, self.err);
    }
}

/// A temporary folder to run the command in.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// Adds a file.
    pub fn with(self, name: &str, text: &str) -> Self {
        fs::write(self.path().join(name), text).unwrap();
        self
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path().join(name)).unwrap()
    }

    pub fn command(&self, words: &str) -> Command {
        let mut command = command(words);
        command.current_dir(self.path());
        command
    }

    pub fn run(&self, words: &str) -> Run {
        Run::of(self.command(words), "")
    }
}

/// Runs the body of the calling test in a process of its own, which `prepare` sets up. The working directory and the
/// environment can't be changed in this process, since other tests are running in it.
pub fn in_own_process(prepare: impl FnOnce(&mut Command), body: impl FnOnce()) {
    const IS_CHILD: &str = "NINEFOLD_TEST_CHILD";
    if std::env::var_os(IS_CHILD).is_some() {
        return body();
    }
    // The test harness names each thread after its test.
    let test = std::thread::current().name().unwrap().to_owned();
    let mut child = Command::new(std::env::current_exe().unwrap());
    prepare(child.args(["--exact", &test]).env(IS_CHILD, "1"));
    let done = Run::of(child, "");
    assert!(done.status == 0 && done.out.contains(" 1 passed"), "{}{}", done.out, done.err);
}
