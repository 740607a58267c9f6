//! The original's options, and how to tell them from the rest of the command line.

use std::ffi::OsString;
use std::num::ParseIntError;
use std::path::{Path, PathBuf};

use clap::{ArgAction, ArgGroup};
use ninefold_core::Cell;
use ninefold_core::classic::{Options, Rules};
use ninefold_core::rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::cli::values::seed_or_random;
use crate::report::classic::Silence;

/// Whether words that name no command have an option that only the classic solver takes.
pub fn is_meant(words: &[OsString]) -> bool {
    // Letters may be bundled, as in `-rD5`. Both command lines have -h and -V, so the first other letter decides.
    let options = words.iter().take_while(|word| *word != "--");
    options.filter_map(|word| word.as_encoded_bytes().strip_prefix(b"-")).any(|letters| {
        letters.iter().find(|letter| !b"hV".contains(letter)).is_some_and(|letter| b"fFbrRDiIsdO?".contains(letter))
    })
}

/// Solves one puzzle as Steve Jacobson's solver does: by eight rules, then by guessing if asked.
#[derive(clap::Parser, Debug)]
#[command(name = "sudoku", version, args_override_self = true, disable_help_flag = true, max_term_width = 100)]
#[command(override_usage = "sudoku -f|-F FILE [OPTIONS]", after_help = AFTER_HELP)]
#[command(group = ArgGroup::new("puzzle").required(true).multiple(true))]
pub struct Args {
    /// The puzzle, in standard format or any other
    #[arg(short = 'f', value_name = "FILE", group = "puzzle", overrides_with = "linear")]
    standard: Option<PathBuf>,
    /// The puzzle, in linear format or any other
    #[arg(short = 'F', value_name = "FILE", group = "puzzle")]
    linear: Option<PathBuf>,
    /// If the rules fail, try each single guess (breadth-first)
    #[arg(short = 'b')]
    breadth_first: bool,
    /// If all else fails, try nested guesses (depth-first)
    #[arg(short = 'r')]
    depth_first: bool,
    /// Search depth-first alone, with no rule but that of placed digits
    #[arg(short = 'R')]
    search_alone: bool,
    /// How many guesses may be nested [default: 4, or 81 with -R]
    #[arg(short = 'D', value_name = "N", value_parser = number)]
    depth: Option<u64>,
    /// Start each scan for open cells at this cell, 0 to 80
    #[arg(short = 'i', value_name = "N", value_parser = cell, default_value = "0")]
    start: Cell,
    /// Start each scan at a random cell
    #[arg(short = 'I')]
    pub random: bool,
    /// Makes -I repeatable
    #[arg(long, value_name = "N", value_parser = number)]
    seed: Option<u64>,
    /// Give up after this many guesses
    #[arg(long, value_name = "N", value_parser = number, default_value_t = Options::default().max_trials)]
    pub max_trials: u64,
    /// Print 0: every iteration, 1: the boards and the summary, 2: the summary, 3: only errors
    #[arg(short = 's', value_name = "LEVEL", value_parser = number, default_value = "0")]
    silence: u64,
    /// Trace on standard error; see below
    #[arg(short = 'd', value_name = "MASK", value_parser = number, default_value = "0")]
    pub debug: u64,
    /// Write the final board to a new file, in standard format
    #[arg(short = 'o', value_name = "FILE", overrides_with = "save_linear")]
    pub save_standard: Option<PathBuf>,
    /// Write the final board to a new file, in linear format
    #[arg(short = 'O', value_name = "FILE")]
    pub save_linear: Option<PathBuf>,
    /// Print help
    #[arg(short, long, visible_short_alias = '?', action = ArgAction::Help)]
    help: (),
}

const AFTER_HELP: &str = "\
Numbers may be hexadecimal. The mask of -d is a sum of:
  0x1    placed digits    0x8   triple with a full member    0x200    depth-first guesses
  0x2    hidden single    0x10  pointing                     0x400    descents
  0x800  hidden pair      0x20  naked triple and quad        0x80000  file reading
  0x4    naked pair       0x100 breadth-first guesses

Exit status: 0 if solved, 1 if not, 11 on an error, 12 if two givens clash.
For the other commands, see `sudoku --help`.";

fn number(text: &str) -> Result<u64, ParseIntError> {
    match text.split_at_checked(2) {
        Some(("0x" | "0X", digits)) => u64::from_str_radix(digits, 16),
        _ => text.parse(),
    }
}

fn cell(text: &str) -> Result<Cell, &'static str> {
    number(text).ok().and_then(|index| Cell::new(index.try_into().ok()?)).ok_or("the cells are numbered 0 to 80")
}

impl Args {
    /// The puzzle's file, as it was typed.
    pub fn path(&self) -> &Path {
        self.standard.as_ref().or(self.linear.as_ref()).expect("clap requires one")
    }

    pub fn silence(&self) -> Silence {
        match self.silence {
            0 => Silence::Off,
            1 => Silence::Boards,
            2 => Silence::Summary,
            _ => Silence::Total,
        }
    }

    pub fn options(&self) -> Options {
        let options = if self.search_alone {
            Options { rules: Rules::PlacedDigits, depth_first: true, max_depth: 81, ..Options::default() }
        } else {
            Options { breadth_first: self.breadth_first, depth_first: self.depth_first, ..Options::default() }
        };
        let max_depth = self.depth.map_or(options.max_depth, |depth| depth.min(81) as usize);
        Options { max_depth, max_trials: self.max_trials, start: self.start, ..options }
    }

    /// The random numbers of `-I`.
    pub fn rng(&self) -> impl Rng {
        Xoshiro256PlusPlus::seed_from_u64(seed_or_random(self.seed))
    }
}
