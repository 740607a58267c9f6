//! Damages a valid file, and checks that each of its puzzles is then read rightly or covered by an error.
//!
//! The fuzz target `damage` runs the same check.

use std::ops::Range;

use ninefold::input::{self, Input, Options};
use ninefold_core::Grid;
use ninefold_core::craft::Transform;
use rand_core::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::forms::{Form, Pair};

/// Puzzles with their solutions. The last has 17 clues, so its disguises have empty rows.
pub const ORIGINALS: [[&str; 2]; 2] = [
    [
        "300028001200900045900000000000250600006000300008013000000000409700009002000570000",
        "345728961281936745967145823439257618126894357578613294652381479713469582894572136",
    ],
    [
        "000000000000003085001020000000507000004000100090000000500000073002010000000040009",
        "987654321246173985351928746128537694634892157795461832519286473472319568863745219",
    ],
];

/// With fewer bytes than this left of a puzzle, the file no longer has it, and no reader could miss it.
const LEAST_TRACE: usize = 27;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Damage {
    None,
    WrongCharacter,
    ExtraCharacter,
    LostCharacter,
    CutLine,
    LostLine,
    RepeatedLine,
    CutFile,
    /// `NA` takes the place of a puzzle.
    MissingValue,
}

pub const DAMAGES: [Damage; 9] = [
    Damage::None,
    Damage::WrongCharacter,
    Damage::ExtraCharacter,
    Damage::LostCharacter,
    Damage::CutLine,
    Damage::LostLine,
    Damage::RepeatedLine,
    Damage::CutFile,
    Damage::MissingValue,
];

/// A valid file.
pub struct File {
    pub text: String,
    /// Each puzzle, and where it is in the text.
    pub puzzles: Vec<(Grid, Range<usize>)>,
}

impl File {
    pub fn new(form: &Form, seed: u64, count: usize) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut file = Self { text: form.head.into(), puzzles: Vec::new() };
        for at in 0..count {
            let transform = Transform::random(&mut rng);
            let [puzzle, solution] = ORIGINALS[at % 2].map(|text| transform.apply(&text.parse().unwrap()));
            let pair = Pair { puzzle: puzzle.to_string().replace('.', "0"), solution: solution.to_string() };
            let record = (form.record)(&pair, at + 1);
            let [before, cells, after] = record.split(['«', '»']).collect::<Vec<_>>()[..] else { panic!("{record}") };
            file.text += if at > 0 { form.between } else { "" };
            file.text += before;
            file.puzzles.push((puzzle, file.text.len()..file.text.len() + cells.len()));
            file.text += cells;
            file.text += after;
        }
        file.text += form.foot;
        file
    }

    /// The part of the text that a damage at this byte replaces, and what it puts there.
    fn edit(&self, damage: Damage, at: usize) -> (Range<usize>, &str) {
        let line_start = self.text[..at].rfind('\n').map_or(0, |end| end + 1);
        let line_end = self.text[at..].find('\n').map_or(self.text.len(), |end| at + end);
        let line = line_start..self.text.len().min(line_end + 1);
        match damage {
            Damage::None => (0..0, ""),
            Damage::WrongCharacter => (at..line_end.min(at + 1), "q"),
            Damage::ExtraCharacter => (at..at, "q"),
            Damage::LostCharacter => (at..line_end.min(at + 1), ""),
            Damage::CutLine => (at..line_end, ""),
            Damage::LostLine => (line, ""),
            Damage::RepeatedLine => (line_start..line_start, &self.text[line]),
            Damage::CutFile => (at..self.text.len(), ""),
            Damage::MissingValue => {
                let span = self.puzzles[at % self.puzzles.len()].1.clone();
                (span.start..span.start + self.text[span].trim_end().len(), "NA")
            }
        }
    }
}

/// Panics, with the damaged file, unless it is read as it should be. `place` may be any number. Returns the errors.
pub fn check(form: &Form, seed: u64, damage: Damage, place: usize) -> Vec<input::Error> {
    let file = File::new(form, seed, 4);
    let (lost, added) = file.edit(damage, place % file.text.len());
    let left = |span: &Range<usize>| span.clone().filter(|at| !lost.contains(at)).count();
    // A file that starts with a solution and nothing like a puzzle is a sound file of solved grids.
    let is_cut = matches!(damage, Damage::CutLine | Damage::CutFile);
    let starts_solved =
        is_cut && form.head.is_empty() && file.puzzles[0].1.start > 81 && left(&file.puzzles[0].1) < LEAST_TRACE;
    if form.undetectable.contains(&damage) || starts_solved {
        return Vec::new();
    }
    let mut text = file.text.clone();
    text.replace_range(lost.clone(), added);
    let fail =
        |why: &str| -> ! { panic!("{why}, in {} after {damage:?} at {lost:?} with seed {seed}:\n{text}", form.name) };

    // `errors[i]` tells whether an error came after puzzle i - 1 and before the next that was read.
    let mut is_read = vec![false; file.puzzles.len()];
    let mut errors = vec![false; file.puzzles.len() + 1];
    let mut next = 0_usize;
    let results: Vec<_> = input::puzzles(Input::Text(text.clone().into()), Options::default()).collect();
    for result in &results {
        let Ok(puzzle) = result else {
            errors[next] = true;
            continue;
        };
        match file.puzzles.iter().position(|(grid, _)| puzzle.board() == grid.into()) {
            Some(index) if index >= next || damage == Damage::RepeatedLine => {
                is_read[index] = true;
                next = index + 1;
            }
            _ => fail(&format!("{} is read, but is not the file's next puzzle", puzzle.givens())),
        }
    }
    if damage == Damage::None && errors.contains(&true) {
        fail("a sound file has an error");
    }
    let mut is_covered = false;
    for (index, (_, span)) in file.puzzles.iter().enumerate() {
        is_covered = !is_read[index] && (is_covered || errors[index]);
        let has_digit = span.clone().any(|at| !lost.contains(&at) && matches!(file.text.as_bytes()[at], b'1'..=b'9'));
        let is_gone = (left(span) < LEAST_TRACE || !has_digit) && damage != Damage::MissingValue;
        if !is_read[index] && !is_covered && !is_gone {
            fail(&format!("puzzle {} is lost without an error", index + 1));
        }
    }
    results.into_iter().filter_map(Result::err).collect()
}
