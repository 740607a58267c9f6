//! Global memory, behind checked indices.

use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use ninefold_core::engine::Node;
use ninefold_core::{Candidates, Digit};

use crate::search;
use crate::wire::{Launch, StoredNode, Tally, WireBoard, WireGrid};

/// The global memory of a [`Launch`], which it never reads or writes out of bounds.
pub struct Memory(Launch);

impl Memory {
    /// # Safety
    /// The launch's addresses must be valid and aligned, as its fields describe them, for as long as this lives. It may
    /// only be given to the threads of one [`Kernel`](crate::Kernel), in the number and shape of blocks that it asks
    /// for. The kernels then see to it that no two threads race.
    #[inline(always)]
    pub const unsafe fn new(launch: Launch) -> Self {
        Self(launch)
    }

    #[inline(always)]
    pub(crate) const fn launch(&self) -> &Launch {
        &self.0
    }

    /// The index of a puzzle that no other thread gets, while any are left.
    #[inline(always)]
    pub(crate) fn take_puzzle(&self) -> Option<u32> {
        let puzzle = self.counter().fetch_add(1, Relaxed);
        (puzzle < self.0.count).then_some(puzzle)
    }

    #[inline(always)]
    pub(crate) fn reset_counter(&self) {
        self.counter().store(0, Relaxed);
    }

    #[inline(always)]
    fn counter(&self) -> &AtomicU32 {
        // SAFETY: the scratch memory begins with it, and it is only used atomically.
        unsafe { AtomicU32::from_ptr(self.0.scratch as *mut u32) }
    }

    #[inline(always)]
    pub(crate) fn tally(&self, puzzle: u32) -> &SharedTally {
        // SAFETY: it is in bounds, is laid out as a `Tally`, and is only used atomically.
        unsafe { &*self.of_puzzle(self.0.tallies, puzzle) }
    }

    #[inline(always)]
    pub(crate) fn load(&self, place: u32) -> Node {
        // SAFETY: it is in bounds, any bits are a node, and no thread writes it in this turn.
        unsafe { (*self.node(place)).0.copied() }
    }

    #[inline(always)]
    pub(crate) fn store(&self, place: u32, node: &Node) {
        // SAFETY: it is in bounds, and no other thread uses it in this turn.
        unsafe { (*self.node(place)).0 = node.copied() }
    }

    #[inline(always)]
    pub(crate) fn grid(&self, puzzle: u32) -> &WireGrid {
        // SAFETY: it is in bounds, and the kernel that reads whole grids writes none.
        unsafe { &*self.of_puzzle(self.0.grids, puzzle) }
    }

    /// A puzzle's pencilmarks, if the launch has any.
    #[inline(always)]
    pub(crate) fn board(&self, puzzle: u32) -> Option<&WireBoard> {
        // SAFETY: it is in bounds, and the kernel that reads whole boards writes none.
        self.board_address(puzzle).map(|board| unsafe { &*board })
    }

    /// Writes a puzzle's grid a word at a time.
    #[inline(always)]
    pub(crate) fn set_grid(&self, puzzle: u32, word: impl Fn(usize) -> u32) {
        // SAFETY: it is in bounds, and this thread's alone.
        let grid: &mut WireGrid = unsafe { &mut *self.of_puzzle(self.0.grids, puzzle) };
        for i in 0..grid.0.len() {
            grid.0[i] = word(i);
        }
    }

    /// The value in one cell of a puzzle's grid.
    #[inline(always)]
    pub(crate) fn value(&self, puzzle: u32, cell: u32) -> u8 {
        // SAFETY: it is in bounds, and the cell is this thread's alone.
        unsafe { (*self.values(puzzle))[cell as usize] }
    }

    /// One cell of a puzzle's pencilmarks, if the launch has any.
    #[inline(always)]
    pub(crate) fn pencilmarks(&self, puzzle: u32, cell: u32) -> Option<Candidates> {
        // SAFETY: it is in bounds, and the cell is this thread's alone.
        self.board_address(puzzle).map(|board| Candidates::from_bits_truncate(unsafe { (*board).0[cell as usize] }))
    }

    /// Writes one cell of a puzzle's grid, and of its pencilmarks if it has any.
    #[inline(always)]
    pub(crate) fn set_cell(&self, puzzle: u32, cell: u32, candidates: Candidates) {
        // SAFETY: both are in bounds, and the cell is this thread's alone.
        unsafe {
            (*self.values(puzzle))[cell as usize] = candidates.single().map_or(0, Digit::get);
            if let Some(board) = self.board_address(puzzle) {
                (*board).0[cell as usize] = candidates.bits();
            }
        }
    }

    #[inline(always)]
    fn values(&self, puzzle: u32) -> *mut [u8; 81] {
        self.of_puzzle::<WireGrid>(self.0.grids, puzzle).cast()
    }

    #[inline(always)]
    fn board_address(&self, puzzle: u32) -> Option<*mut WireBoard> {
        (self.0.boards != 0).then(|| self.of_puzzle(self.0.boards, puzzle))
    }

    #[inline(always)]
    fn of_puzzle<T>(&self, array: u64, puzzle: u32) -> *mut T {
        assert!(puzzle < self.0.count);
        (array as *mut T).wrapping_add(puzzle as usize)
    }

    #[inline(always)]
    fn node(&self, place: u32) -> *mut StoredNode {
        assert!(place < self.0.stack(self.0.search_blocks * search::BLOCK));
        (self.0.scratch as *mut StoredNode).wrapping_add(place as usize)
    }
}

/// A [`Tally`] that several threads keep at once.
#[repr(C)]
pub struct SharedTally {
    found: AtomicU32,
    guesses: AtomicU32,
}

const _: () = assert!(size_of::<SharedTally>() == size_of::<Tally>());

impl SharedTally {
    /// Sets [`Tally::found`], with no guesses.
    #[inline(always)]
    pub fn reset(&self, found: u32) {
        self.found.store(found, Relaxed);
        self.guesses.store(0, Relaxed);
    }

    #[inline(always)]
    pub fn found(&self) -> u32 {
        self.found.load(Relaxed)
    }

    /// Whether the search has a verdict, and a solution with it.
    #[inline(always)]
    pub fn has_solution(&self) -> bool {
        (1..Tally::OPEN).contains(&self.found())
    }

    /// Returns how many there were before.
    #[inline(always)]
    pub fn add_solution(&self) -> u32 {
        self.found.fetch_add(1, Relaxed)
    }

    /// Returns how many there were before.
    #[inline(always)]
    pub fn add_guess(&self) -> u32 {
        self.guesses.fetch_add(1, Relaxed)
    }

    #[inline(always)]
    pub fn leave_open(&self) {
        self.found.fetch_or(Tally::OPEN, Relaxed);
    }
}
