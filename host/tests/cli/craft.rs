//! `generate`, `minimize`, `shuffle` and `canon`, and the sets in `puzzles/`.

use std::collections::HashSet;
use std::fs;

use crate::support::{Folder, PUZZLES, ROOT, TWO_WAYS, clashing, puzzle, run, run_with, sample, solution};

fn shipped(name: &str) -> String {
    fs::read_to_string(format!("{ROOT}/puzzles/{name}")).unwrap()
}

fn column(table: &str, at: usize) -> String {
    table.lines().map(|line| format!("{}\n", line.split(',').nth(at).unwrap())).collect()
}

#[test]
fn the_shipped_sets_are_what_their_commands_make() {
    let readme = shipped("README.md");
    let commands: Vec<_> = readme.lines().filter_map(|line| line.strip_prefix("sudoku ")?.split_once(" > ")).collect();
    assert_eq!(commands.len(), 4);
    for (command, file) in commands {
        let made = match command.strip_suffix(" | cut -d, -f1,2") {
            None => run(command, "").clean(),
            Some(command) => {
                let cut = |line: &str| line.split(',').take(2).collect::<Vec<_>>().join(",") + "\n";
                run(command, "").clean().lines().map(cut).collect()
            }
        };
        assert_eq!(made, shipped(file), "see puzzles/README.md for how to remake {file}");
    }
}

#[test]
fn the_built_in_sets_of_bench_are_the_first_lines_of_the_shipped_ones() {
    for name in ["easy.txt", "minimal.txt", "hard.txt"] {
        let built_in = fs::read_to_string(format!("{ROOT}/host/src/bench/{name}")).unwrap();
        assert!(
            built_in.lines().eq(shipped(name).lines().take(32)),
            "head -n 32 puzzles/{name} > host/src/bench/{name}"
        );
    }
}

#[test]
fn a_seed_fixes_the_puzzles_whatever_the_threads_and_count() {
    for (request, count) in [("", 600), ("--clues 28", 4)] {
        let generate = |options: &str| run(&format!("generate {request} {options}"), "").clean();
        let puzzles = generate(&format!("-n {count} --seed 7 --threads 1"));
        assert_eq!(puzzles.lines().collect::<HashSet<_>>().len(), count);
        assert_eq!(generate(&format!("-n {count} --seed 7 --threads 4")), puzzles);
        assert_eq!(generate("--seed 7 --simd scalar --threads 1"), puzzles[..82]);
        assert!(!puzzles.contains(&generate("--seed 8")));
    }
    assert_ne!(run("generate", "").clean(), run("generate", "").clean());
}

#[test]
fn one_seed_gives_unrelated_puzzles_for_different_requests() {
    let requests = ["", "--clues 30", "--clues 40", "--clues 30-40", "--level medium", "--symmetry flip"];
    let tables = requests.map(|request| run(&format!("generate -n 30 --seed 1 --format csv {request}"), "").clean());
    let solutions = column(&tables.concat(), 1);
    assert_eq!(solutions.lines().filter(|line| line.len() == 81).collect::<HashSet<_>>().len(), 30 * requests.len());
}

#[test]
fn a_generated_table_agrees_with_solve_and_rate() {
    let table = run("generate -n 20 --seed 1 --format csv", "").clean();
    let rows = table.strip_prefix("puzzle,solution,clues,rating\n").unwrap();
    let puzzles = column(rows, 0);
    assert_eq!(puzzles, run("generate -n 20 --seed 1", "").clean());
    assert_eq!(column(rows, 1), run("solve", &*puzzles).clean());
    let clues: String = puzzles.lines().map(|line| format!("{}\n", line.replace('.', "").len())).collect();
    assert_eq!(column(rows, 2), clues);
    assert_eq!(column(rows, 3), column(&run("rate", puzzles).clean().replace(' ', ","), 1));
}

#[test]
fn a_request_that_cannot_be_met_ends_with_its_cause() {
    let folder = Folder::new().with("kept.txt", "earlier");
    let requests = [
        ("--clues 10-16", "fewer than 17"),
        ("--clues 30 --symmetry rotate90", "no pattern"),
        ("--clues 80 --level hard --symmetry dihedral --timeout 0", "gave up with 0 of 1"),
    ];
    for (request, cause) in requests {
        let done = folder.run(&format!("generate {request} --output kept.txt"));
        assert!(done.status == 1 && done.err.contains(cause), "{done:?}");
        assert_eq!(folder.read("kept.txt"), "earlier");
    }
    run("generate --clues 30-20", "").refused("smaller number");
    run("generate --clues 82", "").refused("81 cells");
}

#[test]
fn minimize_keeps_the_solution_and_reports_improper_puzzles() {
    let done = run("minimize", format!("{}\n{TWO_WAYS}\n{}\n", solution(0), clashing()));
    let (minimal, rest) = done.out.split_at(82);
    assert_eq!((done.status, rest), (1, "multiple\nnone\n"));
    assert_eq!(run("solve", minimal).clean().trim_end(), solution(0));
    assert!(minimal.matches('.').count() > 50);
    assert_eq!(run("minimize --seed 1", minimal).clean(), minimal);
    assert_ne!(run("minimize --seed 1", solution(0)).clean(), minimal);
}

#[test]
fn shuffle_keeps_a_solution_in_step() {
    let lab = shipped("lab.csv");
    let lines = run("shuffle --seed 1 --threads 1", &*lab).clean();
    assert_eq!(run("shuffle --seed 1 --threads 3", &*lab).clean(), lines);
    assert_eq!(run("solve", column(&lines, 0)).clean(), column(&lines, 1));
    assert!(lines.lines().all(|line| !lab.contains(line)));

    let table = run("shuffle --seed 1 --format csv", format!("id,solution,puzzle\n7,{},{}\n", solution(0), puzzle(0)));
    let table = table.clean();
    let row = table.strip_prefix("id,solution,puzzle\n7,").unwrap();
    assert_eq!(run("solve", column(row, 1)).clean(), column(row, 0));
    assert!(!row.contains(solution(0)));

    run("shuffle", format!("puzzle,solution\n{},{}\n", puzzle(0), &solution(0)[1..])).refused(":2: in the solution");
}

#[test]
fn only_shuffle_takes_pencilmarks() {
    let marks = sample("good/sukaku.txt");
    let shuffled = run_with("shuffle --seed 1", &[&marks], "").clean();
    assert!(shuffled.lines().all(|line| line.len() == 729));
    assert_eq!(run("solve", shuffled).clean(), run("solve", run("shuffle --seed 1", PUZZLES).clean()).clean());
    run_with("canon", &[&marks], "").refused("pencilmarks");
    run_with("minimize", &[&marks], "").refused("pencilmarks");
}

#[test]
fn canon_sees_through_shuffle_and_keeps_the_first_of_each_class() {
    let lab = shipped("lab.csv");
    let shuffled = run("shuffle --seed 1", &*lab).clean();
    assert_eq!(run("canon", &*shuffled).clean(), run("canon", &*lab).clean());
    assert_eq!(run("canon --dedupe --threads 4", lab.clone() + &shuffled + &shuffled).clean(), lab);
}
