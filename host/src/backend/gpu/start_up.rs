//! The test that a GPU must pass before it gets any of the user's puzzles.

use anyhow::{Result, ensure};
use ninefold_core::{Answer, Board, Count, Goal, Grid};

use super::Kernel;
use super::dispatch::Gpu;

/// Puzzles and their numbers of solutions: one by propagation, one by search, several, none by search, and a clash.
const KNOWN: [(&str, u64); 5] = [
    (".7.9.824.869.1.3.752.7.618.238.754.1.1.3.986.9.6.81573.92564.1.4.71936.5.5.827.34", 1),
    ("......2...69......52....1...3...54...1.3.986......1.7..92.6..1...71.36...5..27..4", 1),
    ("......2....9......52....1...3...54...1.3.986......1.7..92.6..1...71.36...5..27..4", 12),
    ("3.....2...69......52....1...3...54...1.3.986......1.7..92.6..1...71.36...5..27..4", 0),
    ("77.9.824.869.1.3.752.7.618.238.754.1.1.3.986.9.6.81573.92564.1.4.71936.5.5.827.34", 0),
];

/// It makes more than a warp, so that some threads have a puzzle and others share its branches.
const COPIES: usize = 9;

/// Has every kernel work on puzzles of every verdict, as givens and as pencilmarks. The processor repeats it all.
pub fn test(gpu: &Gpu) -> Result<()> {
    let known = KNOWN.repeat(COPIES);
    let grids: Vec<Grid> = known.iter().map(|(text, _)| text.parse().expect("it is a puzzle")).collect();
    let boards: Vec<Board> = grids.iter().map(Board::from).collect();
    let mut answers = vec![Answer::UNKNOWN; known.len()];
    for (puzzles, goal, kernel) in [
        (grids[..].into(), Goal::Solve, Kernel::Search),
        (boards[..].into(), Goal::Propagate, Kernel::PerCell),
        (boards[..].into(), Goal::Count(u64::MAX), Kernel::PerCell),
    ] {
        let stragglers = gpu.answer(puzzles, goal.into(), kernel, true, &mut answers)?;
        ensure!(stragglers == 0, "it left known puzzles open");
    }
    for (answer, (_, solutions)) in answers.iter().zip(known) {
        ensure!(answer.count() == Count::Exactly(solutions), "it miscounted a known puzzle");
    }
    Ok(())
}
