//! Every form is read right or refused with its cause, and what is written reads back.

use std::fs;

use crate::support::{PUZZLES, TWO_WAYS, puzzle, run, run_with, sample, solution};

fn read(text: impl Into<Vec<u8>>) -> String {
    run("convert --to line", text).clean()
}

fn good(name: &str) -> String {
    fs::read_to_string(sample("good").join(name)).unwrap()
}

#[test]
fn every_form_is_read_however_it_was_saved() {
    for entry in fs::read_dir(sample("good")).unwrap() {
        let path = entry.unwrap().path();
        let text = fs::read_to_string(&path).unwrap();
        let marked = format!("\u{feff}{text}");
        let saved: [(_, Vec<u8>); 7] = [
            ("CRLF", text.replace('\n', "\r\n").into()),
            ("CR", text.replace('\n', "\r").into()),
            ("no final newline", text.trim_end().into()),
            ("empty lines around", format!("\n\n{text}\n\n").into()),
            ("UTF-16LE", marked.encode_utf16().flat_map(u16::to_le_bytes).collect()),
            ("UTF-16BE", marked.encode_utf16().flat_map(u16::to_be_bytes).collect()),
            ("a byte-order mark", marked.into()),
        ];
        assert_eq!(run_with("convert --to line", &[&path], "").clean(), PUZZLES, "{path:?}");
        for (how, bytes) in saved {
            let done = run("convert --to line", bytes);
            assert_eq!((done.status, &done.out[..]), (0, PUZZLES), "{path:?} with {how}: {}", done.err);
        }
    }
}

#[test]
fn tables_and_grids_may_be_laid_out_otherwise() {
    for text in ["lines.txt", "lab.csv", "named.csv", "standard.txt"].map(good) {
        let quote = |line: &str| format!("\"{}\"\n", line.replace(',', "\",\""));
        assert_eq!(read(text.replace(',', ";")), PUZZLES);
        assert_eq!(read(text.replace(',', "\t")), PUZZLES);
        assert_eq!(read(text.to_uppercase()), PUZZLES);
        assert_eq!(read(text.lines().map(quote).collect::<String>()), PUZZLES);
        assert_eq!(read(format!("Sudoku, week 3\n2026-01-15\n{text}")), PUZZLES);
        assert_eq!(read(text.replace('\n', "\n\n")), PUZZLES);
    }
}

#[test]
fn a_spreadsheets_empty_lines_are_told_from_empty_rows() {
    const EMPTY_ROW: &str = ",,,,,,,,\n";
    let titled = |text: &str| format!("Title{EMPTY_ROW}{EMPTY_ROW}{text}");
    assert_eq!(read(titled(&good("cells.csv").replace("\n\n", &format!("\n{EMPTY_ROW}")))), PUZZLES);
    assert_eq!(read(titled(&good("standard.txt").replace("#\n", EMPTY_ROW))), PUZZLES);
    let eight_rows: String = good("cells.csv").split_inclusive('\n').skip(1).take(8).collect();
    assert_eq!(read(format!("{EMPTY_ROW}{eight_rows}")), format!(".........{}\n", &puzzle(0)[9..]));
}

#[test]
fn the_puzzles_column_is_found_under_odd_headers() {
    for header in ["id,solution,clue_string", "puzzle,solution,grid"] {
        assert_eq!(read(good("named.csv").replace("id,solution,puzzle", header)), PUZZLES, "{header}");
    }
}

#[test]
fn a_data_frames_grid_is_read() {
    let floats = ('1'..='9').fold(good("cells.csv"), |text, digit| text.replace(digit, &format!("{digit}.0")));
    assert_eq!(read(&*floats), PUZZLES);
    let done = run("convert --to line", floats.replacen("6.0", "NaN", 1));
    assert_eq!(done.out, format!("invalid\n{}\n{}\n", puzzle(1), puzzle(2)));
    done.refused("<stdin>:4: a cell is neither");
    run("solve", good("cells.csv").replacen("9,,,,,,,,", "91,,,,,,,,", 1)).refused("<stdin>:3: the row has 10 cells");
}

#[test]
fn the_gaps_between_bands_may_differ() {
    for band in [".,.,., 2,5", ".,.,., .,.,., 4"] {
        assert_eq!(read(good("standard.txt").replacen(band, &format!("# A note\n{band}"), 1)), PUZZLES);
    }
}

#[test]
fn a_damaged_row_of_pencilmarks_costs_one_record() {
    let done = run("convert --to line", good("pencilmarks.txt").replacen("456", "4o6", 1));
    assert_eq!(done.out, format!("invalid\n{}\n{}\n", puzzle(1), puzzle(2)));
    done.refused("<stdin>:2: 'o' is neither");
}

#[test]
fn a_comment_that_lists_columns_is_no_header() {
    assert_eq!(read(format!("# id, puzzle, solution\n{}", good("lab.csv").replace(',', " "))), PUZZLES);
}

