//! Between puzzles, each of which lies in a row in memory, and lanes, in which each lies down a column.
//!
//! Everything goes through one 8x8 transposition of 16-bit words. A grid's bytes travel in pairs.

use fearless_simd::{Simd, prelude::*, u8x16, u16x8};

use super::vector::Vector;
use crate::engine::lanes::{Cells, LaneSet};
use crate::engine::nodes::ALL;
use crate::{Board, Candidates, Grid};

/// Whether to move this many puzzles by transposing a whole vector's worth, rather than one by one.
#[inline(always)]
pub fn pays<S: Simd>(puzzles: usize) -> bool {
    puzzles > S::u16s::LEN / 8
}

#[inline(always)]
fn transpose<S: Simd>(mut rows: [u16x8<S>; 8]) -> [u16x8<S>; 8] {
    for _ in 0..3 {
        let from = rows;
        for i in 0..4 {
            (rows[2 * i], rows[2 * i + 1]) = from[i].interleave(from[i + 4]);
        }
    }
    rows
}

/// Transposes eight rows into lanes `8 * group..` of eight words.
#[inline(always)]
fn scatter<S: Simd>(rows: [u16x8<S>; 8], group: usize, words: &mut [S::u16s]) {
    for (word, column) in words.iter_mut().zip(transpose(rows)) {
        column.store_slice(&mut word.as_mut_slice()[8 * group..][..8]);
    }
}

/// Puts `board(lane)` in every lane.
#[inline(always)]
pub fn write_boards<'a, S: Simd>(simd: S, cells: &mut Cells<Vector<S>>, board: impl Fn(usize) -> &'a Board) {
    for group in 0..S::u16s::LEN / 8 {
        let boards: [&Board; 8] = core::array::from_fn(|i| board(8 * group + i));
        for block in 0..10 {
            let mut rows = [u16x8::splat(simd, 0); 8];
            for (row, board) in rows.iter_mut().zip(boards) {
                *row = u16x8::load_array(simd, board.cells().as_chunks().0[block].map(Candidates::bits));
            }
            scatter(rows, group, &mut cells[8 * block..][..8]);
        }
        for (i, board) in boards.iter().enumerate() {
            cells[80].as_mut_slice()[8 * group + i] = board.cells()[80].bits();
        }
    }
}

/// The candidates of a cell that holds each value.
const CANDIDATES: [u16; 16] = [ALL, 1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0];

/// Puts `grid(lane)` in every lane.
#[inline(always)]
pub fn write_grids<'a, S: Simd>(simd: S, cells: &mut Cells<Vector<S>>, grid: impl Fn(usize) -> &'a Grid) {
    let mut pairs = [S::u16s::splat(simd, 0); 40];
    for group in 0..S::u16s::LEN / 8 {
        let grids: [&Grid; 8] = core::array::from_fn(|i| grid(8 * group + i));
        for block in 0..5 {
            let mut rows = [u16x8::splat(simd, 0); 8];
            for (row, grid) in rows.iter_mut().zip(grids) {
                *row = u8x16::from_slice(simd, &grid.values()[16 * block..][..16]).bitcast();
            }
            scatter(rows, group, &mut pairs[8 * block..][..8]);
        }
        for (i, grid) in grids.iter().enumerate() {
            cells[80].as_mut_slice()[8 * group + i] = CANDIDATES[usize::from(grid.values()[80] % 16)];
        }
    }
    let low_bytes = S::u8s::block_splat(u8x16::load_array(simd, CANDIDATES.map(|mask| mask as u8)));
    let high_bytes = S::u8s::block_splat(u8x16::load_array(simd, CANDIDATES.map(|mask| (mask >> 8) as u8)));
    for ([first, second], pair) in cells.as_chunks_mut().0.iter_mut().zip(pairs) {
        let low: S::u16s = low_bytes.swizzle_dyn_within_blocks(pair.to_bytes()).bitcast();
        let high: S::u16s = high_bytes.swizzle_dyn_within_blocks(pair.to_bytes()).bitcast();
        (*first, *second) = ((low & 0x00ff) | high << 8, low >> 8 | (high & 0xff00));
    }
}

/// Shows `each` the grid in each of these lanes, all of whose cells hold one candidate.
#[inline(always)]
pub fn read_grids<S: Simd>(simd: S, cells: &Cells<Vector<S>>, lanes: LaneSet, mut each: impl FnMut(usize, &Grid)) {
    // A digit is one more than the number of bits below its own, and those fit in a byte.
    let mut pairs = [S::u16s::splat(simd, 0); 40];
    for (pair, &[first, second]) in pairs.iter_mut().zip(cells.as_chunks().0) {
        let below: S::u8s = (first + (second << 8) - 0x0101).bitcast();
        *pair = (below.count_ones() + 1).bitcast();
    }
    let mut grids = [Grid::EMPTY; 8];
    for group in 0..S::u16s::LEN / 8 {
        for (block, words) in pairs.as_chunks::<8>().0.iter().enumerate() {
            let mut columns = [u16x8::splat(simd, 0); 8];
            for (column, word) in columns.iter_mut().zip(words) {
                *column = u16x8::from_slice(simd, &word.as_slice()[8 * group..][..8]);
            }
            for (grid, row) in grids.iter_mut().zip(transpose(columns)) {
                row.to_bytes().store_slice(&mut grid.values_mut()[16 * block..][..16]);
            }
        }
        for (i, grid) in grids.iter_mut().enumerate() {
            grid.values_mut()[80] = cells[80].as_slice()[8 * group + i].trailing_zeros() as u8 + 1;
        }
        for i in LaneSet(lanes.0 >> (8 * group) & 0xff) {
            each(8 * group + i, &grids[i % 8]);
        }
    }
}
