//! One band's part in the [sum](super::sum): how many of its layouts cross each triple `x, y, z`.
//!
//! That depends only on the triple's deals in this band, so it is tabled. There is a *slab* for each deal of `x`, with
//! a row for each deal of `y`, and in it a 16-bit lane for each of the 64 `z`s that are being tried.

use fearless_simd::{Simd, mask16x32, prelude::*, u16x32, u32x16};

use super::arena::{Arena, BLOCK, List};
use super::chute::Chute;
use super::crossing::{Marks, Signs};
use super::deal::append;
use crate::engine::unroll::thrice;
use crate::engine::wide::macros::outlined;

/// How many `z`s are tried at once.
pub const LANES: usize = 64;

/// A band with fewer layouts than this has too few with the same deal to repay grouping them.
const WORTH_GROUPING: usize = 300;

/// A count for each of them, two to a word.
pub type Row = [[u32; BLOCK]; 2];

/// The counts for one deal of `x`.
#[derive(Clone, Copy)]
pub struct Slab<'a> {
    pub rows: &'a [Row],
    /// No count is greater.
    pub most: u16,
}

#[inline(always)]
pub fn load<S: Simd>(simd: S, row: &Row) -> [u16x32<S>; 2] {
    [u32x16::simd_from(simd, row[0]).bitcast(), u32x16::simd_from(simd, row[1]).bitcast()]
}

/// One band's table. With too little memory for every slab, they share places and are made again.
#[derive(Default)]
pub struct Table<'a> {
    /// The slab of each `x`, and how many there are.
    slab_of: List<'a>,
    pub slabs: usize,
    /// The row of each `y`, and how many a slab has.
    pub row_of: List<'a>,
    pub height: usize,
    /// For each of the band's layouts, the index of its own deal in the box of `y`, and above it that in the box of `z`.
    layouts: List<'a>,
    /// Room for those of them that cross one deal of `x`.
    found: &'a mut [u32],
    /// The deals of `x` that each layout crosses, the deals of `y` that each own deal there crosses, and the lanes
    /// that each own deal in the box of `z` crosses, as [`Signs::cross`] writes them.
    crossed: [&'a mut [u32]; 3],
    own_z: Signs<'a>,
    all_z: Signs<'a>,
    rows: &'a mut [Row],
    /// For each place, the deal whose slab is there, and above it the slab's greatest count.
    tags: List<'a>,
}

impl<'a> Table<'a> {
    /// Does all but find room for the slabs. `order` says which of the stacks are `x`, `y` and `z`.
    #[inline(always)]
    pub fn prepare<S: Simd>(
        &mut self,
        simd: S,
        index: usize,
        band: &mut Chute,
        stacks: &[Chute; 3],
        order: [usize; 3],
        arena: &mut Arena<'a>,
    ) -> Option<()> {
        let [x, y, z] = thrice!(part => &stacks[order[part]].deals[index]);
        let is_plain = thrice!(part => band.views[order[part]].is_plain());
        let own_marks =
            thrice!(part => if is_plain[part] { Marks::Plain } else { Marks::Misfits(band.views[order[part]]) });
        let marks = thrice!(part => if is_plain[part] { Marks::Plain } else { Marks::Deal });
        if band.len() >= WORTH_GROUPING {
            let scratch = &mut arena.lend();
            let (groups, group_of) = Signs::distinct(simd, &band.deals[order[1]], own_marks[1], scratch)?;
            band.group(groups.len(), group_of, scratch)?;
        }

        let (xs, slab_of) = Signs::distinct(simd, x, marks[0], arena)?;
        let (ys, row_of) = Signs::distinct(simd, y, marks[1], arena)?;
        let own_x = Signs::new(simd, &band.deals[order[0]], own_marks[0], arena)?;
        let (own_y, mut layouts) = Signs::distinct(simd, &band.deals[order[1]], own_marks[1], arena)?;
        let (own_z, z_indices) = Signs::distinct(simd, &band.deals[order[2]], own_marks[2], arena)?;
        for (layout, z_index) in layouts.iter_mut().zip(&*z_indices) {
            *layout |= z_index << 16;
        }
        let crossed = [own_x.matrix(xs.len(), arena)?, own_y.matrix(ys.len(), arena)?, own_z.matrix(LANES, arena)?];
        own_x.cross(simd, &xs, 0, crossed[0]);
        own_y.cross(simd, &ys, 0, crossed[1]);
        *self = Self {
            slab_of,
            slabs: xs.len(),
            row_of,
            height: ys.len(),
            layouts,
            found: arena.words(band.len() + BLOCK)?,
            crossed,
            own_z,
            all_z: Signs::new(simd, z, marks[2], arena)?,
            rows: &mut [],
            tags: arena.list(xs.len())?,
        };
        Some(())
    }

