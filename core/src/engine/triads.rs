//! The rule of locked candidates, for words that each hold a cell.
//!
//! A chute (a band or a stack) is 3 lines x 3 boxes = 9 triads of 3 cells:
//!
//! ```text
//!            box 0   box 1   box 2
//!   line 0   a a a | b b b | c c c     A digit must be in triad `a` if it is placed there, or is
//!   line 1   d d d | . . . | . . .     in neither `b` nor `c`, or in neither `d` nor `g`.
//!   line 2   g g g | . . . | . . .     Then it cannot be in any of those four.
//! ```

use super::lanes::{Lanes, thrice};

/// A word for each triad of a chute, by line and then by box.
pub type Triads<W> = [[W; 3]; 3];

/// Which cells make up a chute.
#[derive(Clone, Copy)]
pub enum Chute {
    Band(usize),
    #[allow(dead_code, reason = "only vectors sweep the stacks in place")]
    Stack(usize),
}

impl Chute {
    /// The index of cell `i` of a triad.
    #[inline(always)]
    pub const fn at(self, line: usize, bx: usize, i: usize) -> usize {
        match self {
            Self::Band(band) => 27 * band + 9 * line + 3 * bx + i,
            Self::Stack(stack) => 3 * stack + line + 9 * (3 * bx + i),
        }
    }

    #[inline(always)]
    pub fn triad<W: Copy, const N: usize>(self, cells: &[W; N], line: usize, bx: usize) -> [W; 3] {
        thrice!(i => cells[self.at(line, bx, i)])
    }
}

/// The digits that a triad can do without, given those that its rivals may hold.
#[inline(always)]
pub fn optional<L: Lanes>([a, b]: [L::Word; 2], [c, d]: [L::Word; 2], placed: L::Word) -> L::Word {
    (a | b) & (c | d) & !placed
}

/// The digits that no rival of a triad needs, given those that they can do without.
#[inline(always)]
pub fn allowed<L: Lanes>([a, b]: [L::Word; 2], [c, d]: [L::Word; 2]) -> L::Word {
    a & b & c & d
}

/// A triad's rivals in its line.
#[inline(always)]
pub fn along<W: Copy>(triads: &Triads<W>, line: usize, bx: usize) -> [W; 2] {
    let [a, b] = others(bx);
    [triads[line][a], triads[line][b]]
}

/// A triad's rivals in its box.
#[inline(always)]
pub fn beside<W: Copy>(triads: &Triads<W>, line: usize, bx: usize) -> [W; 2] {
    let [a, b] = others(line);
    [triads[a][bx], triads[b][bx]]
}

/// The other two of 0, 1 and 2.
#[inline(always)]
const fn others(i: usize) -> [usize; 2] {
    [(i == 0) as usize, 2 - (i == 2) as usize]
}

/// The same word for each triad. A nested array literal would be built by calls of `memcpy`.
#[inline(always)]
pub fn triads<W: Copy>(word: W) -> Triads<W> {
    thrice!(_line => thrice!(_bx => word))
}

#[inline(always)]
pub fn union<L: Lanes>([a, b, c]: [L::Word; 3]) -> L::Word {
    a | b | c
}
