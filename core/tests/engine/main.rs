//! Holds every method at every SIMD level, the one-lane search at every size, and a bare node, against the reference solver.

mod counts;
mod effort;
mod hand_overs;
mod puzzles;
mod stack;
#[path = "../support/mod.rs"]
mod support;

use std::ops::ControlFlow;

use ninefold_core::engine::{Method, Node, OpenCell, Progress, Puzzles, Search, Simd, Sizes, Solver};
use ninefold_core::{Answer, Board, Candidates, Cell, Count, Digit, Goal, Grid, Outcome, Query, lab};
use proptest::prelude::*;
use puzzles::{any_grid, draw, part_of_a_solution, pencilmarks};
use support::{grid, reference, seeded, true_solutions};

/// Grids that are hard in different ways, and how many solutions each has.
const STUBBORN: [(&str, u64); 5] = [
    // From Peter Norvig's "Solving Every Sudoku Puzzle".
    (".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........", 0),
    (".....6....59.....82....8....45........3........6..3.54...325..6..................", 1000),
    // Steve Jacobson's l4-19.
    ("000000001003650000080000960040000806007005203900000070004000030000972500500000000", 1),
    ("11...............................................................................", 0),
    (".................................................................................", 1000),
];

fn solvers() -> impl Iterator<Item = Solver> {
    Simd::ALL.into_iter().filter_map(Solver::with_simd)
}

fn vector_solvers() -> impl Iterator<Item = Solver> {
    solvers().filter(|solver| solver.simd() != Simd::Scalar)
}

fn by_method(solver: Solver, method: Method, puzzles: Puzzles, query: impl Into<Query>) -> Vec<Answer> {
    let mut answers = vec![Answer::UNKNOWN; puzzles.len()];
    solver.run_by(Some(method), &mut [], puzzles, query.into(), &mut answers);
    answers
}

/// The answers of every level to the whole batch, by its own choice and by each method, and to each puzzle alone; and
/// the answers of the one-lane search.
fn every_way(puzzles: Puzzles, query: impl Into<Query>) -> Vec<(String, Vec<Answer>)> {
    let query = query.into();
    let boards: Vec<Board> = (0..puzzles.len()).filter_map(|index| puzzles.board(index)).collect();
    let mut ways = Vec::new();
    for solver in solvers() {
        let mut answers = vec![Answer::UNKNOWN; puzzles.len()];
        solver.run(puzzles, query, &mut answers);
        ways.push((format!("{:?}, as a batch", solver.simd()), answers));
        for method in Method::ALL.into_iter().filter(|_| solver.simd() != Simd::Scalar) {
            ways.push((format!("{:?}, by {method:?}", solver.simd()), by_method(solver, method, puzzles, query)));
        }
        let way = format!("{:?}, alone", solver.simd());
        let alone = boards.iter().map(|board| solver.enumerate(board, query, |_| ControlFlow::Continue(())));
        ways.push((way, alone.collect()));
    }
    for room in [0, 1, 3, 100] {
        let answers = boards.iter().map(|board| *Search::new(board, query, vec![Board::OPEN; room]).finish());
        ways.push((format!("{room} spare boards"), answers.collect()));
    }
    ways
}

fn assert_every_way<T: PartialEq + std::fmt::Debug>(puzzles: Puzzles, goal: Goal, read: fn(&Answer) -> T, want: &[T]) {
    for (way, answers) in every_way(puzzles, goal) {
        for (index, (answer, want)) in answers.iter().zip(want).enumerate() {
            assert_eq!(&read(answer), want, "{goal:?}, {way}: {:?}", puzzles.board(index));
        }
    }
}

fn count_of(found: u64, limit: u64) -> Count {
    if found >= limit { Count::AtLeast(limit) } else { Count::Exactly(found) }
}

fn true_outcome(board: &Board) -> Outcome {
    match true_solutions(board, 2)[..] {
        [] => Outcome::None,
        [only] => Outcome::Unique(only),
        _ => {
            let least = reference::least(&board.cells().map(Candidates::bits)).unwrap();
            Outcome::Multiple(Grid::from_values(least).unwrap())
        }
    }
}

