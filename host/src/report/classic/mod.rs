//! What the classic solver prints as it runs.

mod trace;
mod transcript;

use ninefold_core::classic::{Event, Observer};
pub use trace::Trace;
pub use transcript::{Silence, Transcript};

/// Shows a run to two observers.
pub struct Both<'a, A, B>(pub &'a mut A, pub &'a mut B);

impl<A: Observer, B: Observer> Observer for Both<'_, A, B> {
    fn follows_failures(&self) -> bool {
        self.0.follows_failures() || self.1.follows_failures()
    }

    fn interrupts(&self) -> bool {
        self.0.interrupts() || self.1.interrupts()
    }

    #[inline]
    fn observe(&mut self, event: Event<'_>) {
        self.0.observe(event);
        self.1.observe(event);
    }
}
