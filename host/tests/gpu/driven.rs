//! Runs under the test driver, whose settings its crate's documentation lists.

use std::fmt::Write as _;
use std::process::Command;

use ninefold::Runner;
use ninefold::backend::{self, gpu};
use ninefold_core::craft::Transform;
use ninefold_core::print::Sukaku;
use ninefold_core::{Board, Candidates, Cell, Digit, Goal, Grid, Outcome};
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

use crate::support::{Folder, Run, in_own_process, sample};

/// It takes guesses.
const HARD: &str = "......2...69......52....1...3...54...1.3.986......1.7..92.6..1...71.36...5..27..4";

/// The start-up test's launches, and the kernels that they run.
const START_UP: usize = 3;
const START_UP_KERNELS: usize = 7;

/// The puzzles in a full launch, on a device as small as the test driver's.
const LAUNCH_SIZE: usize = 1 << 14;

/// Shuffled copies of a hard puzzle, with cells filled, blanked or spoilt so that every verdict occurs.
fn puzzles(count: usize) -> Vec<Grid> {
    let hard: Grid = HARD.parse().unwrap();
    let mut rng = SplitMix64::seed_from_u64(4);
    let solution = hard.solve().unique().unwrap();
    let puzzle = |number: usize| {
        let mut grid = hard;
        for _ in 0..[0, 3, 60, 120, 2, 1][number % 6] {
            let cell = Cell::ALL[rng.next_u32() as usize % 81];
            grid.set(cell, [solution.get(cell), None, Digit::new(5)][(number % 6).saturating_sub(3)]);
        }
        Transform::random(&mut rng).apply(&grid)
    };
    (0..count).map(puzzle).collect()
}

fn lines(grids: &[Grid]) -> String {
    grids.iter().map(|grid| format!("{grid}\n")).collect()
}

/// Givens, a bad record, and pencilmarks.
fn mixed() -> String {
    let mut text = lines(&puzzles(150)) + &HARD[1..] + "\n";
    for (number, grid) in puzzles(30).iter().enumerate() {
        let mut board = Board::from(grid);
        board[Cell::ALL[number]] &= Candidates::from_bits_truncate(0o737);
        writeln!(text, "{}", Sukaku(&board)).unwrap();
    }
    text
}

/// A run, and the kernels that it launched after the start-up test.
struct Driven {
    run: Run,
    launches: Vec<Launch>,
}

#[derive(Debug)]
struct Launch {
    kernel: String,
    device: usize,
    puzzles: usize,
    busy_streams: usize,
}

/// Has a program load the test driver, through a link in `folder`.
///
/// `settings` are words such as `SEED=1`. With `LIBRARY=0` the driver is a file that can't be loaded.
fn use_driver(command: &mut Command, folder: &Folder, settings: &str) {
    let driver = std::env::current_exe().unwrap().with_file_name("libninefold_test_driver.so");
    assert!(driver.exists(), "cargo builds it as a dev-dependency");
    let library = if settings.contains("LIBRARY=0") { sample("README.md") } else { driver };
    std::os::unix::fs::symlink(library, folder.path().join("libcuda.so.1")).unwrap();
    command.env("LD_LIBRARY_PATH", folder.path()).env("TEST_DRIVER_LOG", folder.path().join("log"));
    for (name, value) in settings.split_whitespace().map(|setting| setting.split_once('=').unwrap()) {
        command.env(format!("TEST_DRIVER_{name}"), value);
    }
}

/// Runs `sudoku` on a file of `input` or, if its last word is `-`, with that piped in.
fn drive(words: &str, settings: &str, input: &str) -> Driven {
    let folder = Folder::new().with("in", input).with("log", "");
    let mut command = folder.command(words);
    use_driver(&mut command, &folder, settings);
    let is_piped = words.ends_with(" -");
    if !is_piped && words != "info" {
        command.arg("in");
    }
    let mut run = Run::of(command, if is_piped { input } else { "" });
    // What `batch` prints from here on is timings.
    if let Some(timings) = run.out.find("Total Solving Time") {
        run.out.truncate(timings);
    }

    let launch = |line: &str| {
        let words: Vec<_> = line.split(' ').collect();
        let [device, puzzles, busy_streams] = [1, 2, 3].map(|at| words[at].parse().unwrap());
        Launch { kernel: words[0].into(), device, puzzles, busy_streams }
    };
    Driven { run, launches: folder.read("log").lines().skip(START_UP_KERNELS).map(launch).collect() }
}

fn run(words: &str, settings: &str, input: &str) -> Run {
    drive(words, settings, input).run
}

