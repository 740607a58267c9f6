//! Runs a kernel's threads as coroutines, from barrier to barrier, in a shuffled order.

use std::cell::RefCell;
use std::panic::Location;
use std::rc::Rc;

use corosensei::stack::DefaultStack;
use corosensei::{Coroutine, CoroutineResult, Yielder};
use ninefold_core::{Candidates, Cell};
use ninefold_gpu_kernel::Thread;
use rand_core::Rng;

/// Blocks that take turns with each other.
pub const RESIDENT_BLOCKS: usize = 4;

/// Where a thread waits, and its vote.
type Arrival = (&'static Location<'static>, bool);

/// A word of shared memory, and the threads that have used it since the last barrier, as bits.
#[derive(Clone, Copy, Default)]
struct Word {
    value: Option<Candidates>,
    readers: u128,
    writers: u128,
}

/// A thread of a kernel.
pub struct Emulated<'a> {
    block: u32,
    position: (u32, u32),
    bit: u128,
    shared: Rc<RefCell<[Word; 81]>>,
    yielder: &'a Yielder<u32, Arrival>,
}

impl Thread for Emulated<'_> {
    fn block(&self) -> u32 {
        self.block
    }

    fn position(&self) -> (u32, u32) {
        self.position
    }

    #[track_caller]
    fn sync(&self) {
        self.sync_count(false);
    }

    #[track_caller]
    fn sync_count(&self, vote: bool) -> u32 {
        self.yielder.suspend((Location::caller(), vote))
    }

    fn load(&self, cell: Cell) -> Candidates {
        let word = &mut self.shared.borrow_mut()[cell.index()];
        assert!(word.writers & !self.bit == 0, "a race on {cell}");
        word.readers |= self.bit;
        word.value.unwrap_or_else(|| panic!("a race on {cell}, which nothing has written"))
    }

    fn store(&self, cell: Cell, candidates: Candidates) {
        let word = &mut self.shared.borrow_mut()[cell.index()];
        assert!((word.readers | word.writers) & !self.bit == 0, "a race on {cell}");
        (word.value, word.writers) = (Some(candidates), self.bit);
    }
}

struct Block {
    threads: Vec<Coroutine<u32, Arrival, ()>>,
    shared: Rc<RefCell<[Word; 81]>>,
    /// The count at the barrier where the threads wait.
    votes: u32,
}

impl Block {
    /// Runs every thread to its next barrier. Returns `false` if they all ended instead.
    fn advance(&mut self, rng: &mut impl Rng) -> bool {
        let mut order: Vec<usize> = (0..self.threads.len()).collect();
        order.sort_by_cached_key(|_| rng.next_u32());
        let resume = |thread: usize| match self.threads[thread].resume(self.votes) {
            CoroutineResult::Yield(arrival) => Some(arrival),
            CoroutineResult::Return(()) => None,
        };
        let arrivals: Vec<_> = order.into_iter().map(resume).collect();
        let place = |arrival: &Option<Arrival>| arrival.map(|(place, _)| place);
        assert!(arrivals.iter().all(|arrival| place(arrival) == place(&arrivals[0])), "a block parted at a barrier");
        self.votes = arrivals.iter().flatten().filter(|(_, vote)| *vote).count() as u32;
        self.shared.borrow_mut().iter_mut().for_each(|word| (word.readers, word.writers) = (0, 0));
        arrivals[0].is_some()
    }
}

thread_local! {
    /// Mapping a stack costs more than running a thread on it.
    static STACKS: RefCell<Vec<DefaultStack>> = const { RefCell::new(Vec::new()) };
}

/// Runs a kernel on a grid. Returns how many barriers its blocks passed.
pub fn run(blocks: u32, (width, height): (u32, u32), rng: &mut impl Rng, kernel: impl Fn(&Emulated) + 'static) -> u64 {
    let kernel = Rc::new(kernel);
    let start = |block| {
        let shared = Rc::new(RefCell::new([Word::default(); 81]));
        let thread = |number: u32| {
            let (kernel, shared, position) = (kernel.clone(), shared.clone(), (number % width, number / width));
            let stack = STACKS.with_borrow_mut(Vec::pop).unwrap_or_default();
            Coroutine::with_stack(stack, move |yielder, _| {
                kernel(&Emulated { block, position, bit: 1 << number, shared, yielder });
            })
        };
        Block { threads: (0..width * height).map(thread).collect(), shared, votes: 0 }
    };

    let mut waiting: Vec<u32> = (0..blocks).collect();
    waiting.sort_by_cached_key(|_| rng.next_u32());
    let (mut resident, mut barriers) = (Vec::new(), 0);
    loop {
        let room = RESIDENT_BLOCKS - resident.len();
        resident.extend(std::iter::from_fn(|| waiting.pop()).take(room).map(start));
        let Some(turn) = (rng.next_u32() as usize).checked_rem(resident.len()) else { return barriers };
        if resident[turn].advance(rng) {
            barriers += 1;
        } else {
            let ended = resident.swap_remove(turn).threads;
            STACKS.with_borrow_mut(|stacks| stacks.extend(ended.into_iter().map(Coroutine::into_stack)));
        }
    }
}

