//! The least grid among all that the symmetries reach.
//!
//! The form is written row by row, depth first, and a branch ends once it falls behind the least form so far. What
//! keeps the search small is that it decides nothing before it must:
//!
//! ```text
//! written so far    . . .  . . 1  2 3 4      Columns a, b and c are interchangeable, and so are d and e. So are g, h
//! columns          {a b c}{d e}f {g h i}     and i: any order of them reads 2 3 4, once their digits are named to suit.
//! ```
//!
//! A later row splits such a class when it tells its columns apart, or when it repeats one of their digits.

use heapless::Vec;

use crate::Grid;

/// A set of rows or of columns, a bit each.
type Lines = u16;

/// A row of the form, four bits a cell, so that comparing numbers compares rows.
type Row = u64;

const STACK_ORDERS: [[u8; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// The lexicographically least grid that a [`Transform`](super::Transform) can turn `grid` into, a blank coming before
/// every digit. Two grids have the same form exactly when they are the same puzzle in disguise.
///
/// The grid may be full or empty, and need not obey the rules.
///
/// ```
/// use ninefold_core::{Cell, Digit, Grid, craft::canonical};
///
/// let lone = |cell, digit| Grid::from_fn(|other| (other == cell).then_some(digit));
/// assert_eq!(canonical(&lone(Cell::R4C2, Digit::D7)), lone(Cell::R9C9, Digit::D1));
/// ```
pub fn canonical(grid: &Grid) -> Grid {
    let views = [View::new(grid, 9, 1), View::new(grid, 1, 9)];
    let mut starts = promising_starts(&views);
    let mut search = Search { least: [Row::MAX; 9], pending: Vec::new() };

    // The first band rules out nearly every start, so the other two are written only for those that it leaves.
    let mut bands = starts.iter().map(|start| search.run(start, 3)).collect::<Vec<_, MAX_STARTS>>().into_iter();
    starts.retain(|_| bands.next().flatten() == search.least.first_chunk().copied());
    for start in &starts {
        search.run(start, 9);
    }

    let mut form = Grid::EMPTY;
    for (values, row) in form.values_mut().as_chunks_mut().0.iter_mut().zip(search.least) {
        *values = core::array::from_fn::<_, 9, _>(|place| (row >> shift(place) & 15) as u8);
    }
    form
}

/// The grid, as it is or transposed.
struct View {
    rows: [[u8; 9]; 9],
    /// For each row, the columns that hold a digit.
    filled: [Lines; 9],
}

impl View {
    fn new(grid: &Grid, row_step: usize, column_step: usize) -> Self {
        use core::array::from_fn;
        let rows: [[u8; 9]; 9] = from_fn(|row| from_fn(|column| grid.values()[row * row_step + column * column_step]));
        let filled = rows.map(|row| row.iter().rfold(0, |filled, &value| filled << 1 | Lines::from(value != 0)));
        Self { rows, filled }
    }
}

/// The first choices: which way round, which row first, and the order of the stacks.
struct Start<'a> {
    view: &'a View,
    row: usize,
    stacks: &'a [u8; 3],
}

const MAX_STARTS: usize = 2 * 9 * STACK_ORDERS.len();

/// The starts that open the form with the most blanks.
fn promising_starts(views: &[View; 2]) -> Vec<Start<'_>, MAX_STARTS> {
    let (mut starts, mut most) = (Vec::new(), 0);
    for view in views {
        for (row, filled) in view.filled.iter().enumerate() {
            let blanks = [0, 3, 6].map(|first| count(!filled >> first & 7));
            for stacks in &STACK_ORDERS {
                let blanks = stacks.map(|stack| blanks[usize::from(stack)]);
                let leading = blanks.iter().rfold(0, |after, &blanks| blanks + if blanks == 3 { after } else { 0 });
                if leading > most {
                    most = leading;
                    starts.clear();
                }
                if leading == most {
                    starts.extend([Start { view, row, stacks }]);
                }
            }
        }
    }
    starts
}

/// What a digit of the grid is called in the form.
#[derive(Clone, Copy)]
enum Name {
    /// It has not been written yet.
    Unseen,
    Fixed(u8),
    /// It has been written once, in a column that may yet move: its name is `offset` plus that column's place.
    Floating {
        column: u8,
        offset: i8,
    },
}

/// A form written up to some cell.
#[derive(Clone, Copy)]
struct Node {
    /// For each place in a row, the class of columns that may stand there. A class has as many places as columns.
    classes: [Lines; 9],
    /// By the digit's value.
    names: [Name; 10],
    named: u8,
    /// The grid's rows that have not been begun.
    unused: Lines,
    /// The grid's row that is being written, as which row of the form, up to which place, and with what result.
    row: usize,
    depth: usize,
    place: usize,
    written: Row,
}

struct Search {
    least: [Row; 9],
    /// The branches not yet taken. A path leaves at most 10 choices of a row behind, and 9 of a column.
    pending: Vec<Node, 19>,
}

impl Search {
    /// Lowers the first `rows` rows of the least form as far as this start can. Returns the first band, if it got there.
    fn run(&mut self, start: &Start, rows: usize) -> Option<[Row; 3]> {
        let mut band = None;
        self.pending.extend([Node::new(start)]);
        while let Some(mut node) = self.pending.pop() {
            while self.write_row(start.view, &mut node) {
                if node.depth + 1 == rows {
                    band = self.least.first_chunk().copied();
                    break;
                }
                self.choose_row(start.view, &mut node);
            }
        }
        band
    }

