//! The same bytes give the same records wherever they are cut, in the core and in the host.

#![no_main]

use std::ops::Range;

use ninefold::input::Format;
use ninefold_core::Puzzle;
use ninefold_core::parse::{Fault, Reader, Rest};
use ninefold_fuzz::{READINGS, read};

/// Each record's puzzle, line and spans.
type Found = (Result<Puzzle, Fault>, usize, Vec<Range<usize>>);

fn in_pieces(mut reader: Reader, bytes: &[u8], size: usize) -> Vec<Found> {
    let mut all = Vec::new();
    let mut start = 0;
    let mut lines = 0;
    for end in (0..bytes.len()).step_by(size).chain([bytes.len()]) {
        let mut records =
            reader.records(&bytes[start..end], if end < bytes.len() { Rest::More } else { Rest::Nothing });
        for record in records.by_ref() {
            let spans = [&record.span, &record.puzzle_span].into_iter().chain(record.solutions());
            all.push((
                record.puzzle,
                lines + record.line,
                spans.map(|span| start + span.start..start + span.end).collect(),
            ));
        }
        start += records.bytes_read();
        lines += records.lines_read();
    }
    all
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let choice = bytes.iter().map(|&byte| usize::from(byte)).sum::<usize>();
    let (form, column) = READINGS[choice % READINGS.len()];
    let reader = Reader::new(form, column);
    assert_eq!(in_pieces(reader, bytes, 1 + bytes.len() / 64 + choice % 97), in_pieces(reader, bytes, usize::MAX));
    assert_eq!(read(bytes, Format::Auto, column, 1 + choice % 3), read(bytes, Format::Auto, column, 256));
});
