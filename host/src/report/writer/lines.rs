//! A line for each puzzle, with its values parted by spaces.

use super::{Replacement, Writer, copy};
use crate::input::{Batch, Container, Record};
use crate::report::{Layout, Shape, Value};

pub(in crate::report) struct Lines;

impl Writer for Lines {
    /// A filter passes on a CSV's header with its rows.
    fn heading(&self, layout: &Layout, batch: Option<&Batch>, bytes: &mut Vec<u8>) {
        let (Shape::Filter, Some(batch)) = (layout.shape, batch) else { return };
        if let Some(header) = batch.header() {
            copy(layout, header, bytes);
            bytes.extend_from_slice(batch.header_end());
        }
    }

    #[inline(always)]
    fn values(&self, _: &Layout, _: Option<Record>, values: &[Value], bytes: &mut Vec<u8>) {
        let start = bytes.len();
        for value in values.iter().filter(|value| value.is_shown()) {
            if bytes.len() > start {
                bytes.push(b' ');
            }
            value.write_bare(bytes);
        }
        bytes.push(b'\n');
    }

    fn record(&self, layout: &Layout, record: Record, bytes: &mut Vec<u8>) {
        let excerpt = record.excerpt();
        let Some(line_end) = excerpt.line_end else {
            return self.values(layout, None, &[Value::puzzle_of(record)], bytes);
        };
        copy(layout, excerpt.text, bytes);
        bytes.extend_from_slice(line_end);
        let is_grid =
            matches!(excerpt.container, Container::None) && memchr::memchr2(b'\n', b'\r', excerpt.text).is_some();
        if is_grid {
            // An empty line parts it from the next grid.
            bytes.extend_from_slice(line_end);
        }
    }

    fn rewritten(&self, _: &Layout, _: Record, puzzle: Value, solutions: &[Replacement], bytes: &mut Vec<u8>) {
        puzzle.write_bare(bytes);
        for solution in solutions {
            bytes.push(b',');
            solution.value.write_bare(bytes);
        }
        bytes.push(b'\n');
    }
}
