//! A plain reading of each reason against the board that it speaks of.

use ninefold_core::logic::{Candidate, Effect, Need, Reason, Step, Technique};
use ninefold_core::{Board, Candidates, Cell, CellSet, Digit, Unit};

pub fn holds(step: &Step, board: &Board) -> bool {
    let places = |digit, unit: Unit| homes(board, digit) & unit.cell_set();
    let digits_of = |cells: CellSet| cells.iter().map(|cell| board[cell]).collect::<Candidates>();
    let victims: Vec<Candidate> = match step.effect {
        Effect::Place(_) => Vec::new(),
        Effect::Remove(removals) => removals.iter().collect(),
    };
    match &step.reason {
        Reason::Single(need) => ways(board, *need).into_iter().map(Effect::Place).eq([step.effect]),
        &Reason::Locked { digit, unit, cells, cover, .. } => {
            places(digit, unit) == cells && within(cells, cover.cell_set()) && victims.iter().all(|v| v.digit == digit)
        }
        &Reason::NakedSubset { unit, cells, digits } => {
            within(cells, unit.cell_set()) && digits_of(cells) == digits && cells.len() == digits.len()
        }
        &Reason::HiddenSubset { unit, cells, digits } => {
            digits.iter().map(|digit| places(digit, unit)).collect::<CellSet>() == cells && cells.len() == digits.len()
        }
        Reason::Fish { digit, lines, covers, cells } => {
            let all = |units: &[Unit]| units.iter().map(|&unit| places(*digit, unit)).collect::<CellSet>();
            lines.len() == covers.len() && all(lines) == *cells && within(*cells, all(covers))
        }
        Reason::StrongLinks { digit, links, closed } => {
            let ends: Vec<CellSet> = links.iter().flat_map(|link| link.ends()).collect();
            let sees = |a: &CellSet, b: &CellSet| a.iter().all(|cell| within(*b, cell.peers()));
            links.iter().all(|link| link.ends().into_iter().collect::<CellSet>() == places(*digit, link.unit))
                && proves(&ends, *closed, sees, victims.iter().map(|victim| victim.cell.into()))
        }
        &Reason::Wing { cells, digits, pair, own, linked } => {
            Unit::ALL.iter().any(|unit| within(cells, unit.cell_set()))
                && (digits_of(cells), cells.len() + 1, board[pair], own.len()) == (digits, digits.len(), own, 2)
                && linked.iter().all(|digit| within(homes(board, digit) & cells, pair.peers()))
        }
        Reason::Deadly { cells, extras, .. } => {
            let mut bare = *board;
            for extra in extras.iter() {
                bare[extra.cell] -= extra.digit;
            }
            let twice = |cell: Cell, digit| {
                cell.units().iter().all(|unit| (homes(&bare, digit) & unit.cell_set() & *cells).len() == 2)
            };
            cells.iter().all(|cell| bare[cell].len() == 2 && bare[cell].iter().all(|digit| twice(cell, digit)))
        }
        Reason::Chain { candidates, closed } => {
            candidates.chunks(2).all(|link| is_strong(board, link))
                && proves(candidates, *closed, excludes, victims.into_iter())
        }
        Reason::Forcing { need, candidates } => {
            let branches: Vec<_> = candidates.split_inclusive(|candidate| victims == [*candidate]).collect();
            let is_chain = |branch: &&[Candidate]| {
                branch.chunks(2).all(|link| excludes(&link[0], &link[1]))
                    && branch[1..].chunks_exact(2).all(|link| is_strong(board, link))
                    && branch.ends_with(&victims)
            };
            branches.iter().map(|branch| branch[0]).eq(ways(board, *need)) && branches.iter().all(is_chain)
        }
        Reason::Contradiction { forced, unmet } => {
            let mut board = *board;
            match step.effect {
                Effect::Place(placed) => board[placed.cell] -= placed.digit,
                Effect::Remove(_) => place(&mut board, victims[0]),
            }
            let mut follows = |&(candidate, need): &(Candidate, Need)| {
                let alone = ways(&board, need) == [candidate];
                place(&mut board, candidate);
                alone
            };
            forced.iter().all(&mut follows) && ways(&board, *unmet).is_empty()
        }
        Reason::Search => victims.is_empty(),
        other => panic!("{other:?} has no check"),
    }
}

/// Whether a step's cells are among those that its sentence gives as the reason. Some sentences speak of units instead.
pub fn names_its_cells(step: &Step) -> bool {
    let sentence = step.to_string();
    let (_, reason) = sentence.split_once(": ").unwrap();
    let named: CellSet =
        reason.split(|c: char| !c.is_alphanumeric()).filter_map(|word| word.parse::<Cell>().ok()).collect();
    match step.reason {
        Reason::Single(_) | Reason::Fish { .. } => true,
        Reason::Deadly { .. } => step.technique == Technique::Bug || within(step.cells(), named),
        // It ends with the need that is left without a way, which may be a cell's.
        Reason::Contradiction { .. } => within(step.cells(), named) && (named - step.cells()).len() <= 1,
        _ => step.cells() == named,
    }
}

/// Whether the ends of strong links join up, and each victim is excluded by two of which one must be true.
fn proves<T>(ends: &[T], closed: bool, sees: impl Fn(&T, &T) -> bool, mut victims: impl Iterator<Item = T>) -> bool {
    let joins: Vec<[&T; 2]> = ends[1..].chunks_exact(2).map(|join| [&join[0], &join[1]]).collect();
    let outer = [&ends[0], &ends[ends.len() - 1]];
    let certain = if closed { [&joins[..], &[outer]].concat() } else { vec![outer] };
    joins.iter().all(|[a, b]| sees(a, b))
        && closed == sees(outer[0], outer[1])
        && victims.all(|victim| certain.iter().any(|pair| pair.iter().all(|end| sees(&victim, end))))
}

fn homes(board: &Board, digit: Digit) -> CellSet {
    Cell::all().filter(|&cell| board[cell].contains(digit)).collect()
}

fn within(cells: CellSet, others: CellSet) -> bool {
    (cells - others).is_empty()
}

fn ways(board: &Board, need: Need) -> Vec<Candidate> {
    need.ways().iter().copied().filter(|way| board[way.cell].contains(way.digit)).collect()
}

fn excludes(a: &Candidate, b: &Candidate) -> bool {
    a != b && (a.cell == b.cell || a.digit == b.digit && a.cell.peers().contains(b.cell))
}

fn is_strong(board: &Board, link: &[Candidate]) -> bool {
    let a = link[0];
    let b = link[1];
    let alone_in = |unit: &Unit| homes(board, a.digit) & unit.cell_set() == CellSet::from(a.cell) | b.cell;
    if a.cell == b.cell {
        board[a.cell] == Candidates::from(a.digit) | b.digit
    } else {
        a.digit == b.digit && a.cell.units().iter().any(alone_in)
    }
}

fn place(board: &mut Board, Candidate { cell, digit }: Candidate) {
    for peer in cell.peers().iter() {
        board[peer] -= digit;
    }
    board[cell] = digit.into();
}
