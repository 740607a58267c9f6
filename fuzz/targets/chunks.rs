//! The same bytes give the same records wherever they are cut, in the core and in the host.

#![no_main]

use ninefold::input::Format;
use ninefold_core::parse::{Reader, Record, Rest};
use ninefold_fuzz::{READINGS, read};

fn in_pieces(mut reader: Reader, bytes: &[u8], size: usize) -> Vec<Record> {
    let (mut all, mut start, mut lines) = (Vec::new(), 0, 0);
    for end in (0..bytes.len()).step_by(size).chain([bytes.len()]) {
        let mut records =
            reader.records(&bytes[start..end], if end < bytes.len() { Rest::More } else { Rest::Nothing });
        for Record { puzzle, line, span } in records.by_ref() {
            all.push(Record { puzzle, line: lines + line, span: start + span.start..start + span.end });
        }
        (start, lines) = (start + records.bytes_read(), lines + records.lines_read());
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
