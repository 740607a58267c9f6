//! Checks a *stretch*: grids that have nothing to show where one ends and the next begins.
//!
//! One lost row would make every later grid a mixture of two. So none is handed out before the rows have been counted
//! to the end of the stretch, and come out in nines. A stretch may be longer than memory. It is then checked a part at
//! a time, by a sample of the grids after that part: mixtures of two puzzles mostly break the rules.

use super::outline::GapPattern;
use super::rows::Rows;
use super::template::Template;
use super::{Heading, puzzle};
use crate::parse::Fault;
use crate::parse::text::lines::NeedMore;
use crate::parse::text::row::{Content, Row};

/// The most bytes in a part. With its sample, it stays well within the limit of a record.
const PART_BYTES: usize = 64 << 10;

/// Even of 17-clue puzzles that are three rows out of step, about half clash. So the chance that no more than
/// `MOST_CLASHES` of such a sample do is below one in a billion, while a few bad puzzles do no harm.
const SAMPLE_GRIDS: usize = 48;
const MOST_CLASHES: usize = 3;

/// What counting has shown about the rows ahead.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::parse::text) struct Stretch {
    /// How many rows the count covers, or 0 if none has been made.
    pub(super) rows: usize,
    /// Whether every ninth of them ends a grid.
    pub(super) is_in_step: bool,
}

impl Stretch {
    /// Counts the rows from the start of a grid that has this pattern.
    pub(super) fn count(mut rows: Rows, pattern: GapPattern) -> Result<Self, NeedMore> {
        let has_bands = pattern.between_bands != pattern.between_rows;
        let start = rows.lines.offset;
        let mut count = 0;
        // What `count` would be if no row had been lost or gained. Each gap between bands sets it right again.
        let mut place = 0_usize;
        let mut first_odd_gap = None;
        // Unless every row has a label, one that has is the title of the next grid.
        let mut has_labels = None;
        let mut sample = Sample::new();
        let mut second_grid = rows.lines;
        while !rows.lines.is_at_pause() {
            // The grids that are laid out as the second need only be counted.
            if count == 9 {
                second_grid = rows.lines;
            } else if count == 2 * 9
                && place == count
                && first_odd_gap.is_none()
                && let Some(template) = Template::of(second_grid)
            {
                while template.fits(&rows.lines) && template.after(rows.lines).offset - start <= PART_BYTES {
                    rows.lines = template.after(rows.lines);
                    count += 9;
                    place += 9;
                }
            }
            let Some(next) = rows.next()? else { break };
            if count > 0 && next.gap.or(pattern.between_rows) != pattern.between_rows {
                if has_bands {
                    place = nearest_band_start(place);
                }
                if next.gap != pattern.between_bands {
                    if !has_bands || place.is_multiple_of(9) {
                        break;
                    }
                    first_odd_gap.get_or_insert(count);
                }
            }
            if next.row.may_be_title != *has_labels.get_or_insert(next.row.may_be_title) && place.is_multiple_of(9) {
                break;
            }
            if place.is_multiple_of(9) && next.end - start > PART_BYTES {
                let part = *sample.rows_before.get_or_insert(count);
                if sample.grids == SAMPLE_GRIDS {
                    let is_in_step = sample.clashes <= MOST_CLASHES;
                    return Ok(Self { rows: first_odd_gap.filter(|_| !is_in_step).unwrap_or(part), is_in_step });
                }
            }
            sample.add(place % 9, next.row);
            count += 1;
            place += 1;
        }
        let is_in_step = if has_bands { nearest_band_start(place) } else { place }.is_multiple_of(9);
        Ok(Self { rows: first_odd_gap.filter(|_| !is_in_step).unwrap_or(count), is_in_step })
    }
}

/// The multiple of three that is nearest, so that a band with a row too few or too many is counted as a band.
fn nearest_band_start(place: usize) -> usize {
    (place + 1) / 3 * 3
}

/// The grids after a part.
struct Sample {
    /// How many rows the part has, once the sample has begun.
    rows_before: Option<usize>,
    grid: [Row; 9],
    grids: usize,
    clashes: usize,
}

impl Sample {
    fn new() -> Self {
        Self { rows_before: None, grid: [Row::new(Content::Damaged(Fault::NoPuzzle)); 9], grids: 0, clashes: 0 }
    }

    #[inline]
    fn add(&mut self, place: usize, row: Row) {
        if self.rows_before.is_none() {
            return;
        }
        self.grid[place % 9] = row;
        if place == 8 {
            let is_sound = puzzle::from_rows(self.grid.each_ref(), Heading::None)
                .is_ok_and(|(puzzle, _)| puzzle.givens().clash().is_none());
            self.grids += 1;
            self.clashes += usize::from(!is_sound);
        }
    }
}
