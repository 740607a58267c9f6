//! Runs a kernel's threads as coroutines, from barrier to barrier, in a shuffled order.

use std::cell::RefCell;
use std::panic::Location;
use std::rc::Rc;

use corosensei::stack::DefaultStack;
use corosensei::{Coroutine, CoroutineResult, Yielder};
use ninefold_gpu_kernel::{SHARED_WORDS, Thread};
use rand_core::Rng;

/// Blocks that take turns with each other.
pub const RESIDENT_BLOCKS: usize = 4;

/// A thread that waits for the rest of its block.
struct Arrival {
    place: &'static Location<'static>,
    vote: bool,
    /// A ballot is no barrier, and does not order memory.
    is_barrier: bool,
}

/// A word of shared memory, and the threads that have used it since the last barrier, as bits.
#[derive(Clone, Copy, Default)]
struct Word {
    value: Option<u32>,
    readers: u128,
    writers: u128,
    /// Those that have changed it atomically, which any number may do at once.
    updaters: u128,
}

/// A thread of a kernel.
pub struct Emulated<'a> {
    block: u32,
    position: (u32, u32),
    bit: u128,
    shared: Rc<RefCell<[Word; SHARED_WORDS]>>,
    yielder: &'a Yielder<u128, Arrival>,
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
        self.yielder.suspend(Arrival { place: Location::caller(), vote, is_barrier: true }).count_ones()
    }

    #[track_caller]
    fn ballot(&self, vote: bool) -> u32 {
        let votes = self.yielder.suspend(Arrival { place: Location::caller(), vote, is_barrier: false });
        votes.try_into().expect("the block is one warp")
    }

    fn load(&self, index: u32) -> u32 {
        let word = &mut self.shared.borrow_mut()[index as usize];
        assert!((word.writers | word.updaters) & !self.bit == 0, "a race on word {index}");
        word.readers |= self.bit;
        word.value.unwrap_or_else(|| panic!("a race on word {index}, which nothing has written"))
    }

    fn store(&self, index: u32, value: u32) {
        let word = &mut self.shared.borrow_mut()[index as usize];
        assert!((word.readers | word.writers | word.updaters) & !self.bit == 0, "a race on word {index}");
        word.writers |= self.bit;
        word.value = Some(value);
    }

    fn fetch_or(&self, index: u32, bits: u32) -> u32 {
        let word = &mut self.shared.borrow_mut()[index as usize];
        assert!((word.readers | word.writers) & !self.bit == 0, "a race on word {index}");
        let before = word.value.unwrap_or_else(|| panic!("a race on word {index}, which nothing has written"));
        word.updaters |= self.bit;
        word.value = Some(before | bits);
        before
    }
}

struct Block {
    threads: Vec<Coroutine<u128, Arrival, ()>>,
    shared: Rc<RefCell<[Word; SHARED_WORDS]>>,
    /// The threads that voted yes where they all wait, as bits.
    votes: u128,
}

impl Block {
    /// Runs every thread to its next barrier. Returns `false` if they all ended instead.
    fn advance(&mut self, rng: &mut impl Rng) -> bool {
        let mut order: Vec<usize> = (0..self.threads.len()).collect();
        order.sort_by_cached_key(|_| rng.next_u32());
        let mut votes = 0;
        let mut stops = Vec::new();
        for thread in order {
            match self.threads[thread].resume(self.votes) {
                CoroutineResult::Yield(Arrival { place, vote, is_barrier }) => {
                    votes |= u128::from(vote) << thread;
                    stops.push(Some((place, is_barrier)));
                }
                CoroutineResult::Return(()) => stops.push(None),
            }
        }
        assert!(stops.iter().all(|stop| *stop == stops[0]), "a block parted at a barrier");
        self.votes = votes;
        if let Some((_, true)) = stops[0] {
            for word in self.shared.borrow_mut().iter_mut() {
                *word = Word { value: word.value, ..Word::default() };
            }
        }
        stops[0].is_some()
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
        let shared = Rc::new(RefCell::new([Word::default(); SHARED_WORDS]));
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
    use rand_core::SeedableRng;
    use rand_xoshiro::SplitMix64;

    use super::*;

    fn run_two_threads(kernel: fn(&Emulated)) {
        run(1, (2, 1), &mut SplitMix64::seed_from_u64(1), kernel);
    }

    #[test]
    #[should_panic(expected = "a race on word 0")]
    fn a_write_after_a_read_needs_a_barrier() {
        run_two_threads(|thread| {
            let own = thread.position().0;
            thread.store(own, 1);
            thread.sync();
            thread.store(own, thread.load(0));
        });
    }

    #[test]
    #[should_panic(expected = "a race on word 0")]
    fn a_ballot_does_not_order_memory() {
        run_two_threads(|thread| {
            thread.store(thread.position().0, 1);
            thread.ballot(true);
            thread.load(0);
        });
    }

    #[test]
    #[should_panic(expected = "parted at a barrier")]
    fn threads_must_meet_at_the_same_barrier() {
        run_two_threads(|thread| match thread.position().0 {
            0 => thread.sync(),
            _ => drop(thread.sync_count(true)),
        });
    }
}
