//! The classic command line.

use std::fs;
use std::io::Read;
use std::path::Path;
use std::process::Stdio;

use crate::support::{Folder, ROOT};

const L3_5: &str = "300028001200900045900000000000250600006000300008013000000000409700009002000570000";

/// A folder with the puzzles where the original keeps them.
fn classic_folder() -> Folder {
    let folder = Folder::new();
    for name in ["puzzles1", "puzzles_test1"] {
        let copies = folder.path().join(name);
        fs::create_dir(&copies).unwrap();
        for file in Path::new(ROOT).join("puzzles/classic").read_dir().unwrap().flatten() {
            fs::copy(file.path(), copies.join(file.file_name())).unwrap();
        }
    }
    folder
}

fn starting_with(cells: &str) -> String {
    format!("{cells:0<81}")
}

#[test]
fn the_originals_transcripts_are_reproduced() {
    let folder = classic_folder();
    let transcripts: Vec<_> = include_str!("classic-transcripts.txt").split("$ ").skip(1).collect();
    assert_eq!(transcripts.len(), 18);
    for transcript in transcripts {
        let (line, printed) = transcript.split_once('\n').unwrap();
        // The README has lost the two spaces that end this line.
        let printed = printed.replace(" solved, sane!\n", " solved, sane!  \n");
        let run = folder.run(line);
        assert_eq!((run.status, &run.out), (printed.contains("failed!").into(), &printed), "{line}");
    }
}

#[test]
fn the_default_level_tells_every_stage() {
    let out = classic_folder().run("-f puzzles1/l4-1.txt -b -r").out;
    let count = |start: &str| out.lines().filter(|line| line.starts_with(start)).count();
    assert_eq!((count("="), count("DFS:")), (5 * 4, 0), "five boards, and no search that was not needed");
    assert!(count("Rows:  ") > 11 && count("Rows:  ") == count("Squares:  "));
    assert!(out.contains("Squares:  0 changes\nALG:  puzzles1/l4-1.txt not solved, sane!\n    Iterations:  6.  "));
    assert!(out.contains("l4-1.txt solved, sane!\n    BFS:  Iter 5; Chg:  Row 15 col 13 sq 8 tot 36 cell 2 val 3\n="));
}

#[test]
fn searches_that_the_original_could_not_finish_end() {
    let folder = classic_folder().with("empty", &starting_with(""));
    assert_eq!(folder.run("-f puzzles1/l4-19.txt -r -D 20 -s 3 --max-trials 100").status, 0);
    let run = folder.run("-F empty -r -s 2 --max-trials 1000");
    assert!(run.status == 1 && run.out.contains(" vals 1000 ") && run.err.contains("gave up after 1000 trials"));
}

#[test]
fn a_closed_pipe_stops_an_endless_search_quietly() {
    let folder = classic_folder().with("empty", &starting_with(""));
    let mut command = folder.command("-F empty -r --max-trials 0xffffffffffff");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    assert_eq!(child.wait_with_output().unwrap().stderr, b"");
}

#[test]
fn search_alone_uses_one_rule_and_no_breadth_first_search() {
    let run = classic_folder().run("-f puzzles1/l3-5.txt -s 2 -b -R -d 0x93e");
    assert!(run.status == 0 && run.out.contains("dfs:") && !run.out.contains("bfs:"));
    assert_eq!(run.err, "");
}

#[test]
fn options_bundle_and_the_last_value_wins() {
    let folder = classic_folder();
    let plain = folder.run("-f puzzles1/l4-19.txt -r -D 20 -s 2 -i 41").out;
    assert_eq!(folder.run("-s0 -F missing -i 3 -rD0x14 -i0X29 -rs2 -fpuzzles1/l4-19.txt").out, plain);
}

#[test]
fn a_seed_repeats_random_starts() {
    let folder = classic_folder();
    let run = |seed: &str| folder.run(&format!("-f puzzles_test1/l4-27.test2.txt -s 1 -r -D 81 -I{seed}")).out;
    assert_eq!(run(" --seed 1"), run(" --seed 1"));
    assert_ne!(run(" --seed 1"), run(" --seed 2"));
    assert_ne!(run(""), run(""));
}

