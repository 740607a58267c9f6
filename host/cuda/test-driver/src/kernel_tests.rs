//! Tests of the kernels that the host's output can't show: what they leave in memory, and how they share work.

use bytemuck::Zeroable;
use ninefold_core::{Goal, Grid, Query, lab};
use ninefold_gpu_kernel::wire::{Launch, Tally, WireGrid, WireQuery};
use ninefold_gpu_kernel::{Kernel, Memory};
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

use crate::grid;

const SOLVED: &str = "123456789456789123789123456234567891567891234891234567345678912678912345912345678";
/// It has hundreds of solutions.
const AMBIGUOUS: &str = "3........2..9...459...........25.6....6...3....8.13.........4.97....9..2...57....";

struct Outcome {
    grids: Vec<WireGrid>,
    tallies: Vec<Tally>,
    /// How often the last kernel's blocks waited for their threads.
    barriers: u64,
}

/// Runs kernels in turn, with one block for the search.
fn launch(kernels: &[Kernel], puzzles: &[Grid], query: Query) -> Outcome {
    let count = puzzles.len() as u32;
    let mut grids = vec![WireGrid::zeroed(); puzzles.len()];
    grids.iter_mut().zip(puzzles).for_each(|(grid, puzzle)| grid.set(puzzle));
    let mut tallies = vec![Tally::zeroed(); puzzles.len()];
    let mut scratch = vec![0u128; Launch::scratch_size(count, 1) / size_of::<u128>()];
    let launch = Launch {
        grids: grids.as_mut_ptr() as u64,
        tallies: tallies.as_mut_ptr() as u64,
        scratch: scratch.as_mut_ptr() as u64,
        query: WireQuery::new(query),
        count,
        search_blocks: 1,
        ..Launch::zeroed()
    };
    let mut rng = SplitMix64::seed_from_u64(1);
    let mut barriers = 0;
    for &kernel in kernels {
        // SAFETY: the three arrays outlive the run.
        let memory = unsafe { Memory::new(launch) };
        barriers =
            grid::run(kernel.blocks(&launch), kernel.block(), &mut rng, move |thread| kernel.run(thread, &memory));
    }
    Outcome { grids, tallies, barriers }
}

fn count_all(puzzles: &[Grid]) -> Outcome {
    launch(&[Kernel::Pack, Kernel::Search], puzzles, Goal::Count(u64::MAX).into())
}

#[test]
fn the_per_cell_kernel_reaches_the_labs_fixed_point() {
    let solved: Grid = SOLVED.parse().unwrap();
    let mut rng = SplitMix64::seed_from_u64(1);
    let puzzles: Vec<_> =
        (0..81).map(|kept| Grid::from_fn(|cell| solved.get(cell).filter(|_| rng.next_u32() % 81 < kept))).collect();
    let Outcome { grids, tallies, .. } = launch(&[Kernel::PerCell], &puzzles, Goal::Propagate.into());
    for ((puzzle, grid), tally) in puzzles.iter().zip(grids).zip(&tallies) {
        let mut board = puzzle.into();
        lab::propagate(&mut board);
        assert_eq!(grid.values(), board.singles().values());
        assert_eq!(tally.found, if board.singles() == solved { 1 } else { Tally::OPEN });
    }
    assert!(tallies.iter().any(|tally| tally.found == 1) && tallies.iter().any(|tally| tally.found != 1));
}

#[test]
fn idle_threads_share_a_count_and_lose_no_solution() {
    let puzzle: Grid = AMBIGUOUS.parse().unwrap();
    let solutions = puzzle.solutions().count() as u32;
    let Outcome { tallies, barriers, .. } = count_all(&[puzzle]);
    assert_eq!(tallies[0].found, solutions);
    // One thread alone would need a turn, and so a barrier, for each solution and for each guess.
    assert!(barriers < solutions.into(), "{barriers} barriers for {solutions} solutions");
}

#[test]
fn a_search_that_outgrows_its_stack_or_its_budget_is_left_open() {
    // The first needs more than 32 guesses on one path. The second has millions of solutions, which need fewer.
    let deep = launch(&[Kernel::Pack, Kernel::Search], &[Grid::EMPTY; 32], Goal::Any.into());
    assert!(deep.tallies.iter().all(|tally| tally.found == Tally::OPEN));

    let endless: Grid = format!("{}{}", &SOLVED[..32], ".".repeat(49)).parse().unwrap();
    let Outcome { tallies, barriers, .. } = count_all(&[endless; 32]);
    assert!(tallies.iter().all(|tally| tally.found > Tally::OPEN));
    assert!((4096..4100).contains(&barriers), "{barriers} barriers");
}
