//! Between puzzles, each of which lies in a row in memory, and lanes, in which each lies down a column.
//!
//! Everything goes through one 8x8 transposition of 16-bit words. A grid's bytes travel in pairs.

use fearless_simd::{Simd, prelude::*, u8x16, u16x8};

use super::lanes::{Cells, LaneSet, get, set, splat, width};
use crate::{Board, Candidates, Grid};

/// Whether to move these lanes by transposing a whole vector, rather than one by one.
#[inline(always)]
pub fn pays<S: Simd>(lanes: LaneSet) -> bool {
    lanes.len() > width::<S>() / 8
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

/// Turns a row of eight words for each lane into eight vectors.
#[inline(always)]
fn to_columns<S: Simd>(simd: S, row: impl Fn(usize) -> u16x8<S>) -> [S::u16s; 8] {
    let mut words = [splat(simd, 0); 8];
    for group in 0..width::<S>() / 8 {
        let mut rows = [u16x8::splat(simd, 0); 8];
        for (i, slot) in rows.iter_mut().enumerate() {
            *slot = row(8 * group + i);
        }
        for (word, column) in words.iter_mut().zip(transpose(rows)) {
            column.store_slice(&mut word.as_mut_slice()[8 * group..][..8]);
        }
    }
    words
}

/// What `puzzle` gives for each lane, looked up once.
#[inline(always)]
fn by_lane<'a, S: Simd, T>(puzzle: impl Fn(usize) -> &'a T) -> [&'a T; 32] {
    let mut puzzles = [puzzle(0); 32];
    (1..width::<S>()).for_each(|lane| puzzles[lane] = puzzle(lane));
    puzzles
}

/// Puts `board(lane)` in each of `lanes`. It is asked for the other lanes too.
#[inline(always)]
pub fn write_boards<'a, S: Simd>(simd: S, cells: &mut Cells<S>, lanes: LaneSet, board: impl Fn(usize) -> &'a Board) {
    let (boards, mask) = (by_lane::<S, _>(board), lanes.mask(simd));
    for (block, cells) in cells.as_chunks_mut::<8>().0.iter_mut().enumerate() {
        let row =
            |lane: usize| u16x8::load_array(simd, boards[lane].cells().as_chunks().0[block].map(Candidates::bits));
        for (cell, word) in cells.iter_mut().zip(to_columns(simd, row)) {
            *cell = mask.select(word, *cell);
        }
    }
    lanes.for_each(|lane| set::<S>(&mut cells[80], lane, boards[lane % 32].cells()[80].bits()));
}

/// Puts `grid(lane)` in each of `lanes`. It is asked for the other lanes too.
#[inline(always)]
pub fn write_grids<'a, S: Simd>(simd: S, cells: &mut Cells<S>, lanes: LaneSet, grid: impl Fn(usize) -> &'a Grid) {
    let (grids, mask) = (by_lane::<S, _>(grid), lanes.mask(simd));
    let low_bytes = S::u8s::block_splat(u8x16::load_array(simd, Candidates::BITS_BY_VALUE.map(|mask| mask as u8)));
    let high_bytes =
        S::u8s::block_splat(u8x16::load_array(simd, Candidates::BITS_BY_VALUE.map(|mask| (mask >> 8) as u8)));
    for (block, cells) in cells.as_chunks_mut::<16>().0.iter_mut().enumerate() {
        let row = |lane: usize| u8x16::from_slice(simd, &grids[lane].values()[16 * block..][..16]).bitcast();
        for ([first, second], pair) in cells.as_chunks_mut().0.iter_mut().zip(to_columns(simd, row)) {
            let low: S::u16s = low_bytes.swizzle_dyn_within_blocks(pair.to_bytes()).bitcast();
            let high: S::u16s = high_bytes.swizzle_dyn_within_blocks(pair.to_bytes()).bitcast();
            *first = mask.select((low & 0x00ff) | high << 8, *first);
            *second = mask.select(low >> 8 | (high & 0xff00), *second);
        }
    }
    for lane in lanes {
        set::<S>(&mut cells[80], lane, Candidates::BITS_BY_VALUE[usize::from(grids[lane % 32].values()[80] % 16)]);
    }
}

/// Shows `each` the grid in each of these lanes, all of whose cells hold one candidate.
#[inline(always)]
pub fn read_grids<S: Simd>(simd: S, cells: &Cells<S>, lanes: LaneSet, mut each: impl FnMut(usize, &Grid)) {
    if !pays::<S>(lanes) {
        for lane in lanes {
            let mut grid = Grid::EMPTY;
            for (value, cell) in grid.values_mut().iter_mut().zip(cells) {
                *value = get::<S>(cell, lane).trailing_zeros() as u8 + 1;
            }
            each(lane, &grid);
        }
        return;
    }
    // A digit is one more than the number of bits below its own, and those fit in a byte.
    let mut pairs = [splat(simd, 1); 40];
    for (pair, &[first, second]) in pairs.iter_mut().zip(cells.as_chunks().0) {
        let below: S::u8s = (first + (second << 8) - 0x0101).bitcast();
        *pair = (below.count_ones() + 1).bitcast();
    }
    let mut grids = [Grid::EMPTY; 8];
    for group in 0..width::<S>() / 8 {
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
