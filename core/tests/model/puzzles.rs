use ninefold_core::{Board, Grid, Puzzle, PuzzleBuf, Puzzles};

use crate::support::{PUZZLE, SOLUTION, grid};

#[test]
fn any_container_of_grids_or_boards_is_a_batch() {
    let grids = [grid(PUZZLE), Grid::EMPTY];
    let boards = grids.map(Board::from);
    assert_eq!(
        [Puzzles::from(&grids), Puzzles::from(&grids[..]), Puzzles::from(&grids.to_vec())],
        [Puzzles::Givens(&grids); 3]
    );
    assert_eq!([Puzzles::from(&boards), Puzzles::from(&Box::<[_]>::from(boards))], [Puzzles::Pencilmarks(&boards); 2]);
    assert_eq!(Puzzles::from(&Puzzle::from(grids[0])), Puzzles::Givens(&grids[..1]));
    assert_eq!(Puzzles::from(&Puzzle::from(boards[0])), Puzzles::Pencilmarks(&boards[..1]));
}

#[test]
fn a_batch_is_indexed_as_a_slice_is() {
    let grids = [Grid::EMPTY, grid(PUZZLE), grid(&PUZZLE.replacen('3', "4", 1))];
    let boards = grids.map(Board::from);
    for batch in [Puzzles::from(&grids), Puzzles::from(&boards)] {
        let givens = |part: Puzzles| part.iter().map(|puzzle| puzzle.givens()).collect::<Vec<_>>();
        assert_eq!(batch.get(1..=1).map(givens).unwrap(), grids[1..=1]);
        assert_eq!(batch.get(..).map(givens).unwrap(), grids);
        assert_eq!(
            [batch.get(3..), batch.get(2..), batch.get(2..4)].map(|part| part.map(|part| part.is_empty())),
            [Some(true), Some(false), None]
        );
        assert_eq!([1, 3].map(|index| batch.board(index)), [Some(boards[1]), None]);
        assert_eq!([0, 1, 2, 3].map(|index| batch.is_solved_by(index, &grid(SOLUTION))), [true, true, false, false]);
    }
}

#[test]
fn an_owned_batch_turns_to_boards_at_its_first_pencilmarks() {
    let mut batch = PuzzleBuf::<Vec<_>, Vec<_>>::default();
    assert!(batch.is_empty());
    batch.push(grid(PUZZLE));
    assert_eq!(batch.as_puzzles(), Puzzles::Givens(&[grid(PUZZLE)]));
    batch.push(Board::OPEN);
    batch.push(grid(SOLUTION));
    assert_eq!(Puzzles::from(&batch), Puzzles::Pencilmarks(&[grid(PUZZLE).into(), Board::OPEN, grid(SOLUTION).into()]));
    assert_eq!((batch.len(), batch.is_empty()), (3, false));
}
