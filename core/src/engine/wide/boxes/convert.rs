//! Between grids, whose cells lie in reading order, and [`Boxes`].

use fearless_simd::{Simd, prelude::*, u8x16, u8x32};

use super::{Boxes, Word, stack_of};
use crate::engine::cursor::Cursor;
use crate::engine::unroll::thrice;
use crate::engine::wide::macros::table;
use crate::{Board, Candidates, Grid};

impl<S: Simd> Boxes<S> {
    #[inline(always)]
    pub fn from_board(simd: S, board: &Board) -> Self {
        let mut node = Self([[Word::splat(simd, 0); 3]; 3]);
        node.load(board);
        node
    }

    #[inline(always)]
    pub fn from_grid(simd: S, grid: &Grid) -> Self {
        // The low and the high byte of the candidates of a cell that holds each value.
        const LOW: [u8; 16] = table!(value => 0; Candidates::BITS_BY_VALUE[value] as u8);
        const HIGH: [u8; 16] = table!(value => 0; (Candidates::BITS_BY_VALUE[value] >> 8) as u8);
        // The last band is read from this far before its row, to stay within the grid.
        const EARLY: usize = 7;
        const SOURCES: [u8; 32] = table!(byte => 0; (3 * stack_of(byte / 2) + byte / 16 * EARLY) as u8);
        const ODD_QUARTERS: [u8; 32] = table!(byte => 0; (byte / 8 % 2) as u8);

        let low = u8x32::block_splat(u8x16::simd_from(simd, LOW));
        let high = u8x32::block_splat(u8x16::simd_from(simd, HIGH));
        let is_odd_quarter = u8x32::simd_from(simd, ODD_QUARTERS).simd_eq(1);
        Self(thrice!(row => {
            let bands = thrice!(band => {
                u8x16::from_slice(simd, &grid.values()[27 * band + 9 * row - band / 2 * EARLY..][..16])
            });
            thrice!(column => {
                let sources = u8x32::simd_from(simd, SOURCES) + column as u8;
                let even = bands[0].combine(bands[2]).swizzle_dyn_within_blocks(sources);
                let odd = bands[1].combine(bands[2]).swizzle_dyn_within_blocks(sources);
                let values = is_odd_quarter.select(odd, even);
                let low: Word<S> = low.swizzle_dyn_within_blocks(values).bitcast();
                let high: Word<S> = high.swizzle_dyn_within_blocks(values).bitcast();
                low >> 8 | high << 8
            })
        }))
    }

    /// Puts the digits of a solved node in a grid.
    #[inline(always)]
    pub(super) fn write_grid(&self, grid: &mut Grid) {
        // Multiplying by a lone bit is a shift, and each of the nine leaves different top four bits.
        const DE_BRUIJN: u16 = 0x09af;
        const DIGITS: [u8; 16] = [1, 2, 3, 6, 4, 0, 7, 0, 0, 5, 9, 0, 0, 8, 0, 0];
        // Where each cell of a row is, once the first two columns share a word and the third has one of its own.
        const SOURCES: [u8; 32] = table!(byte => 0; ((byte % 16 / 3 * 2 + byte % 16 % 3 % 2) % 8) as u8);
        const COLUMNS: [u8; 32] = table!(byte => 0; (byte % 16 % 3) as u8);

        let simd = self.0[0][0].simd;
        let digits = u8x32::block_splat(u8x16::simd_from(simd, DIGITS));
        let is_third = u8x32::simd_from(simd, COLUMNS).simd_eq(2);
        let rows = thrice!(row => {
            let [a, b, c] = thrice!(column => (self.0[row][column] * DE_BRUIJN) >> 12);
            thrice!(band => {
                let sources = u8x32::simd_from(simd, SOURCES) + (band % 2 * 8) as u8;
                let first_two = (a | b << 8).to_bytes().swizzle_dyn_within_blocks(sources);
                let windows = is_third.select(c.to_bytes().swizzle_dyn_within_blocks(sources), first_two);
                let (low, high) = digits.swizzle_dyn_within_blocks(windows).split();
                if band < 2 { low } else { high }
            })
        });
        // Each row runs over into the next, which is stored after it. The last has no room to.
        let values = grid.values_mut();
        thrice!(band => thrice!(row => match values.get_mut(27 * band + 9 * row..27 * band + 9 * row + 16) {
            Some(room) => rows[row][band].store_slice(room),
            None => values[72..].copy_from_slice(&rows[row][band].as_slice()[..9]),
        }));
    }
}
