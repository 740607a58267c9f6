//! The command line. Each command is one file, which hands its options to a job and says what goes in each column.

mod batch;
mod bench;
mod classic;
mod completions;
mod convert;
mod count;
mod craft;
mod explain;
mod hardware;
mod info;
mod options;
mod rate;
mod solve;
mod values;

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, Parser, Subcommand};

use crate::pipeline::{Status, warn};
use crate::printable::Printable;

/// Solves, counts, rates and generates 9x9 Sudoku, one puzzle or millions.
#[derive(Parser)]
#[command(name = "sudoku", version, args_conflicts_with_subcommands = true, max_term_width = 100)]
#[command(override_usage = "sudoku <COMMAND> [OPTIONS] [INPUT]...\n       sudoku [OPTIONS] [INPUT]...", after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    solve: solve::Args,
}

const EXAMPLES: &str = "\
Without a command, the input is solved; but a CSV that holds solutions is checked, as by `batch`.

Examples:
  sudoku 3...28..12..9...459...........25.6....6...3....8.13.........4.97....9..2...57....
  sudoku solve puzzles.txt --output solutions.txt
  sudoku count --limit 2 puzzles.txt
  sudoku convert --to line puzzles.json
  sudoku -f puzzle.txt -s 1 -b     # Steve Jacobson's classic solver; `sudoku '-?'` lists its options

Exit status: 0 if all is well, 1 if some puzzle is not (it is not unique, say), 2 on an error.";

// Building every command's options would be a fifth of a short run. The list of commands needs only their summaries.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    #[command(about = solve::ABOUT)]
    Solve(solve::Args),
    #[command(about = count::ABOUT)]
    Count(count::Args),
    #[command(about = convert::ABOUT)]
    Convert(convert::Args),
    #[command(about = explain::ABOUT_EXPLAIN)]
    Explain(explain::Explain),
    #[command(about = explain::ABOUT_HINT)]
    Hint(explain::Hint),
    #[command(about = rate::ABOUT)]
    Rate(rate::Args),
    #[command(about = craft::generate::ABOUT)]
    Generate(craft::generate::Args),
    #[command(about = craft::minimize::ABOUT)]
    Minimize(craft::minimize::Args),
    #[command(about = craft::shuffle::ABOUT)]
    Shuffle(craft::shuffle::Args),
    #[command(about = craft::canon::ABOUT)]
    Canon(craft::canon::Args),
    #[command(about = batch::ABOUT)]
    Batch(batch::Args),
    #[command(about = bench::ABOUT)]
    Bench(bench::Args),
    #[command(about = info::ABOUT)]
    Info(info::Args),
    #[command(about = completions::ABOUT)]
    Completions(completions::Args),
}

impl Cli {
    fn run(self) -> Result<Status> {
        let Some(command) = self.command else { return self.solve.run_or_batch() };
        match command {
            Command::Solve(args) => args.run(),
            Command::Count(args) => args.run(),
            Command::Convert(args) => args.run(),
            Command::Explain(args) => args.run(),
            Command::Hint(args) => args.run(),
            Command::Rate(args) => args.run(),
            Command::Generate(args) => args.run(),
            Command::Minimize(args) => args.run(),
            Command::Shuffle(args) => args.run(),
            Command::Canon(args) => args.run(),
            Command::Batch(args) => args.run(),
            Command::Bench(args) => args.run(),
            Command::Info(args) => args.run(),
            Command::Completions(args) => args.run(),
        }
    }
}

/// The command that a word is much like, if it is a plain word and no file has that name.
fn mistyped_command(word: &str) -> Option<String> {
    if word.is_empty() || !word.chars().all(char::is_alphabetic) || Path::new(word).exists() {
        return None;
    }
    let word = word.to_lowercase();
    // Without arguments of its own, clap takes the word for a command and looks for similar ones.
    let commands = clap::Command::new("sudoku").subcommands(Cli::command().get_subcommands().cloned());
    let error = commands.try_get_matches_from(["sudoku", &word]).err();
    match error.as_ref().and_then(|error| error.get(ContextKind::SuggestedSubcommand)) {
        Some(ContextValue::Strings(similar)) => similar.last().cloned(),
        // Only its case is wrong.
        _ if Command::has_subcommand(&word) => Some(word),
        _ => None,
    }
}

/// Runs a command line, whose first word is the program's name.
pub fn main(arguments: Vec<OsString>) -> ExitCode {
    let first = arguments.get(1).and_then(|word| word.to_str()).unwrap_or_default();
    if !Command::has_subcommand(first) {
        if let Some(meant) = mistyped_command(first) {
            warn(format_args!(
                "sudoku: {} is neither a command nor a file; did you mean `sudoku {meant}`?",
                Printable(first)
            ));
            return ExitCode::from(Status::Error as u8);
        }
        if classic::is_meant(arguments.get(1..).unwrap_or_default()) {
            return classic::main(arguments);
        }
    }
    let status = Cli::parse_from(arguments).run().unwrap_or_else(|error| {
        // Whoever closed the pipe has all that they want.
        if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
            return Status::Success;
        }
        warn(format_args!("sudoku: {error:#}"));
        Status::Error
    });
    ExitCode::from(status as u8)
}
