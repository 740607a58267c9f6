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
use crate::model::places::Places;
use crate::must_push::MustPush;

/// A row of the form, four bits a cell, so that comparing numbers compares rows.
type PackedRow = u64;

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
    let mut search = FormSearch { least: [PackedRow::MAX; 9], pending: Vec::new() };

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
    filled: [Places; 9],
}

impl View {
    fn new(grid: &Grid, row_step: usize, column_step: usize) -> Self {
        use core::array::from_fn;
        let rows: [[u8; 9]; 9] = from_fn(|row| from_fn(|column| grid.values()[row * row_step + column * column_step]));
        let filled = rows.map(|row| Places::matching(&row, |value| value != 0));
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
    let mut starts = Vec::new();
    let mut most = 0;
    for view in views {
        for (row, filled) in view.filled.iter().enumerate() {
            let blanks = [0, 1, 2].map(|stack| (Places::third(stack) - *filled).len());
            for stacks in &STACK_ORDERS {
                let blanks = stacks.map(|stack| blanks[usize::from(stack)]);
                // The blanks of the first stack and, for as long as a stack is all blank, of the next.
                let leading = blanks.iter().rfold(0, |after, &blanks| blanks + if blanks == 3 { after } else { 0 });
                if leading > most {
                    most = leading;
                    starts.clear();
                }
                if leading == most {
                    starts.must_push(Start { view, row, stacks });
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
struct PartialForm {
    /// For each place in a row, the class of columns that may stand there. A class has as many places as columns.
    classes: [Places; 9],
    /// By the digit's value.
    names: [Name; 10],
    /// How many digits have a name.
    named: u8,
    /// The grid's rows that have not been begun.
    unused: Places,
    /// The grid's row that is being written.
    row: usize,
    /// Which row of the form that is.
    depth: usize,
    /// How many cells of that row have been written.
    place: usize,
    /// The names of the digits in those cells.
    written: PackedRow,
}

struct FormSearch {
    least: [PackedRow; 9],
    /// The branches not yet taken. A path leaves at most 10 choices of a row behind, and 9 of a column.
    pending: Vec<PartialForm, 19>,
}

impl FormSearch {
    /// Lowers the first `rows` rows of the least form as far as this start can. Returns the first band, if it got
    /// there.
    fn run(&mut self, start: &Start, rows: usize) -> Option<[PackedRow; 3]> {
        let mut band = None;
        self.pending.must_push(PartialForm::new(start));
        while let Some(mut form) = self.pending.pop() {
            while self.write_row(start.view, &mut form) {
                if form.depth + 1 == rows {
                    band = self.least.first_chunk().copied();
                    break;
                }
                self.choose_row(start.view, &mut form);
            }
        }
        band
    }

    /// Begins one of the rows that may come next, and leaves the others for later.
    fn choose_row(&mut self, view: &View, form: &mut PartialForm) {
        let same_band = form.unused & band_of(form.row);
        let choices = if same_band.is_empty() { form.unused } else { same_band };
        let first = choices.first().unwrap_or_default();
        for row in choices.without_first().iter() {
            // A row that equals an earlier one of its band would lead to the same forms.
            let earlier = (choices & band_of(row)) - choices.after(row) - row;
            let is_twin = |other: usize| view.filled[other] == view.filled[row] && view.rows[other] == view.rows[row];
            if !earlier.iter().any(is_twin) {
                self.pending.must_push(form.followed_by(row));
            }
        }
        *form = form.followed_by(first);
    }

    /// Writes the rest of the form's row, and tells whether it has kept up with the least form.
    fn write_row(&mut self, view: &View, form: &mut PartialForm) -> bool {
        let values = &view.rows[form.row];
        let filled = view.filled[form.row];
        let least = self.least[form.depth];
        while let Some(&class) = form.classes.get(form.place) {
            if (class & filled).is_empty() {
                form.place += 1;
            } else if !(class - filled).is_empty() {
                form.bring_forward(form.place, class - filled);
            } else {
                self.write_digits(values, class, form);
                if form.written > least {
                    return false;
                }
            }
        }
        if form.written < least {
            self.least[form.depth..].fill(PackedRow::MAX);
            self.least[form.depth] = form.written;
        }
        true
    }

    /// Writes the least that a class with no blanks can start with.
    fn write_digits(&mut self, values: &[u8; 9], class: Places, form: &mut PartialForm) {
        let mut least = u8::MAX;
        let mut columns = Places::NONE;
        for column in class.iter() {
            let name = form.least_name(values[column], column);
            if name < least {
                least = name;
                columns = Places::NONE;
            }
            if name == least {
                columns |= column;
            }
        }
        let first = columns.first().unwrap_or_default();
        match form.names[usize::from(values[first])] {
            Name::Unseen => form.write_unseen(values, class),
            Name::Fixed(name) => form.write(columns, name),
            Name::Floating { .. } => {
                for column in columns.iter().skip(1) {
                    let mut other = *form;
                    other.write_floating(values[column], column, least);
                    self.pending.must_push(other);
                }
                form.write_floating(values[first], first, least);
            }
        }
    }
}

impl PartialForm {
    fn new(start: &Start) -> Self {
        Self {
            classes: core::array::from_fn(|place| Places::third(start.stacks[place / 3].into())),
            names: [Name::Unseen; 10],
            named: 0,
            unused: Places::ALL - start.row,
            row: start.row,
            depth: 0,
            place: 0,
            written: 0,
        }
    }

    fn followed_by(&self, row: usize) -> Self {
        Self { unused: self.unused - row, row, depth: self.depth + 1, place: 0, written: 0, ..*self }
    }

    /// The first place that this column may take.
    fn first_place(&self, column: usize) -> usize {
        self.classes.iter().position(|class| class.contains(column)).unwrap_or(0)
    }

    /// Splits the class that starts at `place`, so that `columns` come before the rest of it.
    fn bring_forward(&mut self, place: usize, columns: Places) {
        let class = self.classes[place];
        let boundary = place + columns.len();
        for (place, slot) in self.classes.iter_mut().enumerate().skip(place).take(class.len()) {
            *slot = if place < boundary { columns } else { class - columns };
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
    fn write(&mut self, columns: Places, name: u8) {
        self.bring_forward(self.place, columns);
        for _ in columns.iter() {
            self.push(name);
        }
    }

    fn push(&mut self, name: u8) {
        self.written |= PackedRow::from(name) << shift(self.place);
        self.place += 1;
    }

    /// Writes a floating digit again, which pins the column that it first stood in.
    fn write_floating(&mut self, value: u8, column: usize, name: u8) {
        self.write(Places::only(column), name);
        if let Name::Floating { column: home, .. } = self.names[usize::from(value)] {
            self.bring_forward(self.first_place(home.into()), Places::only(home.into()));
        }
        self.names[usize::from(value)] = Name::Fixed(name);
    }

    /// Writes a class in which every digit is new.
    fn write_unseen(&mut self, values: &[u8; 9], class: Places) {
        for column in class.iter() {
            // Only a grid that breaks the rules repeats a digit here. 1 1 2 is less than any other order.
            let holders: Places = class.iter().filter(|&other| values[other] == values[column]).collect();
            if holders == class || holders.len() > 1 {
                self.named += 1;
                self.names[usize::from(values[column])] = Name::Fixed(self.named);
                return self.write(holders, self.named);
            }
        }
        let offset = self.named as i8 + 1 - self.place as i8;
        for column in class.iter() {
            self.names[usize::from(values[column])] = Name::Floating { column: column as u8, offset };
            self.named += 1;
            self.push(self.named);
        }
    }
}

/// Where the cell at this place is in a [`PackedRow`].
fn shift(place: usize) -> usize {
    4 * (8 - place)
}

fn band_of(row: usize) -> Places {
    Places::third(row / 3)
}
