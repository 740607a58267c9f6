//! The library, as a program that embeds it uses it.

#[path = "../../core/tests/support/reference.rs"]
#[allow(dead_code, reason = "these tests use a part")]
mod reference;

use std::io::ErrorKind;
use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

use ninefold::Runner;
use ninefold::backend::{self, Backend, Cpu, Worker, gpu};
use ninefold::core::craft::{Seed, random_solution};
use ninefold::core::engine::Simd;
use ninefold::core::parse::Fault;
use ninefold::core::{Answer, Cell, Count, Digit, Goal, Grid, Puzzles, Query};
use ninefold::input::{self, Batch, Cause, Feed, Input, Options};

/// Tests run in the package's folder.
const SAMPLES: &str = "tests/samples";

fn threads(count: usize) -> NonZero<usize> {
    NonZero::new(count).unwrap()
}

/// Solved grids with every second or third cell blank, of which many have several solutions.
fn puzzles(count: u64) -> Vec<Grid> {
    let puzzle = |number| {
        let mut grid = random_solution(&mut Seed(1).stream(number));
        for cell in Cell::all().step_by(2 + number as usize % 2) {
            grid.set(cell, None);
        }
        grid
    };
    (0..count).map(puzzle).collect()
}

#[test]
fn answers_are_the_reference_solvers_on_any_number_of_threads() {
    let puzzles = puzzles(300);
    let expected: Vec<_> = puzzles.iter().map(|grid| reference::least(&reference::masks(grid.values()))).collect();
    for count in [1, 2, 7] {
        let answers = Runner::new().threads(threads(count)).answer(&puzzles, Goal::Solve).unwrap();
        assert!(answers.iter().map(|answer| answer.solution().map(|grid| *grid.values())).eq(expected.iter().copied()));
    }
    assert_eq!(Runner::new().answer(&puzzles[..0], Goal::Solve), Ok(Vec::new()));
}

#[test]
fn pencilmarks_among_givens_stay_constraints() {
    let empty = ".".repeat(81);
    let text = format!("{empty}\n1........1........{}\n", "123456789".repeat(79));
    let puzzles = input::read_all(Input::Text(text.into()), Options::default()).unwrap();
    let answers = Runner::new().answer(&puzzles, Goal::Count(2)).unwrap();
    assert_eq!(answers.iter().map(Answer::count).collect::<Vec<_>>(), [Count::AtLeast(2), Count::Exactly(0)]);
}

/// A device that takes ten puzzles at a time, and hands them to a function in the place of answering them.
#[derive(Clone)]
struct Device<F>(F);

impl<F: Fn(Puzzles) -> Result<(), backend::Error> + Clone + Send + Sync> Backend for Device<F> {
    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(self.clone())
    }

    fn batch_size(&self) -> Option<NonZero<usize>> {
        NonZero::new(10)
    }

    fn name(&self) -> String {
        "device".into()
    }
}

impl<F: Fn(Puzzles) -> Result<(), backend::Error>> Worker for Device<F> {
    fn run(&mut self, puzzles: Puzzles, _: Query, answers: &mut [Answer]) -> Result<(), backend::Error> {
        answers.fill(Answer::new(Count::Exactly(0), None, 0));
        self.0(puzzles)
    }
}

#[test]
fn batches_of_the_back_ends_size_are_under_way_on_all_threads_at_once() {
    let meeting = Arc::new((Mutex::new(0), Condvar::new()));
    let device = Device(move |puzzles: Puzzles| {
        assert_eq!(puzzles.len(), 10);
        let (arrived, changed) = &*meeting;
        *arrived.lock().unwrap() += 1;
        changed.notify_all();
        let wait = changed.wait_timeout_while(arrived.lock().unwrap(), Duration::from_secs(60), |arrived| *arrived < 3);
        assert!(!wait.unwrap().1.timed_out(), "the other threads never came");
        Ok(())
    });
    Runner::with_backend(Box::new(device)).threads(threads(3)).answer(&[Grid::EMPTY; 50], Goal::Any).unwrap();
}

#[test]
fn a_cancelled_run_keeps_the_batches_that_were_done_and_starts_no_other() {
    for count in [1, 4] {
        let runner = Runner::with_backend(Box::new(Device(|_: Puzzles| Ok(())))).threads(threads(count));
        let asked = AtomicUsize::new(0);
        let mut answers = [Answer::UNKNOWN; 500];
        let is_cancelled = || asked.fetch_add(1, Relaxed) >= 3;
        let result = runner.answer_into(&[Grid::EMPTY; 500], Goal::Any, &mut answers, is_cancelled);
        assert_eq!(result, Err(backend::Error::Cancelled));
        assert_eq!(answers.iter().filter(|&&answer| answer != Answer::UNKNOWN).count(), 30);
    }
}

