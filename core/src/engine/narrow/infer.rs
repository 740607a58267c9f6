//! What follows from a node without a guess. A *round* applies three rules, in this order:
//!
//! 1. **Naked singles.** A digit that is placed in a box is struck from the box's open cells.
//! 2. **Locked candidates.** The three boxes of a band hold each digit in three different rows. If the second and the
//!    third box can have a 5 only in rows 1 and 2, the first box keeps its 5s only in row 3. Stacks are treated alike.
//! 3. **Hidden singles.** If a 7 has one place left in a box, that cell loses its other candidates.
//!
//! Singles are looked for only within boxes. The second rule carries them along the rows and columns, and back.

use super::bits::{FIELD, FIELDS, FIRST_BAND, FIRST_STACK, FULL, Places, count, each, majority, union};
use super::choose::Sizes;
use super::node::Node;
use crate::engine::cursor::Progress;
use crate::engine::unroll::{others, thrice};

/// The most rounds in a step, on a processor that can stop early.
const MAX_ROUNDS: u32 = 8;

/// How far apart two neighbouring boxes are in a word, along a band and along a stack.
const ACROSS: u32 = 1;
const DOWN: u32 = 3;

/// The cells that have two candidates or more.
struct Open {
    /// For each place, the boxes in which it is open, in the lowest field.
    boxes: Places,
    count: u32,
}

impl Node {
    /// Takes a step: two rounds of naked singles, locked candidates and hidden singles.
    ///
    /// It has next to no branches, since the threads of a GPU pay for every path that any of them takes. With one round
    /// or three, they take more instructions to solve a puzzle.
    #[inline(always)]
    pub fn infer(&mut self) -> Progress<Sizes> {
        // A clash lasts, so only the last round need look for one.
        self.round(&self.open(), true);
        let before = self.open();
        let has_clash = self.round(&before, true);
        let sizes = Sizes::of(self);
        if has_clash | sizes.has_empty_cell() {
            Progress::Dead
        } else if sizes.open_cells() == 0 {
            self.judge_full()
        } else if sizes.open_cells() == before.count {
            Progress::Stalled(sizes)
        } else {
            Progress::Changing
        }
    }

    /// [`infer`](Self::infer) for a processor that branches cheaply: it takes rounds for as long as they close cells.
    /// Unless it is to `deduce`, it only removes placed digits from their peers.
    #[inline(never)]
    pub(super) fn take_rounds(&mut self, deduce: bool) -> Progress<Sizes> {
        let mut open_before = u32::MAX;
        for _ in 0..MAX_ROUNDS {
            let open = self.open();
            if open.count == 0 {
                return self.judge_full();
            }
            if open.count == open_before {
                let sizes = Sizes::of(self);
                return if sizes.has_empty_cell() { Progress::Dead } else { Progress::Stalled(sizes) };
            }
            if self.round(&open, deduce) {
                return Progress::Dead;
            }
            open_before = open.count;
        }
        Progress::Changing
    }

    /// A node with no open cell is a solution if every box, row and column has every digit.
    #[inline(always)]
    fn judge_full(&self) -> Progress<Sizes> {
        let mut in_boxes = FULL;
        let mut in_rows = FIRST_STACK;
        let mut in_columns = FIRST_BAND;
        each!(group => {
            let rows = rows(&self.0[group]);
            let columns = columns(&self.0[group]);
            in_boxes &= union(rows);
            each!(line => {
                in_rows &= union(thrice!(stack => rows[line] >> (ACROSS * stack as u32)));
                in_columns &= union(thrice!(band => columns[line] >> (DOWN * band as u32)));
            });
        });
        if in_boxes == FULL && in_rows == FIRST_STACK && in_columns == FIRST_BAND {
            Progress::Solved
        } else {
            Progress::Dead
        }
    }

    #[inline(always)]
    fn open(&self) -> Open {
        let mut boxes = [[0; 3]; 3];
        let mut cells = [0; 3];
        each!(row, column => {
            // A cell is open if two fields have a candidate of it, or two groups do in the same field.
            let groups = self.place(row, column);
            boxes[row][column] = (majority(raised(union(groups))) | union(raised(majority(groups)))) >> 18 & FIELD;
            cells[column] = (cells[column] << 9) + boxes[row][column];
        });
        Open { boxes, count: count(cells) }
    }

