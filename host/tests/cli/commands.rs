//! What each command prints, and its exit status.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::Stdio;

use ninefold_core::{Puzzle, json};

use crate::support::{PUZZLES, TWO_WAYS, clashing, command, puzzle, run, run_with, sample, solution};

const LEAST: &str = "123456789456789123789123456214365897365897214897214365531642978642978531978531642";

fn mixed() -> String {
    format!("{}\n{TWO_WAYS}\n{}\n", puzzle(0), clashing())
}

#[test]
fn solve_gives_each_verdict() {
    let done = run("solve", mixed());
    assert_eq!(done.out, format!("{}\n{LEAST} multiple\nnone\n", solution(0)));
    assert_eq!((done.status, &done.err[..]), (1, "<stdin>:3: r1c1 and r1c2 both hold 1 in row 1\n"));
    assert_eq!(run_with("", &[&puzzle(1)], "").clean(), format!("{}\n", solution(1)));
    let given_up = run("solve --max-guesses 0", ".".repeat(81));
    assert_eq!((given_up.status, &given_up.out[..]), (1, "gave-up\n"));
}

#[test]
fn any_and_all_accept_several_solutions() {
    let all = run("solve --all", format!("{TWO_WAYS}\n{}", puzzle(0))).clean();
    let (first, second) = all.split_once("\n\n").unwrap();
    let mut both: Vec<_> = first.lines().collect();
    both.sort_unstable();
    assert!(both.len() == 2 && both[0] == LEAST && both[1] != LEAST);
    assert_eq!(second.trim_end(), solution(0));
    assert!(both.contains(&run("solve --any", TWO_WAYS).clean().trim_end()));
    // More than a page of output.
    assert_eq!(run("solve --all --limit 30000", ".".repeat(81)).clean().lines().count(), 30000);
    assert_eq!(run("solve --all", clashing()).status, 1);
}

#[test]
fn count_marks_its_limit() {
    let done = run("count", mixed());
    assert_eq!((done.status, &done.out[..]), (0, "1\n2\n0\n"));
    assert_eq!(run("count --limit 2", mixed()).out, "1\n2+\n0\n");
    assert_eq!(run("count --max-guesses 0", ".".repeat(81)).status, 1);
}

#[test]
fn count_exact_has_no_limit() {
    // A full first row leaves one in 9! of all 6,670,903,752,021,072,936,960 grids.
    let row = format!("{:.<81}", "123456789");
    let input = format!("{}{row}\n{}\n", mixed(), ".".repeat(81));
    let done = run("count --exact", input);
    assert_eq!((done.status, &done.out[..]), (0, "1\n2\n0\n18383222420692992\n6670903752021072936960\n"));
    let json = run("count --exact --format json --simd scalar", &*row).clean();
    assert_eq!(json, format!("{{\"puzzle\":\"{row}\",\"count\":18383222420692992,\"verdict\":\"multiple\"}}\n"));
    assert_eq!(run("count --limit 20000000000000000", &*row).clean(), "18383222420692992\n");
    run("count --exact --limit 5", &*row).refused("--limit");
    run("count --exact --max-guesses 5", &*row).refused("--max-guesses");
    run("count --exact --backend gpu", &*row).refused("on the processor");
}

#[test]
fn only_passes_records_through_unchanged() {
    let rows = format!("id;Puzzle\r\n\"a\";{}\r\nb;{TWO_WAYS}\r\nc;{}\r\n", puzzle(0), clashing());
    let lines: Vec<_> = rows.split_inclusive('\n').collect();
    for (verdict, line) in [("unique", 1), ("multiple", 2), ("none", 3)] {
        assert_eq!(run(&format!("solve --only {verdict}"), &*rows).clean(), [lines[0], lines[line]].concat());
    }
    let given_up = run("solve --only multiple --max-guesses 0", ".".repeat(81));
    assert!(given_up.status == 1 && given_up.out.is_empty() && given_up.err.contains("gave up"), "{given_up:?}");
    let grids = run_with("count --only unique", &[&sample("good/banded.txt")], "").clean();
    assert_eq!(grids.trim_end(), std::fs::read_to_string(sample("good/banded.txt")).unwrap().trim_end());
}

