//! Words of three fields, each of which has a bit for every box.
//!
//! ```text
//!   bits    26 ... 18   17 ... 9   8 ... 0
//!           field 2     field 1    field 0       In each field, bit b stands for box b.
//! ```

use crate::engine::unroll::thrice;

/// Every box, in the lowest field.
pub const FIELD: u32 = 0o777;
/// The first box, in each field. Multiplying the lowest field by this copies it to all three.
pub const FIELDS: u32 = 1 | 1 << 9 | 1 << 18;
/// Every box, in each field.
pub const FULL: u32 = FIELD * FIELDS;
/// The three boxes at the top, in each field.
pub const FIRST_BAND: u32 = 0o007 * FIELDS;
/// The three boxes on the left, in each field.
pub const FIRST_STACK: u32 = 0o111 * FIELDS;

/// A word for each place in a box, by row and then by column.
pub type Places = [[u32; 3]; 3];

/// A set of cells: a word for each column of a box, with a field for each row.
pub type CellBits = [u32; 3];

/// Runs `$body` for 0, 1 and 2, or for each pair of them. Where flash is short, it is a loop, and elsewhere unrolled.
#[rustfmt::skip]
macro_rules! each {
    ($i:ident => $body:expr) => {
        if cfg!(target_os = "none") { for $i in 0..3 { $body; } } else { thrice!($i => $body); }
    };
    ($i:ident, $j:ident => $body:expr) => {
        each!($i => each!($j => $body))
    };
}

pub(super) use each;

#[inline(always)]
pub const fn union([a, b, c]: [u32; 3]) -> u32 {
    a | b | c
}

#[inline(always)]
pub const fn parity([a, b, c]: [u32; 3]) -> u32 {
    a ^ b ^ c
}

/// The bits that are set in at least two. It is written without `|`, which the compiler would regroup with its
/// neighbours, and so spoil what is a single instruction on a GPU.
#[inline(always)]
pub const fn majority([a, b, c]: [u32; 3]) -> u32 {
    a ^ ((a ^ b) & (a ^ c))
}

/// How many bits are set in the three words.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn count(words: [u32; 3]) -> u32 {
    if cfg!(target_arch = "nvptx64") {
        return words[0].count_ones() + words[1].count_ones() + words[2].count_ones();
    }
    // Neither a Cortex-M nor a baseline x86-64 build has an instruction for it, so the words share the last steps.
    let mut nibbles = 0;
    for word in words {
        let pairs = word - (word >> 1 & 0x5555_5555);
        nibbles += (pairs & 0x3333_3333) + (pairs >> 2 & 0x3333_3333);
    }
    let bytes = (nibbles & 0x0f0f_0f0f) + (nibbles >> 4 & 0x0f0f_0f0f);
    bytes.wrapping_mul(0x0101_0101) >> 24
}

/// The lowest bit of the first word that has one.
#[inline(always)]
pub const fn least([a, b, c]: [u32; 3]) -> [u32; 3] {
    [lowest(a), if a == 0 { lowest(b) } else { 0 }, if a | b == 0 { lowest(c) } else { 0 }]
}

#[inline(always)]
const fn lowest(word: u32) -> u32 {
    word & word.wrapping_neg()
}

/// Gives each field what the next one held, and what the last but one held. The bits past 26 are left with rubbish.
#[inline(always)]
pub const fn other_fields(word: u32) -> [u32; 2] {
    [word >> 9 | word << 18, word >> 18 | word << 9]
}

/// For each place in a box, the boxes in which these cells are at that place, in all three fields.
#[inline(always)]
pub fn spread(cells: CellBits) -> Places {
    thrice!(row => thrice!(column => (cells[column] >> (9 * row) & FIELD) * FIELDS))
}
