//! Answers Sudoku puzzles on a Cortex-M: a line in, a line of JSON out.
//!
//! ```text
//!   <81 cells>                  {"puzzle":"...","solution":"...","verdict":"unique"}
//!   {"puzzle":"<81 cells>"}     the same
//!   classic <either>            {"board":"...","solved":true,"iterations":11,"changes":431}
//!   anything else               {"verdict":"invalid","error":"..."}
//! ```

#![no_std]
#![no_main]

mod console;

use core::fmt::{Display, Write};

use console::Console;
use cortex_m as _; // Its critical sections.
use cortex_m_rt::entry;
use heapless::String;
use ninefold_core::engine::Search;
use ninefold_core::parse::{self, Fault};
use ninefold_core::{Board, Goal, Grid, classic, json};
use serde::Serialize;

/// Any number will do, even none. Each takes 162 bytes, and saves time on puzzles that need guesses.
const SPARE_BOARDS: usize = 4;
/// How much solving is done between turns of the other work.
const STEPS_IN_A_SLICE: u32 = 4;
const LONGEST_LINE: usize = 512;

#[entry]
fn main() -> ! {
    let mut console = Console::open();
    let mut search = Search::idle([Board::OPEN; SPARE_BOARDS]);
    let mut line = [0; LONGEST_LINE];
    let mut reply = [0; json::LONGEST_FOR_GRID];
    let mut turns = 0_u64;
    // Feed the watchdog, poll the radio, ...
    let mut other_work = || turns += 1;

    while let Some(length) = console.read_line(&mut line) {
        let text = match line.get(..length).map(Command::read) {
            Some(Ok(Command::Nothing)) => continue,
            Some(Ok(Command::Solve(puzzle))) => solve(&puzzle, &mut search, &mut other_work, &mut reply),
            Some(Ok(Command::Classic(puzzle))) => solve_by_rules(&puzzle, &mut reply),
            Some(Err(fault)) => refuse(fault, &mut reply),
            None => refuse(format_args!("the line is longer than {LONGEST_LINE} bytes"), &mut reply),
        };
        console.write_line(text.expect("the buffer holds the longest reply"));
    }
    console::log(format_args!("the other work had {turns} turns"));
    console::exit(true)
}

/// What a line asks for.
enum Command {
    /// A blank line or a comment.
    Nothing,
    Solve(Grid),
    Classic(Grid),
}

impl Command {
    fn read(line: &[u8]) -> Result<Self, Fault> {
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
        let grid = |text: &[u8]| if text.starts_with(b"{") { json::read_grid(text) } else { parse::line(text) };
        match line.strip_prefix(b"classic ") {
            Some(text) => grid(text.trim_ascii()).map(Self::Classic),
            None if line.is_empty() || line.starts_with(b"#") => Ok(Self::Nothing),
            None => grid(line).map(Self::Solve),
        }
    }
}

fn solve<'r>(
    puzzle: &Grid,
    search: &mut Search<[Board; SPARE_BOARDS]>,
    mut other_work: impl FnMut(),
    reply: &'r mut [u8],
) -> Option<&'r [u8]> {
    search.start(puzzle, Goal::Solve);
    loop {
        if let Some(answer) = search.advance(STEPS_IN_A_SLICE) {
            return json::write_grid(puzzle, &answer.outcome(), reply);
        }
        other_work();
    }
}

/// The classic solver's rules, then its single guesses. It does not pause.
fn solve_by_rules<'r>(puzzle: &Grid, reply: &'r mut [u8]) -> Option<&'r [u8]> {
    #[derive(Serialize)]
    struct Reply<'a> {
        board: &'a str,
        solved: bool,
        iterations: u16,
        changes: u16,
    }
    let options = classic::Options { breadth_first: true, ..Default::default() };
    match classic::Solver::<0>::new().solve(puzzle, options, &mut classic::Unobserved) {
        Ok(classic::Report { board, verdict, tally, .. }) => {
            let board = &text(board.singles());
            let solved = verdict.is_win();
            write(&Reply { board, solved, iterations: tally.iterations, changes: tally.changes.total() }, reply)
        }
        Err(clash) => refuse(clash, reply),
    }
}

fn refuse(cause: impl Display, reply: &mut [u8]) -> Option<&[u8]> {
    #[derive(Serialize)]
    struct Reply<'a> {
        verdict: &'a str,
        error: &'a str,
    }
    write(&Reply { verdict: "invalid", error: &text(cause) }, reply)
}

/// The text of a grid or a message, which is cut off after 81 bytes.
fn text(value: impl Display) -> String<81> {
    let mut text = String::new();
    let _ = write!(text, "{value}");
    text
}

fn write<'r>(value: &impl Serialize, reply: &'r mut [u8]) -> Option<&'r [u8]> {
    let length = serde_json_core::to_slice(value, reply).ok()?;
    reply.get(..length)
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    console::log(info);
    console::exit(false)
}
