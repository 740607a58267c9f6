//! Branch-free inference. Every operation is lane-wise: no shuffles and no tables.
//!
//! A chute (a band or a stack) is 3 lines x 3 boxes = 9 triads of 3 cells:
//!
//! ```text
//!            box 0   box 1   box 2
//!   line 0   a a a | b b b | c c c     A digit must be in triad `a` if it is placed there, or is
//!   line 1   d d d | . . . | . . .     in neither `b` nor `c`, or in neither `d` nor `g`.
//!   line 2   g g g | . . . | . . .     Then it cannot be in any of those four.
//! ```
//!
//! A round applies that rule to the bands and then to the stacks. Naked singles are looked for only in
//! the bands and hidden singles only in the stacks: the rule carries each across to the other direction.
//! A digit with no place in a unit "must be" all over it, which soon empties a cell.

use core::ops::{BitAnd, BitOr, Not};

use super::lanes::{Lanes, thrice};

/// A word for each triad of a chute, by line and then by box.
pub type Triads<W> = [[W; 3]; 3];

/// Which cells make up a chute.
#[derive(Clone, Copy)]
pub enum Chute {
    Band(usize),
    Stack(usize),
    /// All three stacks, in the words of [`packed`](super::packed).
    Packed,
}

impl Chute {
    /// The index of cell `i` of a triad.
    #[inline(always)]
    pub const fn at(self, line: usize, bx: usize, i: usize) -> usize {
        match self {
            Self::Band(band) => 27 * band + 9 * line + 3 * bx + i,
            Self::Stack(stack) => 3 * stack + line + 9 * (3 * bx + i),
            Self::Packed => 3 * bx + line + 9 * i,
        }
    }

    #[inline(always)]
    pub fn triad<W: Copy, const N: usize>(self, cells: &[W; N], line: usize, bx: usize) -> [W; 3] {
        thrice!(i => cells[self.at(line, bx, i)])
    }
}

/// Sets of digits side by side, whether of different nodes or of different chutes. A sweep needs no more.
pub trait Sweep: Copy {
    type Digits: Copy + BitAnd<Output = Self::Digits> + BitOr<Output = Self::Digits> + Not<Output = Self::Digits>;

    /// Whether the sweeps' outer loops stay loops, for less code.
    const ROLLED: bool = false;

    fn no_digit(self) -> Self::Digits;
    fn any_digit(self) -> Self::Digits;
    /// Each set that has one digit. The others are emptied.
    fn if_single(self, digits: Self::Digits) -> Self::Digits;
    /// Each set, or its fallback if it is empty.
    fn or_else(self, digits: Self::Digits, fallback: Self::Digits) -> Self::Digits;

    /// Turns `DEDUCE` off at run time, where there is no room for a second copy of the sweeps.
    #[inline(always)]
    fn deduces(self) -> bool {
        true
    }

    /// Has vectors stored now. Else the compiler puts off making them, and spills the many that they are made of.
    #[inline(always)]
    fn set_aside(_: impl Sized) {}

    /// Where a stack's cells are.
    #[inline(always)]
    fn stack(self, stack: usize) -> Chute {
        Chute::Stack(stack)
    }

    /// The two other triads of a band's line.
    #[inline(always)]
    fn along_row(self, triads: &Triads<Self::Digits>, line: usize, bx: usize) -> [Self::Digits; 2] {
        along(triads, line, bx)
    }
}

#[rustfmt::skip]
impl<L: Lanes> Sweep for L {
    type Digits = L::Word;

    #[inline(always)] fn no_digit(self) -> L::Word { self.splat(0) }
    #[inline(always)] fn any_digit(self) -> L::Word { self.splat(u16::MAX) }
    #[inline(always)] fn if_single(self, a: L::Word) -> L::Word { self.select(self.is_zero(self.rest(a)), a, self.splat(0)) }
    #[inline(always)] fn set_aside(words: impl Sized) { core::hint::black_box(words); }
    #[inline(always)] fn or_else(self, a: L::Word, b: L::Word) -> L::Word { self.select(self.is_zero(a), b, a) }
}