    /// Takes room for at most this many slabs.
    pub fn place_slabs(&mut self, places: usize, arena: &mut Arena<'a>) -> Option<()> {
        self.tags.truncate(places);
        self.rows = arena.words(self.tags.len() * self.height * 2 * BLOCK)?.as_chunks_mut().0.as_chunks_mut().0;
        Some(())
    }

    /// Gives the lanes to the `z`s from `first` on.
    #[inline(always)]
    pub fn take_lanes<S: Simd>(&mut self, simd: S, first: usize) {
        self.own_z.cross(simd, &self.all_z, first, self.crossed[2]);
        self.tags.fill(u32::MAX);
    }

    /// Makes the slab of one `x`, unless it is there already. Returns its greatest count.
    #[inline(always)]
    pub fn make_ready<S: Simd>(&mut self, simd: S, x: usize) -> u16 {
        let deal = self.slab_of[x];
        let place = deal as usize % self.tags.len();
        if self.tags[place] & 0xffff != deal {
            let most = outlined!(simd, self.make_slab(simd, deal as usize, place));
            self.tags[place] = deal | u32::from(most) << 16;
        }
        (self.tags[place] >> 16) as u16
    }

    /// The slab that was last made ready for this `x`.
    #[inline(always)]
    pub fn slab(&self, x: usize) -> Slab<'_> {
        let place = self.slab_of[x] as usize % self.tags.len();
        Slab { rows: &self.rows[place * self.height..][..self.height], most: (self.tags[place] >> 16) as u16 }
    }

    /// Returns its greatest count.
    #[inline(always)]
    fn make_slab<S: Simd>(&mut self, simd: S, deal: usize, place: usize) -> u16 {
        let layouts = self.layouts.blocks().as_flattened();
        let crossed_xs = &self.crossed[0][deal / 32 * layouts.len()..][..layouts.len()];
        let mut len = 0;
        for (layouts, xs) in layouts.chunks_exact(S::u32s::LEN).zip(crossed_xs.chunks_exact(S::u32s::LEN)) {
            let bit = 1 << (deal % 32);
            let is_crossed = (S::u32s::from_slice(simd, xs) & bit).simd_eq(bit);
            // There is room for them all, and for a vector more.
            let _ = append::<S>(self.found, &mut len, S::u32s::from_slice(simd, layouts), is_crossed);
        }

        let height = self.height;
        let rows = &mut self.rows[place * height..][..height];
        rows.fill([[0; BLOCK]; 2]);
        let (low_lanes, high_lanes) = self.crossed[2].split_at(self.crossed[2].len() / 2);
        let y_stride = self.crossed[1].len() / height.div_ceil(32);
        let zero = u16x32::splat(simd, 0);
        let mut most = zero;
        // The layouts with one deal in the box of `y` go to the same rows, so they are added up first.
        for run in self.found[..len as usize].chunk_by(|a, b| a & 0xffff == b & 0xffff) {
            let mut counts = [zero; 2];
            for layout in run {
                let own_z = (layout >> 16) as usize;
                for (counts, lanes) in counts.iter_mut().zip([low_lanes[own_z], high_lanes[own_z]]) {
                    *counts = mask16x32::from_bitmask(simd, lanes.into()).select(*counts + 1, *counts);
                }
            }
            let own_y = run[0] as usize & 0xffff;
            for (group, rows) in rows.chunks_mut(64).enumerate() {
                let word =
                    |half: usize| self.crossed[1].get((2 * group + half) * y_stride + own_y).copied().unwrap_or(0);
                let mut crossed = u64::from(word(0)) | u64::from(word(1)) << 32;
                while let Some(row) = rows.get_mut(crossed.trailing_zeros() as usize) {
                    crossed &= crossed - 1;
                    let [low, high] = load(simd, row);
                    let (low, high) = (low + counts[0], high + counts[1]);
                    most = most.max(low.max(high));
                    *row = [low.bitcast::<u32x16<S>>().to_array(), high.bitcast::<u32x16<S>>().to_array()];
                }
            }
        }
        most.reduce_max()
    }
}