    /// Begins one of the rows that may come next, and leaves the others for later.
    fn choose_row(&mut self, view: &View, node: &mut Node) {
        let same_band = node.unused & band_of(node.row);
        let choices = if same_band == 0 { node.unused } else { same_band };
        let first = choices.trailing_zeros() as usize;
        for row in members(choices).skip(1) {
            let earlier = choices & band_of(row) & ((1 << row) - 1);
            let is_twin = |other: usize| view.filled[other] == view.filled[row] && view.rows[other] == view.rows[row];
            if !members(earlier).any(is_twin) {
                self.pending.extend([node.followed_by(row)]);
            }
        }
        *node = node.followed_by(first);
    }

    /// Writes the rest of the node's row, and tells whether it has kept up with the least form.
    fn write_row(&mut self, view: &View, node: &mut Node) -> bool {
        let (values, filled, least) = (&view.rows[node.row], view.filled[node.row], self.least[node.depth]);
        while let Some(&class) = node.classes.get(node.place) {
            if class & filled == 0 {
                node.place += 1;
            } else if class & !filled != 0 {
                node.bring_forward(node.place, class & !filled);
            } else {
                self.write_digits(values, class, node);
                if node.written > least {
                    return false;
                }
            }
        }
        if node.written < least {
            self.least[node.depth..].fill(Row::MAX);
            self.least[node.depth] = node.written;
        }
        true
    }

    /// Writes the least that a class with no blanks can start with.
    fn write_digits(&mut self, values: &[u8; 9], class: Lines, node: &mut Node) {
        let (mut least, mut columns) = (u8::MAX, 0);
        for column in members(class) {
            let name = node.least_name(values[column], column);
            if name < least {
                (least, columns) = (name, 0);
            }
            columns |= Lines::from(name == least) << column;
        }
        let first = columns.trailing_zeros() as usize;
        match node.names[usize::from(values[first])] {
            Name::Unseen => node.write_unseen(values, class),
            Name::Fixed(name) => node.write(columns, name),
            Name::Floating { .. } => {
                for column in members(columns).skip(1) {
                    let mut other = *node;
                    other.write_floating(values[column], column, least);
                    self.pending.extend([other]);
                }
                node.write_floating(values[first], first, least);
            }
        }
    }
}

impl Node {
    fn new(start: &Start) -> Self {
        Self {
            classes: core::array::from_fn(|place| 7 << (3 * start.stacks[place / 3])),
            names: [Name::Unseen; 10],
            named: 0,
            unused: 0x1ff & !(1 << start.row),
            row: start.row,
            depth: 0,
            place: 0,
            written: 0,
        }
    }

    fn followed_by(&self, row: usize) -> Self {
        Self { unused: self.unused & !(1 << row), row, depth: self.depth + 1, place: 0, written: 0, ..*self }
    }

    /// The first place that this column may take.
    fn first_place(&self, column: usize) -> usize {
        self.classes.iter().position(|class| class >> column & 1 != 0).unwrap_or(0)
    }

    /// Splits the class that starts at `place`, so that `columns` come before the rest of it.
    fn bring_forward(&mut self, place: usize, columns: Lines) {
        let (class, boundary) = (self.classes[place], place + count(columns));
        for (place, slot) in self.classes.iter_mut().enumerate().skip(place).take(count(class)) {
            *slot = if place < boundary { columns } else { class & !columns };
        }
    }

    /// The least name that the digit `value` can have if its `column` takes the next place.
    fn least_name(&self, value: u8, column: usize) -> u8 {
        match self.names[usize::from(value)] {
            Name::Unseen => self.named + 1,
            Name::Fixed(name) => name,
            Name::Floating { column: home, offset } => {
                let place = self.first_place(home.into());
                let displaced = place == self.place && usize::from(home) != column;
                (place as u8 + u8::from(displaced)).wrapping_add_signed(offset)
            }
        }
    }

    /// Gives the next places to `columns`, which all hold the digit called `name`.
    fn write(&mut self, columns: Lines, name: u8) {
        self.bring_forward(self.place, columns);
        members(columns).for_each(|_| self.push(name));
    }

    fn push(&mut self, name: u8) {
        self.written |= Row::from(name) << shift(self.place);
        self.place += 1;
    }

    /// Writes a floating digit again, which pins the column that it first stood in.
    fn write_floating(&mut self, value: u8, column: usize, name: u8) {
        self.write(1 << column, name);
        if let Name::Floating { column: home, .. } = self.names[usize::from(value)] {
            self.bring_forward(self.first_place(home.into()), 1 << home);
        }
        self.names[usize::from(value)] = Name::Fixed(name);
    }

    /// Writes a class in which every digit is new.
    fn write_unseen(&mut self, values: &[u8; 9], class: Lines) {
        for column in members(class) {
            // Only a grid that breaks the rules repeats a digit here. 1 1 2 is less than any other order.
            let holders =
                members(class).filter(|&other| values[other] == values[column]).fold(0, |set, c| set | 1 << c);
            if holders == class || count(holders) > 1 {
                self.named += 1;
                self.names[usize::from(values[column])] = Name::Fixed(self.named);
                return self.write(holders, self.named);
            }
        }
        let offset = self.named as i8 + 1 - self.place as i8;
        for column in members(class) {
            self.names[usize::from(values[column])] = Name::Floating { column: column as u8, offset };
            self.named += 1;
            self.push(self.named);
        }
    }
}

fn shift(place: usize) -> usize {
    4 * (8 - place)
}

fn band_of(row: usize) -> Lines {
    7 << (row / 3 * 3)
}

fn count(lines: Lines) -> usize {
    crate::Candidates::from_bits_truncate(lines).len()
}

fn members(lines: Lines) -> impl Iterator<Item = usize> {
    crate::Candidates::from_bits_truncate(lines).iter().map(crate::Digit::index)
}
