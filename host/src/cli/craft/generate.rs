//! `sudoku generate`.

use std::ops::RangeInclusive;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::builder::{PossibleValue, TypedValueParser};
use ninefold_core::craft::{Generated, Generator, Request, Symmetry};
use ninefold_core::logic::{Difficulty, Level, rate_unique};

use super::{one_of, seed_or_random, symmetry_parser};
use crate::cli::hardware::SimdArgs;
use crate::cli::job::{self, Plan};
use crate::cli::options::{OutputFormat, RunArgs};
use crate::input::Ticket;
use crate::pipeline::{Output, Status, Supply};
use crate::report::{Layout, Row, Style, Value};
use crate::terminal::warn;

pub const ABOUT: &str = "Make puzzles that have exactly one solution";

#[derive(clap::Args, Debug)]
#[command(about = ABOUT, after_help = EXAMPLES)]
pub struct Args {
    /// How many to make
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// How hard they are for a person, as `sudoku rate` judges it [default: any]
    #[arg(long, value_parser = level_parser(), ignore_case = true)]
    level: Option<Level>,
    /// The pattern of the clues
    #[arg(long, value_parser = symmetry_parser(), ignore_case = true, default_value = "none")]
    symmetry: Symmetry,
    /// How many clues they have, such as 24 or 30-35
    #[arg(long, value_name = "RANGE", value_parser = parse_clues)]
    clues: Option<RangeInclusive<usize>>,
    /// The same seed and options give the same puzzles [default: a random one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Give up after this long without a new puzzle
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, default_value = "30")]
    timeout: Duration,
    /// The shape of the output; a table has puzzle, solution, clues and rating [default: line]
    #[arg(long, help_heading = "Output")]
    format: Option<OutputFormat>,
    #[command(flatten)]
    run: RunArgs,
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

fn level_parser() -> impl TypedValueParser<Value = Level> {
    one_of(Level::ALL, |level| PossibleValue::new(level.name()))
}

fn parse_clues(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (least, most) = ["..=", "..", "-", "–"].iter().find_map(|dash| text.split_once(dash)).unwrap_or((text, text));
    match (least.trim().parse(), most.trim().parse()) {
        (Ok(least), Ok(most @ ..=81)) if least <= most => Ok(least..=most),
        (Ok(..=81), Ok(..=81)) => Err("the smaller number comes first"),
        (Ok(_), Ok(_)) => Err("a grid has 81 cells"),
        _ => Err("give a number or a range, such as 24 or 30-35"),
    }
}

fn parse_seconds(text: &str) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

/// The time ran out, with this many puzzles made.
#[derive(Debug, thiserror::Error)]
#[error("gave up after {0} puzzles")]
struct GaveUp(u64);

impl Args {
    pub fn run(&self) -> Result<Status> {
        let clues = self.clues.clone().unwrap_or(Request::default().clues);
        let request = Request { level: self.level, symmetry: self.symmetry, clues };
        if let Err(reason) = request.check() {
            warn(format_args!("sudoku: {reason}"));
            return Ok(Status::Failure);
        }
        let cpu = self.simd.cpu()?;
        let seed = seed_or_random(self.seed).0;
        let rounds = &Rounds::new(self.count);
        let result = job::produce(rounds, &self.run, PLAN.styled(self.format.map(Style::from)), || {
            let (solver, mut generator) = (cpu.solver(), Box::<Generator>::new(Generator::new(request.clone())?));
            Ok(move |round: &Round, layout: Layout, output: &mut Output| {
                let series = generator.series(seed).with_solver(solver);
                let tries = series.round(round.number).take_while(|_| rounds.missing() > 0);
                let wanted = rounds.missing().try_into().unwrap_or(usize::MAX);
                let made: Vec<_> = tries.flatten().take(wanted).map(|made| Entry::new(made, layout.style)).collect();
                output.wait_turn()?;
                for (number, entry) in rounds.accept(made.len(), self.timeout)?.zip(made) {
                    entry.write(&mut Row::numbered(layout, output, number)?);
                }
                Ok(())
            })
        });
        result.or_else(|error| error.downcast().map(|gave_up| self.explain(gave_up)))
    }

    fn explain(&self, GaveUp(made): GaveUp) -> Status {
        let (count, seconds) = (self.count, self.timeout.as_secs_f64());
        let unwritten = if self.run.output.is_some() { ", and the file was not written" } else { "" };
        warn(format_args!(
            "sudoku: gave up with {made} of {count} puzzles made{unwritten}: none was found in {seconds} s. Such puzzles \
             are rare or do not exist; ask for other --clues, or allow a longer --timeout"
        ));
        Status::Failure
    }
}

/// A puzzle, with its rating if that is printed.
struct Entry(Generated, Option<Difficulty>);

impl Entry {
    fn new(made: Generated, style: Style) -> Self {
        let rating = style.is_table().then(|| rate_unique(&made.puzzle, Difficulty::MAX)).flatten();
        Self(made, rating.map(|rating| rating.difficulty))
    }

    fn write(&self, row: &mut Row) {
        let Self(Generated { puzzle, solution }, rating) = self;
        let Some(rating) = rating else { return row.put(&[Value::Grid(puzzle)]) };
        let clues = Value::Count(puzzle.clues() as u64);
        row.put(&[Value::Grid(puzzle), Value::Grid(solution), clues, Value::Number(rating)]);
    }
}

/// The generator's rounds, handed out until enough puzzles are made. The output is the first puzzles of round 0, round
/// 1 and so on; so threads can share even the search for one rare puzzle, and their number changes nothing.
struct Rounds {
    wanted: u64,
    made: AtomicU64,
    /// How many of those the progress bar knows of.
    shown: AtomicU64,
    begun: AtomicU64,
    /// Since when no round has made a puzzle. Time spent waiting for the output's reader is thus never held against it.
    barren_since: Mutex<Option<Instant>>,
}

#[derive(Default)]
struct Round {
    number: u64,
    /// The puzzles made since the round before it began.
    progress: u64,
}

impl Rounds {
    fn new(wanted: u64) -> Self {
        Self { wanted, made: 0.into(), shown: 0.into(), begun: 0.into(), barren_since: Mutex::default() }
    }

    fn missing(&self) -> u64 {
        self.wanted - self.made.load(Relaxed)
    }

    /// Takes a round's puzzles, in its turn, and numbers those that are still wanted.
    fn accept(&self, found: usize, timeout: Duration) -> Result<std::ops::Range<u64>, GaveUp> {
        let (made, taken) = (self.made.load(Relaxed), self.missing().min(found as u64));
        let mut barren_since = self.barren_since.lock().unwrap();
        if found > 0 || made == self.wanted {
            *barren_since = None;
        } else if barren_since.get_or_insert_with(Instant::now).elapsed() >= timeout {
            return Err(GaveUp(made));
        }
        self.made.store(made + taken, Relaxed);
        Ok(made..made + taken)
    }
}

impl Supply for Rounds {
    type Item = Round;
    const MAKES_PUZZLES: bool = true;

    fn fill(&self, round: &mut Round, _: usize) -> Option<Ticket> {
        let made = Some(self.made.load(Relaxed)).filter(|&made| made < self.wanted)?;
        let progress = made.saturating_sub(self.shown.fetch_max(made, Relaxed));
        *round = Round { number: self.begun.fetch_add(1, Relaxed), progress };
        Some(Ticket { number: round.number, is_last: false })
    }

    fn total(&self) -> Option<u64> {
        Some(self.wanted)
    }

    fn share(round: &Round) -> (u64, u64) {
        (round.progress, round.progress)
    }
}
