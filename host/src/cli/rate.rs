//! `sudoku rate`.

use anyhow::Result;
use ninefold_core::logic::{Difficulty, rate_unique};
use ninefold_core::{Count, Goal};

use super::answers;
use super::hardware::{EngineArgs, hide_gpu_option};
use super::job::Plan;
use super::options::JobArgs;
use crate::pipeline::Status;
use crate::report::Value;

pub const ABOUT: &str = "Print how hard each puzzle is for a person, on Sudoku Explainer's scale";

#[derive(clap::Args, Debug)]
#[command(about = ABOUT, after_help = EXAMPLES, mut_args = hide_gpu_option)]
pub struct Args {
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    job: JobArgs,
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
        answers::each(self.job.input.feed(), &self.job, &self.engine, Goal::Count(2), PLAN, |record, answer, row| {
            let verdict = row.verdict(answer.count());
            let shown = Value::puzzle_of(record);
            // A table has a column for the puzzle already.
            let first = usize::from(row.layout().style.is_table());
            let is_unique = answer.count() == Count::Exactly(1);
            if let Some(rating) = is_unique.then(|| rate_unique(&record.puzzle().board(), Difficulty::MAX)).flatten() {
                let (level, technique) = (Value::Text(rating.level().name()), Value::Text(rating.technique_name()));
                row.put(
                    &[shown, Value::Number(&rating.difficulty), level, technique, Value::Implied(verdict)][first..],
                );
            } else {
                row.put(&[shown, Value::Empty, Value::Empty, Value::Empty, Value::Text(verdict)][first..]);
                row.fail();
            }
        })
    }
}