#[cfg(test)]
mod tests {
    use ninefold_core::{Goal, Grid, lab};
    use ninefold_gpu_kernel::wire::{Launch, PackedGrid, PackedQuery, Reply};
    use ninefold_gpu_kernel::{Memory, per_cell, search};
    use rand_core::SeedableRng;
    use rand_xoshiro::SplitMix64;

    use super::*;

    const SOLVED: &str = "123456789456789123789123456234567891567891234891234567345678912678912345912345678";

    fn rng() -> SplitMix64 {
        SplitMix64::seed_from_u64(1)
    }

    /// Each puzzle's reply, and how many barriers that took.
    fn launch(grids: &[Grid], blocks: u32, shape: (u32, u32), kernel: fn(&Emulated, &Memory)) -> (Vec<Reply>, u64) {
        let puzzles: Vec<_> = grids.iter().map(PackedGrid::new).collect();
        let (mut replies, mut counter) = (vec![bytemuck::Zeroable::zeroed(); grids.len()], 0u32);
        let launch = Launch {
            puzzles: puzzles.as_ptr() as u64,
            replies: replies.as_mut_ptr() as u64,
            counter: &raw mut counter as u64,
            query: PackedQuery::new(Goal::Count(u64::MAX).into()),
            count: grids.len() as u32,
            ..bytemuck::Zeroable::zeroed()
        };
        // SAFETY: the three arrays outlive the run.
        let memory = unsafe { Memory::new(launch) };
        let barriers = run(blocks, shape, &mut rng(), move |thread| kernel(thread, &memory));
        (replies, barriers)
    }

    #[test]
    #[should_panic(expected = "a race on r1c1")]
    fn a_write_after_a_read_needs_a_barrier() {
        run(1, (2, 1), &mut rng(), |thread| {
            let own = Cell::ALL[thread.position().0 as usize];
            thread.store(own, Candidates::ALL);
            thread.sync();
            thread.store(own, thread.load(Cell::R1C1));
        });
    }

    #[test]
    #[should_panic(expected = "parted at a barrier")]
    fn threads_must_meet_at_the_same_barrier() {
        run(1, (2, 1), &mut rng(), |thread| match thread.position().0 {
            0 => thread.sync(),
            _ => drop(thread.sync_count(true)),
        });
    }

    #[test]
    fn the_per_cell_kernel_reaches_the_labs_fixed_point() {
        let (solved, mut rng): (Grid, _) = (SOLVED.parse().unwrap(), rng());
        let grids: Vec<_> =
            (0..81).map(|kept| Grid::from_fn(|cell| solved.get(cell).filter(|_| rng.next_u32() % 81 < kept))).collect();
        let (replies, _) = launch(&grids, 81, per_cell::BLOCK, |thread, memory| per_cell::run(thread, memory));
        for (grid, reply) in grids.iter().zip(&replies) {
            let mut board = grid.into();
            lab::propagate(&mut board);
            assert_eq!(reply.grid.unpack(), Some(board.singles()));
            assert_eq!(reply.found, if board.singles() == solved { 1 } else { Reply::OPEN });
        }
        assert!(replies.iter().any(|reply| reply.found == 1) && replies.iter().any(|reply| reply.found != 1));
    }

    #[test]
    fn an_endless_puzzle_is_left_open_and_holds_up_no_other() {
        let search = |grids: &[Grid]| launch(grids, 1, search::BLOCK, |thread, memory| search::run(thread, memory));
        let (_, alone) = search(&[Grid::EMPTY]);

        // If a warp waited for its slowest before it took more puzzles, this would take eight times as long.
        let mut grids = vec![SOLVED.parse().unwrap(); 8 * 32];
        grids.iter_mut().step_by(32).for_each(|grid| *grid = Grid::EMPTY);
        let (replies, barriers) = search(&grids);
        assert!(barriers < 3 * alone, "{barriers} barriers, against {alone} for one puzzle");
        for (grid, reply) in grids.iter().zip(replies) {
            assert_eq!(reply.found, if *grid == Grid::EMPTY { Reply::OPEN } else { 1 });
        }
    }
}
