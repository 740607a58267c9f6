//! The test that a GPU must pass before it gets any of the user's puzzles.

use ninefold_core::{Answer, Board, Count, Goal, Grid};

use super::dispatch::{Gpu, Recheck};
use super::{Error, Kernel, Options};
use crate::backend::{Backend, Cpu};

/// Puzzles and their numbers of solutions: one by propagation, one by search, several, none by search, and a clash.
const KNOWN: [(&str, u64); 5] = [
    (".7.9.824.869.1.3.752.7.618.238.754.1.1.3.986.9.6.81573.92564.1.4.71936.5.5.827.34", 1),
    ("......2...69......52....1...3...54...1.3.986......1.7..92.6..1...71.36...5..27..4", 1),
    ("......2....9......52....1...3...54...1.3.986......1.7..92.6..1...71.36...5..27..4", 12),
    ("3.....2...69......52....1...3...54...1.3.986......1.7..92.6..1...71.36...5..27..4", 0),
    ("77.9.824.869.1.3.752.7.618.238.754.1.1.3.986.9.6.81573.92564.1.4.71936.5.5.827.34", 0),
];

/// This many copies of them are more than a warp, so that some threads have a puzzle and others share its branches.
const COPIES: usize = 9;

/// Opens a GPU, and returns it only if it passes the test.
pub fn open_tested(cpu: Cpu, options: Options) -> Result<Box<dyn Backend>, Error> {
    let gpu = Gpu::open(cpu, options)?;
    test(&gpu).map_err(|cause| Error::StartUp { name: gpu.name(), cause: Box::new(cause) })?;
    Ok(Box::new(gpu))
}

/// Has every kernel work on puzzles of every verdict, as givens and as pencilmarks. The processor repeats it all.
fn test(gpu: &Gpu) -> Result<(), Error> {
    let known = KNOWN.repeat(COPIES);
    let grids: Vec<Grid> = known.iter().map(|(text, _)| text.parse().expect("it is a puzzle")).collect();
    let boards: Vec<Board> = grids.iter().map(Board::from).collect();
    let mut answers = vec![Answer::UNKNOWN; known.len()];
    for (puzzles, goal, kernel) in [
        (grids[..].into(), Goal::Solve, Kernel::Search),
        (boards[..].into(), Goal::Propagate, Kernel::PerCell),
        (boards[..].into(), Goal::Count(u64::MAX), Kernel::PerCell),
    ] {
        let stragglers = gpu.answer(puzzles, goal.into(), kernel, Recheck::All, &mut answers)?;
        if stragglers > 0 {
            return Err(Error::LeftOpen);
        }
    }
    for (answer, (_, solutions)) in answers.iter().zip(known) {
        if answer.count() != Count::Exactly(solutions) {
            return Err(Error::Miscounted);
        }
    }
    Ok(())
}
