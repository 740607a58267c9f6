//! The inference that only a stuck search pays for.

use super::lanes::{ALL, Cells, Lanes, thrice};
use super::triads::{Chute, allowed, along, beside, optional, triads, union};

/// Runs `$body` for each triad of a chute, in a loop.
macro_rules! for_triads {
    ($line:ident, $bx:ident => $body:block) => {
        for $line in 0..3 {
            for $bx in 0..3 $body
        }
    };
}

/// Holds every triad to exactly three digits, and empties the cells of one that cannot have them.
/// This seldom pays, but it refutes at once some sparse grids that rounds alone take ages over.
#[inline(always)]
#[allow(clippy::needless_range_loop, reason = "a triad is named by its line and box")]
pub fn count_triads<L: Lanes>(l: L, cells: &mut Cells<L>) {
    let (zero, three, all) = (l.splat(0), l.splat(3), l.splat(ALL));
    // Each pass ends by transposing the board, so the second does the stacks and puts it back.
    for _ in 0..2 {
        for band in cells.as_chunks_mut::<27>().0 {
            let (mut may, mut spare) = (triads(all), triads(all));
            for_triads!(line, bx => {
                let triad = Chute::Band(0).triad(band, line, bx);
                let (possible, placed) = (union::<L>(triad), union::<L>(thrice!(i => l.if_single(triad[i]))));
                may[line][bx] = possible;
                spare[line][bx] = l.select(l.eq(l.size(possible), three), possible, placed);
            });
            for_triads!(line, bx => {
                spare[line][bx] = optional::<L>(along(&may, line, bx), beside(&may, line, bx), spare[line][bx]);
            });
            for_triads!(line, bx => {
                let allowed = allowed::<L>(along(&spare, line, bx), beside(&spare, line, bx));
                let (required, possible) = (all & !spare[line][bx], may[line][bx] & allowed);
                let (needs, has) = (l.size(required), l.size(possible));
                let feasible = l.is_zero((l.max(needs, three) ^ l.min(has, three)) | (required & !possible));
                let keep = l.select(feasible, l.select(l.eq(needs, three), required, possible), zero);
                thrice!(i => band[Chute::Band(0).at(line, bx, i)] = band[Chute::Band(0).at(line, bx, i)] & keep);
            });
        }
        for row in 0..9 {
            for column in 0..row {
                cells.swap(9 * row + column, 9 * column + row);
            }
        }
    }
}
