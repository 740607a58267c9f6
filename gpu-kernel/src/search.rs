//! The search kernel. Each thread keeps a [`Node`] of the core in its registers, and its untried branches on a stack.
//!
//! A warp pays for every path that any of its threads takes. So the kernel is one flat loop, and every turn of it has
//! the same shape:
//!
//! ```text
//!   idle: take a puzzle, or else a busy thread's branch --> load the node --> infer --> guess, count or backtrack
//! ```
//!
//! The barrier in each turn also keeps the compiler from nesting a loop over steps in a loop over puzzles, where the
//! whole warp would wait for its slowest thread.

use ninefold_core::engine::{Node, Progress, Sizes};

use crate::{Memory, Thread};

/// The threads in a block. It is one warp, so that its barriers never wait for another.
pub const BLOCK: u32 = 32;

/// The untried branches that a thread has room for. A puzzle that needs more is left open.
pub const DEPTH: u32 = 32;

/// A puzzle is left open after this many turns, so that a launch always ends. The hardest known take about a thousand.
const BUDGET: u32 = 4096;

/// Answers puzzles until the launch has none left.
#[inline(always)]
pub fn run(thread: &impl Thread, memory: &Memory) {
    let stack = memory.launch().stack(thread.block() * BLOCK + thread.position().0);
    let mut task = Task::idle(stack);
    let mut node = Node::EMPTY;
    let mut puzzles_remain = true;
    loop {
        if !task.is_busy && puzzles_remain {
            match memory.take_puzzle() {
                Some(puzzle) => task.start(puzzle, memory.launch().root(puzzle), BUDGET),
                None => puzzles_remain = false,
            }
        }
        match thread.sync_count(task.is_busy) {
            0 => return,
            BLOCK => {}
            _ => share_branches(thread, memory, &mut task),
        }
        if task.is_busy {
            // A new puzzle, a backtrack and a shared branch all come this way, so the warp pays for one load.
            if let Some(place) = task.next.take() {
                node = memory.load(place);
            }
            task.step(&mut node, memory);
        }
    }
}

/// Once no puzzle is left, the nth idle thread takes the oldest branch of the nth thread that has one.
#[inline(always)]
fn share_branches(thread: &impl Thread, memory: &Memory, task: &mut Task) {
    let is_counting = task.is_busy && !task.seeks_least;
    if is_counting && memory.tally(task.puzzle).found() >= memory.launch().query.limit {
        // Other threads have found all that is wanted of this puzzle, or have given it up.
        task.is_busy = false;
    }
    let can_give = task.is_busy && !task.seeks_least && task.bottom < task.top;
    let givers = thread.ballot(can_give);
    if givers == 0 {
        return;
    }
    let takers = thread.ballot(!task.is_busy);
    let lower_threads = (1 << thread.position().0) - 1;
    let rank = (if can_give { givers } else { takers } & lower_threads).count_ones();
    let is_paired = rank < givers.count_ones().min(takers.count_ones());

    // Each pair has three words of shared memory.
    let [puzzle, place, steps_left] = [rank, BLOCK + rank, 2 * BLOCK + rank];
    if can_give && is_paired {
        thread.store(puzzle, task.puzzle);
        thread.store(place, task.bottom);
        thread.store(steps_left, task.steps_left);
        // The giver can only write there again in another task, and so after the next turn's barrier.
        task.bottom += 1;
    }
    thread.sync();
    if !task.is_busy && is_paired {
        task.start(thread.load(puzzle), thread.load(place), thread.load(steps_left));
    }
}

/// One thread's part of a puzzle. Places are the numbers of nodes in the scratch memory.
struct Task {
    is_busy: bool,
    puzzle: u32,
    /// Where the node to go on with is, if it is not the one in the registers.
    next: Option<u32>,
    /// Where the thread's stack begins.
    stack: u32,
    /// The untried branches are at `bottom..top`.
    bottom: u32,
    top: u32,
    steps_left: u32,
    /// Whether the count is over, and the task is to find the least solution by guessing in reading order.
    seeks_least: bool,
}

impl Task {
    #[inline(always)]
    const fn idle(stack: u32) -> Self {
        Self {
            is_busy: false,
            puzzle: 0,
            next: None,
            stack,
            bottom: stack,
            top: stack,
            steps_left: 0,
            seeks_least: false,
        }
    }

    #[inline(always)]
    fn start(&mut self, puzzle: u32, place: u32, steps_left: u32) {
        *self = Self { is_busy: true, puzzle, next: Some(place), steps_left, ..Self::idle(self.stack) };
    }

    #[inline(always)]
    fn step(&mut self, node: &mut Node, memory: &Memory) {
        self.steps_left -= 1;
        match node.infer() {
            Progress::Changing => {}
            Progress::Stalled(sizes) => self.guess(node, &sizes, memory),
            Progress::Solved => self.record(node, memory),
            Progress::Dead => self.backtrack(),
        }
        if self.is_busy && self.steps_left == 0 {
            self.give_up(memory);
        }
    }

    #[inline(always)]
    fn guess(&mut self, node: &mut Node, sizes: &Sizes, memory: &Memory) {
        let guesses = memory.tally(self.puzzle).add_guess();
        let cell = if self.seeks_least { sizes.first_open() } else { sizes.most_telling() };
        let other = node.split(cell);
        if guesses < memory.launch().query.max_guesses && self.top < self.stack + DEPTH {
            memory.store(self.top, &other);
            self.top += 1;
        } else {
            self.give_up(memory);
        }
    }

    #[inline(always)]
    fn record(&mut self, solution: &Node, memory: &Memory) {
        let launch = memory.launch();
        let earlier = if self.seeks_least { 0 } else { memory.tally(self.puzzle).add_solution() };
        // The least solution is found at least a turn after the first, so the two never race.
        if earlier == 0 {
            memory.store(launch.solution(self.puzzle), solution);
        }
        if earlier == 1 && launch.query.wants_least != 0 {
            self.start(self.puzzle, launch.root(self.puzzle), self.steps_left);
            self.seeks_least = true;
        } else if self.seeks_least || earlier + 1 >= launch.query.limit {
            self.is_busy = false;
        } else {
            self.backtrack();
        }
    }

    #[inline(always)]
    fn backtrack(&mut self) {
        if self.bottom < self.top {
            self.top -= 1;
            self.next = Some(self.top);
        } else {
            self.is_busy = false;
        }
    }

    #[inline(always)]
    fn give_up(&mut self, memory: &Memory) {
        memory.tally(self.puzzle).leave_open();
        self.is_busy = false;
    }
}
