//! Finds the different deals in a list. Layouts share their deals, so what depends on one deal is worked out once.

use fearless_simd::{Simd, prelude::*, u32x16};

use super::arena::{Arena, BLOCK, List};
use super::deal::MOST_DEALS;
use crate::engine::wide::macros::table;

/// The different entries of a list, and where each of its entries is among them.
#[derive(Default)]
pub struct Numbered<'a> {
    /// Its padding has every bit set.
    pub distinct: List<'a>,
    pub indices: List<'a>,
}

/// Multiplying by this leaves different top 11 bits for each of the 280 words of [pairs](super::crossing::list_pairs).
/// Their padding gets yet others. A search through odd numbers found it.
const PAIRS_HASH: u32 = 0xa976_baef;

/// A byte's bits, read as ternary digits.
static TERNARY: [u16; 256] = table!(byte => 0; {
    let mut number = 0;
    let mut bit = 8;
    while bit > 0 {
        bit -= 1;
        number = 3 * number + (byte >> bit & 1) as u16;
    }
    number
});

impl<'a> Numbered<'a> {
    /// Of a list of pairs. Deals that differ only in the order of their lines have the same pairs.
    #[inline(always)]
    pub fn of_pairs<S: Simd>(simd: S, pairs: &List, arena: &mut Arena<'a>) -> Option<Self> {
        let mut keys = arena.list(pairs.len())?;
        for (keys, &pairs) in keys.blocks_mut().iter_mut().zip(pairs.blocks()) {
            ((u32x16::simd_from(simd, pairs) * PAIRS_HASH) >> 21).store_array(keys);
        }
        Self::new::<2048>(pairs, keys, arena)
    }

    /// Of a list of deals.
    #[inline(always)]
    pub fn of_deals(deals: &List, arena: &mut Arena<'a>) -> Option<Self> {
        let mut keys = arena.list(deals.len())?;
        *keys.blocks_mut().last_mut()? = [8191; BLOCK];
        for (key, &deal) in keys.iter_mut().zip(&**deals) {
            // The lines of the digits 1 to 8, as a number in base 3.
            *key = u32::from(TERNARY[deal as usize & 0xff] + 2 * TERNARY[(deal >> 10) as usize & 0xff]);
        }
        Self::new::<8192>(deals, keys, arena)
    }

    /// Turns `keys`, which are below `KEYS` and tell the entries apart, into the indices. The padding has a key of its
    /// own and is numbered too, since loops over whole blocks have fewer branches to mispredict.
    #[inline(always)]
    fn new<const KEYS: usize>(list: &List, mut keys: List<'a>, arena: &mut Arena<'a>) -> Option<Self> {
        const MOST: usize = MOST_DEALS.next_power_of_two();
        let (room, by_key) = arena.rest().split_last_chunk_mut::<KEYS>()?;
        let distinct = room.first_chunk_mut::<MOST>()?;
        for keys in keys.blocks() {
            for &key in keys {
                by_key[key as usize % KEYS] = u32::MAX;
            }
        }
        let mut len = 0;
        for keys in keys.blocks_mut() {
            for key in keys {
                let index = &mut by_key[*key as usize % KEYS];
                let is_new = *index == u32::MAX;
                *index = len.min(*index);
                *key = *index;
                len += u32::from(is_new);
            }
        }
        for (indices, entries) in keys.blocks().iter().zip(list.blocks()) {
            for (&index, &entry) in indices.iter().zip(entries) {
                distinct[index as usize % MOST] = entry;
            }
        }
        let len = len as usize - usize::from(!list.len().is_multiple_of(BLOCK));
        distinct.get_mut(len..len + BLOCK)?.fill(u32::MAX);
        Some(Self { distinct: arena.list(len)?, indices: keys })
    }
}
