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

    /// How much of that a batch is, and how many puzzles it has.
    fn share(item: &Self::Item) -> (u64, u64);
}

/// A feed's work is measured in bytes.
impl Supply for Feed {
    type Item = Batch;

    fn fill(&self, batch: &mut Batch, size: usize) -> Option<Ticket> {
        self.fill(batch, size)
    }

    fn total(&self) -> Option<u64> {
        let length = |input: &Input| match input {
            Input::File(path) => path.metadata().ok().filter(|metadata| metadata.is_file()).map(|file| file.len()),
            Input::Stdin => None,
            Input::Typed(text) => Some(text.len() as u64),
        };
        self.inputs().iter().map(length).sum()
    }

    fn share(batch: &Batch) -> (u64, u64) {
        (batch.bytes(), batch.len() as u64)
    }
}
