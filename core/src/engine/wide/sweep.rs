//! Branch-free inference. Every operation is lane-wise: no shuffles and no tables.
//!
//! A round applies the rule of [`triads`](crate::engine::triads) to the bands and then to the stacks. Naked singles are
//! looked for only in the bands and hidden singles only in the stacks: the rule carries each across to the other
//! direction. A digit with no place in a unit "must be" all over it, which soon empties a cell.

use crate::engine::lanes::{Cells, Lanes, thrice};
use crate::engine::triads::{Chute, Triads, allowed, along, beside, optional, triads, union};

/// Finds the naked singles of a band, and notes them by column for the stacks.
#[inline(always)]
pub fn sweep_band<L: Lanes, const DEDUCE: bool>(
    l: L,
    cells: &mut Cells<L>,
    band: usize,
    by_column: &mut Triads<[L::Word; 3]>,
) {
    let chute = Chute::Band(band);
    let (mut may, mut placed) = (triads(l.splat(u16::MAX)), triads(l.splat(u16::MAX)));
    thrice!(bx => {
        let mut columns = [l.splat(0); 3];
        thrice!(line => {
            let triad = chute.triad(cells, line, bx);
            let singles = thrice!(i => l.if_single(triad[i]));
            may[line][bx] = union::<L>(triad);
            placed[line][bx] = union::<L>(singles);
            columns = thrice!(i => columns[i] | singles[i]);
        });
        thrice!(i => by_column[bx][i][band] = columns[i]);
    });
    // This has the vectors stored now. Else the compiler puts off making them, and spills all that they are made of.
    core::hint::black_box((&may, &placed));
    if !DEDUCE {
        may = triads(l.splat(u16::MAX));
    }
    let mut spare = placed;
    thrice!(line => thrice!(bx => {
        spare[line][bx] = optional::<L>(along(&may, line, bx), beside(&may, line, bx), spare[line][bx]);
    }));
    thrice!(line => thrice!(bx => {
        let allowed = allowed::<L>(along(&spare, line, bx), beside(&spare, line, bx));
        thrice!(i => cells[chute.at(line, bx, i)] = cells[chute.at(line, bx, i)] & allowed);
    }));
}

/// Places the hidden singles of a stack.
#[inline(always)]
pub fn sweep_stack<L: Lanes, const DEDUCE: bool>(l: L, cells: &mut Cells<L>, stack: usize, placed: &Triads<L::Word>) {
    let stack = Chute::Stack(stack);
    let mut may = triads(l.splat(u16::MAX));
    if DEDUCE {
        may = thrice!(line => thrice!(bx => union::<L>(stack.triad(cells, line, bx))));
    }
    let spare =
        thrice!(line => thrice!(bx => optional::<L>(along(&may, line, bx), beside(&may, line, bx), placed[line][bx])));
    thrice!(line => thrice!(bx => {
        let mut triad = stack.triad(cells, line, bx);
        if DEDUCE {
            let elsewhere = spare[line][bx] | majority::<L>(triad);
            triad = thrice!(i => {
                let hidden = triad[i] & !elsewhere;
                l.select(l.is_zero(hidden), triad[i], hidden)
            });
        }
        let allowed = allowed::<L>(along(&spare, line, bx), beside(&spare, line, bx));
        thrice!(i => cells[stack.at(line, bx, i)] = triad[i] & allowed);
    }));
}

/// The bits that are set in at least two.
#[inline(always)]
pub fn majority<L: Lanes>([a, b, c]: [L::Word; 3]) -> L::Word {
    (a & b) | (c & (a | b))
}
