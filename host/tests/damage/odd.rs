//! Odd inputs on either side of each of the readers' rules. `odd.txt` lists them, and explains its notation.

use std::fmt::Write;

use ninefold::input::{Batch, Feed, Input, Options, Record};

use crate::trial::ORIGINALS;

/// The cells of the grid that a letter stands for.
fn cells(letter: char) -> String {
    let [[puzzle, solution], [other, _]] = ORIGINALS;
    match letter {
        'P' | 'R' => puzzle.replace('0', "."),
        'Z' => puzzle.into(),
        'S' => solution.into(),
        'Q' => other.replace('0', "."),
        _ => panic!("{letter} is no grid"),
    }
}

/// What stands between `«` and `»`, such as `Z0..80, `, written out.
fn expand(short: &str) -> String {
    let mut characters = short.chars();
    let letter = characters.next().unwrap();
    let rest = characters.as_str();
    let gap = rest.trim_start_matches(|character: char| character.is_ascii_digit() || character == '.');
    let cells = cells(letter);
    let size = if letter == 'R' { 9 } else { 1 };
    let pieces: Vec<_> = cells.as_bytes().chunks(size).map(|piece| str::from_utf8(piece).unwrap()).collect();
    let range = match rest[..rest.len() - gap.len()].split_once("..") {
        Some((start, end)) => start.parse().unwrap()..end.parse().unwrap(),
        None => 0..pieces.len(),
    };
    pieces.repeat(8)[range].join(gap)
}

fn file(frame: &str, case: &str) -> String {
    let short = frame.replace('§', case);
    let parts = short.split(['«', '»']).enumerate();
    let text: String = parts.map(|(at, part)| if at % 2 == 0 { part.into() } else { expand(part) }).collect();
    text.replace('¶', "\n").replace('→', "\t").replace('␣', " ")
}

fn name(grid: &str) -> String {
    ['P', 'S', 'Q'].into_iter().find(|&letter| cells(letter) == grid).map_or("other".into(), String::from)
}

fn describe(record: Record) -> String {
    let mut text = format!("{}:{}", record.location().line, name(&record.givens().to_string()));
    if let Some(board) = record.pencilmarks() {
        write!(text, "+{}marks", board.cells().iter().map(|cell| cell.len()).sum::<usize>()).unwrap();
    }
    if record.game().is_some() {
        text += "+game";
    }
    for solution in record.solutions() {
        write!(text, "+{}", solution.grid.map_or("unreadable".into(), |grid| name(&grid.to_string()))).unwrap();
    }
    text
}

fn reading(text: String, batch_size: usize) -> String {
    let feed = Feed::new(vec![Input::Text(text.into())], Options { needs_solutions: true, ..Options::default() });
    let mut batch = Batch::default();
    let mut all = Vec::new();
    while feed.fill(&mut batch, batch_size).is_some() {
        all.extend(batch.entries().map(|entry| match entry {
            Ok(record) => describe(record),
            Err(bad) => format!("{}:{:?}", bad.location.line, bad.fault),
        }));
        all.extend(batch.error().map(|error| format!("{}:{:?}!", error.line.unwrap_or(0), error.cause)));
    }
    all.join(" ")
}

#[test]
fn odd_inputs_are_read_as_listed() {
    let mut frames = Vec::new();
    let mut wrong = String::new();
    for line in include_str!("odd.txt").lines().filter(|line| !line.starts_with("##")) {
        if line.is_empty() {
            frames.clear();
        } else if line.contains('§') {
            frames.push(line);
        } else {
            let (case, listed) = line.split_once(" ⇒ ").unwrap();
            let mut readings = Vec::new();
            for text in frames.iter().map(|frame| file(frame, case.trim_end())) {
                let whole = reading(text.clone(), 100);
                assert_eq!(reading(text.replace('\n', "\r\n"), 1), whole, "with CRLF, in small blocks:\n{text}");
                readings.push(whole);
            }
            if readings.join(" | ") != listed {
                writeln!(wrong, "{case} ⇒ {}", readings.join(" | ")).unwrap();
            }
        }
    }
    assert!(wrong.is_empty(), "now:\n{wrong}");
}
