//! What the host and the kernels exchange.
//!
//! Every record is `repr(C)` and, as `Pod` proves, free of padding, so it is laid out alike on both sides, and
//! any bytes that come back are a value that can be checked.

use bytemuck::{Pod, Zeroable};
use ninefold_core::{Answer, Board, Candidates, Count, Goal, Grid, Query};

/// The one parameter of both kernels.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Launch {
    /// The address of `count` [`PackedGrid`]s, or of as many [`PackedBoard`]s.
    pub puzzles: u64,
    /// The address of `count` [`Reply`]s.
    pub replies: u64,
    /// The address of a `u32` that starts at 0: the next puzzle for a searching thread to take.
    pub counter: u64,
    /// What is asked of each puzzle.
    pub query: PackedQuery,
    /// How many puzzles there are.
    pub count: u32,
    /// Not 0 if they are [`PackedBoard`]s.
    pub pencilmarks: u32,
    /// Not 0 if the per-cell kernel has replied to them, so that the search takes only those that it left open.
    pub propagated: u32,
    /// Differs from launch to launch, so that an old reply cannot pass for a new one.
    pub serial: u32,
}

/// A [`Query`] for a search.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct PackedQuery {
    goal: u64,
    limit: u64,
    max_guesses: u64,
}

impl PackedQuery {
    const SOLVE: u64 = 0;
    const ANY: u64 = 1;
    const COUNT: u64 = 2;

    /// [`Goal::Propagate`] is the per-cell kernel's, which counts as [`Goal::Solve`] does.
    pub const fn new(query: Query) -> Self {
        let (goal, limit) = match query.goal {
            Goal::Solve | Goal::Propagate => (Self::SOLVE, 2),
            Goal::Any => (Self::ANY, 1),
            Goal::Count(limit) => (Self::COUNT, if limit == 0 { 1 } else { limit }),
        };
        Self { goal, limit, max_guesses: query.max_guesses }
    }

    /// The count of a puzzle with this many solutions.
    #[inline]
    pub const fn count_of(&self, solutions: u64) -> Count {
        if solutions < self.limit { Count::Exactly(solutions) } else { Count::AtLeast(self.limit) }
    }

    #[inline]
    pub(crate) const fn unpack(&self) -> Query {
        let goal = match self.goal {
            Self::SOLVE => Goal::Solve,
            Self::ANY => Goal::Any,
            _ => Goal::Count(self.limit),
        };
        Query::new(goal).max_guesses(self.max_guesses)
    }
}

/// A [`Grid`] in four bits a cell, eight cells to a word.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(transparent)]
pub struct PackedGrid([u32; 11]);

impl PackedGrid {
    /// Packs a grid.
    #[inline]
    pub fn new(grid: &Grid) -> Self {
        let (pairs, mut packed) = (grid.values().as_chunks().0, Self::zeroed());
        for (byte, &pair) in bytemuck::bytes_of_mut(&mut packed).iter_mut().zip(pairs) {
            let pair = u16::from_le_bytes(pair);
            *byte = (pair | pair >> 4) as u8;
        }
        packed.0[10] = grid.values()[80].into();
        packed
    }

    /// The grid, unless a value is above 9.
    #[inline]
    pub fn unpack(&self) -> Option<Grid> {
        let mut values = [self.0[10] as u8; 81];
        for (pair, &byte) in values.as_chunks_mut().0.iter_mut().zip(bytemuck::bytes_of(self)) {
            *pair = ((u16::from(byte) | u16::from(byte) << 4) & 0x0f0f).to_le_bytes();
        }
        Grid::from_values(values)
    }
}

/// The candidates of the cell in the low four bits: its given, or all nine digits for a blank.
#[inline]
fn given(word: u32) -> Candidates {
    Candidates::from_bits_truncate(if word & 15 == 0 { u16::MAX } else { (1u32 << (word & 15) >> 1) as u16 })
}

/// A [`Board`] in nine bits a cell, three cells to a word.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(transparent)]
pub struct PackedBoard([u32; 27]);

impl PackedBoard {
    /// Packs a board.
    #[inline]
    pub fn new(board: &Board) -> Self {
        let triads = board.cells().as_chunks::<3>().0;
        Self(core::array::from_fn(|i| triads[i].iter().rfold(0, |word, cell| word << 9 | u32::from(cell.bits()))))
    }
}

