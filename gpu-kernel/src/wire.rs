//! What the host and the kernels exchange.
//!
//! Every record is `repr(C)` and, as `Pod` proves, free of hidden padding. So it is laid out alike on both sides, and
//! any bytes that come back are a value that can be checked.

use bytemuck::{Pod, Zeroable};
use ninefold_core::engine::Node;
use ninefold_core::{Board, Candidates, Count, Goal, Grid, Query};

use crate::search;

/// The one parameter of every kernel.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Launch {
    /// The address of `count` [`WireGrid`]s. They hold the puzzles, unless there are `boards`, and then the solutions.
    pub grids: u64,
    /// The address of `count` [`WireBoard`]s that hold the puzzles, or 0.
    pub boards: u64,
    /// The address of `count` [`Tally`]s.
    pub tallies: u64,
    /// The address of [`scratch_size`](Self::scratch_size) bytes that only the kernels use, aligned to 16.
    pub scratch: u64,
    /// What is asked of each puzzle.
    pub query: WireQuery,
    /// How many puzzles there are.
    pub count: u32,
    /// How many blocks search them.
    pub search_blocks: u32,
    /// Unused. It makes the size a multiple of the alignment, so that the record has no hidden padding.
    pub padding: u32,
}

/// A [`Node`] in global memory. It has the same size for the host as for the device.
#[repr(C, align(16))]
pub(crate) struct StoredNode(pub Node);

/// The scratch memory is a counter, in the room of one node, and then numbered nodes:
///
/// ```text
///   | counter | a root for each puzzle | a solution for each puzzle | a stack for each searching thread |
/// ```
impl Launch {
    /// How many bytes of scratch memory a launch of this size needs.
    pub const fn scratch_size(count: u32, search_blocks: u32) -> usize {
        size_of::<StoredNode>() * first_of_stack(count, search_blocks * search::BLOCK) as usize
    }

    #[inline(always)]
    pub(crate) const fn root(&self, puzzle: u32) -> u32 {
        1 + puzzle
    }

    #[inline(always)]
    pub(crate) const fn solution(&self, puzzle: u32) -> u32 {
        1 + self.count + puzzle
    }

    /// The first node of a searching thread's stack.
    #[inline(always)]
    pub(crate) const fn stack(&self, thread: u32) -> u32 {
        first_of_stack(self.count, thread)
    }
}

#[inline(always)]
const fn first_of_stack(count: u32, thread: u32) -> u32 {
    1 + 2 * count + thread * search::DEPTH
}

/// A [`Query`], as far as a search needs it.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct WireQuery {
    /// How many solutions end a count.
    pub(crate) limit: u32,
    pub(crate) max_guesses: u32,
    /// Not 0 if the least of several solutions is wanted.
    pub(crate) wants_least: u32,
}

impl WireQuery {
    /// A search ends within its budget of steps, long before it could reach a number that has to be cut down here.
    pub fn new(query: Query) -> Self {
        let limit = query.goal.limit().min(Tally::OPEN.into()) as u32;
        let max_guesses = query.max_guesses.try_into().unwrap_or(u32::MAX);
        Self { limit, max_guesses, wants_least: (query.goal == Goal::Solve).into() }
    }
}

/// What the kernels found out about one puzzle.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Tally {
    /// How many solutions were found, and perhaps [`Self::OPEN`]. Threads that share a puzzle may pass its limit.
    pub found: u32,
    /// How many guesses were asked for, counting any that were refused.
    pub guesses: u32,
}

impl Tally {
    /// The bit of `found` which says that some of the search was left undone. It makes `found` pass any limit.
    pub const OPEN: u32 = 1 << 31;

    /// The puzzle's count. It is [`Count::GaveUp`] if the puzzle was left open.
    #[inline]
    pub const fn count(self, query: WireQuery) -> Count {
        if self.found >= Self::OPEN {
            Count::GaveUp
        } else if self.found >= query.limit {
            Count::AtLeast(query.limit as u64)
        } else {
            Count::Exactly(self.found as u64)
        }
    }
}

/// The values of a [`Grid`], padded to whole words.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(transparent)]
pub struct WireGrid(pub(crate) [u32; 21]);

impl WireGrid {
    /// Overwrites it with a grid.
    #[inline]
    pub fn set(&mut self, grid: &Grid) {
        bytemuck::bytes_of_mut(self)[..81].copy_from_slice(grid.values());
    }

    /// Its values in reading order, with 0 for a blank.
    #[inline]
    pub fn values(&self) -> &[u8; 81] {
        bytemuck::from_bytes(&bytemuck::bytes_of(self)[..81])
    }
}

/// The candidates of a cell with this value: its given, or all nine digits for a blank.
#[inline(always)]
pub(crate) fn candidates_of(value: u8) -> Candidates {
    if value == 0 {
        Candidates::ALL
    } else {
        Candidates::from_bits_truncate((1u32.wrapping_shl(value.into()) >> 1) as u16)
    }
}

/// The bits of each cell of a [`Board`].
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(transparent)]
pub struct WireBoard(pub(crate) [u16; 81]);

impl From<&Board> for WireBoard {
    #[inline]
    fn from(board: &Board) -> Self {
        Self(board.cells().map(Candidates::bits))
    }
}
