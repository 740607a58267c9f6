//! What the pipeline's threads take their work from.

use crate::input::{Batch, Feed, Input, Ticket};

/// Work that threads can take a batch at a time.
pub trait Supply: Sync {
    /// A batch. Each thread has one, which it refills.
    type Item: Default;

    /// Whether its batches make puzzles, and so are work even though they hold none.
    const MAKES_PUZZLES: bool = false;

    /// Puts the next batch, of about `size` puzzles, into `item`.
    fn fill(&self, item: &mut Self::Item, size: usize) -> Option<Ticket>;

    /// How much work there is, in any unit, if that is known.
    fn total(&self) -> Option<u64>;

    /// How far a batch moves the progress bar.
    fn progress(item: &Self::Item) -> Progress;
}

/// An amount of work that has been done.
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    /// The amount in the units of [`Supply::total`].
    pub units: u64,
    pub puzzles: u64,
}

/// A feed's work is measured in bytes.
impl Supply for Feed<'_> {
    type Item = Batch;

    fn fill(&self, batch: &mut Batch, size: usize) -> Option<Ticket> {
        self.fill(batch, size)
    }

    fn total(&self) -> Option<u64> {
        let length = |input: &Input| match input {
            Input::File(path) => path.metadata().ok().filter(|metadata| metadata.is_file()).map(|file| file.len()),
            Input::Stdin => None,
            Input::Text(text) => Some(text.len() as u64),
        };
        self.inputs().iter().map(length).sum()
    }

    fn progress(batch: &Batch) -> Progress {
        Progress { units: batch.bytes(), puzzles: batch.len() as u64 }
    }
}