impl Driven {
    fn puzzles_sent_to(&self, kernel: &str) -> usize {
        self.launches.iter().filter(|launch| launch.kernel == kernel).map(|launch| launch.puzzles).sum()
    }
}

#[test]
fn output_is_the_processors_for_every_kernel_and_batch_size() {
    let input = mixed();
    let verdicts = run("solve --backend cpu", "", &input).out;
    assert!(["none\n", " multiple\n", "invalid\n"].iter().all(|verdict| verdicts.contains(verdict)));

    for words in ["solve", "count --limit 1", "count --limit 20", "batch", "batch --propagate-only"] {
        let cpu = run(&format!("{words} --backend cpu"), "", &input);
        for (kernel, size, threads) in [("search", 1, 2), ("search", 37, 3), ("search", 999, 1), ("per-cell", 41, 2)] {
            let options = format!("--backend gpu --kernel {kernel} --batch-size {size} --threads {threads}");
            let gpu = drive(&format!("{words} {options}"), &format!("SEED={size}"), &input);
            let Run { status, out, err } = &gpu.run;
            assert!(!out.is_empty() && (*status, out) == (cpu.status, &cpu.out), "{status}: {err}");
            assert!(!err.contains("budget"), "the device did the work: {err}");
            let searches = !words.contains("propagate");
            assert_eq!(gpu.puzzles_sent_to("search"), if searches { 180 } else { 0 });
            assert_eq!(gpu.puzzles_sent_to("per_cell"), if searches && kernel == "search" { 0 } else { 180 });
        }
    }
}

#[test]
fn any_solution_is_a_solution() {
    let grids = puzzles(60);
    let gpu = run("solve --any --backend gpu", "", &lines(&grids));
    assert_eq!(gpu.out.lines().count(), grids.len());
    for (grid, line) in grids.iter().zip(gpu.out.lines()) {
        assert!(line.parse().map_or(grid.solve() == Outcome::None, |solution: Grid| solution.solves(grid)));
    }
}

#[test]
fn the_processor_finishes_what_outlasts_the_budget() {
    let input = lines(&[HARD.parse().unwrap(), Grid::EMPTY, Grid::EMPTY, HARD.parse().unwrap()]);
    let gpu = run("count --limit 70000 --backend gpu", "", &input);
    assert_eq!(gpu.out, "1\n70000+\n70000+\n1\n");
    assert!(gpu.err.contains("2 puzzles outlasted"), "{}", gpu.err);
    assert_eq!(run("solve --max-guesses 0 --backend gpu", "", HARD).out, "gave-up\n");
}

#[test]
fn a_limit_on_guesses_gives_up_on_the_device_and_never_misleads() {
    let input = lines(&puzzles(120));
    let truth = run("solve --backend cpu", "", &input).out;
    let gpu = run("solve --max-guesses 1 --backend gpu", "", &input);
    assert!(!gpu.err.contains("budget"), "the processor was left with some: {}", gpu.err);
    assert_eq!(gpu.out.lines().count(), 120);
    assert!(gpu.out.lines().zip(truth.lines()).all(|(line, truth)| line == truth || line == "gave-up"));
    assert!((10..110).contains(&gpu.out.matches("gave-up").count()), "{}", gpu.out);
}

#[test]
fn launches_are_full_and_overlap_whatever_the_threads_even_from_a_pipe() {
    let solution = HARD.parse::<Grid>().unwrap().solve().unique().unwrap();
    let input = lines(&vec![solution; 3 * LAUNCH_SIZE]);
    for threads in [1, 5] {
        let gpu = drive(&format!("count --backend gpu --threads {threads} -"), "", &input);
        assert_eq!(gpu.run.out, "1\n".repeat(3 * LAUNCH_SIZE));
        let searches = gpu.launches.iter().filter(|launch| launch.kernel == "search");
        let searches: Vec<_> = searches.map(|launch| (launch.puzzles, launch.busy_streams)).collect();
        assert_eq!(searches, [(LAUNCH_SIZE, 1), (LAUNCH_SIZE, 2), (LAUNCH_SIZE, 3)]);
    }
}

