//! The records in one piece of a file.

use super::lines::{Lines, NeedMore, Rest};
use super::plain::{self, PlainRecord};
use super::reader::{Last, QuickWay, Reader, Step, fault};
use super::{Fault, Record, grid};

/// The most bytes in a line, or in a record with all that must be seen to know where it ends.
pub const RECORD_LIMIT: usize = 1 << 20;

/// The records in one piece of text.
#[derive(Debug)]
pub struct Records<'r, 'c, 't> {
    reader: &'r mut Reader<'c>,
    lines: Lines<'t>,
    header: Option<&'t [u8]>,
    /// How often in a row the quick way through grids has been tried in vain.
    misses: u8,
}

impl<'r, 'c, 't> Records<'r, 'c, 't> {
    pub(super) fn new(reader: &'r mut Reader<'c>, lines: Lines<'t>) -> Self {
        Self { reader, lines, header: None, misses: 0 }
    }

    /// How many bytes have been read.
    #[inline]
    pub fn bytes_read(&self) -> usize {
        self.lines.offset
    }

    /// How many lines have been read.
    #[inline]
    pub fn lines_read(&self) -> usize {
        self.lines.count
    }

    /// The CSV header, if it was in the part of this piece that has been read.
    pub fn header(&self) -> Option<&'t [u8]> {
        self.header
    }

    /// Hands `take` the next records and their lines, for as long as they are clean lines, CSV rows or grids. That is
    /// much quicker than [`next`](Self::next), and gives the same records.
    #[doc(hidden)]
    #[inline(always)]
    pub fn read_plain(&mut self, mut take: impl FnMut(PlainRecord, usize)) {
        /// After this many misses, the grids of this piece are taken to be laid out unalike.
        const MOST_MISSES: u8 = 4;
        let lines = &mut self.lines;
        match self.reader.quick_way() {
            QuickWay::Rows(columns) => {
                while let Some(record) = columns.row(lines.text, lines.offset)
                    && lines.take(record.span.len()).is_ok()
                {
                    take(record, lines.count);
                }
            }
            QuickWay::Lines { has_solutions } => {
                while let Some(record) = plain::line(lines.text, lines.offset)
                    && record.solution_start.is_some() == has_solutions
                    && lines.take(record.span.len()).is_ok()
                {
                    take(record, lines.count);
                }
            }
            QuickWay::Grids(stretch) if self.misses < MOST_MISSES => {
                let start = lines.offset;
                grid::read_plain(lines, stretch, take);
                self.misses = if lines.offset == start { self.misses + 1 } else { 0 };
            }
            QuickWay::Grids(_) | QuickWay::None => {}
        }
    }
}

impl Iterator for Records<'_, '_, '_> {
    type Item = Record;

    #[inline]
    fn next(&mut self) -> Option<Record> {
        while self.reader.last != Last::Fatal {
            // A step sees no further than the limit, so its result is the same however much text is at hand.
            let start = self.lines;
            let in_sight =
                start.text.get(..start.offset + RECORD_LIMIT + 1).filter(|text| text.len() < start.text.len());
            let mut lines = in_sight.map_or(start, |text| Lines { text, rest: Rest::More, ..start });
            let mut reader = *self.reader;
            let step = match reader.step(&mut lines) {
                Ok(step) => step,
                Err(NeedMore) if in_sight.is_some() => Step::Record(fault(Fault::TooLong, start, &start)),
                Err(NeedMore) => return None,
            };
            *self.reader = reader;
            self.lines = Lines { offset: lines.offset, count: lines.count, ..start };
            match step {
                Step::Nothing => {}
                Step::Header(header) => self.header = Some(header),
                Step::Record(record) => {
                    if record.puzzle.is_err_and(Fault::is_fatal) {
                        self.reader.last = Last::Fatal;
                    }
                    return Some(record);
                }
            }
        }
        None
    }
}
