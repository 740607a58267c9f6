//! The layout of a node, and the ways into and out of it.
//!
//! A word holds the same place in all nine boxes, for one group of three digits:
//!
//! ```text
//!   word [group][row][column]      field 2       field 1       field 0       `row` and `column` are within the box.
//!                        digit   3 group + 3   3 group + 2   3 group + 1     Each field has a bit for every box.
//! ```
//!
//! So a question about a box, a triad or a cell begins as plain logic across words, and only the result is shifted.

use super::bits::{FIRST_BAND, FIRST_STACK, Places, each, least, spread, union};
use super::choose::OpenCell;
use crate::engine::unroll::thrice;
use crate::{Board, Candidates, Grid};

/// The candidates of every cell, laid out for a search on one lane. [`Search`](crate::engine::Search) is the easy way
/// to use it. This is for a caller that keeps the untried branches itself, as a GPU kernel does.
///
/// ```
/// # use ninefold_core::{Board, Grid, engine::{Node, Progress}};
/// let puzzle: Grid = "......2....9......52....1...3...54...1.3.986......1.7..92.6..1...71.36...5..27..4".parse()?;
/// let mut branches = vec![Node::from(&Board::from(&puzzle))];
/// let mut solutions = Vec::new();
/// while let Some(mut node) = branches.pop() {
///     match node.infer() {
///         Progress::Changing => branches.push(node),
///         Progress::Stalled(sizes) => branches.extend([node.split(sizes.most_telling()), node]),
///         Progress::Solved => solutions.push(node.solution()),
///         Progress::Dead => {}
///     }
/// }
/// assert_eq!(solutions.len(), 12);
/// # Ok::<(), ninefold_core::parse::Fault>(())
/// ```
#[derive(Clone, Copy, Debug)]
// Aligned, it moves between a GPU's memory and its registers 16 bytes at a time.
#[cfg_attr(target_arch = "nvptx64", repr(align(16)))]
pub struct Node(pub(super) [Places; 3]);

impl Node {
    /// No cell has a candidate.
    pub const EMPTY: Self = Self([[[0; 3]; 3]; 3]);

    /// The node whose cells have the candidates that `candidates` returns for their indices.
    #[inline(always)]
    pub fn from_fn(candidates: impl Fn(usize) -> Candidates) -> Self {
        let mut node = Self::EMPTY;
        node.fill(candidates);
        node
    }

    /// [`from_fn`](Self::from_fn), in place.
    #[inline(always)]
    pub(super) fn fill(&mut self, candidates: impl Fn(usize) -> Candidates) {
        each!(row, column => {
            let mut bands = [0; 3];
            each!(band, stack => {
                bands[band] |= scatter(candidates(27 * band + 9 * row + 3 * stack + column)) << stack;
            });
            let groups = exchange(bands);
            thrice!(group => self.0[group][row][column] = groups[group]);
        });
    }

    /// The grid of a node that is [solved](crate::engine::Progress::Solved). That of any other node means nothing.
    #[inline(always)]
    pub fn solution(&self) -> Grid {
        let mut grid = Grid::EMPTY;
        self.write_grid(&mut grid);
        grid
    }

    /// [`solution`](Self::solution), in place.
    #[inline(always)]
    pub(super) fn write_grid(&self, grid: &mut Grid) {
        let values = grid.values_mut();
        each!(row, column => {
            let bands = exchange(self.place(row, column));
            each!(band, stack => {
                values[27 * band + 9 * row + 3 * stack + column] = value(bands[band] >> stack & FIRST_STACK);
            });
        });
    }

    /// Guesses that a cell holds its least candidate. Returns the other branch, in which it does not.
    #[inline(always)]
    #[must_use]
    pub fn split(&mut self, cell: OpenCell) -> Self {
        let mask = spread(cell.0);
        let mut digits = [0; 3];
        each!(group => each!(row, column => digits[group] |= self.0[group][row][column] & mask[row][column]));
        let guess = least(digits);

        let mut other = Self::EMPTY;
        each!(group => each!(row, column => {
            let word = self.0[group][row][column];
            other.0[group][row][column] = word & !(mask[row][column] & guess[group]);
            self.0[group][row][column] = word & !(mask[row][column] & !guess[group]);
        }));
        other
    }

    /// A copy that is made word by word, so that a GPU's compiler keeps it in registers and not in memory.
    #[inline(always)]
    #[must_use]
    pub fn copied(&self) -> Self {
        Self(thrice!(group => thrice!(row => thrice!(column => self.0[group][row][column]))))
    }

    /// The three words of one place.
    #[inline(always)]
    pub(super) fn place(&self, row: usize, column: usize) -> [u32; 3] {
        thrice!(group => self.0[group][row][column])
    }
}

impl From<&Board> for Node {
    #[inline]
    fn from(board: &Board) -> Self {
        Self::from_fn(|index| board.cells()[index])
    }
}

/// The quotient and the remainder of a number below 128 by three. A Cortex-M0 would link a routine to divide.
#[inline(always)]
pub(super) fn thirds(number: usize) -> (usize, usize) {
    let quotient = (number * 43) >> 7;
    // The `min` changes nothing, but shows the compiler that the remainder needs no bounds check.
    (quotient, (number - 3 * quotient).min(2))
}

/// Moves each digit to its field, with its group in the place of a band: digit `3 g + f + 1` goes to bit `9 f + 3 g`.
#[inline(always)]
pub(super) fn scatter(candidates: Candidates) -> u32 {
    let bits = u32::from(candidates.bits());
    (bits | bits << 8 | bits << 16) & FIRST_STACK
}

/// Undoes [`scatter`].
#[inline(always)]
pub(super) fn gather(word: u32) -> Candidates {
    Candidates::from_bits_truncate((word | word >> 8 | word >> 16) as u16)
}

/// The value of a digit that is alone in a [scattered](scatter) word. Of any other word it is some value up to 9.
#[inline(always)]
fn value(word: u32) -> u8 {
    // Multiplying by a lone bit is a shift, which brings one of these octal digits to the top.
    const ONE_LESS: u32 = 0o036_147_250 << 5;
    // A 9 is bit 24, and its value does not fit in an octal digit.
    (1 + (word.wrapping_mul(ONE_LESS) >> 29 | word >> 24 << 3)).min(9) as u8
}

/// Turns a word for each band, with a triple of bits for each group, into a word for each group, with a triple for
/// each band. It also turns them back.
#[inline(always)]
fn exchange(words: [u32; 3]) -> [u32; 3] {
    thrice!(to => union(thrice!(from => (words[from] >> (3 * to) & FIRST_BAND) << (3 * from))))
}
