//! Large inputs, several inputs, limits, and the output file.

use std::fs;

use crate::support::{Folder, PUZZLES, puzzle, run, run_with, sample, solution};

#[test]
fn order_and_line_numbers_hold_on_any_number_of_threads() {
    let mut text = String::new();
    let mut want = String::new();
    let first_bad: Vec<usize> = (0..10).map(|bad| 997 * bad + 14).collect();
    for at in 0..20_000 {
        let (line, out) = match at % 997 {
            13 => (&puzzle(0)[1..], "invalid\n".into()),
            500 => ("# a comment", String::new()),
            _ => (puzzle(at * at % 7 % 3), format!("{}\n", puzzle(at * at % 7 % 3))),
        };
        text += line;
        text += ["\n", " note\n", "\r\n"][at % 3];
        want += &out;
    }
    let folder = Folder::new().with("in", &text);
    for threads in [1, 2, 7] {
        let words = format!("convert --to line --threads {threads}");
        for done in [folder.run(&format!("{words} in")), run(&words, &*text)] {
            assert!(done.out == want && done.status == 2);
            let lines: Vec<usize> = done.err.lines().filter_map(|line| line.rsplit(':').nth(1)?.parse().ok()).collect();
            assert_eq!(lines, first_bad);
            assert!(done.err.ends_with("sudoku: 21 records could not be read; the first 10 are shown\n"));
        }
    }
}

#[test]
fn records_of_several_lines_survive_being_cut_into_blocks() {
    for name in ["standard.txt", "adjacent.txt", "nested.json", "lines.jsonl", "quoted.csv"] {
        let text = fs::read_to_string(sample("good").join(name)).unwrap();
        let text = text.trim_start_matches("My puzzles;;\n").repeat(1000);
        assert!(run("convert --to line --threads 4", text).clean() == PUZZLES.repeat(1000), "{name}");
    }
}

#[test]
fn a_bad_input_does_not_stop_the_next() {
    let done = run_with("convert --to line", &[&"missing.txt", &"-", &sample("good/lines.txt")], "# nothing\n");
    assert_eq!((done.status, &done.out[..]), (2, PUZZLES));
    assert!(done.err.starts_with("missing.txt: ") && done.err.ends_with("<stdin>: no puzzle found\n"));
}

#[test]
fn input_past_a_limit_is_refused() {
    run("solve", "1".repeat(3 << 20)).refused("<stdin>:1: the line or record is longer than the limit");
    run("solve", format!("[\"{}", "1".repeat(3 << 20))).refused("longer than the limit");
    run("solve", format!("<a b=\"{}", "1".repeat(3 << 20))).refused("longer than the limit");
    run("solve", "[".repeat(100_000)).refused("nested deeper than the limit of 128");
    run("solve", "<a>".repeat(100_000)).refused("nested deeper");
    run("solve", (0..=255).collect::<Vec<u8>>()).refused("not text");
}

#[test]
fn messages_hold_no_escape_sequence() {
    let name = run_with("solve", &[&"\x1b[2Jmissing"], "");
    let line = run("solve", puzzle(0).replacen('.', "\x1b", 1));
    assert!(name.err.contains("\\u{1b}") && line.err.contains("\\u{1b}") && !(name.err + &line.err).contains('\x1b'));
}

#[test]
fn the_output_file_is_replaced_only_when_complete() {
    let folder = Folder::new().with("out.txt", PUZZLES);
    let path = folder.path().join("out.txt");
    run_with("solve --output", &[&path, &path], "").refused("is also an input");
    run_with("solve --output", &[&path, &"-", &"missing.txt"], PUZZLES).refused("was not written");
    assert_eq!(folder.read("out.txt"), PUZZLES);

    assert_eq!(run_with("solve -o", &[&path], puzzle(0)).clean(), "");
    assert_eq!(folder.read("out.txt").trim_end(), solution(0));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

/// Runs a script in an empty folder, with the command as `$S` and the puzzles on standard input.
#[cfg(unix)]
fn shell(script: &str) -> String {
    use crate::support::{Run, SUDOKU};

    let folder = Folder::new();
    let mut bash = std::process::Command::new("bash");
    bash.args(["-c", script]).env("S", SUDOKU).current_dir(folder.path());
    Run::of(bash, PUZZLES).out
}

#[test]
#[cfg(unix)]
fn the_output_goes_through_descriptors_and_links() {
    let copy = "$S convert --to line -o";
    let framed = format!("before\n{PUZZLES}after\n");
    assert_eq!(shell(&format!("(echo before; {copy} /dev/stdout; echo after) > log; cat log")), framed);
    assert_eq!(shell(&format!("echo before > log; {copy} /dev/fd/3 3>> log; cat log; echo after")), framed);
    let links = "umask 022; mkdir d; ln -s d/second first; ln -s target d/second";
    let shown = shell(&format!("{links}; {copy} first; cat d/target; ls -l d/target | cut -c1-10; readlink first"));
    assert_eq!(shown, format!("{PUZZLES}-rw-r--r--\nd/second\n"));
    assert_eq!(shell(&format!("ln -s loop loop; {copy} loop; echo $?; readlink loop")), "2\nloop\n");
}

#[test]
#[cfg(target_os = "linux")]
fn too_many_threads_for_the_memory_are_fewer_threads() {
    let many = "yes $(head -n 1) | head -n 100000 > in; ulimit -v 500000";
    assert_eq!(shell(&format!("{many}; $S count --threads 1000 in | uniq -c")).trim(), "100000 1");
    let bench = shell("ulimit -v 500000; $S bench --threads 64 --seconds 0.02 - && echo done");
    assert!(bench.contains("threads: 3,") && bench.ends_with("done\n"), "{bench}");
    let large_batches = shell("ulimit -v 500000; $S bench --threads 64 --batch-size 60000 --seconds 0.02 -");
    assert!(large_batches.contains("threads: 1,"), "{large_batches}");
}

#[test]
#[cfg(unix)]
fn a_pause_in_a_pipe_changes_nothing() {
    let inputs = [
        ("puzzle,solution\\n".to_owned(), format!("{},{}\\n", puzzle(0), solution(0))),
        ("[\\n".to_owned(), format!("{:?}, {:?}]", puzzle(0), puzzle(1))),
        (format!("{{\"puzzle\":\"{}\\n", puzzle(0)), format!("{{\"puzzle\":{:?}}}\\n", puzzle(1))),
    ];
    for (first, second) in inputs {
        for command in ["", "shuffle --seed 1 --format csv"] {
            let timed = |pause| {
                shell(&format!(
                    "(printf '{first}'; sleep {pause}; printf '{second}') | (sleep 0.05; $S {command}) | head -n 3"
                ))
            };
            assert!(timed("0").len() > 30 && timed("0") == timed("0.2"), "{first} to {command}");
        }
    }
}

#[test]
fn the_output_may_be_the_null_device() {
    let null = if cfg!(windows) { "NUL" } else { "/dev/null" };
    assert_eq!(run(&format!("solve --output {null}"), PUZZLES).clean(), "");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    run("solve --output /dev/full", PUZZLES).refused("cannot write /dev/full");
}