/// Runs `$body` for 0, 1 and 2: as [`thrice`] does, or in a loop if the sweep is [`Sweep::ROLLED`].
macro_rules! each {
    ($sweep:ty, $i:ident => $body:expr) => {
        if <$sweep>::ROLLED {
            for $i in 0..3 {
                $body;
            }
        } else {
            thrice!($i => $body);
        }
    };
    // For each triad of a band. Vectors spill least going by lines, and a loop is shortest going by boxes.
    ($sweep:ty, $line:ident, $bx:ident => $body:expr) => {
        if <$sweep>::ROLLED {
            each!($sweep, $bx => thrice!($line => $body));
        } else {
            thrice!($line => thrice!($bx => $body));
        }
    };
}

/// Finds the naked singles of a band, and notes them by column for the stacks.
#[inline(always)]
pub fn sweep_band<S: Sweep, const N: usize, const BANDS: usize, const DEDUCE: bool>(
    s: S,
    cells: &mut [S::Digits; N],
    band: usize,
    by_column: &mut Triads<[S::Digits; BANDS]>,
) {
    let chute = Chute::Band(band);
    let (mut may, mut placed) = (triads(s.any_digit()), triads(s.any_digit()));
    each!(S, bx => {
        let mut columns = [s.no_digit(); 3];
        thrice!(line => {
            let triad = chute.triad(cells, line, bx);
            let singles = thrice!(i => s.if_single(triad[i]));
            may[line][bx] = union::<S>(triad);
            placed[line][bx] = union::<S>(singles);
            columns = thrice!(i => columns[i] | singles[i]);
        });
        thrice!(i => by_column[bx][i][band] = columns[i]);
    });
    S::set_aside((&may, &placed));
    if !(DEDUCE && s.deduces()) {
        may = triads(s.any_digit());
    }
    let mut spare = placed;
    each!(S, line, bx => {
        spare[line][bx] = optional::<S>(s.along_row(&may, line, bx), beside(&may, line, bx), spare[line][bx]);
    });
    each!(S, line, bx => {
        let allowed = allowed::<S>(s.along_row(&spare, line, bx), beside(&spare, line, bx));
        thrice!(i => cells[chute.at(line, bx, i)] = cells[chute.at(line, bx, i)] & allowed);
    });
}

/// Places the hidden singles of a stack.
#[inline(always)]
pub fn sweep_stack<S: Sweep, const N: usize, const DEDUCE: bool>(
    s: S,
    cells: &mut [S::Digits; N],
    stack: usize,
    placed: &Triads<S::Digits>,
) {
    let (stack, mut may) = (s.stack(stack), triads(s.any_digit()));
    if DEDUCE && s.deduces() {
        may = thrice!(line => thrice!(bx => union::<S>(stack.triad(cells, line, bx))));
    }
    let spare =
        thrice!(line => thrice!(bx => optional::<S>(along(&may, line, bx), beside(&may, line, bx), placed[line][bx])));
    each!(S, line => thrice!(bx => {
        let mut triad = stack.triad(cells, line, bx);
        if DEDUCE {
            let elsewhere = spare[line][bx] | majority::<S>(triad);
            triad = thrice!(i => s.or_else(triad[i] & !elsewhere, triad[i]));
        }
        let allowed = allowed::<S>(along(&spare, line, bx), beside(&spare, line, bx));
        thrice!(i => cells[stack.at(line, bx, i)] = triad[i] & allowed);
    }));
}

/// The digits that a triad can do without, given those that its rivals may hold.
#[inline(always)]
pub fn optional<S: Sweep>([a, b]: [S::Digits; 2], [c, d]: [S::Digits; 2], placed: S::Digits) -> S::Digits {
    (a | b) & (c | d) & !placed
}

/// The digits that no rival of a triad needs, given those that they can do without.
#[inline(always)]
pub fn allowed<S: Sweep>([a, b]: [S::Digits; 2], [c, d]: [S::Digits; 2]) -> S::Digits {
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
pub fn union<S: Sweep>([a, b, c]: [S::Digits; 3]) -> S::Digits {
    a | b | c
}

/// The bits that are set in at least two.
#[inline(always)]
pub fn majority<S: Sweep>([a, b, c]: [S::Digits; 3]) -> S::Digits {
    (a & b) | (c & (a | b))
}
