//! Pushing onto a list whose capacity is known to be enough.

use heapless::Vec;

pub trait MustPush<T> {
    /// Pushes an item. The list's declaration says why there is always room, so a full list is a bug, and panics.
    fn must_push(&mut self, item: T);
}

impl<T, const N: usize> MustPush<T> for Vec<T, N> {
    #[inline]
    fn must_push(&mut self, item: T) {
        assert!(self.push(item).is_ok(), "the list has room for every item");
    }
}