#[test]
fn csv_keeps_the_users_columns_and_names_ours_apart() {
    let rows = format!("Solution;puzzle;verdict\n\"a;b\";{};x\nshort;{}\n3;12;y\n", puzzle(0), puzzle(1));
    let want = format!(
        "Solution;puzzle;verdict;solution_2;verdict_2\n\"a;b\";{};x;{};unique\nshort;{};;{};unique\n3;12;y;;invalid\n",
        puzzle(0),
        solution(0),
        puzzle(1),
        solution(1)
    );
    assert_eq!(run("solve --format csv", rows).out, want);
    let tables = [sample("good/named.csv"), sample("good/quoted.csv")];
    run_with("count --format csv", &[&tables[0], &tables[1]], "").refused("different columns");
}

#[test]
fn json_lines_are_the_cores_own_json() {
    let marks = std::fs::read_to_string(sample("good/sukaku.txt")).unwrap();
    let input = mixed() + &marks;
    let out = run("solve --format json", &*input).out;
    assert_eq!(out.lines().count(), 6);
    for (line, text) in out.lines().zip(input.lines()) {
        let puzzle: Puzzle = text.parse().unwrap();
        assert_eq!(json::read(line.as_bytes()), Ok(puzzle));
        assert_eq!(json::write(&puzzle, &puzzle.board().solve(), &mut [0; json::LONGEST]), Some(line.as_bytes()));
    }
}

fn totals(out: &str) -> Vec<&str> {
    out.lines().take(3).map(|line| line.split_once(": ").unwrap().1).collect()
}

#[test]
fn batch_checks_the_files_solutions() {
    let lab = sample("good/lab.csv");
    assert_eq!(totals(&run_with("", &[&lab], "").clean()), ["3", "3", "0"]);
    assert_eq!(totals(&run_with("batch --batch-size 2", &[&lab], "").clean()), ["3", "3", "0"]);
    assert_eq!(totals(&run_with("batch --propagate-only", &[&lab], "").clean()), ["3", "0", "0"]);

    let both = run("solve --all", TWO_WAYS).clean();
    let rows: String = both.lines().map(|stated| format!("{TWO_WAYS},{stated}\n")).collect();
    let done = run("batch", format!("{rows}{},{}\n{},{LEAST}\n", puzzle(0), solution(1), clashing()));
    assert_eq!((done.status, totals(&done.out)), (1, vec!["4", "3", "2"]));
    assert!(done.err.starts_with("<stdin>:3: the file's solution") && done.err.contains("<stdin>:4: the board has no"));
}

#[test]
fn bench_reports_each_set() {
    for goal in ["solve", "verdict", "any", "count", "propagate"] {
        let out = run(&format!("bench --seconds 0.001 --threads 2 --goal {goal} -"), mixed()).clean();
        let row: Vec<_> = out.lines().last().unwrap().split_whitespace().collect();
        assert!(row[..2] == ["<stdin>", "3"] && row[2].parse::<f64>().unwrap() <= row[3].parse().unwrap(), "{out}");
    }
    assert_eq!(run("bench --seconds 0 --batch-size 1", "").clean().matches("built in").count(), 3);
}

#[test]
fn the_figures_of_bench_agree_with_each_other() {
    let out =
        run("bench --seconds 0.001 --threads 1 --simd scalar --goal any -", format!("{TWO_WAYS}\n{TWO_WAYS}")).clean();
    let figures: Vec<f64> = out
        .lines()
        .last()
        .unwrap()
        .split_whitespace()
        .skip(1)
        .map(|word| word.replace(',', "").parse().unwrap())
        .collect();
    let [puzzles, best_ns, _, rate, guesses] = figures[..] else { panic!("{out}") };
    // Whichever way the puzzle is turned, one guess settles its rectangle.
    assert!(puzzles == 2.0 && guesses == 1.0 && (best_ns * rate / 1e9 - 1.0).abs() < 0.01, "{out}");
}

