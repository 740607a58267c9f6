//! The text parsers. `host/tests/damage` tries every form with every kind of damage.

mod support;

use ninefold_core::parse::{self, Fault, Form, RECORD_LIMIT, Reader, Record, Rest};
use ninefold_core::print::{Drawn, Standard};
use ninefold_core::{Board, Cell, Digit, Grid, Puzzle};
use proptest::prelude::*;
use support::{PUZZLE, SOLUTION, grid, seeded};

fn records(text: &str) -> Vec<Record> {
    parse::records(text).collect()
}

fn only_record(text: &str) -> Record {
    let [record] = &records(text)[..] else { panic!("{text}") };
    record.clone()
}

fn rows(cells: &str) -> String {
    cells.as_bytes().chunks(9).map(|row| format!("{}\n", str::from_utf8(row).unwrap())).collect()
}

#[test]
fn a_line_is_exactly_81_cells() {
    for blank in [".", "0", "_", "-", "*", "x", "X", "?"] {
        assert_eq!(parse::line(PUZZLE.replace('.', blank).as_bytes()), Ok(grid(PUZZLE)));
    }
    assert_eq!(parse::line(&PUZZLE.as_bytes()[1..]), Err(Fault::Cells(80)));
    assert_eq!(parse::line(format!("{PUZZLE}1").as_bytes()), Err(Fault::Cells(82)));
    assert_eq!(parse::line(PUZZLE.replace('8', "o").as_bytes()), Err(Fault::Character('o')));
}

#[test]
fn a_sukaku_has_each_digit_in_its_own_place() {
    let mut text: [u8; 729] = "123456789".repeat(81).as_bytes().try_into().unwrap();
    text[10] = b'0';
    let mut board = Board::OPEN;
    board[Cell::R1C2] -= Digit::D2;
    assert_eq!(parse::sukaku(&text), Ok(board));
    text[10] = b'3';
    assert_eq!(parse::sukaku(&text), Err(Fault::Misplaced(11)));
}

#[test]
fn a_string_must_hold_one_puzzle() {
    assert_eq!(format!("Today\n{}", rows(PUZZLE)).parse(), Ok(grid(PUZZLE)));
    assert_eq!(PUZZLE.replace('.', " ").parse(), Ok(grid(PUZZLE)));
    assert_eq!(PUZZLE.replace('.', "·").parse(), Ok(grid(PUZZLE)));
    assert_eq!("Today".parse::<Grid>(), Err(Fault::NoPuzzle));
    assert_eq!(format!("{PUZZLE}\n{PUZZLE}").parse::<Grid>(), Err(Fault::Several));
    assert_eq!("123456789".repeat(81).parse::<Grid>(), Err(Fault::Pencilmarks));
}

#[test]
fn a_record_knows_where_its_puzzle_and_solutions_are() {
    let texts = [
        format!("7 {SOLUTION} {PUZZLE} {SOLUTION} hard"),
        format!("7;\"{SOLUTION}\";{PUZZLE};{SOLUTION}"),
        format!("answer,note,puzzle,guess\r\n{SOLUTION},\"two\r\nlines\",{PUZZLE},{SOLUTION}\r\n"),
    ];
    for text in texts {
        let record = only_record(&text);
        assert_eq!((record.puzzle, &text[record.puzzle_span.clone()]), (Ok(Puzzle::Givens(grid(PUZZLE))), PUZZLE));
        assert_eq!(record.solutions().iter().map(|span| &text[span.clone()]).collect::<Vec<_>>(), [SOLUTION; 2]);
        assert!(text.trim_end().ends_with(&text[record.span]));
    }
}

/// The example in the parser's own documentation.
#[test]
fn each_line_is_judged_by_those_before_it() {
    let text = format!("Week 3\n{}\n7 {PUZZLE} {SOLUTION}\n8 {SOLUTION}\n", rows(PUZZLE));
    let found: Vec<_> = records(&text).iter().map(|record| (record.line, record.puzzle)).collect();
    let puzzle = Ok(Puzzle::Givens(grid(PUZZLE)));
    assert_eq!(found, [(2, puzzle), (12, puzzle), (13, Err(Fault::OnlySolution))]);
}

#[test]
fn solved_grids_are_puzzles_where_nothing_else_is() {
    for text in [format!("{SOLUTION}\n"), format!("12,{SOLUTION}\n"), format!("12 {SOLUTION}\n"), rows(SOLUTION)] {
        let puzzles: Vec<_> = records(&text.repeat(3)).iter().map(|record| record.puzzle).collect();
        assert_eq!(puzzles, [Ok(Puzzle::Givens(grid(SOLUTION))); 3], "{text}");
    }
}

