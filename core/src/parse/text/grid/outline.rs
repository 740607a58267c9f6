//! Judges by the gaps between rows where a grid ends.
//!
//! A grid that is short of a row must never borrow one from the next. So nine rows are a grid only if the gap after
//! them can't be one of the grid's own:
//!
//! ```text
//! 3 rows, rule, 3 rows, rule, 3 rows, empty line        whole
//! 4 rows, empty line, 5 rows, empty line                whole: the first gap is a stray one
//! 3 rows, rule, 3 rows, empty line, 3 rows, rule        cut after 6 rows: the last three are the next grid's
//! 9 rows, and more rows at once                         undivided: only counting the rest can tell
//! ```

use super::rows::{Gap, PlacedRow, Rows};
use crate::parse::text::lines::NeedMore;

/// The numbers of rows after which a gap lies within a band.
const WITHIN_BANDS: [usize; 6] = [1, 2, 4, 5, 7, 8];

/// The next nine rows, or as many as there are, and up to two more that show whether the grid ends with them.
pub(super) struct Outline {
    pub rows: heapless::Vec<PlacedRow, { 9 + 2 }>,
    /// The gap that the rows of one band have between them.
    between_rows: Gap,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    /// The grid ends after this many rows.
    After(usize),
    /// The same pattern of gaps goes on past the ninth row.
    Undivided(GapPattern),
}

/// The gaps inside a grid.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct GapPattern {
    pub between_rows: Gap,
    pub between_bands: Gap,
}

impl Outline {
    #[inline]
    pub fn read(mut rows: Rows) -> Result<Self, NeedMore> {
        let mut outline = Self { rows: heapless::Vec::new(), between_rows: Gap::NONE };
        while outline.needs_more() && !(outline.rows.len() >= 9 && rows.lines.is_at_pause()) {
            let Some(next) = rows.next()? else { break };
            // A number under a grid is the title of the next.
            let is_title = outline.rows.len() == 9 && next.row.may_be_title && !outline.rows[0].row.may_be_title;
            if is_title || outline.rows.push(next).is_err() {
                break;
            }
            if outline.rows.len() == 9 {
                outline.between_rows = outline.spacing();
            }
        }
        Ok(outline)
    }

    /// Whether another row must be seen to know where the grid ends.
    #[inline]
    fn needs_more(&self) -> bool {
        match self.rows.get(9..) {
            None | Some([]) => true,
            Some([tenth]) => tenth.gap.or(self.between_rows) == self.between_rows,
            Some(_) => false,
        }
    }

    /// The gap after this many rows.
    pub fn gap_after(&self, rows: usize) -> Gap {
        if rows == 9 && self.spreadsheet_gap().is_some() {
            return Gap::END;
        }
        self.rows.get(rows).map_or(Gap::END, |next| next.gap.or(self.between_rows))
    }

    /// The tenth row, if it is `,,,,,,,,` and so is a spreadsheet's empty line. Such a file has no other gaps.
    pub fn spreadsheet_gap(&self) -> Option<&PlacedRow> {
        let tenth = self.rows.get(9).filter(|tenth| tenth.row.is_empty_fields())?;
        self.rows.iter().all(|row| row.gap == Gap::NONE).then_some(tenth)
    }

    /// The gap that the rows of a band have, as in double-spaced text or a grid with a rule under each row. It may
    /// have been lost in one place.
    fn spacing(&self) -> Gap {
        let gaps = WITHIN_BANDS.map(|rows| self.rows.get(rows).map_or(Gap::NONE, |next| next.gap));
        let is_usual = |gap: &Gap| gaps.iter().filter(|other| *other == gap).count() >= gaps.len() - 1;
        gaps[..2].iter().copied().find(is_usual).unwrap_or(Gap::NONE)
    }

    /// The gaps inside nine rows, if they repeat as a grid's do.
    pub fn pattern(&self) -> Option<GapPattern> {
        let pattern = GapPattern { between_rows: self.between_rows, between_bands: self.gap_after(3) };
        let is_regular = WITHIN_BANDS[1..].iter().all(|&rows| self.gap_after(rows) == pattern.between_rows)
            && [pattern.between_rows, Gap::ONE_RULE].contains(&self.gap_after(1))
            && self.gap_after(6) == pattern.between_bands;
        is_regular.then_some(pattern)
    }

    /// Where the grid ends.
    #[inline]
    pub fn ending(&self) -> Ending {
        if self.rows.len() < 9 {
            return Ending::After(self.rows.len());
        }
        let between_rows = self.between_rows;
        let last = self.gap_after(9);
        let has_tenth_row = last == between_rows && self.gap_after(10) != between_rows;
        match self.pattern() {
            Some(GapPattern { between_bands, .. }) if last != between_rows && last != between_bands => Ending::After(9),
            Some(_) if has_tenth_row => Ending::After(10),
            // The ninth was the empty line after a grid that has lost a row.
            Some(_) if last == between_rows && self.rows[8].row.is_empty_fields() => Ending::After(8),
            Some(pattern) => Ending::Undivided(pattern),
            None => self.irregular_ending(has_tenth_row),
        }
    }

    /// Where a grid ends whose gaps have no pattern.
    fn irregular_ending(&self, has_tenth_row: bool) -> Ending {
        let between_rows = self.between_rows;
        let last = self.gap_after(9);
        let inner = (1..9).filter(|&rows| self.gap_after(rows) != between_rows);
        if ![between_rows, Gap::NONE].contains(&last)
            && inner.clone().all(|rows| last.is_as_wide_as(self.gap_after(rows)))
        {
            return Ending::After(9);
        }
        if has_tenth_row && inner.clone().count() == 2 {
            return Ending::After(10);
        }
        // A gap like the one after the ninth row is inside the next grid, as that one is.
        Ending::After(inner.rev().find(|&rows| self.gap_after(rows) != last).unwrap_or(8))
    }

    /// Whether there are gaps after the third, sixth and ninth rows, and nowhere else.
    pub fn has_three_bands(&self) -> bool {
        self.rows.len() >= 9 && (1..=9).all(|rows| (self.gap_after(rows) == self.between_rows) != (rows % 3 == 0))
    }

    pub fn is_whole(&self) -> bool {
        self.ending() == Ending::After(9)
    }
}