    /// Applies the rules once. Returns whether it saw a clash: a box with a digit placed twice or with no place for
    /// one, or a cell that must hold two digits or can hold none.
    #[inline(always)]
    fn round(&mut self, open: &Open, deduce: bool) -> bool {
        // By group, the digits that are placed in each box, and those that have several places there.
        let mut placed = [0; 3];
        let mut repeated = [0; 3];
        let open_cells = thrice!(row => thrice!(column => open.boxes[row][column] * FIELDS));
        each!(group => {
            let words = &mut self.0[group];
            each!(row => thrice!(column => placed[group] |= words[row][column] & !open_cells[row][column]));
            each!(row => thrice!(column => words[row][column] &= !(placed[group] & open_cells[row][column])));

            // Without deduction, a digit that is not placed in a box is taken to be possible all over it.
            let assumed = if deduce { 0 } else { FULL & !placed[group] };
            let allowed = arrangeable::<ACROSS>(rows(words), assumed);
            each!(row => thrice!(column => words[row][column] &= allowed[row]));
            let allowed = arrangeable::<DOWN>(columns(words), assumed);
            thrice!(row => thrice!(column => words[row][column] &= allowed[column]));
            repeated[group] = majority(rows(words)) | majority(columns(words));
        });

        // Each closed cell needs a digit to itself in its box, and each digit with one place needs a cell to itself.
        // Neither sum can pass 81.
        let cells = open.count + count(placed);
        let digits = if deduce { count(repeated) + self.place_hidden_singles(repeated) } else { 81 };
        cells + digits != 2 * 81
    }

    /// Returns how many cells hold a digit that has no other place in its box.
    #[inline(always)]
    fn place_hidden_singles(&mut self, repeated: [u32; 3]) -> u32 {
        let mut claimed = [0; 3];
        each!(row, column => {
            let hidden = union(thrice!(group => self.0[group][row][column] & !repeated[group]));
            // Multiplying adds the three fields. They carry only where a cell must hold two digits, and then there is
            // no solution to lose.
            let boxes = hidden.wrapping_mul(FIELDS << 5) >> 23;
            thrice!(group => self.0[group][row][column] &= !((boxes * FIELDS) & repeated[group]));
            claimed[column] = (claimed[column] << 9) + boxes;
        });
        count(claimed)
    }
}

/// Locked candidates: a line of a box may hold a digit only if the next two boxes can have it in the other two lines.
#[inline(always)]
fn arrangeable<const STRIDE: u32>(lines: [u32; 3], assumed: u32) -> [u32; 3] {
    let lines = thrice!(line => lines[line] | assumed);
    let next = thrice!(line => from_next_box::<STRIDE>(lines[line]));
    thrice!(line => {
        let (a, b) = others(line);
        from_next_box::<STRIDE>(lines[a] & next[b] | next[a] & lines[b])
    })
}

/// Gives each box the bit of the next in its band or stack: the first moves past the last, and then all move back.
#[inline(always)]
fn from_next_box<const STRIDE: u32>(word: u32) -> u32 {
    let first = word & if STRIDE == ACROSS { FIRST_STACK } else { FIRST_BAND };
    (word + first * ((1 << (3 * STRIDE)) - 1)) >> STRIDE
}

/// Words whose top fields are the three fields of this one.
#[inline(always)]
fn raised(word: u32) -> [u32; 3] {
    [word, word << 9, word << 18]
}

/// For each row of a box, the digits that it may hold.
#[cfg_attr(not(target_os = "none"), inline(always))]
fn rows(words: &Places) -> [u32; 3] {
    thrice!(row => union(words[row]))
}

/// For each column of a box, the digits that it may hold.
#[cfg_attr(not(target_os = "none"), inline(always))]
fn columns(words: &Places) -> [u32; 3] {
    thrice!(column => union(thrice!(row => words[row][column])))
}
