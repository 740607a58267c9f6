//! Standard error: messages, their totals, and the progress bar.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::Progress;

/// How many messages on one topic are shown. The rest are only counted.
const MAX_SHOWN: u64 = 10;

/// A shorter run has no progress bar.
pub const BAR_DELAY: Duration = Duration::from_millis(500);

/// Prints a line on standard error, unless that is closed.
pub fn warn(message: impl Display) {
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

/// How a run went. The worst of its puzzles decides, and is the exit status.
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

/// What some messages are about, in the words that follow their total: `Topic("records could not be read")`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Topic(pub &'static str);

/// How many messages there have been on each topic.
#[derive(Default)]
struct Counts(Vec<(Topic, u64)>);

impl Counts {
    /// Raises a topic's count, and returns it.
    fn add(&mut self, topic: Topic, more: u64) -> u64 {
        if let Some((_, count)) = self.0.iter_mut().find(|(known, _)| *known == topic) {
            *count += more;
            return *count;
        }
        self.0.push((topic, more));
        more
    }
}

/// One batch's messages.
#[derive(Default)]
pub(super) struct Notes {
    /// The first few on each topic, which are all that could be shown.
    first: Vec<(Topic, String)>,
    counts: Counts,
}

impl Notes {
    pub fn add(&mut self, topic: Topic, message: impl Display) {
        if self.counts.add(topic, 1) <= MAX_SHOWN {
            self.first.push((topic, message.to_string()));
        }
    }
}

/// A run's messages and progress.
pub(super) struct Messages {
    counts: Counts,
    /// When the run began, if a bar may be shown.
    start: Option<Instant>,
    bar: Option<ProgressBar>,
    /// The bar of one slow puzzle, which takes the place of the other until its result is written.
    puzzle_bar: Option<ProgressBar>,
    total: Option<u64>,
    done: Progress,
}

impl Messages {
    pub fn new(total: Option<u64>, may_draw: bool) -> Self {
        // A bar would overwrite what is being typed.
        let may_be_typed = total.is_none() && io::stdin().is_terminal();
        let may_draw = may_draw && io::stderr().is_terminal() && !may_be_typed;
        Self {
            counts: Counts::default(),
            start: may_draw.then(Instant::now),
            bar: None,
            puzzle_bar: None,
            total,
            done: Progress::default(),
        }
    }

    /// Shows a batch's messages, and adds its work to the progress bar.
    pub fn report(&mut self, notes: Notes, progress: Progress) {
        clear(&mut self.puzzle_bar);
        for (topic, message) in notes.first {
            if self.counts.add(topic, 1) <= MAX_SHOWN {
                match &self.bar {
                    Some(bar) => bar.suspend(|| warn(message)),
                    None => warn(message),
                }
            }
        }
        // The first few have just been counted.
        for (topic, count) in notes.counts.0 {
            self.counts.add(topic, count.saturating_sub(MAX_SHOWN));
        }
        self.done.units += progress.units;
        self.done.puzzles += progress.puzzles;
        self.draw_bar();
    }

    /// Shows which part of the work on one slow puzzle is done. It is cleared before any result is written, so it may
    /// share a terminal with them.
    pub fn show_part(&mut self, part: f64) {
        const STEPS: u64 = 10_000;
        if io::stderr().is_terminal() {
            clear(&mut self.bar);
            let done = (part * STEPS as f64) as u64;
            let new = || new_bar(Some(STEPS), done, BAR_DELAY).with_message("of this puzzle");
            self.puzzle_bar.get_or_insert_with(new).set_position(done);
        }
    }

    fn draw_bar(&mut self) {
        let Some(elapsed) = self.start.map(|start| start.elapsed()) else { return };
        if elapsed > BAR_DELAY {
            let bar = self.bar.get_or_insert_with(|| new_bar(self.total, self.done.units, elapsed));
            let rate = self.done.puzzles as f64 / elapsed.as_secs_f64();
            bar.set_position(self.done.units);
            bar.set_message(format!("{} puzzles, {}/s", HumanCount(self.done.puzzles), HumanCount(rate as u64)));
        }
    }

    /// Clears the bar, and gives the totals of the topics that had too many messages to show.
    pub fn finish(mut self) {
        clear(&mut self.bar);
        clear(&mut self.puzzle_bar);
        for (Topic(what), count) in self.counts.0.into_iter().filter(|&(_, count)| count > MAX_SHOWN) {
            warn(format_args!("sudoku: {count} {what}; the first {MAX_SHOWN} are shown"));
        }
    }
}

fn clear(bar: &mut Option<ProgressBar>) {
    if let Some(bar) = bar.take() {
        bar.finish_and_clear();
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