/// Up to `limit` solutions, in the order in which a GPU thread that guesses by `choose` would meet them.
fn search_bare_node(board: &Board, choose: fn(&Sizes) -> OpenCell, limit: u64) -> Vec<Grid> {
    let mut branches = vec![Node::from(board)];
    let mut solutions = Vec::new();
    while let Some(mut node) = branches.pop().filter(|_| (solutions.len() as u64) < limit) {
        match node.infer() {
            Progress::Changing => branches.push(node),
            Progress::Stalled(sizes) => branches.extend([node.split(choose(&sizes)), node]),
            Progress::Solved => solutions.push(node.solution()),
            Progress::Dead => {}
        }
    }
    solutions
}

fn agrees_with_reference(puzzles: Puzzles, limit: u64) {
    let boards: Vec<Board> = (0..puzzles.len()).filter_map(|index| puzzles.board(index)).collect();
    let outcomes: Vec<_> = boards.iter().map(true_outcome).collect();
    assert_every_way(puzzles, Goal::Solve, Answer::outcome, &outcomes);

    let found = boards.iter().map(|board| true_solutions(board, limit as usize).len() as u64);
    let counts: Vec<_> = found.map(|found| count_of(found, limit)).collect();
    assert_every_way(puzzles, Goal::Count(limit), Answer::count, &counts);

    for ((board, count), outcome) in boards.iter().zip(counts).zip(&outcomes) {
        let found = search_bare_node(board, Sizes::most_telling, limit);
        assert_eq!(count_of(found.len() as u64, limit), count, "a bare node: {board:?}");
        let in_order = match search_bare_node(board, Sizes::first_open, 2)[..] {
            [] => Outcome::None,
            [only] => Outcome::Unique(only),
            [least, ..] => Outcome::Multiple(least),
        };
        assert_eq!(in_order, *outcome, "a bare node: {board:?}");
    }

    for (way, answers) in every_way(puzzles, Goal::Any) {
        for ((answer, board), outcome) in answers.iter().zip(&boards).zip(&outcomes) {
            let solves = answer.solution().map(|solution| solution.is_solved() && board.allows(solution));
            assert_eq!(solves, (*outcome != Outcome::None).then_some(true), "{way}: {board:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn grids_get_the_reference_answers(grids in prop::collection::vec(any_grid(), 0..70), limit in 1..40u64) {
        agrees_with_reference(grids[..].into(), limit);
    }

    #[test]
    fn pencilmarks_get_the_reference_answers(boards in prop::collection::vec(pencilmarks(), 1..40), limit in 1..40u64) {
        agrees_with_reference(boards[..].into(), limit);
    }

    #[test]
    fn each_solution_is_enumerated_once(puzzle in part_of_a_solution(29..=34)) {
        let board = Board::from(&puzzle);
        let want = true_solutions(&board, usize::MAX);
        let mut ways = vec![puzzle.solutions().collect(), Search::new(&board, Goal::Count(u64::MAX), []).collect()];
        ways.push(search_bare_node(&board, Sizes::most_telling, u64::MAX));
        for solver in solvers() {
            let mut found = Vec::new();
            solver.enumerate(&board, Goal::Count(u64::MAX), |solution| {
                found.push(*solution);
                ControlFlow::Continue(())
            });
            ways.push(found);
        }
        for mut found in ways {
            found.sort();
            prop_assert_eq!(&found, &want);
        }
    }

    #[test]
    fn propagation_reaches_the_labs_fixed_point(grids in prop::collection::vec(any_grid(), 40)) {
        let by_cell = |puzzle| {
            let mut board = Board::from(puzzle);
            lab::propagate(&mut board);
            match Cell::all().map(|cell| board[cell].len()).collect::<Vec<_>>() {
                sizes if sizes.contains(&0) => Outcome::None,
                sizes if sizes == [1; 81] => Outcome::Unique(board.singles()),
                _ => Outcome::GaveUp,
            }
        };
        let want: Vec<_> = grids.iter().map(by_cell).collect();
        for (puzzle, outcome) in grids.iter().zip(&want).filter(|(_, outcome)| **outcome != Outcome::GaveUp) {
            prop_assert_eq!(*outcome, true_outcome(&puzzle.into()));
        }
        assert_every_way(grids[..].into(), Goal::Propagate, Answer::outcome, &want);
    }

    #[test]
    fn too_few_guesses_give_up_and_never_mislead(grids in prop::collection::vec(any_grid(), 30), most in 0..12u64) {
        let truth: Vec<_> = grids.iter().map(|puzzle| true_outcome(&puzzle.into())).collect();
        for (way, answers) in every_way(grids[..].into(), Query::new(Goal::Solve).max_guesses(most)) {
            for (answer, truth) in answers.iter().zip(&truth) {
                prop_assert!(answer.guesses() <= most);
                let gave_up = answer.count() == Count::GaveUp && answer.guesses() == most;
                prop_assert_eq!(answer.outcome(), if gave_up { Outcome::GaveUp } else { *truth }, "{}", way);
            }
        }
    }

    #[test]
    fn pauses_change_nothing(puzzle in part_of_a_solution(20..=30), steps in 1..9u32) {
        let mut sliced = Search::new(&puzzle, Goal::Solve, [Board::OPEN; 2]);
        let mut whole = sliced.clone();
        prop_assert_eq!(sliced.advance(1), None);
        while sliced.advance(steps).is_none() {}
        prop_assert_eq!(sliced.advance(0), Some(whole.finish()));
    }
}

/// A bound on guesses, not on time: a search that had lost its way would need millions.
#[test]
fn stubborn_grids_end_soon() {
    let grids = STUBBORN.map(|(line, _)| grid(line));
    let want = STUBBORN.map(|(_, found)| count_of(found, 1000));
    for (way, answers) in every_way(grids[..].into(), Query::new(Goal::Count(1000)).max_guesses(50_000)) {
        assert_eq!(answers.iter().map(Answer::count).collect::<Vec<_>>(), want, "{way}");
    }
}

/// Each hides a miscount that guesses alone would take millions to prove.
#[test]
fn pigeonholes_and_fish_end_soon() {
    let without = |struck: &dyn Fn(Cell, Digit) -> bool| {
        let mut board = Board::OPEN;
        for (cell, digit) in Cell::all().flat_map(|cell| Digit::ALL.map(|digit| (cell, digit))) {
            if struck(cell, digit) {
                board[cell] -= digit;
            }
        }
        board
    };
    // Seven cells of a row, a column and a box share six digits. Then five rows hold their 1s in four columns.
    let boards = [
        without(&|cell, digit| cell.row() == 8 && cell.column() % 4 != 3 && digit.get() > 6),
        without(&|cell, digit| cell.column() == 8 && cell.row() % 4 != 3 && digit.get() > 6),
        without(&|cell, digit| {
            cell.row() > 5 && cell.column() > 5 && cell.row() + cell.column() != 15 && digit.get() > 6
        }),
        without(&|cell, digit| cell.row() % 2 == 0 && cell.column() % 2 == 0 && digit == Digit::D1),
    ];
    for (way, answers) in every_way(boards[..].into(), Query::new(Goal::Solve).max_guesses(3000)) {
        assert_eq!(answers.iter().map(Answer::outcome).collect::<Vec<_>>(), [Outcome::None; 4], "{way}");
    }
}

/// In reading order, these lead into large parts of the tree that hold no solution.
#[test]
fn the_least_solution_is_found_past_traps() {
    let grids = [
        grid("..........52....................7..............7..8...3........81.5.....5....1..."),
        grid("...........4......7.8................5....9.............1......4.7.............4."),
    ];
    let want = grids.map(|puzzle| true_outcome(&(&puzzle).into()));
    for (way, answers) in every_way(grids[..].into(), Query::new(Goal::Solve).max_guesses(20_000)) {
        assert_eq!(answers.iter().map(Answer::outcome).collect::<Vec<_>>(), want, "{way}");
    }
}

/// Every unit has three cells that hold just 1 or 2, and no 9; but no cell is ever emptied.
#[test]
fn propagation_leaves_open_what_only_counting_refutes() {
    let mut board = Board::from(&true_solutions(&Board::OPEN, 1)[0]);
    let holds = |cell, digits: &[Digit]| digits.iter().any(|&digit| board[cell].contains(digit));
    let open: Vec<_> = Cell::all().filter(|&cell| holds(cell, &[Digit::D1, Digit::D2, Digit::D9])).collect();
    open.into_iter().for_each(|cell| board[cell] = Candidates::only(Digit::D1) | Digit::D2);
    assert_every_way((&board).into(), Goal::Propagate, Answer::outcome, &[Outcome::GaveUp]);
    assert_every_way((&board).into(), Goal::Solve, Answer::outcome, &[Outcome::None]);
}

/// Each is full, and breaks one kind of unit only.
#[test]
fn a_full_grid_is_held_to_its_rows_columns_and_boxes() {
    let solution = true_solutions(&Board::OPEN, 1)[0];
    let swapped = |a: Cell, b: Cell| {
        let mut grid = solution;
        grid.set(a, solution.get(b));
        grid.set(b, solution.get(a));
        grid
    };
    let latin_square = Grid::from_fn(|cell| Some(Digit::ALL[(cell.row() + cell.column()) % 9]));
    let grids = [swapped(Cell::R1C1, Cell::R2C1), swapped(Cell::R1C1, Cell::R1C2), latin_square];
    assert!(grids.iter().all(|grid| true_outcome(&grid.into()) == Outcome::None));
    agrees_with_reference(grids[..].into(), 2);
}

#[test]
fn the_empty_grid_has_the_least_solution_of_all() {
    let least = grid("123456789456789123789123456214365897365897214897214365531642978642978531978531642");
    assert_every_way((&Grid::EMPTY).into(), Goal::Solve, Answer::outcome, &[Outcome::Multiple(least)]);
}

#[test]
fn deep_searches_count_distinct_solutions() {
    let grids = [Grid::EMPTY; 100];
    assert_every_way(grids[..].into(), Goal::Count(20), Answer::count, &[Count::AtLeast(20); 100]);
    for solver in solvers() {
        let mut found = std::collections::HashSet::new();
        solver.enumerate(&Board::OPEN, Goal::Count(20_000), |solution| {
            assert!(solution.is_solved() && found.insert(*solution));
            ControlFlow::Continue(())
        });
        assert_eq!(found.len(), 20_000);
    }
}

/// A batch that opens with such puzzles is searched another way, which must be right for every kind.
#[test]
fn a_batch_of_puzzles_with_several_solutions_may_hold_others() {
    let kinds = (prop::collection::vec(part_of_a_solution(24..=27), 40), prop::collection::vec(any_grid(), 220));
    let (several, others) = draw(kinds);
    agrees_with_reference([several, others].concat()[..].into(), 2);
}

#[test]
fn a_visitor_ends_the_search() {
    for solver in solvers() {
        let answer = solver.enumerate(&Board::OPEN, Goal::Count(u64::MAX), |_| ControlFlow::Break(()));
        assert_eq!(answer.count(), Count::AtLeast(1));
    }
}

#[test]
fn a_batch_may_outnumber_a_word() {
    let solution = true_solutions(&Board::OPEN, 1)[0];
    let mut clashing = solution;
    clashing.set(Cell::R1C1, solution.get(Cell::R1C2));
    let is_solvable = |index: usize| !index.is_multiple_of(7);
    let grids: Vec<_> = (0..70_000).map(|index| if is_solvable(index) { solution } else { clashing }).collect();
    let mut answers = vec![Answer::UNKNOWN; grids.len()];
    Solver::new().run(&grids[..], Goal::Solve, &mut answers);
    for (index, answer) in answers.iter().enumerate() {
        assert_eq!(answer.outcome(), if is_solvable(index) { Outcome::Unique(solution) } else { Outcome::None });
    }
}

#[test]
#[should_panic = "an answer for each puzzle"]
fn a_batch_needs_as_many_answers_as_puzzles() {
    Solver::new().run(&[Grid::EMPTY; 3], Goal::Any, &mut [Answer::UNKNOWN; 2]);
}

/// CI also runs this on emulated processors that lack the wider levels.
#[test]
#[cfg(all(feature = "simd", feature = "std"))]
fn the_levels_are_those_of_the_processor() {
    #[cfg(target_arch = "x86_64")]
    {
        assert_eq!(Simd::Avx2.is_available(), is_x86_feature_detected!("avx2"));
        assert_eq!(Simd::Sse.is_available(), is_x86_feature_detected!("sse4.2"));
    }
    assert_eq!(Simd::Neon.is_available(), cfg!(target_arch = "aarch64"));
    assert_eq!(Simd::Wasm.is_available(), cfg!(all(target_arch = "wasm32", target_feature = "simd128")));
    assert_eq!(Simd::ALL.into_iter().find(|simd| simd.is_available()), Some(Solver::new().simd()));
}
