//! The JSON and XML parsers take any bytes, and the host finds the puzzle that the core's own JSON parser does.

#![no_main]

use ninefold::input::Format;
use ninefold_core::json;
use ninefold_fuzz::read;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    read(bytes, Format::Xml, None, 64);
    read(bytes, Format::Json, Some("task"), 64);
    let reading = read(bytes, Format::Json, None, 64);
    // The core is lax about the values that it skips, so only what is sound JSON to both is compared.
    if let (Ok(puzzle), [], None) = (json::read(bytes), &reading.faults[..], &reading.failure) {
        assert!(reading.puzzles.iter().any(|found| found.0 == puzzle));
    }
});
