//! The core's text parsers take any bytes, account for all of them, and agree with each other.

#![no_main]

use ninefold_core::parse::{self, Reader, Record, Rest};
use ninefold_core::{Grid, Puzzle};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let parsed = str::from_utf8(bytes).map(str::parse::<Grid>);
    if let Ok(grid) = parse::line(bytes) {
        assert_eq!(parsed, Ok(Ok(grid)));
    }
    let _ = (parse::field(bytes), parse::values(bytes));

    for (form, column) in ninefold_fuzz::READINGS {
        let mut reader = Reader::new(form, column);
        let mut records = reader.records(bytes, Rest::Nothing);
        let all: Vec<Record> = records.by_ref().collect();
        let is_fatal = all.last().is_some_and(|last| last.puzzle.is_err_and(|fault| fault.is_fatal()));
        assert!(is_fatal || records.bytes_read() == bytes.len());
        assert!(all.windows(2).all(|pair| pair[0].span.end < pair[1].span.start && pair[0].line < pair[1].line));
        all.iter().for_each(|record| _ = reader.solution(&bytes[record.span.clone()]));

        let mut reader = Reader::new(form, column);
        let mut records = reader.records(bytes, Rest::Nothing);
        let quick = std::iter::from_fn(|| match records.next_plain() {
            Some((grid, span)) => Some(Record { puzzle: Ok(Puzzle::Givens(grid)), line: records.lines_read(), span }),
            None => records.next(),
        });
        assert_eq!(quick.collect::<Vec<_>>(), all, "the fast path differs");
    }
});
