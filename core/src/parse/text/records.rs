//! The records in one piece of a file.

use super::fast_path::{self, PlainRecord};
use super::lines::{Lines, NeedMore, Rest};
use super::reader::{FastPath, Found, Last, Reader, fault};
use super::{Fault, Record, grid};

/// The most bytes in a line, or in a record with all that must be seen to know where it ends.
pub const RECORD_LIMIT: usize = 1 << 20;

/// The records of a whole file, in any text form.
///
/// ```
/// use ninefold_core::parse::{self, Fault};
///
/// let file = format!("id,puzzle\n1,{}\n2,{}\n", ".".repeat(81), ".".repeat(80));
/// let found: Vec<_> = parse::records(&file).map(|record| (record.line, record.puzzle.err())).collect();
/// assert_eq!(found, [(2, None), (3, Some(Fault::Cells(80)))]);
/// ```
pub fn records(file: &(impl AsRef<[u8]> + ?Sized)) -> impl Iterator<Item = Record> {
    let mut reader = Reader::default();
    let mut lines = Lines { text: file.as_ref(), rest: Rest::Nothing, offset: 0, count: 0 };
    core::iter::from_fn(move || {
        let mut records = Records::new(&mut reader, lines);
        let record = records.next();
        lines = records.lines;
        record
    })
}

/// The iterator over the records in one piece of text, from [`Reader::records`].
#[derive(Debug)]
pub struct Records<'r, 'c, 't> {
    reader: &'r mut Reader<'c>,
    lines: Lines<'t>,
    header: Option<&'t [u8]>,
    /// How often in a row the fast path through grids has been tried in vain.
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
    #[doc(hidden)]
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
        match self.reader.fast_path() {
            FastPath::Rows(columns) => {
                while let Some(record) = columns.row(lines.text, lines.offset)
                    && lines.take(record.span.len()).is_ok()
                {
                    take(record, lines.count);
                }
            }
            FastPath::Lines { has_solutions } => {
                while let Some(record) = fast_path::line(lines.text, lines.offset)
                    && record.solution_start.is_some() == has_solutions
                    && lines.take(record.span.len()).is_ok()
                {
                    take(record, lines.count);
                }
            }
            FastPath::Grids(stretch) if self.misses < MOST_MISSES => {
                let start = lines.offset;
                grid::read_plain(lines, stretch, take);
                self.misses = if lines.offset == start { self.misses + 1 } else { 0 };
            }
            FastPath::Grids(_) | FastPath::None => {}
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
            // The step works on copies, so that one which needs more text leaves no trace.
            let mut reader = *self.reader;
            let found = match reader.step(&mut lines) {
                Ok(found) => found,
                Err(NeedMore) if in_sight.is_some() => Found::Record(fault(Fault::TooLong, start, &start)),
                Err(NeedMore) => return None,
            };
            *self.reader = reader;
            self.lines = Lines { offset: lines.offset, count: lines.count, ..start };
            match found {
                Found::Nothing => {}
                Found::Header(header) => self.header = Some(header),
                Found::Record(record) => {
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
