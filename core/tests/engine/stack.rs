//! Every call runs on a small thread. One that does not aborts the whole suite, with the name of its thread.

use std::ops::ControlFlow;

use ninefold_core::engine::Method;
use ninefold_core::{Answer, Count, Goal, Grid};

use crate::support::{PUZZLE, grid};
use crate::{by_method, solvers};

fn on_a_small_thread<T: Send>(name: &str, call: impl FnOnce() -> T + Send) -> T {
    let builder = std::thread::Builder::new().name(name.into()).stack_size(128 << 10);
    std::thread::scope(|scope| builder.spawn_scoped(scope, call).unwrap().join().unwrap())
}

#[test]
fn every_method_fits_at_every_level() {
    let sparse = ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";
    let puzzles = [Grid::EMPTY, grid(PUZZLE), grid(sparse)].repeat(12);
    for solver in solvers() {
        for (method, goal) in
            Method::ALL.into_iter().flat_map(|method| [(method, Goal::Solve), (method, Goal::Count(10_000))])
        {
            let name = format!("{:?}, {method:?}, {goal:?}", solver.simd());
            let answers = on_a_small_thread(&name, || by_method(solver, method, puzzles[..].into(), goal));
            assert_eq!(answers.last().map(Answer::count), Some(Count::Exactly(0)));
        }
        let enumerate = || solver.enumerate(&Grid::EMPTY, Goal::Count(100), |_| ControlFlow::Continue(()));
        assert_eq!(on_a_small_thread("enumerate", enumerate).count(), Count::AtLeast(100));
    }
    assert_eq!(on_a_small_thread("count", || Grid::EMPTY.count(100_000)), Count::AtLeast(100_000));
}

#[test]
#[cfg(feature = "craft")]
fn making_and_rating_puzzles_fit() {
    use ninefold_core::craft::{self, Generator, Request};
    use ninefold_core::logic::{self, Steps};

    // So few clues take a climb, which is the deepest that the generator goes.
    let request = Request { clues: 20..=20, ..Request::default() };
    let made = on_a_small_thread("generate", || craft::generate(request.clone(), 1)).unwrap();
    for solver in solvers() {
        let next = on_a_small_thread("series", || {
            let mut generator = Box::<Generator>::default();
            generator.set_request(request.clone()).unwrap();
            generator.series(1).with_solver(solver).next()
        });
        assert_eq!(next.unwrap().unwrap().puzzle.clues(), 20);
    }
    assert!(on_a_small_thread("minimize", || craft::minimize(&made.solution)).unwrap().clues() < 30);
    assert_eq!(on_a_small_thread("canonical", || craft::canonical(&made.solution)).clues(), 81);

    let hard = grid("1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1");
    assert!(on_a_small_thread("rate", || logic::rate(&hard)).is_ok());
    assert!(on_a_small_thread("steps", || Steps::new(&made.puzzle).map(Iterator::count)).unwrap() > 50);
}
