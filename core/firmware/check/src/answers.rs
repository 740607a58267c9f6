//! Holds the firmware's replies against the host's.

use std::process::Command;

use anyhow::{Context, Result, ensure};
use ninefold_core::{Board, Cell, Digit, Grid, classic, parse};

use crate::{IMPROPER, emulate, lines, run, sample};

pub fn check(machine: &str, firmware: &str, sudoku: &str, sets: &[&str]) -> Result<()> {
    let mut grids = IMPROPER.iter().map(|line| parse::line(line.as_bytes())).collect::<Result<Vec<_>, _>>()?;
    for set in sets {
        grids.extend(sample(set, 30)?.into_iter().flat_map(with_variants));
    }
    let host = run(Command::new(sudoku).args(["solve", "--format", "json"]), lines(&grids).as_bytes())?;
    let host = String::from_utf8(host.stdout)?;
    ensure!(host.lines().count() == grids.len(), "{sudoku} did not answer every puzzle");

    let mut cases: Vec<(Vec<u8>, String)> = Vec::new();
    for (grid, reply) in grids.iter().zip(host.lines()) {
        cases.push((format!("{grid}\n").into(), reply.into()));
        cases.push((format!("{{\"id\": [1], \"puzzle\": \"{grid}\"}}\r\n").into(), reply.into()));
    }
    cases.extend(grids.iter().step_by(5).map(|grid| (format!("classic {grid}\n").into(), by_rules(grid))));
    cases.extend(malformed().map(|(line, error)| ([&line[..], b"\n"].concat(), invalid(error))));
    // As an editor may save it, with no last newline.
    cases.push((format!("\u{feff}# A comment\n\n  {} ", grids[0]).into(), cases[0].1.clone()));

    let output = emulate(machine, firmware, &cases.iter().flat_map(|case| case.0.clone()).collect::<Vec<_>>())?;
    let (replies, log) = (String::from_utf8(output.stdout)?, String::from_utf8(output.stderr)?);
    for ((request, want), got) in cases.iter().zip(replies.lines()) {
        ensure!(got == want, "{machine}: for {}\nwanted {want}\ngot    {got}", request.escape_ascii());
    }
    ensure!(replies.lines().count() == cases.len(), "{machine}: too many or too few replies");
    let turns: u64 = log.rsplit(' ').nth(1).context("no log")?.parse()?;
    ensure!(turns > 0, "{machine}: the search never paused");
    println!("{machine}: {} replies equal the host's, with {turns} turns of other work", cases.len());
    Ok(())
}

/// A puzzle, the same with a given taken away, and the same with a given changed.
fn with_variants(puzzle: Grid) -> [Grid; 3] {
    let (mut loose, mut spoilt) = (puzzle, puzzle);
    if let Some((cell, digit)) = Cell::all().find_map(|cell| Some((cell, puzzle.get(cell)?))) {
        loose.set(cell, None);
        spoilt.set(cell, Digit::new(digit.get() % 9 + 1));
    }
    [puzzle, loose, spoilt]
}

fn by_rules(puzzle: &Grid) -> String {
    let options = classic::Options { breadth_first: true, ..Default::default() };
    match classic::Solver::<0>::new().solve(&Board::from(puzzle), options, &mut classic::Unobserved) {
        Ok(classic::Report { board, verdict, tally, .. }) => format!(
            r#"{{"board":"{}","solved":{},"iterations":{},"changes":{}}}"#,
            board.singles(),
            verdict.is_win(),
            tally.iterations,
            tally.changes.total()
        ),
        Err(clash) => invalid(&clash.to_string()),
    }
}

fn invalid(error: &str) -> String {
    format!(r#"{{"verdict":"invalid","error":"{}"}}"#, error.replace('\\', r"\\").replace('"', r#"\""#))
}

fn malformed() -> impl Iterator<Item = (Vec<u8>, &'static str)> {
    const NOT_JSON: &str = "malformed JSON";
    let nested = |depth| format!(r#"{{"a":{}{}}}"#, "[".repeat(depth), "]".repeat(depth)).into();
    [
        (vec![b'.'; 80], "the puzzle has 80 cells, not 81"),
        (vec![b'.'; 82], "the puzzle has 82 cells, not 81"),
        (vec![b'.'; 5000], "the line is longer than 512 bytes"),
        (b"12\"4".into(), "'\"' is neither a digit nor a blank"),
        (b"\x1b[2J".into(), r"'\u{1b}' is neither a digit nor a blank"),
        (b"\xff\xfe1\0".into(), "'\u{fffd}' is neither a digit nor a blank"),
        (b"classic 123".into(), "the puzzle has 3 cells, not 81"),
        (br#"{"puzzle":"123"}"#.into(), "the puzzle has 3 cells, not 81"),
        (br#"{"puzzle":123}"#.into(), NOT_JSON),
        (br#"{"puzzle":"12"#.into(), NOT_JSON),
        (nested(15), NOT_JSON),
        (nested(200), NOT_JSON),
    ]
    .into_iter()
}