#[test]
fn each_trace_bit_selects_its_lines() {
    let folder = classic_folder();
    let trace = |mask: &str| folder.run(&format!("-f puzzles_test1/l4-27.test1.txt -s 3 -b -r -d {mask}")).err;
    for (mask, start) in [
        ("1", "placed digits"),
        ("2", "hidden single"),
        ("0x800", "hidden pair"),
        ("4", "naked pair"),
        ("8", "triple with"),
        ("0x10", "pointing"),
        ("0x20", "naked "),
        ("0x100", "breadth-first"),
        ("0x200", "depth-first"),
        ("0x400", "descend"),
        ("0x80000", "read "),
    ] {
        let trace = trace(mask);
        assert!(!trace.is_empty() && trace.lines().all(|line| line.starts_with(start)), "{mask}");
    }
}

#[test]
fn a_trace_is_the_same_however_silent_the_run() {
    let trace = |level| classic_folder().run(&format!("-f puzzles1/l4-19.txt -b -d 1 -s {level}")).err;
    assert!(trace(0) == trace(3));
}

#[test]
fn notes_go_to_standard_error_below_level_three() {
    let folder = classic_folder().with("two", &format!("{L3_5}\r\n{L3_5}\r\n"));
    for (line, note) in
        [("-f puzzles_test1/l4-27.test1.txt -r", "more than one solution"), ("-F two", "only the first")]
    {
        let [noted, silent] = [2, 3].map(|level| folder.run(&format!("{line} -s {level}")));
        assert!(noted.status == 0 && noted.err.contains(note) && silent.err.is_empty(), "{line}");
    }
    assert_eq!(folder.run("-f puzzles1/l3-5.txt").err, "");
}

#[test]
fn impossible_puzzles_are_not_sane() {
    let no_nine = starting_with("123456780000000009");
    let folder = classic_folder().with("clash", &starting_with("11")).with("no-nine", &no_nine);
    let run = folder.run("-F clash -s 3");
    assert_eq!((run.status, &*run.out), (12, "\n*** Initial board is not sane!  Exiting!\n"));
    assert!(run.err.contains("r1c1 and r1c2"));
    let run = folder.run("-F no-nine -s 2 -b -r");
    assert!(run.status == 1 && run.out.starts_with("****** no-nine NOT solved, NOT sane!  Solution failed!\n"));
}

#[test]
fn errors_exit_eleven_and_help_exits_zero() {
    let folder = classic_folder().with("short", &L3_5[1..]).with("nothing", "").with("ok", L3_5);
    for line in
        ["-f missing", "-F short", "-f nothing", "-f .", "-s 2", "-F ok -i 81", "-F ok -D x", "-F ok -z", "-F ok ok"]
    {
        let run = folder.run(line);
        assert!(run.status == 11 && run.out.is_empty() && !run.err.is_empty(), "{line}");
    }
    for (line, shown) in [("-?", "-D <N>"), ("-F ok -h", "-D <N>"), ("-F ok -V", env!("CARGO_PKG_VERSION"))] {
        let run = folder.run(line);
        assert!(run.status == 0 && run.out.contains(shown), "{line}");
    }
}

#[test]
fn the_final_board_is_saved_but_never_over_a_file() {
    let folder = classic_folder().with("kept", "mine");
    assert_eq!(folder.run("-s 3 -O part -f puzzles1/l4-1.txt").status, 1);
    assert!(folder.read("part").starts_with("040300000018000345390040000432981576"));
    assert_eq!(folder.run("-s 3 -o whole -f puzzles1/l3-5.txt").status, 0);
    assert!(folder.read("whole").starts_with("#\n# Source:  \n# Date:    \n# Level:   \n#\n3,4,5, 7,2,8, 9,6,1\n"));
    assert_eq!((folder.run("-s 3 -o kept -f puzzles1/l3-5.txt").status, &*folder.read("kept")), (11, "mine"));
}

#[test]
fn the_converter_takes_the_originals_flags() {
    let folder = classic_folder().with("kept", "mine");
    for line in ["convert -i puzzles1/l3-5.txt -O a", "convert -I a -o b", "convert -i b -O c"] {
        assert_eq!(folder.run(line).status, 0, "{line}");
    }
    assert_eq!([folder.read("a"), folder.read("c")], [format!("{L3_5}\n"), format!("{L3_5}\n")]);
    assert!(folder.read("b").ends_with("#\n.,.,., .,.,., 4,.,9\n7,.,., .,.,9, .,.,2\n.,.,., 5,7,., .,.,.\n"));
    for flags in
        ["-I a -o kept", "-I a -O kept", "-I a", "a -O d", "-I a -O d --to line", "-I a -o d -O e", "a -O d --to line"]
    {
        assert_eq!(folder.run(&format!("convert {flags}")).status, 2, "{flags}");
    }
    assert_eq!(folder.read("kept"), "mine");
}