#[test]
fn a_back_ends_failure_ends_the_run() {
    const FAILURE: backend::Error = backend::Error::GpuFailed(gpu::Error::WrongVerdict);
    let runner = Runner::with_backend(Box::new(Device(|_: Puzzles| Err(FAILURE))));
    assert_eq!(runner.threads(threads(3)).answer(&[Grid::EMPTY; 100], Goal::Any), Err(FAILURE));
}

#[test]
#[should_panic = "an answer for each puzzle"]
fn too_few_answers_are_not_ignored() {
    let _ = Runner::new().answer_into(&[Grid::EMPTY; 2], Goal::Any, &mut [Answer::UNKNOWN], || false);
}

#[test]
fn missing_hardware_is_a_typed_error() {
    let foreign = if cfg!(target_arch = "aarch64") { Simd::Sse } else { Simd::Neon };
    assert_eq!(Cpu::with_simd(foreign).err(), Some(backend::Error::NoSimd(foreign)));
    #[cfg(not(feature = "cuda"))]
    assert_eq!(Runner::gpu().err(), Some(backend::Error::NoGpu(gpu::Error::NotBuilt)));
}

#[test]
fn a_file_that_cannot_be_read_gives_its_cause() {
    let missing = ninefold::read("missing.txt").unwrap_err();
    assert!(matches!(missing.cause, Cause::Io(error) if error.kind() == ErrorKind::NotFound));
    let damaged = ninefold::read(format!("{SAMPLES}/bad/short-line.txt")).unwrap_err();
    assert!(matches!((damaged.line, damaged.cause), (Some(2), Cause::Record(Fault::Cells(80)))));
}

#[test]
fn an_argument_is_a_puzzle_if_it_is_mostly_cells() {
    let is_puzzle = |text: &String| matches!(Input::from_argument(text.into()), Input::Text(_));
    let dots = |count| ".".repeat(count);
    let puzzles = [
        dots(16),
        "x".repeat(16),
        dots(45) + "abcde",
        format!("{{\"{}\"", "a".repeat(79)),
        dots(81) + " a rather hard one",
    ];
    let files = [dots(15), dots(48) + "a", dots(44) + "abcdef", format!("{{\"{}\"", "a".repeat(78)), "a".repeat(90)];
    assert!(puzzles.iter().all(is_puzzle) && !files.iter().any(is_puzzle));
}

#[test]
fn binary_files_are_told_from_text_with_a_stray_control_character() {
    let cause = |bytes: &[u8]| input::read_all(Input::Text(bytes.into()), Options::default()).unwrap_err().cause;
    assert!(matches!(cause(b"PK\x03\x04"), Cause::Zip));
    assert!(matches!(cause(b"\x1f\x8b"), Cause::Gzip));
    assert!(matches!(cause(b"\x89PNG"), Cause::Binary));
    let with_control = |length| format!("{:a<length$}", "\x01").into_bytes();
    assert!(matches!([31, 32].map(|length| cause(&with_control(length))), [Cause::Binary, Cause::NoPuzzle]));
}

#[test]
fn a_large_document_is_streamed_in_small_batches() {
    let string = format!("\"{}\"", ".".repeat(81));
    let list = |item: &str| vec![item; 40_000].join(",");
    let documents = [
        format!("[{}]", list(&string)),
        format!("{{\"data\": {{\"rows\": [{}]}}}}", list(&format!("{{\"puzzle\": {string}}}"))),
        format!("<opensudoku>{}</opensudoku>", list(&format!("<game data={string}/>"))),
    ];
    for document in documents {
        let feed = Feed::new(vec![Input::Text(document.into())], Options::default());
        let mut batch = Batch::default();
        let mut sizes = Vec::new();
        while feed.fill(&mut batch, 100).is_some() {
            sizes.push(batch.len());
        }
        assert_eq!(sizes.iter().sum::<usize>(), 40_000);
        // An object is held until it proves longer than 1 MiB, and what has been read by then comes in one batch.
        assert!(sizes.iter().all(|&size| size < 25_000) && sizes.len() > 50, "{sizes:?}");
    }
}

#[test]
fn a_saved_game_keeps_its_entries_and_notes_apart_from_its_givens() {
    let feed = Feed::new(vec![Input::File(format!("{SAMPLES}/good/saved.opensudoku").into())], Options::default());
    let mut batch = Batch::default();
    let mut games = Vec::new();
    while feed.fill(&mut batch, 64).is_some() {
        games.extend(batch.entries().map(|record| *record.unwrap().game().unwrap()));
    }
    assert_eq!(games.len(), 3);
    for (game, row) in games.iter().zip(include_str!("samples/good/lab.csv").lines()) {
        let (puzzle, solution) = row.split_once(',').unwrap();
        assert_eq!(game.givens, puzzle.parse().unwrap());
        assert_eq!(game.entries.clues(), 1);
        assert_eq!(game.entries.get(Cell::R1C2), Digit::from_ascii(solution.as_bytes()[1]));
        assert_eq!(game.marks[Cell::R1C3].to_string(), "13");
    }
}
