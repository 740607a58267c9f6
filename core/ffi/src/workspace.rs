//! Lays a search out in the caller's bytes.
//!
//! ```text
//!   | padding | seal, search | spare board | spare board | ...
//! ```

use core::ffi::c_void;

use ninefold_core::Board;
use ninefold_core::engine;

use crate::{NINEFOLD_BOARD_SIZE, NINEFOLD_LEAST_WORKSPACE, Status, present};

type Search<'a> = engine::Search<&'a mut [Board]>;

#[repr(C)]
struct Head<'a> {
    /// Tells a started search from other bytes, and from a copy, whose spare boards would be the original's.
    seal: [usize; 2],
    search: Search<'a>,
}

const _: () = assert!(size_of::<Head>() + align_of::<Head>() <= NINEFOLD_LEAST_WORKSPACE);
const _: () = assert!(size_of::<Board>() == NINEFOLD_BOARD_SIZE);

/// Bytes that are enough for a search.
pub struct Workspace<'a> {
    head: *mut Head<'a>,
    size: usize,
}

impl<'a> Workspace<'a> {
    /// # Safety
    /// `start` is null, or the first of `size` bytes that nothing else touches during `'a`.
    pub unsafe fn new(start: *mut c_void, size: usize) -> Result<Self, Status> {
        present(start)?;
        if size < NINEFOLD_LEAST_WORKSPACE {
            return Err(Status::NinefoldShortBuffer);
        }
        Ok(Self { head: start.map_addr(|address| address.next_multiple_of(align_of::<Head>())).cast(), size })
    }

    /// Places an idle search.
    pub fn reset(self) -> &'a mut Search<'a> {
        // Counted by subtraction, since a Cortex-M0 would link a routine to divide.
        let room = self.size - NINEFOLD_LEAST_WORKSPACE;
        let boards = (1..=81).take_while(|boards| boards * NINEFOLD_BOARD_SIZE <= room).count();
        // SAFETY: the head is aligned, and it and the boards fit. A search writes a spare board before it reads it.
        unsafe {
            let spare = core::slice::from_raw_parts_mut(self.head.add(1).cast(), boards);
            (&raw mut (*self.head).seal).write(self.seal());
            (&raw mut (*self.head).search).write(Search::idle(spare));
            &mut (*self.head).search
        }
    }

    /// The search that `reset` placed here.
    ///
    /// # Safety
    /// If there is one, nothing else has written over it.
    pub unsafe fn resume(self) -> Result<&'a mut Search<'a>, Status> {
        // SAFETY: the head is aligned and fits, and the seal shows that it holds a search.
        unsafe {
            let started = (&raw const (*self.head).seal).read() == self.seal();
            if started { Ok(&mut (*self.head).search) } else { Err(Status::NinefoldNotStarted) }
        }
    }

    fn seal(&self) -> [usize; 2] {
        [!self.head.addr(), self.size]
    }
}
