//! `sudoku rate`.

use anyhow::Result;
use ninefold_core::logic::{Difficulty, rate_unique};
use ninefold_core::{Goal, Verdict};

use super::hardware::{HardwareArgs, hide_gpu_option};
use super::options::IoArgs;
use crate::job::Plan;
use crate::pipeline::Status;
use crate::report::Value;

pub const ABOUT: &str = "Print how hard each puzzle is for a person, on Sudoku Explainer's scale";

#[derive(clap::Args, Debug)]
#[command(about = ABOUT, after_help = EXAMPLES, mut_args = hide_gpu_option)]
pub struct Args {
    #[command(flatten)]
    hardware: HardwareArgs,
    #[command(flatten)]
    io: IoArgs,
}

const EXAMPLES: &str = "\
Each puzzle gets a line: the puzzle, the value of its hardest step, its level, and that step's technique.
The levels are easy (below 1.5), medium (2.5), hard (5.0), diabolical (9.0) and extreme. If the technique is \
`beyond-techniques`, the rating is a lower bound. A puzzle that is not unique gets `multiple` or `none`.

Examples:
  sudoku rate puzzles.txt | sort -k2 -n
  sudoku rate --format csv data.csv --output rated.csv";

const PLAN: Plan = Plan::new(&["rating", "level", "technique", "verdict"]);

impl Args {
    pub fn run(&self) -> Result<Status> {
        let answerer = self.hardware.answerer(Goal::Count(2))?;
        self.io.job(PLAN).each_answer(self.io.feed(), &answerer, |record, answer, row| {
            let verdict = row.verdict(answer);
            if verdict == Verdict::Unique
                && let Some(rating) = rate_unique(&record.puzzle().board(), Difficulty::MAX)
            {
                row.put_after_puzzle(&[
                    Value::Number(&rating.difficulty),
                    Value::Text(rating.level().name()),
                    Value::Text(rating.technique_name()),
                    Value::Implied(verdict.name()),
                ]);
            } else {
                row.put_after_puzzle(&[Value::Empty, Value::Empty, Value::Empty, Value::Text(verdict.name())]);
                row.fail();
            }
        })
    }
}
