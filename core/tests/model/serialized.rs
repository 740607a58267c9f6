use std::fmt::Debug;

use ninefold_core::craft::{Generated, Request, Symmetry};
use ninefold_core::logic::{Difficulty, Level, Rating, Technique};
use ninefold_core::{Board, Cell, Count, Digit, Goal, Grid, Outcome, Puzzle};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_value, json, to_value};

use crate::support::{PUZZLE, SOLUTION, grid};

fn check<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T, expected: Value) {
    assert_eq!(to_value(&value).unwrap(), expected);
    assert_eq!(from_value::<T>(expected).unwrap(), value);
}

#[test]
fn a_value_with_a_text_form_is_that_string() {
    check(grid(PUZZLE), json!(PUZZLE));
    check(Puzzle::from(grid(PUZZLE)), json!(PUZZLE));
    check(Board::OPEN, json!("123456789".repeat(81)));
    check(Puzzle::from(Board::OPEN), json!("123456789".repeat(81)));
    check((Cell::R4C2, Digit::D7), json!(["r4c2", 7]));
}

#[test]
fn requests_and_results_are_objects() {
    check(Goal::Count(2), json!({"count": 2}));
    check(Count::AtLeast(2), json!({"at-least": 2}));
    check(Outcome::Unique(grid(SOLUTION)), json!({"unique": SOLUTION}));
    check(
        Generated { puzzle: grid(PUZZLE), solution: grid(SOLUTION) },
        json!({"puzzle": PUZZLE, "solution": SOLUTION}),
    );
    let rating = Rating { difficulty: Difficulty::from_tenths(42), technique: Some(Technique::XyWing) };
    check(rating, json!({"difficulty": "4.2", "technique": "xy-wing"}));
    let request = Request { level: Some(Level::Hard), symmetry: Symmetry::Mirror, ..Request::default() };
    assert_eq!(from_value::<Request>(json!({"level": "hard", "symmetry": "mirror"})).unwrap(), request);
}

#[test]
fn a_bad_value_is_refused_with_its_cause() {
    assert_eq!(from_value::<Grid>(json!("123")).unwrap_err().to_string(), "the puzzle has 3 cells, not 81");
    assert!(from_value::<Grid>(json!(7)).unwrap_err().to_string().ends_with("expected a grid as a string"));
    assert!(from_value::<Digit>(json!(0)).is_err());
    assert!(from_value::<Request>(json!({"levle": "hard"})).is_err());
}
