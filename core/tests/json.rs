//! The core's own JSON, which needs no allocator.
#![cfg(feature = "json")]

mod support;

use ninefold_core::parse::Fault;
use ninefold_core::{Board, Outcome, Puzzle, json};
use support::{PUZZLE, SOLUTION, grid};

#[test]
fn a_request_is_its_puzzle_whatever_else_it_has() {
    let request = format!(r#" {{"id": [1, {{"a": "b"}}], "puzzle": "{PUZZLE}", "z": null}}"#);
    assert_eq!(json::read(request.as_bytes()), Ok(Puzzle::Givens(grid(PUZZLE))));
    assert_eq!(json::read_grid(request.as_bytes()), Ok(grid(PUZZLE)));
}

#[test]
fn a_bad_request_has_a_cause() {
    let nested = |depth: usize| format!(r#"{{"a":{}{},"puzzle":"{PUZZLE}"}}"#, "[".repeat(depth), "]".repeat(depth));
    assert!(json::read(nested(15).as_bytes()).is_ok());
    assert_eq!(json::read(nested(16).as_bytes()), Err(Fault::Json));
    assert_eq!(json::read(br#"{"puzzle":"123"}"#), Err(Fault::Cells(3)));
    for text in [&br#"{"quiz":"123"}"#[..], br#"{"puzzle":"123"#, br#"{"puzzle":7}"#, b""] {
        assert_eq!(json::read(text), Err(Fault::Json));
    }
}

#[test]
fn a_reply_has_the_puzzle_its_solution_and_the_verdict() {
    let replies = [
        (Outcome::Unique(grid(SOLUTION)), format!(r#""{SOLUTION}","verdict":"unique""#)),
        (Outcome::Multiple(grid(SOLUTION)), format!(r#""{SOLUTION}","verdict":"multiple""#)),
        (Outcome::None, r#"null,"verdict":"none""#.into()),
        (Outcome::GaveUp, r#"null,"verdict":"gave-up""#.into()),
    ];
    for (outcome, rest) in replies {
        let expected = format!(r#"{{"puzzle":"{PUZZLE}","solution":{rest}}}"#);
        assert_eq!(
            json::write_grid(&grid(PUZZLE), &outcome, &mut [0; json::LONGEST_FOR_GRID]),
            Some(expected.as_bytes())
        );
    }
}

#[test]
fn the_longest_reply_fills_its_buffer_and_reads_back() {
    let puzzle = Puzzle::Pencilmarks(Board::from(&grid(PUZZLE)));
    let outcome = Outcome::Multiple(grid(SOLUTION));
    assert_eq!(json::write(&puzzle, &outcome, &mut [0; json::LONGEST]).map(json::read), Some(Ok(puzzle)));
    assert_eq!(json::write(&puzzle, &outcome, &mut [0; json::LONGEST - 1]), None);
}
