//! `sudoku explain` and `sudoku hint`.

use anyhow::Result;
use ninefold_core::logic::Steps;
use ninefold_core::{Goal, Puzzle, Verdict};

use super::hardware::{HardwareArgs, hide_gpu_option};
use super::options::IoArgs;
use crate::job::Plan;
use crate::pipeline::Status;
use crate::report::{Row, Shape, steps};

pub const ABOUT_EXPLAIN: &str = "Print the steps by which a person could solve each puzzle, always the easiest first";

#[derive(clap::Args, Debug)]
#[command(about = ABOUT_EXPLAIN, after_help = EXPLAIN_EXAMPLES)]
pub struct Explain {
    #[command(flatten)]
    args: Args,
}

const EXPLAIN_EXAMPLES: &str = "\
Each step gets a line: its value on Sudoku Explainer's scale, its technique, what it shows and why. A lone puzzle \
on a terminal also gets boards that mark the cells involved. Where no technique applies, the step is `search`.

Examples:
  sudoku explain puzzle.txt
  sudoku explain --format grid puzzle.txt | less
  sudoku explain --format json puzzles.txt";

pub const ABOUT_HINT: &str = "Print the easiest next step of each puzzle, with its reason";

#[derive(clap::Args, Debug)]
#[command(about = ABOUT_HINT, after_help = HINT_EXAMPLES)]
pub struct Hint {
    #[command(flatten)]
    args: Args,
}

const HINT_EXAMPLES: &str = "\
The line is the first that `explain` prints. Give pencilmarks to go on from candidates that you have ruled out.

Examples:
  sudoku hint 3...28..12..9...459...........25.6....6...3....8.13.........4.97....9..2...57....
  sudoku hint --format json pencilmarks.txt";

#[derive(clap::Args, Debug)]
#[command(mut_args = hide_gpu_option)]
struct Args {
    #[command(flatten)]
    hardware: HardwareArgs,
    #[command(flatten)]
    io: IoArgs,
}

impl Explain {
    pub fn run(&self) -> Result<Status> {
        self.args.run(Shape::Paragraph, |steps, _, row| steps::put_all(steps, row))
    }
}

impl Hint {
    pub fn run(&self) -> Result<Status> {
        self.args.run(Shape::Line, steps::put_first)
    }
}

impl Args {
    /// Calls `write` on each puzzle that has one solution and an empty cell.
    fn run(&self, shape: Shape, write: impl Fn(Steps, Puzzle, &mut Row) + Sync) -> Result<Status> {
        let plan = Plan { shape, draws_lone: true, ..Plan::new(steps::COLUMNS) };
        let answerer = self.hardware.answerer(Goal::Solve)?;
        self.io.job(plan).each_answer(self.io.feed(), &answerer, |record, answer, row| {
            let puzzle = record.puzzle();
            let verdict = row.verdict(answer);
            match answer.outcome().unique() {
                Some(solution) if solution == puzzle.givens() => row.put_verdict(Verdict::Solved),
                Some(solution) => write(Steps::of_unique(&puzzle.board(), &solution), puzzle, row),
                None => {
                    row.put_verdict(verdict);
                    row.fail();
                }
            }
        })
    }
}