#[test]
fn a_total_is_given_only_for_more_messages_than_are_shown() {
    let messages = |count| run("solve", format!("{}\n", clashing()).repeat(count)).err;
    assert_eq!([10, 11].map(|count| messages(count).lines().count()), [10, 11]);
    assert!(!messages(10).contains("sudoku:") && messages(11).contains("sudoku: 11 "));
}

#[test]
fn a_sweep_charts_each_batch_size() {
    let out = run("batch --sweep --threads 1", PUZZLES).clean();
    let rows: Vec<Vec<_>> = out.lines().skip(2).map(|row| row.split_whitespace().collect()).collect();
    assert!(out.starts_with("# cpu (") && rows.iter().map(|row| row[0]).eq(["1", "4", "16", "64", "256"]), "{out}");
    let fastest = rows.iter().max_by_key(|row| row[1].replace(',', "").parse::<u64>().unwrap()).unwrap();
    assert_eq!(fastest[2], "█".repeat(40));
}

#[test]
fn info_names_the_version_and_the_hardware() {
    let out = run("info", "").clean();
    let threads = std::thread::available_parallelism().unwrap();
    assert!(out.starts_with(concat!("Version: ", env!("CARGO_PKG_VERSION"), "\nSIMD: ")), "{out}");
    assert!(out.contains(&format!("scalar)\nThreads: {threads}\nGPU: ")), "{out}");
}

#[test]
#[cfg(target_os = "linux")]
fn threads_start_as_work_comes_and_up_to_their_limit() {
    for limit in [1, 2] {
        let mut command = command(&format!("count --threads {limit}"));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
        for _ in 0..5 {
            writeln!(input, "{}", puzzle(0)).unwrap();
            assert_eq!(output.next().unwrap().unwrap(), "1");
        }
        assert_eq!(std::fs::read_dir(format!("/proc/{}/task", child.id())).unwrap().count(), limit);
        drop(input);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_line_is_answered_before_the_next_is_sent() {
    let mut child = command("").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
    for index in 0..3 {
        writeln!(input, "{}", puzzle(index)).unwrap();
        assert_eq!(output.next().unwrap().unwrap(), solution(index));
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_an_endless_run_quietly() {
    let mut child =
        command("solve --all").arg(".".repeat(81)).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 82]).unwrap();
    let done = child.wait_with_output().unwrap();
    assert!(done.status.success() && done.stderr.is_empty());
}

#[test]
fn an_options_word_may_have_aliases() {
    for (alias, name) in [
        ("count --from sdm --format jsonl", "count --from line --format json"),
        ("minimize --symmetry 180", "minimize --symmetry Rotate180"),
    ] {
        assert_eq!(run(alias, solution(0)).clean(), run(name, solution(0)).clean());
    }
}

#[test]
fn usage_errors_name_their_cause() {
    run("solve --threads 0", PUZZLES).refused("--threads");
    run("--threads 2 count", PUZZLES).refused("the command must come first");
    run("count --only unique --limit 1", PUZZLES).refused("cannot be used with");
    run("genrate -n 5", "").refused("did you mean `sudoku generate`");
    run("Solve", "").refused("did you mean `sudoku solve`");
    run("solve --format xls", PUZZLES).refused("[possible values: line, grid, csv, sheet, json]");
    run("solve --limit 3", PUZZLES).refused("--all");
    run(if cfg!(target_arch = "aarch64") { "solve --simd sse" } else { "solve --simd neon" }, PUZZLES)
        .refused("has no");
    assert!(run("completions bash", "").clean().contains("--propagate-only"));
}
