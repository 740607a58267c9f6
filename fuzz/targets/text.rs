//! The core's text parsers take any bytes, account for all of them, and agree with each other.

#![no_main]

use ninefold_core::parse::{self, Reader, Record, Rest};
use ninefold_core::{Grid, Puzzle};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let parsed = str::from_utf8(bytes).map(str::parse::<Grid>);
    if let Ok(grid) = parse::line(bytes) {
        assert_eq!(parsed, Ok(Ok(grid)));
    }
    let _ = (parse::field(bytes), parse::list(bytes), parse::cells_in_row(bytes));

    for (form, column) in ninefold_fuzz::READINGS {
        let mut reader = Reader::new(form, column);
        let mut records = reader.records(bytes, Rest::Nothing);
        let all: Vec<Record> = records.by_ref().collect();
        let is_fatal = all.last().is_some_and(|last| last.puzzle.is_err_and(|fault| fault.is_fatal()));
        assert!(is_fatal || records.bytes_read() == bytes.len());
        assert!(all.windows(2).all(|pair| pair[0].span.end < pair[1].span.start && pair[0].line < pair[1].line));
        for record in &all {
            assert!(
                record.solutions().iter().chain([&record.puzzle_span]).all(|span| bytes.get(span.clone()).is_some())
            );
        }

        let mut reader = Reader::new(form, column);
        let mut records = reader.records(bytes, Rest::Nothing);
        let mut expected = all.iter();
        loop {
            records.read_plain(|plain, line| {
                let record = expected.next().expect("the fast path finds no more records");
                assert_eq!((record.puzzle, record.line, record.game), (Ok(Puzzle::Givens(plain.grid)), line, None));
                assert_eq!((&record.span, &record.puzzle_span), (&plain.span, &plain.puzzle_span));
                assert_eq!(record.solutions(), plain.solution_start.map(|start| start..start + 81).as_slice());
            });
            let record = records.next();
            assert_eq!(record.as_ref(), expected.next());
            if record.is_none() {
                break;
            }
        }
    }
});