/// A puzzle as it travels.
#[derive(Clone, Copy, Debug)]
pub enum Encoded<'a> {
    /// Digits and blanks.
    Givens(&'a PackedGrid),
    /// Candidates.
    Pencilmarks(&'a PackedBoard),
}

impl Encoded<'_> {
    /// The candidates of the cell at this index.
    #[inline]
    pub(crate) fn candidates(self, index: usize) -> Candidates {
        match self {
            Self::Givens(PackedGrid(words)) => given(words[index / 8] >> (4 * (index % 8))),
            Self::Pencilmarks(PackedBoard(words)) => {
                Candidates::from_bits_truncate((words[index / 3] >> (9 * (index % 3))) as u16)
            }
        }
    }

    /// The candidates of every cell.
    #[inline]
    pub(crate) fn unpack(self, board: &mut Board) {
        match self {
            Self::Givens(_) => self.unpack_by::<8>(board),
            Self::Pencilmarks(_) => self.unpack_by::<3>(board),
        }
    }

    /// Going a word of `N` cells at a time makes every shift a constant.
    #[inline(always)]
    fn unpack_by<const N: usize>(self, board: &mut Board) {
        let (words, rest) = board.cells_mut().as_chunks_mut::<N>();
        for (word, cells) in words.iter_mut().enumerate() {
            cells.iter_mut().enumerate().for_each(|(i, cell)| *cell = self.candidates(N * word + i));
        }
        rest.iter_mut().enumerate().for_each(|(i, cell)| *cell = self.candidates(81 / N * N + i));
    }

    #[inline]
    fn digest(self) -> u32 {
        match self {
            Self::Givens(grid) => digest(&grid.0),
            Self::Pencilmarks(board) => digest(&board.0),
        }
    }
}

/// What a kernel found out about one puzzle.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Reply {
    /// The solution; or, of a puzzle that propagation left open, the digits placed so far.
    pub grid: PackedGrid,
    /// How many solutions were found, or [`Self::OPEN`].
    pub found: u16,
    /// How many guesses that took.
    pub guesses: u16,
    seal: u32,
}

impl Reply {
    /// The kernel has no verdict.
    pub const OPEN: u16 = u16::MAX;

    #[inline]
    pub(crate) fn new(grid: &Grid, found: u16, guesses: u16) -> Self {
        Self { grid: PackedGrid::new(grid), found, guesses, seal: 0 }
    }

    /// Of a search that took fewer than [`Self::OPEN`] steps, and so found and guessed less.
    #[inline]
    pub(crate) fn of(answer: &Answer) -> Self {
        let found = match answer.count() {
            Count::Exactly(found) | Count::AtLeast(found) => found as u16,
            Count::GaveUp => Self::OPEN,
        };
        Self::new(answer.solution().unwrap_or(&Grid::EMPTY), found, answer.guesses() as u16)
    }

    /// With a checksum that binds it to this puzzle, at this index of the launch with this serial number.
    #[inline]
    #[must_use]
    pub fn sealed(self, serial: u32, index: u32, puzzle: Encoded) -> Self {
        let tally = u32::from(self.found) << 16 | u32::from(self.guesses);
        Self { seal: digest(&[serial, index, puzzle.digest(), digest(&self.grid.0), tally]), ..self }
    }

    /// Whether it is as [`sealed`](Self::sealed) left it, given the same arguments.
    #[inline]
    pub fn is_intact(&self, serial: u32, index: u32, puzzle: Encoded) -> bool {
        self.seal == self.sealed(serial, index, puzzle).seal
    }
}

/// Changes whenever any one word does, since each word has an odd factor of its own. It is a sum, so that the host
/// can take it in vectors.
#[inline]
fn digest<const N: usize>(words: &[u32; N]) -> u32 {
    const ODD: u32 = 0x9e37_79b1;
    let (sum, _) = words.iter().fold((ODD, ODD), |(sum, factor), &word| {
        (sum.wrapping_add((word ^ word >> 16).wrapping_mul(factor)), factor.wrapping_mul(ODD))
    });
    sum
}