#[test]
fn an_unusable_gpu_is_refused_with_its_cause() {
    for (setting, cause) in [
        ("LIBRARY=0", "no NVIDIA driver is installed"),
        ("DEVICES=0", "finds no device"),
        ("FAIL=cuInit:0:100", "finds no device"),
        // A code that is newer than `cust`.
        ("FAIL=cuInit:0:36", "cuInit: an error of the test driver (CUDA error 36)"),
        ("VERSION=10020", "the driver is too old: it has CUDA 10.2"),
        ("CAPABILITY=70", "Test Device is too old: its compute capability is 7.0"),
        ("FAIL=cuModuleLoadDataEx:0:222", "CUDA error 222"),
        ("FAIL=cuMemAlloc_v2:0:2", "out of memory"),
        ("FAIL=cuMemAllocHost_v2:1:2", "out of memory"),
        ("FAULT=count:0", "failed its start-up test"),
        ("FAULT=lose:0", "failed its start-up test"),
    ] {
        let gpu = run("solve --backend gpu", setting, HARD);
        gpu.refused(cause);
        assert_eq!(gpu.out, "");
    }
}

#[test]
fn devices_are_listed_and_chosen() {
    let info = run("info", "DEVICES=2", "").out;
    assert!(info.contains("GPU: 1: Test Device, compute capability 9.0, 2 multiprocessors\n"), "{info}");
    assert_eq!(drive("solve --backend gpu --device 1", "DEVICES=2", HARD).launches[0].device, 1);
    run("solve --backend gpu --device 2", "DEVICES=2", HARD).refused("there is no device 2");
}

#[test]
fn auto_leaves_the_driver_alone() {
    // If the driver were started, this would be reported.
    let auto = run("count --limit 2", "FAIL=cuInit:0:999", &lines(&[HARD.parse().unwrap(); 500]));
    assert_eq!((auto.status, &auto.err[..]), (0, ""));
}

#[test]
fn a_failure_stops_the_run_and_names_its_first_cause() {
    // Each has one solution, so that every fault changes something.
    let grids: Vec<_> = puzzles(2400).into_iter().step_by(6).collect();
    let input = lines(&grids);
    let cpu = run("solve --backend cpu", "", &input);
    let later = START_UP + 2;
    // After a crash the clean-up fails too, and must not be what is reported.
    let crash = |call: &str, first: usize| (format!("FAIL={call}:{first}:719"), format!("{call}: unspecified launch"));
    let fault = |kind: &str, cause: &str| (format!("FAULT={kind}:{later}"), cause.to_string());
    for (setting, cause) in [
        crash("cuMemcpyHtoDAsync_v2", later),
        crash("cuLaunchKernel", START_UP_KERNELS + 7),
        crash("cuMemcpyDtoHAsync_v2", 2 * later),
        crash("cuStreamSynchronize", later),
        fault("cell", "does not solve its puzzle"),
        fault("shift", "does not solve its puzzle"),
        fault("lose", "does not solve its puzzle"),
        fault("none", "differs from the processor's"),
    ] {
        let gpu = run("solve --backend gpu --batch-size 90 --threads 1", &setting, &input);
        gpu.refused(&cause);
        assert!(cpu.out.starts_with(&gpu.out), "{setting}: nothing wrong was written first");
    }
}

#[test]
fn a_device_that_starts_to_miscount_loses_the_whole_output() {
    let folder = Folder::new();
    let output = folder.path().join("counts.txt");
    let input = lines(&[HARD.parse().unwrap(); 1100]);
    // The first launch is sound, and most of the wrong ones after it have no puzzle in the sample.
    let setting = format!("FAULT=count:{}", START_UP + 1);
    let words = format!("count --backend gpu --batch-size 100 --output {}", output.display());
    run(&words, &setting, &input).refused("trust none of this run's answers: a verdict differs from the processor's");
    assert!(!output.exists());

    assert_eq!(run(&words, "", &input).status, 0);
    assert_eq!(folder.read("counts.txt"), "1\n".repeat(1100));
}

#[test]
fn the_library_answers_on_a_gpu_and_names_its_failures() {
    let folder = Folder::new();
    let settings = format!("FAULT=cell:{}", START_UP + 1);
    in_own_process(
        |child| use_driver(child, &folder, &settings),
        || {
            let grids = puzzles(60);
            let runner = Runner::gpu().unwrap();
            let answers = runner.answer(&grids, Goal::Solve).unwrap();
            assert!(answers.iter().map(|answer| answer.outcome()).eq(grids.iter().map(Grid::solve)));
            assert_eq!(runner.answer(&grids, Goal::Solve), Err(backend::Error::GpuFailed(gpu::Error::WrongGrid)));

            let missing = gpu::open(backend::Cpu::new(), gpu::Options { device: 5, ..gpu::Options::default() });
            assert_eq!(missing.err(), Some(backend::Error::NoGpu(gpu::Error::NoSuchDevice { number: 5, last: 0 })));
        },
    );
}
