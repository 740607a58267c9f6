//! The rules of [`triads`](crate::engine::wide::triads), for one chute of every node.

use fearless_simd::Simd;

use super::lanes::{Cells, Word, splat};
use crate::engine::unroll::thrice;
use crate::engine::wide::triads::{allowed, if_single, optional, place_hidden_singles, rivals, union};

/// Something for each triad of a chute, by line and then by box.
pub type Triads<T> = [[T; 3]; 3];

/// Which cells make up a chute.
#[derive(Clone, Copy)]
pub enum Chute {
    Band(usize),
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
    pub fn triad<W: Copy>(self, cells: &[W; 81], line: usize, bx: usize) -> [W; 3] {
        thrice!(i => cells[self.at(line, bx, i)])
    }
}

/// The same word for each triad. A nested array literal would be built by calls of `memcpy`.
#[inline(always)]
fn triads<W: Copy>(word: W) -> Triads<W> {
    thrice!(_line => thrice!(_bx => word))
}

/// A triad's rivals in its box.
#[inline(always)]
fn beside<W: Copy>(triads: &Triads<W>, line: usize, bx: usize) -> [W; 2] {
    rivals(thrice!(line => triads[line][bx]), line)
}

/// Sweeps a band, and notes its placed digits by column for the stacks.
/// Unless it is to `DEDUCE`, it only removes placed digits from their peers.
#[inline(always)]
pub fn sweep_band<S: Simd, const DEDUCE: bool>(
    simd: S,
    cells: &mut Cells<S>,
    band: usize,
    by_column: &mut Triads<[Word<S>; 3]>,
) {
    let chute = Chute::Band(band);
    let mut may = triads(splat(simd, u16::MAX));
    let mut placed = may;
    thrice!(bx => {
        let mut columns = [splat(simd, 0); 3];
        thrice!(line => {
            let triad = chute.triad(cells, line, bx);
            let singles = thrice!(i => if_single(triad[i]));
            may[line][bx] = union(triad);
            placed[line][bx] = union(singles);
            columns = thrice!(i => columns[i] | singles[i]);
        });
        thrice!(i => by_column[bx][i][band] = columns[i]);
    });
    // This has the vectors stored now. Else the compiler puts off making them, and spills all that they are made of.
    core::hint::black_box((&may, &placed));
    if !DEDUCE {
        may = triads(splat(simd, u16::MAX));
    }
    let optional =
        thrice!(line => thrice!(bx => optional(rivals(may[line], bx), beside(&may, line, bx), placed[line][bx])));
    thrice!(line => thrice!(bx => {
        let allowed = allowed(rivals(optional[line], bx), beside(&optional, line, bx));
        thrice!(i => cells[chute.at(line, bx, i)] &= allowed);
    }));
}

/// Sweeps a stack, given its placed digits, and places its hidden singles.
#[inline(always)]
pub fn sweep_stack<S: Simd, const DEDUCE: bool>(simd: S, cells: &mut Cells<S>, stack: usize, placed: &Triads<Word<S>>) {
    let chute = Chute::Stack(stack);
    let mut may = triads(splat(simd, u16::MAX));
    if DEDUCE {
        may = thrice!(line => thrice!(bx => union(chute.triad(cells, line, bx))));
    }
    let optional =
        thrice!(line => thrice!(bx => optional(rivals(may[line], bx), beside(&may, line, bx), placed[line][bx])));
    thrice!(line => thrice!(bx => {
        let mut triad = chute.triad(cells, line, bx);
        if DEDUCE {
            triad = place_hidden_singles(triad, optional[line][bx]);
        }
        let allowed = allowed(rivals(optional[line], bx), beside(&optional, line, bx));
        thrice!(i => cells[chute.at(line, bx, i)] = triad[i] & allowed);
    }));
}