#[test]
fn a_hash_may_start_a_header_or_an_id() {
    assert_eq!(read(good("named.csv").replace("id,", "#,").replace("\n2,", "\n#2,")), PUZZLES);
}

#[test]
fn a_json_array_may_be_a_list_or_a_tables_row() {
    let row = |index| format!("[{index}, {:?}, {:?}, 2.5]", puzzle(index), solution(index));
    assert_eq!(read(format!("{{\"data\": [{}]}}", [0, 1, 2].map(row).join(","))), PUZZLES);
    let done = run("convert --to line", format!("[\n{:?},\n\"abc\",\n{:?}]", puzzle(0), puzzle(2)));
    assert_eq!(done.out, format!("{}\ninvalid\n{}\n", puzzle(0), puzzle(2)));
    done.refused("<stdin>:3: no puzzle");
}

#[test]
fn a_first_line_that_was_cut_short_is_no_title() {
    assert_eq!(run("convert --to line", format!("3...2\n{PUZZLES}")).out, format!("invalid\n{PUZZLES}"));
    for lost in ["[]", "board = [[None, None, 3, No", "NA", "<NA>"] {
        assert_eq!(run("convert --to line", format!("{lost}\n{PUZZLES}")).out, format!("invalid\n{PUZZLES}"), "{lost}");
    }
    assert_eq!(read(format!("3\n{PUZZLES}")), PUZZLES);
}

#[test]
fn json_among_other_text_is_not_read_as_lines() {
    assert_eq!(read(format!("```json\n{}```\n", good("nested.json"))), PUZZLES);
    let done = run("convert --to line", format!("Here it is:\n\n{}", good("nested.json")));
    assert_eq!(done.out, "");
    done.refused("<stdin>:3: JSON starts here");
}

#[test]
fn a_damaged_record_is_named_and_moves_no_other() {
    let cases = [
        ("cut.jsonl", "2: malformed JSON"),
        ("deletions.txt", "2: HoDoKu's list of deleted candidates"),
        ("eight-rows.txt", "11: the grid has 8 rows"),
        ("empty-field.csv", "2: no puzzle here"),
        ("error-value.csv", "3: no puzzle here"),
        ("four-by-four.txt", "11: only 9x9"),
        ("id-for-a-cell.txt", "2: the cells are in uneven groups"),
        ("letter-blanks.txt", "11: 'O' is neither"),
        ("letter.txt", "2: 'o' is neither"),
        ("long-row.txt", "15: the row has 10 cells"),
        ("missing.txt", "3: no puzzle here"),
        ("no-key.json", "5: no puzzle here: in JSON"),
        ("numbers-for-a-row.txt", "11: this line may be the grid's first row"),
        ("only-solution.jsonl", "2: there is a solution here"),
        ("only-solution.txt", "2: there is a solution here"),
        ("open-quote.csv", "3: a quote is opened"),
        ("prose.txt", "2: no puzzle here"),
        ("rounded.csv", "3: a spreadsheet has rounded"),
        ("several.txt", "2: there is more than one puzzle"),
        ("shifted.csv", "3: there is a solution here"),
        ("short-band.txt", "13: the grid has 8 rows"),
        ("short-field.csv", "2: the puzzle has 80 cells"),
        ("short-game.xml", "3: the puzzle has 80 cells"),
        ("short-line.txt", "2: the puzzle has 80 cells"),
        ("short-row.json", "3: the row has 8 cells"),
        ("sixteen.txt", "2: only 9x9"),
        ("solo.txt", "2: a game ID from Solo"),
        ("stripped.csv", "3: the puzzle has 76 cells, not 81; a spreadsheet"),
        ("ten-rows.txt", "11: the grid has 10 rows"),
        ("title-for-a-row.txt", "11: the grid has 8 rows"),
        ("trailing-comma.txt", "14: the row has 8 cells"),
        ("two-bands.txt", "13: the grid has 6 rows"),
    ];
    assert_eq!(cases.len(), fs::read_dir(sample("bad")).unwrap().count());
    for (name, cause) in cases {
        let done = run_with("convert --to line", &[&sample("bad").join(name)], "");
        assert_eq!(done.out, format!("{}\ninvalid\n{}\n", puzzle(0), puzzle(2)), "{name}");
        done.refused(&format!("{name}:{cause}"));
    }
}

