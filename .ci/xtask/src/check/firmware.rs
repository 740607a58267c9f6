//! Runs the firmware under QEMU, and holds its replies against the host's.

use anyhow::{Context, Result, ensure};
use ninefold_core::{Board, Cell, Digit, Grid, classic, parse};
use xshell::cmd;

use crate::cortex::{self, M0, M4, Machine};
use crate::{puzzles, tools};

/// A line that the firmware is sent, and the reply that it must give.
type Case = (Vec<u8>, String);

pub fn check() -> Result<()> {
    let sh = tools::cross_shell()?;
    sh.change_dir("core/firmware");
    let target = M0.target;
    cmd!(sh, "cargo fmt --all --check").run()?;
    cmd!(sh, "cargo clippy -q --locked --release -Zbuild-std=core --target {target} --workspace -- -D warnings")
        .run()?;

    let cases = cases()?;
    for machine in [M0, M4] {
        cortex::build("core/firmware", "ninefold-firmware", machine)?;
        check_replies(machine, &cases)?;
    }
    Ok(())
}

fn check_replies(machine: Machine, cases: &[Case]) -> Result<()> {
    let requests: Vec<u8> = cases.iter().flat_map(|(request, _)| request).copied().collect();
    let output = cortex::emulate(machine, &machine.built("ninefold-firmware"), &requests)?;
    let replies = String::from_utf8(output.stdout)?;
    for ((request, wanted), got) in cases.iter().zip(replies.lines()) {
        ensure!(got == wanted, "for {}\nwanted {wanted}\ngot    {got}", request.escape_ascii());
    }
    ensure!(replies.lines().count() == cases.len(), "there are too many or too few replies");

    let log = String::from_utf8(output.stderr)?;
    let turns: u64 = log.rsplit(' ').nth(1).context("there is no log")?.parse()?;
    ensure!(turns > 0, "the search never paused");
    println!("{}: {} replies equal the host's, with {turns} turns of other work", machine.board, cases.len());
    Ok(())
}

fn cases() -> Result<Vec<Case>> {
    let mut grids = Vec::new();
    for line in puzzles::IMPROPER {
        grids.push(parse::line(line.as_bytes())?);
    }
    for set in puzzles::OURS {
        grids.extend(puzzles::sample(&tools::root().join(set), 30)?.into_iter().flat_map(with_variants));
    }
    let sh = tools::shell()?;
    cmd!(sh, "cargo build -q --locked --bin sudoku").run()?;
    let solve = cmd!(sh, "target/debug/sudoku solve --format json").stdin(puzzles::lines(&grids));
    let replies = solve.ignore_status().ignore_stderr().read()?;
    ensure!(replies.lines().count() == grids.len(), "the host did not answer every puzzle");

    let mut cases: Vec<Case> = Vec::new();
    for (grid, reply) in grids.iter().zip(replies.lines()) {
        cases.push((format!("{grid}\n").into(), reply.into()));
        cases.push((format!("{{\"id\": [1], \"puzzle\": \"{grid}\"}}\r\n").into(), reply.into()));
    }
    cases.extend(grids.iter().step_by(5).map(|grid| (format!("classic {grid}\n").into(), by_rules(grid))));
    cases.extend(malformed().map(|(line, error)| ([&line[..], b"\n"].concat(), invalid(error))));
    // The first puzzle again, as an editor may save it: with a byte-order mark, and no last newline.
    cases.push((format!("\u{feff}# A comment\n\n  {} ", grids[0]).into(), cases[0].1.clone()));
    Ok(cases)
}

/// A puzzle, the same with a given taken away, and the same with a given changed.
fn with_variants(puzzle: Grid) -> [Grid; 3] {
    let mut loose = puzzle;
    let mut spoilt = puzzle;
    if let Some((cell, digit)) = Cell::all().find_map(|cell| Some((cell, puzzle.get(cell)?))) {
        loose.set(cell, None);
        spoilt.set(cell, Digit::new(digit.get() % 9 + 1));
    }
    [puzzle, loose, spoilt]
}

/// The reply of the rule-based solver.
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

/// Lines that hold no puzzle, each with its error.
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
