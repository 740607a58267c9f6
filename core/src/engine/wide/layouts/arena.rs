//! Lists of words in the caller's memory.

use core::ops::{Deref, DerefMut};

/// Every list has room for a whole number of blocks of this many words, the widest vector.
pub const BLOCK: usize = 16;

/// Some words, which it derefs to, and then padding up to a whole block. The padding holds anything.
#[derive(Default)]
pub struct List<'a> {
    room: &'a mut [u32],
    len: usize,
}

impl List<'_> {
    #[inline(always)]
    pub fn blocks(&self) -> &[[u32; BLOCK]] {
        self.room[..self.len.next_multiple_of(BLOCK)].as_chunks().0
    }

    #[inline(always)]
    pub fn blocks_mut(&mut self) -> &mut [[u32; BLOCK]] {
        self.room[..self.len.next_multiple_of(BLOCK)].as_chunks_mut().0
    }

    #[inline(always)]
    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }
}

impl Deref for List<'_> {
    type Target = [u32];

    #[inline(always)]
    fn deref(&self) -> &[u32] {
        &self.room[..self.len]
    }
}

impl DerefMut for List<'_> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u32] {
        &mut self.room[..self.len]
    }
}

/// Hands out memory from the front. Whatever takes from it returns `None` when there is not enough.
pub struct Arena<'a>(&'a mut [u32]);

impl<'a> Arena<'a> {
    /// Skips the first few words, so that no block lies across two cache lines.
    #[inline(always)]
    pub fn new(memory: &'a mut [u32]) -> Self {
        let skip = memory.as_ptr().align_offset(size_of::<[u32; BLOCK]>()).min(memory.len());
        Self(&mut memory[skip..])
    }

    /// All that is left. The next list starts with whatever is written at its front.
    #[inline(always)]
    pub fn rest(&mut self) -> &mut [u32] {
        self.0
    }

    /// An arena of all that is left, which comes back when that is dropped.
    #[inline(always)]
    pub fn lend(&mut self) -> Arena<'_> {
        Arena(self.0)
    }

    #[inline(always)]
    pub fn words(&mut self, len: usize) -> Option<&'a mut [u32]> {
        self.0.split_off_mut(..len.next_multiple_of(BLOCK))
    }

    #[inline(always)]
    pub fn list(&mut self, len: usize) -> Option<List<'a>> {
        Some(List { room: self.words(len)?, len })
    }
}
