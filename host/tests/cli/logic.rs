//! `hint`, `explain` and `rate`.

use serde_json::json;

use crate::support::{TWO_WAYS, clashing, objects, run, solution};

/// A puzzle whose hardest step is an XY-wing.
const WING: &str = ".8..6..49...3.91.63........5...7.98....1..7..........4...2.....19....4.2..4..36.1";
const FIRST_STEP: &str = "1.2 hidden-single r3c3 is 9: the only place for 9 in box 1\n";

/// The same puzzle when the wing is next.
const PENCILMARKS: &str = "
    27  8  1  5  6 27 3  4   9
    4   25 57 3  8 9  1  27  6
    3   6  9  4  1 27 58 257 78
    5   1  2  6  7 4  9  8   3
    9   4  3  1  2 8  7  6   5
    68  7  68 9  3 5  2  1   4
    67  3  56 2  4 1  58 9   78
    1   9  78 78 5 6  4  3   2
    278 25 4  78 9 3  6  57  1";

#[test]
fn a_puzzle_that_is_not_unique_gets_its_verdict() {
    let clash = clashing();
    let full = solution(0);
    let input = [WING, TWO_WAYS, &clash, full].join("\n");
    let [rated, hinted, explained] = ["rate", "hint", "explain"].map(|command| run(command, &*input));
    assert_eq!(
        rated.out,
        format!("{WING} 4.2 hard xy-wing\n{TWO_WAYS} multiple\n{clash} none\n{full} 0.0 easy none\n")
    );
    assert_eq!(hinted.out, format!("{FIRST_STEP}multiple\nnone\nsolved\n"));
    assert!(explained.out.starts_with(FIRST_STEP) && explained.out.ends_with("\n\nmultiple\n\nnone\n\nsolved\n"));
    for done in [rated, hinted, explained] {
        assert!(done.status == 1 && done.err.contains("r1c1 and r1c2"), "{done:?}");
    }
}

#[test]
fn ratings_fill_tables() {
    let csv = run("rate --format csv", format!("id,puzzle\n7,{WING}\n")).clean();
    assert_eq!(csv, format!("id,puzzle,rating,level,technique,verdict\n7,{WING},4.2,hard,xy-wing,unique\n"));
    let expected = json!({"puzzle": WING, "rating": 4.2, "level": "hard", "technique": "xy-wing", "verdict": "unique"});
    assert_eq!(objects(&run("rate --format json", WING).clean()), [expected]);
}

#[test]
fn the_steps_fill_the_grid_with_its_solution() {
    let mut grid = WING.as_bytes().to_vec();
    for (number, step) in (1..).zip(objects(&run("explain --format json", WING).clean())) {
        assert_eq!(step["step"], number);
        if let &[digit, b'r', row, b'c', column] = step["places"].as_str().unwrap().as_bytes() {
            grid[usize::from(9 * (row - b'1') + column - b'1')] = digit;
        }
    }
    assert_eq!(grid, run("solve", WING).clean().trim_end().as_bytes());
}

#[test]
fn a_hint_goes_on_from_pencilmarks() {
    let hint = &objects(&run("hint --format json", PENCILMARKS).clean())[0];
    assert_eq!([&hint["technique"], &hint["removes"], &hint["cells"]], ["xy-wing", "7r1c1 7r8c3", "r2c3 r7c1 r7c3"]);
}

#[test]
fn boards_mark_the_cells_of_a_step() {
    let wing = run("hint --format grid", PENCILMARKS).clean();
    assert!(wing.contains("1 │ 2-7  8   1   │") && wing.contains("7 │*67   3  *56  │"), "{wing}");
    let single = run("hint --format grid", WING).clean();
    assert!(single.contains("1 │*.  8 *. │ .  6  . │ .  4 *9 │") && single.contains("3 │ 3 *. =9 │"), "{single}");

    let all = run("explain --format grid", WING).clean();
    let is_step = |line: &&str| line.contains(": ") && line.starts_with(|first: char| first.is_ascii_digit());
    assert!(all.lines().filter(is_step).eq(run("explain", WING).clean().lines()));
    assert!(all.contains("7 │*67   3  *56  │") && all.ends_with("Rating: 4.2 hard xy-wing\n") && !all.contains('\x1b'));
}

#[test]
fn a_sentence_with_a_comma_is_one_csv_field() {
    let table = run("explain --format csv", WING).clean();
    let steps = objects(&run("explain --format json", WING).clean());
    let mut quoted = 0;
    for (row, step) in table.lines().skip(1).zip(&steps) {
        let [technique, sentence] = ["technique", "explanation"].map(|key| step[key].as_str().unwrap());
        let quote = if sentence.contains(',') { "\"" } else { "" };
        assert!(row.contains(&format!(",{technique},{quote}{sentence}{quote},")), "{row}");
        quoted += quote.len();
    }
    assert!(quoted > 0);
}

#[test]
fn a_verdict_without_steps_stands_in_its_own_column() {
    let table = run("hint --format csv", TWO_WAYS).out;
    let header = "puzzle,step,difficulty,technique,explanation,places,removes,cells,verdict";
    assert_eq!(table, format!("{header}\n{TWO_WAYS},,,,,,,,multiple\n"));
}
