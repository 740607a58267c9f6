//! No puzzle is lost or misread, in any form, whatever part of its file is damaged.

mod forms;
mod odd;
mod trial;

use std::collections::BTreeMap;
use std::fmt::Write;

use forms::FORMS;
use ninefold::input::{Batch, Feed, Input, Options};
use trial::{DAMAGES, Damage, File, check};

#[test]
fn every_form_is_read() {
    for form in FORMS {
        for seed in 0..50 {
            check(form, seed, Damage::None, 0);
        }
    }
}

/// A reader could pass that check by giving up, or by blaming the wrong line, so its errors are on record too.
#[test]
fn a_damaged_puzzle_is_read_rightly_or_covered_by_an_error() {
    let mut table = String::new();
    for form in FORMS {
        let mut causes = BTreeMap::<String, usize>::new();
        let mut lines = 0;
        for (damage, seed) in DAMAGES.into_iter().flat_map(|damage| (0..200).map(move |seed| (damage, seed))) {
            // The multiplier is a large prime, so the places are spread over the whole file.
            for error in check(form, seed, damage, seed as usize * 1_000_003) {
                let cause = format!("{:?}", error.cause).replace("Record(", "");
                *causes.entry(cause.split(['(', ')']).next().unwrap().into()).or_default() += 1;
                lines += error.line.unwrap_or(0);
            }
        }
        let causes: Vec<_> = causes.iter().map(|(cause, count)| format!("{count} {cause}")).collect();
        writeln!(table, "{}: {}; their lines add up to {lines}", form.name, causes.join(", ")).unwrap();
    }
    assert!(table.lines().eq(include_str!("errors.txt").lines()), "now:\n{table}");
}

#[test]
fn empty_rows_of_two_joined_grids_are_not_taken_for_empty_lines() {
    let form = FORMS.iter().find(|form| form.name == "empty fields").unwrap();
    check(form, 144_584_688_176_608_565, Damage::LostLine, 105);
}

/// Each puzzle with its line and its solutions, and each error, when blocks have about `size` puzzles.
fn read_in_blocks(text: &str, size: usize) -> Vec<String> {
    let feed = Feed::new(vec![Input::Text(text.into())], Options::default());
    let mut batch = Batch::default();
    let mut all = Vec::new();
    while feed.fill(&mut batch, size).is_some() {
        all.extend(batch.entries().map(|entry| match entry {
            Ok(record) => {
                let solutions: Vec<_> = record.solutions().map(|solution| solution.grid).collect();
                format!("{} {} {solutions:?}", record.givens(), record.location())
            }
            Err(bad) => format!("{}: {}", bad.location, bad.fault),
        }));
        all.extend(batch.error().map(ToString::to_string));
    }
    all
}

#[test]
fn a_long_file_is_read_alike_in_blocks_of_any_size() {
    for form in FORMS {
        // Nine-row grids this many are more than is checked at once for a lost row.
        let file = File::new(form, 1, 1000);
        let whole = read_in_blocks(&file.text, 1 << 14);
        assert!(
            whole
                .iter()
                .map(|entry| &entry[..entry.len().min(81)])
                .eq(file.puzzles.iter().map(|(grid, _)| grid.to_string())),
            "{}",
            form.name
        );
        assert!(read_in_blocks(&file.text, 3) == whole, "{}", form.name);
    }
}

#[test]
fn a_row_or_band_lost_among_many_grids_makes_no_mixture() {
    for (name, lines) in [("adjacent rows", 1), ("adjacent rows", 3), ("bands", 4)] {
        let file = File::new(FORMS.iter().find(|form| form.name == name).unwrap(), 2, 4000);
        let start = file.puzzles[2000].1.start;
        let length = file.text[start..].split_inclusive('\n').take(lines).map(str::len).sum::<usize>();
        let read = read_in_blocks(&[&file.text[..start], &file.text[start + length..]].concat(), 500);
        let sound = read
            .iter()
            .zip(&file.puzzles)
            .take_while(|(entry, (grid, _))| entry.starts_with(&grid.to_string()))
            .count();
        assert!((1000..=2000).contains(&sound), "{name}: {sound}");
        assert!(read[sound..].iter().all(|entry| entry.contains("missing or extra")), "{name}");
    }
}
