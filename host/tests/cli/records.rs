//! What stands beside a puzzle in its record: solutions are checked and kept in step, and other fields are kept.

use serde_json::json;

use crate::support::{objects, puzzle, run, solution};

fn solved(puzzle: &str) -> String {
    run("solve", puzzle).clean().trim_end().to_owned()
}

#[test]
fn batch_fails_any_solution_that_is_none() {
    let [open, right, wrong] = [puzzle(0), solution(0), solution(1)];
    let table = |row: String| format!("id,puzzle,solution,answer\n{row}\n");
    let records = |stated: &str| {
        [
            table(format!("{{A1}},{open},{stated},")),
            table(format!("[1],{open},{right},{stated}")),
            format!(" {}\n", json!({"solution": stated, "puzzle": open})),
            format!("[{}]", json!({"puzzle": open, "solutions": [right, stated]})),
        ]
    };
    for record in records(right) {
        assert!(run("batch", &*record).clean().contains("Errors: 0"), "{record}");
    }
    for record in [wrong, &right[1..], "I cannot", "NaN"].into_iter().flat_map(records) {
        let done = run("batch", &*record);
        assert!(
            done.status > 0 && done.out.contains("Errors: 1") && done.err.contains("the file's solution"),
            "{record}"
        );
    }
    for record in [format!("{wrong} {open}"), format!("{open}:1:{wrong}"), format!("7,{wrong},{open}")] {
        assert_eq!(run("batch", &*record).status, 1, "{record}");
    }
    assert!(run("batch", format!("puzzle,solution,solved\n{open},,true\n")).clean().contains("Errors: 0"));
}

#[test]
fn batch_checks_a_list_of_solutions_or_says_that_it_cannot() {
    let lists = |puzzles: usize, solutions: usize, stated: &str| {
        json!({"puzzles": vec![puzzle(0); puzzles], "solutions": vec![stated; solutions]}).to_string()
    };
    assert!(run("batch", lists(3, 3, solution(0))).clean().contains("Errors: 0"));
    assert!(run("batch", lists(3, 3, solution(1))).out.contains("Errors: 3"));
    run("batch", lists(3, 2, solution(0))).refused("the file's solution can't be read");
    run("batch", lists(9000, 9000, solution(1))).refused("the solutions are in a list of their own");
}

#[test]
fn shuffle_keeps_every_solution_in_step() {
    let [open, full] = [puzzle(0), solution(0)];
    let table = format!("answer,id,question,\"model\"\n{full},[1],{open},\"{full}\"\n");
    let shuffled = run("shuffle --format csv", &*table).clean().replace('"', "");
    let [answer, "[1]", question, model] = shuffled.lines().nth(1).unwrap().split(',').collect::<Vec<_>>()[..] else {
        panic!()
    };
    assert!(question != open && [answer, model] == [&solved(question); 2]);

    let line = run("shuffle", table).clean();
    assert_eq!(line, format!("{0},{1},{1}\n", &line[..81], solved(&line[..81])));

    let object = json!({"id": 7, "quiz": open, "more": {"guess": full}, "solution": full});
    let object = &objects(&run("shuffle --format json", object.to_string()).clean())[0];
    let full = solved(object["quiz"].as_str().unwrap());
    assert_eq!(
        *object,
        json!({"id": 7, "puzzle": object["quiz"], "quiz": object["quiz"], "more": {"guess": full}, "solution": full})
    );
}

#[test]
fn shuffle_keeps_a_column_for_each_cell() {
    let names: Vec<_> = (0..162).map(|at| format!("c{at}")).collect();
    let cells: Vec<_> = (puzzle(0).replace('.', "0") + solution(0)).chars().map(String::from).collect();
    let shuffled = run("shuffle --format csv", format!("id,{}\n17,{}\n", names.join(","), cells.join(","))).clean();
    let cells = shuffled.lines().nth(1).unwrap().strip_prefix("17,").unwrap();
    assert_eq!(cells.len(), 2 * 162 - 1);
    let cells = cells.replace(',', "");
    assert!(cells[81..] != *solution(0) && cells[81..] == solved(&cells[..81]));
}

#[test]
fn json_keeps_the_users_keys_and_ours_keep_their_names() {
    let input = json!([{"id": "k\n7", "puzzle": puzzle(0), "verdict": [1, {"a": 2}], "input_verdict": 3}, {"id": 8}]);
    let done = run("count --format json", serde_json::to_string_pretty(&input).unwrap());
    let [good, bad] = &objects(&done.out)[..] else { panic!("{done:?}") };
    let theirs = json!([1, {"a": 2}]);
    assert_eq!(
        *good,
        json!({"puzzle": puzzle(0), "id": "k\n7", "input_verdict": 3, "input_input_verdict": theirs, "count": 1, "verdict": "unique"})
    );
    assert!(bad["id"] == 8 && bad["verdict"] == "invalid");

    let once = run("solve --format json", puzzle(0)).clean();
    assert_eq!(run("solve --format json", &*once).clean(), once);
}

#[test]
fn an_extra_field_comes_after_our_columns() {
    let out = run("count --format csv", format!("puzzle,note\n{},hello, world\n", puzzle(0))).clean();
    assert_eq!(out, format!("puzzle,note,count,verdict\n{},hello,1,unique, world\n", puzzle(0)));
}

#[test]
fn a_bad_row_is_marked_even_without_a_column_of_ours() {
    let done = run("convert --to csv", format!("id,puzzle,note\n1,{},a\n2,NA,b\n3\n", puzzle(0)));
    assert_eq!(done.out, format!("id,puzzle,note\n1,{},a\n2,invalid,b\n3,invalid,\n", puzzle(0)));
}

#[test]
fn a_sheet_has_no_formula_and_no_grid_as_a_number() {
    let slashed = run("convert --to sheet", puzzle(0)).clean().lines().nth(1).unwrap().to_owned();
    let fields = [
        ("=1+1", "'=1+1"),
        (" @SUM(A1)", "' @SUM(A1)"),
        ("\"+cmd|\"\"x\"\"\"", "\"'+cmd|\"\"x\"\"\""),
        ("-2+3", "'-2+3"),
        ("a\t=1", "\"a\t=1\""),
        ("-1.5", "-1.5"),
        ("-2e-3", "-2e-3"),
    ];
    for (field, kept) in fields {
        let out =
            run("convert --to sheet", format!("{field},puzzle\n{field}, {}\n", puzzle(0).replace('.', "0"))).clean();
        assert_eq!(out, format!("{kept},puzzle\n{kept},{slashed}\n"));
    }
}
