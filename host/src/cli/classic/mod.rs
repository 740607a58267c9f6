//! `sudoku -f FILE`: the command line of Steve Jacobson's solver.

mod args;

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use ninefold_core::classic::{Observer, Random, Report, Solver};
use ninefold_core::print::{Linear, Standard};
use ninefold_core::{Board, Clash, Count, Grid};

use crate::input::{self, Input};
use crate::pipeline::Destination;
use crate::pipeline::warn;
use crate::printable::Printable;
use crate::report::classic::{Both, Silence, Trace, Transcript};
use args::Args;
pub use args::is_meant;

/// The original's exit statuses.
#[derive(Clone, Copy)]
enum Exit {
    Success = 0,
    NotSolved = 1,
    Error = 11,
    Clash = 12,
}

/// Runs a command line, whose first word is the program's name.
pub fn main(arguments: Vec<OsString>) -> ExitCode {
    let exit = match Args::try_parse_from(arguments) {
        Ok(args) => run(&args).unwrap_or_else(|error| {
            warn(format_args!("sudoku: {error:#}"));
            Exit::Error
        }),
        Err(message) => {
            let _ = message.print();
            if message.use_stderr() { Exit::Error } else { Exit::Success }
        }
    };
    ExitCode::from(exit as u8)
}

fn run(args: &Args) -> Result<Exit> {
    let input = Input::from_argument(args.path().to_owned());
    let name = Printable(&args.path().to_string_lossy()).to_string();
    let note = |text: &str| {
        if args.silence() < Silence::Total {
            warn(format_args!("sudoku: {name}: {text}"));
        }
    };
    let (puzzle, has_more) = read_first(&input)?;
    if has_more {
        note("only the first puzzle is read; `sudoku solve` takes any number");
    }

    let mut trace = Trace::new(args.debug);
    let mut transcript = Transcript::new(BufWriter::new(io::stdout().lock()), &name, args.silence());
    trace.read(&name, &puzzle);
    transcript.begin(&puzzle);
    let outcome = solve(args, &puzzle, &mut Both(&mut transcript, &mut trace));
    drop(trace);
    let is_pipe_closed = match transcript.end(&outcome) {
        Ok(()) => false,
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => true,
        Err(error) => return Err(error).context("cannot write the output"),
    };

    let report = match outcome {
        Ok(report) => report,
        Err(clash) => {
            warn(format_args!("sudoku: {name}: {clash}"));
            return Ok(Exit::Clash);
        }
    };
    // A search that was stopped because nobody reads its output needs no message.
    if report.gave_up && is_pipe_closed {
        return Ok(Exit::NotSolved);
    }
    if report.gave_up {
        let trials = args.max_trials;
        warn(format_args!("sudoku: {name}: gave up after {trials} trials; raise -D or --max-trials"));
    }
    if report.verdict.is_win() && args.silence() < Silence::Total && puzzle.count(2) != Count::Exactly(1) {
        note("the puzzle has more than one solution");
    }
    save(args, &report.board.singles())?;
    Ok(if report.verdict.is_win() { Exit::Success } else { Exit::NotSolved })
}

/// Reads the first puzzle, which is all that the original reads, and tells whether anything follows it.
fn read_first(input: &Input) -> Result<(Board, bool)> {
    let mut puzzles = input::puzzles(input.clone(), input::Options::default());
    let first = puzzles.next().with_context(|| format!("{input}: no puzzle found"))??;
    Ok((first.board(), puzzles.next().is_some()))
}

fn solve(args: &Args, puzzle: &Board, observer: &mut impl Observer) -> Result<Report, Clash> {
    let mut solver: Solver = Solver::new();
    if args.random {
        solver.solve(puzzle, args.options().starting(Random(args.rng())), observer)
    } else {
        solver.solve(puzzle, args.options(), observer)
    }
}

fn save(args: &Args, grid: &Grid) -> Result<()> {
    let (path, text) = match (&args.save_standard, &args.save_linear) {
        (Some(path), _) => (path, Standard(grid).to_string()),
        (_, Some(path)) => (path, Linear(grid).to_string()),
        _ => return Ok(()),
    };
    refuse_to_overwrite(path)?;
    let mut destination = Destination::open(Some(path), &[])?;
    writeln!(destination, "{text}")?;
    destination.commit()
}

/// Neither the original nor its converter replaces a file.
pub fn refuse_to_overwrite(path: &Path) -> Result<()> {
    ensure!(!path.is_file(), "{} exists, and is left as it is", Printable(&path.to_string_lossy()));
    Ok(())
}