#[test]
fn a_first_row_that_counts_is_a_row_if_it_fits() {
    let counting = format!("123456789{}", ".".repeat(72));
    let puzzles: Vec<_> = records(&rows(&counting).repeat(2)).iter().map(|record| record.puzzle).collect();
    assert_eq!(puzzles, [Ok(Puzzle::Givens(grid(&counting))); 2]);
    assert_eq!(format!("1 2 3 4 5 6 7 8 9\n{}", rows(PUZZLE)).parse(), Ok(grid(PUZZLE)));
}

#[test]
fn a_players_entries_and_marks_are_kept_apart_from_the_givens() {
    let entered = PUZZLE.replacen('.', "4", 1);
    let candidates =
        |row: &str| row.chars().map(|cell| format!("{cell} ").replace('.', "59")).collect::<String>() + "\n";
    let texts = [
        format!(":0000:x:{}:113 213 313 413 613 713 813::", PUZZLE.replacen('.', "+4", 1)),
        rows(&entered).lines().map(candidates).collect::<String>().replacen('4', "u4", 1),
        format!("[Puzzle]\n{}[State]\n{}[PencilMarks]\n,,59,,,,,,\n", rows(PUZZLE), rows(&entered)),
    ];
    for text in texts {
        let game = only_record(&text).game.unwrap();
        assert_eq!((game.givens, game.entries), (grid(PUZZLE), grid(&format!(".4{}", ".".repeat(79)))), "{text}");
        assert_eq!(game.marks[Cell::R1C3].to_string(), "59", "{text}");
    }
}

#[test]
fn a_typed_grid_ends_at_its_ninth_row() {
    let count = |rest| Reader::default().records(rows(PUZZLE).as_bytes(), rest).count();
    assert_eq!([Rest::More, Rest::Typed, Rest::Nothing].map(count), [0, 1, 1]);
}

#[test]
fn a_line_past_the_limit_ends_the_input_however_much_is_at_hand() {
    let text = format!("{PUZZLE}\n{}\n{PUZZLE}\n", "a".repeat(RECORD_LIMIT + 1));
    let puzzles: Vec<_> = records(&text).iter().map(|record| record.puzzle).collect();
    assert_eq!(puzzles, [Ok(Puzzle::Givens(grid(PUZZLE))), Err(Fault::TooLong)]);
}

/// The general reader gives the same records, only several times more slowly.
#[test]
fn the_fast_path_takes_every_clean_record_but_those_at_the_ends() {
    let puzzle = grid(PUZZLE);
    let late_blank = format!("{}.", &SOLUTION[..80]);
    let forms = [
        ("", format!("{PUZZLE}\n")),
        ("", format!("{SOLUTION}\r\n")),
        ("", format!("{late_blank} 1.0\n")),
        ("", format!("a7 {PUZZLE} #hard\n")),
        ("", format!("{PUZZLE} {SOLUTION}\n")),
        ("", format!("{PUZZLE}:1:{SOLUTION} hard\r\n")),
        ("", format!("{PUZZLE},{SOLUTION}\n")),
        ("", format!("a-7,\"{SOLUTION}\",\"{PUZZLE}\",very hard\r\n")),
        ("id;note;puzzle\n", format!("7;{};{PUZZLE}\n", "a".repeat(78))),
        ("puzzle,solution,note\n", format!("{PUZZLE},{SOLUTION},(très+facile)\n")),
        ("", rows(PUZZLE)),
        ("", format!("{}\n", rows(PUZZLE))),
        ("", format!("Grid 07\n{}", rows(PUZZLE))),
        ("", format!("{}\n\n", Standard(&puzzle))),
        ("", format!("{}\n\n", Drawn::new(&puzzle))),
    ];
    for (header, record) in forms {
        let text = header.to_owned() + &record.repeat(20);
        let mut reader = Reader::default();
        let mut records = reader.records(text.as_bytes(), Rest::Nothing);
        let (mut slowly, mut quickly) = (0, 0);
        while records.next().is_some() {
            slowly += 1;
            records.read_plain(|_, _| quickly += 1);
        }
        assert!(slowly <= 2 && slowly + quickly == 20, "{slowly} and {quickly} of\n{record}");
    }
}

