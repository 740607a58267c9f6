//! Every value reads back from the text that it displays as, and other texts are refused.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use ninefold_core::craft::Symmetry;
use ninefold_core::logic::{Candidate, Difficulty, Level, Technique};
use ninefold_core::parse::Form;
use ninefold_core::{Board, Candidates, Cell, CellSet, Digit, Goal, Puzzle, Unit, UnitKind, Verdict};

use crate::support::{PUZZLE, grid};

fn check<T>(values: impl IntoIterator<Item = T>, refused: &[&str])
where
    T: FromStr<Err: Debug> + Display + Debug + PartialEq,
{
    for value in values {
        assert_eq!(value.to_string().parse::<T>().unwrap(), value);
    }
    for text in refused {
        assert!(text.parse::<T>().is_err(), "{text:?}");
    }
}

#[test]
fn the_model_reads_back() {
    check(Digit::ALL, &["", "0", "10", "a"]);
    check(Cell::ALL, &["", "r0c1", "r1c0", "r1c10", "c1r1"]);
    check(Unit::ALL, &["", "row", "row 0", "row 10", "band 1"]);
    check(UnitKind::ALL, &["", "rows"]);
    check([Candidates::NONE, Candidates::ALL], &["0", "1 2"]);
    check([CellSet::NONE, CellSet::ALL], &["r1c1,r1c2"]);
    check([Board::from(grid(PUZZLE))], &[""]);
    check([Puzzle::from(grid(PUZZLE)), Puzzle::from(Board::OPEN)], &[""]);
}

#[test]
fn options_and_results_read_back() {
    check([Goal::Solve, Goal::Any, Goal::Count(12), Goal::Propagate], &["", "count", "count -1"]);
    check(Verdict::ALL, &["", "maybe"]);
    check(Form::ALL, &["", "json"]);
    check(Symmetry::ALL, &["", "rotate"]);
    check(Level::ALL, &["", "tough"]);
    check(Technique::ALL.iter().copied(), &["", "x wing"]);
    check((0..=255).map(Difficulty::from_tenths), &["", "25.6", "26.0", "7.25", "7.", "-1.0", "7.x"]);
    check([Candidate { cell: Cell::R4C2, digit: Digit::D7 }], &["", "7", "r4c2", "0r4c2", "ér4c2"]);
}

#[test]
fn names_are_those_that_the_docs_show_in_any_case() {
    assert_eq!(Verdict::ALL.map(Verdict::name), ["unique", "multiple", "solved", "none", "gave-up"]);
    assert_eq!("R4C2".parse(), Ok(Cell::R4C2));
    assert_eq!("X-Wing".parse(), Ok(Technique::XWing));
    assert_eq!("7".parse::<Difficulty>().map(f64::from), Ok(7.0));
    assert_eq!("tough".parse::<Level>().unwrap_err().to_string(), "expected easy, medium, hard, diabolical or extreme");
}
