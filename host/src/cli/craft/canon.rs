//! `sudoku canon`.

use anyhow::Result;
use ninefold_core::craft::canonical;

use crate::cli::options::IoArgs;
use crate::job::Plan;
use crate::pipeline::Status;
use crate::report::Value;

pub const ABOUT: &str = "Print the one form that a puzzle shares with all its disguises";

#[derive(clap::Args, Debug)]
#[command(about = ABOUT, after_help = EXAMPLES)]
pub struct Args {
    /// Print instead the first record of each form, as it was read
    #[arg(long)]
    dedupe: bool,
    #[command(flatten)]
    io: IoArgs,
}

const EXAMPLES: &str = "\
The form is the lexicographically least grid that can be reached by renaming digits, transposing, and reordering \
bands, stacks, and the rows or columns within them. A blank comes before every digit. Any grid has one, proper or not.

Examples:
  sudoku canon puzzles.txt | sort | uniq -d
  sudoku canon --dedupe data.csv --output distinct.csv";

const PLAN: Plan = Plan { takes_pencilmarks: false, ..Plan::new(&["canonical"]) };
const DEDUPE_PLAN: Plan = Plan { takes_pencilmarks: false, ..Plan::FILTER };

impl Args {
    pub fn run(&self) -> Result<Status> {
        let feed = self.io.feed();
        if self.dedupe {
            return self.io.job(DEDUPE_PLAN).dedupe(feed);
        }
        self.io.job(PLAN).each_record(feed, |record, row| row.put(&[Value::Grid(&canonical(record.givens()))]))
    }
}
