//! Format detection takes any bytes, and finds the same in a text however Windows has saved it.

#![no_main]

use ninefold::input::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let read = |bytes: &[u8]| ninefold_fuzz::read(bytes, Format::Auto, None, 64);
    let clean = read(bytes);
    let Ok(text) = str::from_utf8(bytes) else { return };
    if text.contains(['\0', '\r', '\u{feff}']) || text.len() < 3 {
        return;
    }
    let marked = format!("\u{feff}{text}");
    assert_eq!(read(marked.as_bytes()), clean, "with a byte-order mark");
    assert_eq!(read(&marked.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), clean, "in UTF-16");
    if clean.failure.is_none() && clean.faults.is_empty() {
        assert_eq!(read(text.replace('\n', "\r\n").as_bytes()), clean, "with CRLF");
    }
});
