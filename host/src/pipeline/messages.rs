//! Standard error: messages, their totals, and the progress bar.

use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::terminal::warn;

/// How many messages of a kind are shown.
const SHOWN: u64 = 10;

/// A shorter run has no progress bar.
const PATIENCE: Duration = Duration::from_millis(500);

/// How a run went. The worst counts, and is the exit status.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// All is well.
    #[default]
    Success = 0,
    /// Some puzzle is not what the command needs: not unique, say.
    Failure = 1,
    /// Bad usage, a failure of I/O or a device, or input that can't be read.
    Error = 2,
}

/// A kind of message, named by what is counted: `Kind("records could not be read")`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kind(pub &'static str);

#[derive(Default)]
struct Tally(Vec<(Kind, u64)>);

impl Tally {
    /// The new count.
    fn add(&mut self, kind: Kind, more: u64) -> u64 {
        let at = self.0.iter().position(|entry| entry.0 == kind).unwrap_or_else(|| {
            self.0.push((kind, 0));
            self.0.len() - 1
        });
        self.0[at].1 += more;
        self.0[at].1
    }
}

/// One batch's messages.
#[derive(Default)]
pub(super) struct Notes {
    first: Vec<(Kind, String)>,
    tally: Tally,
}

impl Notes {
    pub fn add(&mut self, kind: Kind, message: impl Display) {
        if self.tally.add(kind, 1) <= SHOWN {
            self.first.push((kind, message.to_string()));
        }
    }
}

/// A run's messages and progress.
pub(super) struct Messages {
    tally: Tally,
    /// When the run began, if a bar may be shown.
    start: Option<Instant>,
    bar: Option<ProgressBar>,
    total: Option<u64>,
    done: u64,
    puzzles: u64,
}

impl Messages {
    pub fn new(total: Option<u64>, may_draw: bool) -> Self {
        // A bar would also overwrite what is being typed.
        let may_draw = may_draw && io::stderr().is_terminal() && (total.is_some() || !io::stdin().is_terminal());
        Self { tally: Tally::default(), start: may_draw.then(Instant::now), bar: None, total, done: 0, puzzles: 0 }
    }

    pub fn report(&mut self, notes: Notes, share: u64, puzzles: u64) {
        for (kind, message) in notes.first {
            if self.tally.add(kind, 1) <= SHOWN {
                self.bar.as_ref().map_or_else(|| warn(&message), |bar| bar.suspend(|| warn(&message)));
            }
        }
        for (kind, count) in notes.tally.0 {
            self.tally.add(kind, count.saturating_sub(SHOWN));
        }
        (self.done, self.puzzles) = (self.done + share, self.puzzles + puzzles);
        if let Some(elapsed) = self.start.map(|start| start.elapsed()).filter(|&elapsed| elapsed > PATIENCE) {
            let bar = self.bar.get_or_insert_with(|| new_bar(self.total, self.done, elapsed));
            let rate = self.puzzles as f64 / elapsed.as_secs_f64();
            bar.set_position(self.done);
            bar.set_message(format!("{} puzzles, {}/s", HumanCount(self.puzzles), HumanCount(rate as u64)));
        }
    }

    pub fn finish(self) {
        self.bar.inspect(|bar| bar.finish_and_clear());
        for (Kind(what), count) in self.tally.0.into_iter().filter(|&(_, count)| count > SHOWN) {
            warn(format_args!("sudoku: {count} {what}; the first {SHOWN} are shown"));
        }
    }
}

fn new_bar(total: Option<u64>, done: u64, elapsed: Duration) -> ProgressBar {
    let template = if total.is_some() { "{wide_bar} {percent:>3}%  {msg}  {eta} left" } else { "{spinner} {msg}" };
    let style = ProgressStyle::with_template(template).expect("the template is sound");
    let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::stderr_with_hz(10));
    let bar = bar.with_style(style).with_elapsed(elapsed).with_position(done);
    bar.reset_eta();
    bar
}
