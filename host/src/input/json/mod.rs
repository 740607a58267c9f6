//! Finds the puzzles in any program's JSON, without holding the document in memory.
//!
//! Every string or array that is shaped like a puzzle is one. But where an object has a key such as `puzzle`, its other
//! grids (the solution, a saved state) are not.

mod array;

use std::fmt;

use anyhow::Result;
use array::{Shape, Tally};
use ninefold_core::Puzzle;
use ninefold_core::parse::{self, Fault, PUZZLE_NAMES, SOLUTION_NAMES, is_named};
use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Deserializer;

use super::Options;
use super::document::{Emit, Item, Metered, Position};

/// How many puzzles are held back, in case a key that comes later disowns them.
const HELD: usize = 1024;

fn first_line(head: &[u8]) -> &[u8] {
    head.trim_ascii_start().split(|byte| b"\n\r".contains(byte)).next().unwrap_or_default()
}

/// Whether a text starts like JSON, and not like `[Puzzle]` or a row of a grid in brackets.
pub(super) fn is_start(head: &[u8]) -> bool {
    let line = first_line(head);
    match line {
        [b'{', ..] => true,
        [b'[', ..] => match serde_json::from_slice::<IgnoredAny>(line) {
            Ok(_) => line.len() > 81 || line.len() < 19,
            Err(error) => error.is_eof() || line.len() > 81,
        },
        _ => false,
    }
}

/// Whether the first line of some JSON is a whole value, and small enough to be one of many.
pub(super) fn is_lines(head: &[u8]) -> bool {
    let line = first_line(head);
    line.len() < 8 << 10 && serde_json::from_slice::<IgnoredAny>(line).is_ok()
}

/// Reads one value after another, to the end.
pub(super) fn read(reader: Metered, position: &Position, options: Options, emit: Emit) -> Result<()> {
    let mut finder = Finder::new(position, options.column, Some(emit));
    let mut json = Deserializer::from_reader(reader);
    let end = loop {
        if let Err(error) = finder.deserialize(&mut json) {
            break Err(error.into());
        }
        if json.end().is_ok() {
            break Ok(());
        }
    };
    finder.flush().and(end)
}

/// Reads one line of JSON Lines. `emit` is told whether the record is the line's only one.
pub(super) fn read_line(line: &[u8], column: Option<&str>, mut emit: impl FnMut(Item, bool)) {
    if matches!(line.trim_ascii(), [] | [b'#', ..]) {
        return;
    }
    let position = Position::default();
    let mut finder = Finder::new(&position, column, None);
    let mut json = Deserializer::from_slice(line);
    if finder.deserialize(&mut json).and_then(|_| json.end()).is_err() {
        finder.found = vec![Item::new(Err(Fault::Json), 0)];
    } else if finder.found.is_empty() {
        finder.found.push(Item::new(Err(Fault::NoPuzzle), 0));
    }
    let is_only = finder.found.len() == 1;
    finder.found.into_iter().for_each(|item| emit(item, is_only));
}

struct Finder<'a, 'e> {
    position: &'a Position,
    column: Option<&'a str>,
    emit: Option<Emit<'e>>,
    found: Vec<Item>,
    /// How many puzzles have left `found`.
    flushed: usize,
    /// Whether a solution is being read.
    is_muted: bool,
    /// Whether this is under the key that was asked for, if one was.
    is_wanted: bool,
}

impl<'a, 'e> Finder<'a, 'e> {
    fn new(position: &'a Position, column: Option<&'a str>, emit: Option<Emit<'e>>) -> Self {
        Self { position, column, emit, found: Vec::new(), flushed: 0, is_muted: false, is_wanted: column.is_none() }
    }

    fn push(&mut self, puzzle: Result<Puzzle, Fault>, line: usize) {
        if self.is_wanted || self.is_muted {
            self.found.push(Item::new(puzzle, line));
        }
    }

    fn count(&self) -> usize {
        self.flushed + self.found.len()
    }

    fn flush(&mut self) -> Result<()> {
        let Some(emit) = &mut self.emit else { return Ok(()) };
        self.flushed += self.found.len();
        self.found.drain(..).try_for_each(emit)
    }