#[test]
fn damage_costs_json_lines_one_line_and_a_document_its_rest() {
    let lines = good("lines.jsonl");
    let long_first = lines.replacen('}', &format!(",\"note\":\"{}\"}}", "a".repeat(20_000)), 1);
    let expected = |at: usize| PUZZLES.replace(puzzle(at), "invalid");
    assert_eq!(run("convert --to line", lines.replacen('}', "", 1)).out, expected(0));
    assert_eq!(run("convert --to line", lines.replacen('{', "", 1)).out, expected(0));
    assert_eq!(run("convert --to line", long_first.replacen(&format!("{}\"}}", puzzle(1)), "", 1)).out, expected(1));

    let document =
        run("convert --to line", format!("[\n  {}]", lines.replacen('\n', ",\n  ", 1).replacen("}\n", "}\n  ", 1)));
    assert_eq!(document.out, format!("{}\n{}\n", puzzle(0), puzzle(1)));
    document.refused("<stdin>:4: malformed JSON; nothing after");
    run("solve", format!("[{:?},\n", puzzle(0)).repeat(900)).refused("nested deeper");
}

#[test]
fn a_document_too_large_to_hold_gives_the_same_records() {
    let list = |item: &str| vec![item; 15_000].join(",");
    let [puzzles, solutions] = [puzzle(0), solution(0)].map(|grid| list(&format!("{grid:?}")));
    let done = run("convert --to line", format!("{{\"solutions\":[{solutions}],\"puzzles\":[null,{puzzles},null]}}"));
    assert!(done.out == format!("invalid\n{}invalid\n", format!("{}\n", puzzle(0)).repeat(15_000)));
}

#[test]
fn joined_documents_may_each_have_a_byte_order_mark() {
    for name in ["games.xml", "lines.jsonl", "nested.json", "named.csv", "lines.txt"] {
        assert_eq!(
            read(format!("\u{feff}{}", good(name).trim_end().to_owned() + "\n").repeat(3)),
            PUZZLES.repeat(3),
            "{name}"
        );
    }
    assert_eq!(read(format!("\u{feff}{}", good("games.xml").trim_end()).repeat(3)), PUZZLES.repeat(3));
}

#[test]
fn xml_of_another_kind_is_refused_in_our_own_words() {
    run("solve", format!("<puzzles><p>{}</p></puzzles>", puzzle(0))).refused("only OpenSudoku's is read");
    run("solve", good("games.xml").replace("</opensudoku>", "")).refused("the XML is cut short");
    run("solve", good("games.xml").replacen("data=", "data", 1)).refused("<stdin>:4: malformed XML");
}

#[test]
fn hodokus_deleted_candidates_are_constraints() {
    assert_eq!(
        run("count", format!(":0000:x:{TWO_WAYS}:::\n:0000:x:{TWO_WAYS}:111::\n:0000:x:{TWO_WAYS}:111 211::")).clean(),
        "2\n1\n0\n"
    );
}

#[test]
fn what_is_written_reads_back() {
    let puzzles = format!("{PUZZLES}{}\n{}\n", ".".repeat(81), solution(0));
    for form in ["line", "linear", "standard", "grid", "pencilmarks", "sukaku", "csv", "sheet", "json"] {
        assert_eq!(read(run(&format!("convert --to {form}"), &*puzzles).clean()), puzzles, "{form}");
    }
    let clashing = solution(0).replacen('3', "4", 1);
    for form in ["line", "grid"] {
        assert_eq!(read(run(&format!("rate --format {form}"), &*clashing).out).trim_end(), clashing);
    }
    let sheet = run("solve --format sheet", good("lab.csv")).clean();
    assert!(!sheet.split([',', '\n']).any(|field| field.len() == 81));
    assert!(run("batch", sheet).clean().starts_with("Boards: 3\nBoards Solved: 3\nErrors: 0\n"));
}

#[test]
fn pencilmarks_are_constraints() {
    // Striking 1 from the first blank leaves one of the two solutions.
    let marks = run("convert --to sukaku", TWO_WAYS).clean().replacen("123456789", ".23456789", 1);
    for form in ["pencilmarks", "csv", "sheet", "json"] {
        let written = run(&format!("convert --to {form}"), &*marks).clean();
        assert_eq!(run("convert --to sukaku", &*written).clean(), marks, "{form}");
        assert_eq!(run("count", written).clean(), "1\n");
    }
    let flat = run("convert --to line", marks);
    assert!(flat.status == 0 && flat.out.trim_end() == TWO_WAYS && flat.err.contains("no pencilmarks"));
}

#[test]
fn the_form_and_the_column_can_be_declared() {
    let solutions: String = (0..3).map(|index| format!("{}\n", solution(index))).collect();
    assert_eq!(run("convert --to line --column Solution", good("named.csv")).clean(), solutions);
    assert_eq!(
        run("convert --to line --column task", good("nested.json")).out,
        format!("invalid\n{}\ninvalid\n", puzzle(1))
    );
    run("solve --column nope", good("named.csv")).refused("no header above this line names the column");
    run("solve --from line", good("adjacent.txt")).refused("9 cells, not 81");
    run("solve --from json", PUZZLES).refused("<stdin>:1: ");
    assert_eq!(run("convert --to line --from grid", format!("3...2\n{PUZZLES}")).out, "invalid\n".repeat(4));
    run("solve", good("named.csv") + "puzzle,solution\n").refused("a second header");
}
