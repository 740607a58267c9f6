use std::collections::{BTreeSet, HashSet};
use std::fmt::Write;
use std::mem::discriminant;

use ninefold_core::craft::Generator;
use ninefold_core::logic::{Reason, Steps, Technique, rate};
use ninefold_core::{Board, Candidates, Digit};

use crate::checked_steps;
use crate::support::grid;

/// Random pencilmarks that are beyond the techniques. A dot is every digit.
const BEYOND: &str = "
    . . 45 . . . . . 58
    45 . . 146 . . . . 1489
    . . . 136 . . . 234689 .
    . . 4 . . 45 . 145689 .
    . . . 245678 2578 257 . . .
    . 13469 13459 . . 5679 . . 1389
    1457 . . . . . 156 . .
    . . . . . 234568 . 234567 .
    . . 145679 . . . 1267 6 .";

pub struct Example {
    pub technique: &'static str,
    pub puzzle: Board,
    pub rating: &'static str,
}

pub fn examples() -> impl Iterator<Item = Example> {
    let listed = include_str!("examples.txt").lines().filter(|line| !line.starts_with('#')).map(|line| {
        let [technique, puzzle, rating] = line.split_whitespace().collect::<Vec<_>>()[..] else { panic!("{line}") };
        Example { technique, puzzle: Board::from(&grid(puzzle)), rating }
    });
    let marks =
        |run: &str| run.bytes().map(|byte| Digit::from_ascii(byte).map_or(Candidates::ALL, Into::into)).collect();
    let beyond = Board::new(BEYOND.split_whitespace().map(marks).collect::<Vec<_>>().try_into().unwrap());
    listed.chain([Example { technique: "search", puzzle: beyond, rating: "9.0" }])
}

#[test]
fn each_technique_fires_on_its_example() {
    let mut unseen: BTreeSet<_> = Technique::ALL.iter().map(|technique| technique.name()).collect();
    for Example { technique, puzzle, .. } in examples() {
        assert!(checked_steps(&puzzle).0.iter().any(|step| step.technique.name() == technique), "{technique}");
        unseen.remove(technique);
    }
    assert_eq!(unseen, BTreeSet::new());
}

#[test]
fn the_examples_have_their_ratings() {
    for Example { technique, puzzle, rating } in examples() {
        let ours = rate(&puzzle).unwrap();
        assert_eq!(ours.difficulty.to_string(), rating, "{technique}");
        assert_eq!(ours.technique_name() == "beyond-techniques", technique == "search");
    }
}

#[test]
fn each_type_of_rectangle_and_grave_fires() {
    let puzzles = [
        "5....7.1..915.......6.342........9....2...1.7....45...8.7..1..6.......9..1.....72",
        "12....6.....6...719..........2.9.....6...18.5.8.4.7..3....14.5......8..7.4.9.....",
        "......46867...8.....59............71..96.1.........92..2...5..6.5..49713...7...4.",
        ".5...7...6..9......2..4...8..3.1.....4.....8....6..2.4....82.9.9.....35..165.....",
        ".......9...6.14...18...94....34..8..94......6....52.1.......2.8....3.9..5.7......",
        "19..5...2..8..7...2...8.17.....7.8...........946....1.......3.....31.5..8.1.45...",
        ".....87..1...7..34...6...1.7.8....45.2...9...5..43......1.2.....54.......8...3..9",
    ];
    let steps = puzzles.iter().flat_map(|puzzle| checked_steps(&Board::from(&grid(puzzle))).0);
    let types = steps.filter_map(|step| match step.reason {
        Reason::Deadly { escape, .. } => Some((step.technique == Technique::Bug, discriminant(&escape))),
        _ => None,
    });
    assert_eq!(types.collect::<HashSet<_>>().len(), 2 * 4);
}

#[test]
fn steps_read_as_sentences() {
    let mut sentences = String::new();
    for Example { technique, puzzle, .. } in examples() {
        let step = Steps::new(&puzzle).unwrap().find(|step| step.technique.name() == technique).unwrap();
        writeln!(sentences, "{} {technique} {step}", step.difficulty).unwrap();
    }
    assert!(sentences.lines().eq(include_str!("sentences.txt").lines()), "now:\n{sentences}");
}

/// A finder that misses a pattern, or prefers a longer one, leaves every step true and most ratings as they were.
#[test]
fn each_technique_is_used_as_much_as_on_record() {
    let mut generator = Box::<Generator>::default();
    let made = generator.series(1).take(500).map(|made| Board::from(made.unwrap().puzzle));
    let puzzles = examples().map(|example| example.puzzle).chain(made);
    let steps: Vec<_> = puzzles.flat_map(|puzzle| Steps::new(&puzzle).unwrap()).collect();
    let mut table = String::new();
    for &technique in Technique::ALL {
        let own = || steps.iter().filter(|step| step.technique == technique);
        let tenths: usize = own().map(|step| usize::from(step.difficulty.tenths())).sum();
        let cells: usize = own().map(|step| step.cells().len()).sum();
        let letters: usize = own().map(|step| step.to_string().len()).sum();
        writeln!(table, "{technique}: {} steps, {tenths} tenths, {cells} cells, {letters} letters", own().count())
            .unwrap();
    }
    assert!(table.lines().eq(include_str!("uses.txt").lines()), "now:\n{table}");
}
