//! The rules exactly as docs/classic.md states them, with none of the solver's short cuts.

use ninefold_core::classic::{BoardState, Changes};
use ninefold_core::{Board, Candidates, Cell, Digit, Unit, UnitKind};

/// Settles the board, and returns each iteration's changes.
pub fn settle(board: &mut Board) -> Vec<Changes> {
    let size = |board: &Board| board.cells().iter().map(|cell| cell.len() as u16).sum::<u16>();
    let mut iterations = Vec::new();
    while iterations.last() != Some(&Changes::default()) {
        let [rows, columns, boxes] = [Unit::ROWS, Unit::COLUMNS, Unit::BOXES].map(|units| {
            let before = size(board);
            for unit in units.into_iter() {
                visit(board, unit);
            }
            before - size(board)
        });
        iterations.push(Changes { rows, columns, boxes });
    }
    iterations
}

pub fn verdict(board: &Board) -> BoardState {
    let is_alone = |cell: Cell| cell.peers().iter().all(|peer| (board[peer] & board[cell]).is_empty());
    BoardState {
        solved: Cell::all().all(|cell| board[cell].len() == 1),
        sane: Cell::all().all(|cell| board[cell].len() > 1 || (board[cell].len() == 1 && is_alone(cell))),
    }
}

fn visit(board: &mut Board, unit: Unit) {
    let cells = unit.cells();
    let having = |board: &Board, test: &dyn Fn(Candidates) -> bool| -> Vec<Cell> {
        cells.iter().copied().filter(|&cell| test(board[cell])).collect()
    };
    let holders = |board: &Board, digit: Digit| having(board, &|cell| cell.contains(digit));
    let union = |board: &Board, group: &[Cell]| group.iter().map(|&cell| board[cell]).collect::<Candidates>();
    let claim = |board: &mut Board, digits: Candidates, group: &[Cell]| {
        let before = *board;
        for &cell in cells.iter().filter(|cell| !group.contains(cell)) {
            board[cell] -= digits;
        }
        *board != before
    };

    let fixed = having(board, &|cell| cell.len() == 1);
    claim(board, union(board, &fixed), &fixed);

    for digit in (!union(board, &having(board, &|cell| cell.len() == 1))).iter() {
        if let [cell] = having(board, &|cell| cell.len() > 1 && cell.contains(digit))[..] {
            board[cell] = digit.into();
        }
    }

    let twice: Vec<_> = Digit::ALL.into_iter().filter(|&digit| holders(board, digit).len() == 2).collect();
    if let [a, b] = twice[..]
        && holders(board, a) == holders(board, b)
    {
        for cell in holders(board, a).into_iter() {
            board[cell] = Candidates::only(a) | b;
        }
    }

    for (i, &first) in cells.iter().enumerate() {
        for &second in &cells[i + 1..] {
            if board[first].len() == 2 && board[second] == board[first] {
                claim(board, board[first], &[first, second]);
            }
        }
    }

    for &full in cells {
        let group = having(board, &|cell| cell.is_subset(board[full]));
        if board[full].len() == 3 && group.len() >= 3 {
            claim(board, board[full], &group);
        }
    }

    for digit in Digit::ALL.into_iter().filter(|_| unit.kind() == UnitKind::Box) {
        let holders = holders(board, digit);
        if matches!(holders.len(), 2 | 3) && holders.iter().any(|&cell| board[cell].len() > 1) {
            for line in &holders[0].units()[..2] {
                if holders.iter().all(|cell| line.cells().contains(cell)) {
                    for cell in (line.cell_set() - unit.cell_set()).iter() {
                        board[cell] -= digit;
                    }
                }
            }
        }
    }

    for size in [3, 4] {
        let list = having(board, &|cell| (2..=size).contains(&cell.len()));
        let members = |mask: usize| list.iter().enumerate().filter(move |(i, _)| mask >> i & 1 == 1).map(|(_, &c)| c);
        let masks = if list.len() <= 5 { 0..1 << list.len() } else { 0..0 };
        let mut groups: Vec<Vec<Cell>> = masks.map(|mask| members(mask).collect()).collect();
        groups.retain(|group| group.len() == size && union(board, group).len() == size);
        groups.sort();
        if size == 3 {
            groups.reverse();
        }
        groups.iter().any(|group| claim(board, union(board, group), group));
    }
}
