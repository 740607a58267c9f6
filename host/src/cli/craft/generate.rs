//! `sudoku generate`.

use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::Result;
use ninefold_core::craft::{Impossible, Request, Symmetry};
use ninefold_core::logic::Level;

use crate::cli::hardware::SimdArgs;
use crate::cli::options::OutputArgs;
use crate::cli::values;
use crate::job::{GaveUp, Order, Plan};
use crate::pipeline::{Status, warn};
use crate::report::Format;

pub const ABOUT: &str = "Make puzzles that have exactly one solution";

#[derive(clap::Args, Debug)]
#[command(about = ABOUT, after_help = EXAMPLES)]
pub struct Args {
    /// How many to make
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// How hard they are for a person, as `sudoku rate` judges it [default: any]
    #[arg(long, value_parser = values::level(), ignore_case = true)]
    level: Option<Level>,
    /// The pattern of the clues
    #[arg(long, value_parser = values::symmetry(), ignore_case = true, default_value = "none")]
    symmetry: Symmetry,
    /// How many clues they have, such as 24 or 30-35
    #[arg(long, value_name = "RANGE", value_parser = parse_clues)]
    clues: Option<RangeInclusive<usize>>,
    /// The same seed and options give the same puzzles [default: a random one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Give up after this long without a new puzzle
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, default_value = "30")]
    timeout: Duration,
    /// The shape of the output; a table has puzzle, solution, clues and rating [default: line]
    #[arg(long, value_parser = values::output_format(), help_heading = "Output")]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    simd: SimdArgs,
}

const EXAMPLES: &str = "\
No clue, or no symmetric set of clues, can be taken from a puzzle. But minimal puzzles seldom have more than 28 clues \
(32 to 44 with a symmetry), so a range of clues that starts higher gives puzzles with clues to spare.

Examples:
  sudoku generate --level hard --symmetry rotate180
  sudoku generate -n 100 --level easy --clues 36-40 --format grid
  sudoku generate -n 1000000 --seed 1 --format csv --output data.csv";

const PLAN: Plan = Plan { draws_lone: true, ..Plan::new(&["puzzle", "solution", "clues", "rating"]) };

fn parse_clues(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (least, most) = ["..=", "..", "-", "–"].iter().find_map(|dash| text.split_once(dash)).unwrap_or((text, text));
    match (least.trim().parse(), most.trim().parse()) {
        (Ok(least), Ok(most @ ..=81)) if least <= most => Ok(least..=most),
        (Ok(..=81), Ok(..=81)) => Err("the smaller number comes first"),
        (Ok(_), Ok(_)) => Err("a grid has 81 cells"),
        _ => Err("give a number or a range, such as 24 or 30-35"),
    }
}

impl Args {
    pub fn run(&self) -> Result<Status> {
        let clues = self.clues.clone().unwrap_or(Request::default().clues);
        let order = Order {
            request: Request { level: self.level, symmetry: self.symmetry, clues },
            count: self.count,
            seed: values::seed_or_random(self.seed),
            timeout: self.timeout,
        };
        let error = match self.output.job(PLAN, self.format).generate(&order, self.simd.cpu()?.solver()) {
            Ok(status) => return Ok(status),
            Err(error) => error,
        };
        // Puzzles that can't be had are status 1, and not the 2 of an error.
        if error.is::<Impossible>() {
            warn(format_args!("sudoku: {error}"));
        } else {
            self.explain(error.downcast()?);
        }
        Ok(Status::Failure)
    }

    fn explain(&self, GaveUp(made): GaveUp) {
        let count = self.count;
        let seconds = self.timeout.as_secs_f64();
        let unwritten = if self.output.path.is_some() { ", and the file was not written" } else { "" };
        warn(format_args!(
            "sudoku: gave up with {made} of {count} puzzles made{unwritten}: none was found in {seconds} s. Such puzzles \
             are rare or do not exist; ask for other --clues, or allow a longer --timeout"
        ));
    }
}