/// The fast path looks at sixteen cells at a time, so each place is tried.
#[test]
fn the_fast_path_takes_no_solution_with_a_blank() {
    for (at, after) in (0..81).flat_map(|at| [(at, " "), (at, ",")]) {
        for blanks in ["0", "00"].into_iter().filter(|blanks| at + blanks.len() <= 81) {
            let unfinished = [&SOLUTION[..at], blanks, &SOLUTION[at + blanks.len()..]].concat();
            let text = format!("{PUZZLE}{after}{SOLUTION}\n{PUZZLE}{after}{unfinished}\n");
            let mut reader = Reader::default();
            let mut records = reader.records(text.as_bytes(), Rest::Nothing);
            records.next().unwrap();
            records.read_plain(|_, _| panic!("{unfinished}"));
        }
    }
}

/// A file of whole records of some forms, with odd lines among them.
fn file() -> impl Strategy<Value = String> {
    let puzzle = grid(PUZZLE);
    let pieces = vec![
        format!("{PUZZLE}\n"),
        format!("{PUZZLE},{SOLUTION}\r\n"),
        format!("7,\"{PUZZLE}\",{SOLUTION}\n"),
        format!("a7 {PUZZLE}:1:{SOLUTION} #hard\n"),
        format!("{SOLUTION}\n"),
        format!("{}\n\n", Standard(&puzzle)),
        format!("{}\n", Drawn::new(&puzzle)),
        format!("Grid 07\n{}", rows(PUZZLE)),
        rows(PUZZLE),
        rows(&PUZZLE[9..]),
        "id,puzzle,solution\n".into(),
        "NA\n".into(),
        "\n".into(),
    ];
    let run = (proptest::sample::select(pieces), 1..5_usize).prop_map(|(piece, times)| piece.repeat(times));
    proptest::collection::vec(run, 1..6).prop_map(|runs| runs.concat())
}

/// Such a file, of which a few characters may have been changed.
fn mistyped_file() -> impl Strategy<Value = String> {
    let typo = (any::<prop::sample::Index>(), prop::sample::select(&b"0.5q+\", ;#\r\n"[..]));
    (file(), proptest::collection::vec(typo, 0..4)).prop_map(|(text, typos)| {
        let mut characters: Vec<char> = text.chars().collect();
        for (at, byte) in typos {
            *at.get_mut(&mut characters) = byte.into();
        }
        characters.into_iter().collect()
    })
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_text_gives_the_same_records_wherever_it_is_cut(text in file(), cut in any::<prop::sample::Index>()) {
        let mut reader = Reader::default();
        let mut first = reader.records(&text.as_bytes()[..cut.index(text.len())], Rest::More);
        let mut found: Vec<_> = first.by_ref().map(|record| (record.puzzle, record.line)).collect();
        let bytes = first.bytes_read();
        let lines = first.lines_read();
        found.extend(reader.records(&text.as_bytes()[bytes..], Rest::Nothing).map(|record| (record.puzzle, lines + record.line)));
        prop_assert_eq!(found, records(&text).iter().map(|record| (record.puzzle, record.line)).collect::<Vec<_>>());
    }

    #[test]
    fn the_fast_path_gives_the_same_records(text in mistyped_file()) {
        let summary = |record: Record| (record.puzzle, record.line, record.solutions().first().map(|span| span.start), record.span, record.puzzle_span);
        let mut reader = Reader::default();
        let mut quick = reader.records(text.as_bytes(), Rest::Nothing);
        let mut found = Vec::new();
        while let Some(record) = quick.next() {
            found.push(summary(record));
            quick.read_plain(|plain, line| found.push((Ok(Puzzle::Givens(plain.grid)), line, plain.solution_start, plain.span, plain.puzzle_span)));
        }
        prop_assert_eq!(found, records(&text).into_iter().map(summary).collect::<Vec<_>>());
    }

    #[test]
    fn any_text_is_read_to_its_end(text in "[0-9.,|+ \n\"\\[\\]#:u·─-]{0,400}", form in 0..4_usize) {
        let mut reader = Reader::new([Form::Any, Form::Lines, Form::Csv, Form::Grids][form], None);
        let mut records = reader.records(text.as_bytes(), Rest::Nothing);
        let is_fatal = records.by_ref().last().is_some_and(|last| last.puzzle.is_err_and(Fault::is_fatal));
        prop_assert!(is_fatal || records.bytes_read() == text.len());
    }
}