    /// Between the values of an array or object that began when there were `start` puzzles.
    fn pause<E: de::Error>(&mut self, start: usize) -> Result<(), E> {
        self.position.end_token();
        if self.is_muted {
            self.found.truncate(start - self.flushed + 2);
        } else if self.count() - start > HELD && self.found.len() > HELD {
            self.flush().map_err(E::custom)?;
        }
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for &mut Finder<'_, '_> {
    type Value = Shape;

    fn deserialize<D: de::Deserializer<'de>>(self, json: D) -> Result<Shape, D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Finder<'_, '_> {
    type Value = Shape;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Shape, E> {
        Ok(Shape::Cell(0))
    }

    fn visit_bool<E>(self, _: bool) -> Result<Shape, E> {
        Ok(Shape::Other)
    }

    fn visit_u64<E>(self, number: u64) -> Result<Shape, E> {
        Ok(if number <= 9 { Shape::Cell(number as u8) } else { Shape::Scalar })
    }

    fn visit_i64<E>(self, number: i64) -> Result<Shape, E> {
        Ok(if number == -1 { Shape::Cell(0) } else { Shape::Scalar })
    }

    fn visit_f64<E>(self, number: f64) -> Result<Shape, E> {
        if (1e50..1e82).contains(&number) {
            self.push(Err(Fault::Rounded), self.position.line());
        }
        Ok(if f64::from(number as u8) == number && number <= 9.0 { Shape::Cell(number as u8) } else { Shape::Scalar })
    }

    fn visit_str<E>(self, text: &str) -> Result<Shape, E> {
        let text = text.trim();
        if text.len() < 27 {
            return Ok(match parse::values(text.as_bytes()) {
                Some((_, 0)) => Shape::Cell(0),
                Some(([value, ..], 1)) => Shape::Cell(value),
                Some((row, 9)) => Shape::Row(row),
                Some((_, cells)) => Shape::BadRow(cells),
                None => Shape::Scalar,
            });
        }
        match text.parse() {
            Err(Fault::NoPuzzle) => return Ok(Shape::Scalar),
            puzzle => self.push(puzzle, self.position.line()),
        }
        Ok(Shape::Other)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<Shape, A::Error> {
        let (start, line, mut tally) = (self.count(), self.position.line(), Tally::default());
        // The lines of the values that are no puzzles, since the last that was.
        let (mut before, mut strays) = (start, Vec::new());
        while let Some(shape) = array.next_element_seed(&mut *self)? {
            if let (true, Some(at)) = (self.count() > before, before.checked_sub(self.flushed)) {
                self.found.splice(at..at, strays.drain(..).map(|line| Item::new(Err(Fault::NoPuzzle), line)));
            } else if before > start && !matches!(shape, Shape::Other) && strays.len() < HELD {
                strays.push(self.position.line());
            }
            tally.add(shape, self.position.line());
            self.pause(start)?;
            before = self.count();
        }
        // A table's row, as an array.
        if let Some([first, last]) = start.checked_sub(self.flushed).and_then(|at| self.found.get_mut(at..))
            && let (Ok(Puzzle::Givens(puzzle)), Ok(Puzzle::Givens(solution))) = (first.puzzle, last.puzzle)
            && first.solution.is_none()
            && puzzle != solution
            && solution.solves(&puzzle)
        {
            first.solution = Some(Ok(solution));
            self.found.truncate(start - self.flushed + 1);
        }
        if let Some((puzzle, line)) = tally.puzzle(line) {
            self.push(puzzle, line);
            return Ok(Shape::Other);
        }
        Ok(tally.row())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Shape, A::Error> {
        let (start, mut best, mut solution, mut promised) = (self.count(), None, None, None);
        while let Some(key) = object.next_key_seed(KeyKind(self.column))? {
            let (before, outside) = (self.count(), (self.is_muted, self.is_wanted));
            self.is_wanted |= matches!(key, Key::Puzzle(_));
            self.is_muted |= key == Key::Solution;
            let shape = object.next_value_seed(&mut *self)?;
            (self.is_muted, self.is_wanted) = outside;
            match key {
                Key::Solution => solution = self.found.drain(before - self.flushed..).next().or(solution),
                Key::Puzzle(rank) if self.count() > before && best.is_none_or(|(best, _, _)| rank < best) => {
                    best = Some((rank, before, self.count()));
                }
                Key::Puzzle(0) if !matches!(shape, Shape::Other) => promised = Some(self.position.line()),
                _ => {}
            }
            self.pause(start)?;
        }
        if let (Some((_, from, to)), Some(start), false) = (best, start.checked_sub(self.flushed), self.is_muted) {
            self.found.truncate(to - self.flushed);
            self.found.drain(start..from - self.flushed);
        }
        if let Some(line) = promised.filter(|_| self.count() == start) {
            self.found.push(Item::new(Err(Fault::NoPuzzle), line));
        }
        if let (1, Some(item), Some(solution)) = (self.count() - start, self.found.last_mut(), solution) {
            item.solution = Some(solution.puzzle.map(|solution| solution.givens()));
        }
        Ok(Shape::Other)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Key {
    /// The lower, the likelier.
    Puzzle(usize),
    Solution,
    Other,
}

/// Reads a key, given the one that was asked for.
struct KeyKind<'a>(Option<&'a str>);

impl<'de> DeserializeSeed<'de> for KeyKind<'_> {
    type Value = Key;

    fn deserialize<D: de::Deserializer<'de>>(self, json: D) -> Result<Key, D::Error> {
        json.deserialize_str(self)
    }
}

impl Visitor<'_> for KeyKind<'_> {
    type Value = Key;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a key")
    }

    fn visit_str<E>(self, key: &str) -> Result<Key, E> {
        let rank = |names: &[&str]| names.iter().position(|name| is_named(key.as_bytes(), name));
        Ok(match self.0.map_or_else(|| rank(PUZZLE_NAMES), |column| rank(&[column])) {
            Some(rank) => Key::Puzzle(rank),
            None if rank(SOLUTION_NAMES).is_some() => Key::Solution,
            None => Key::Other,
        })
    }
}
