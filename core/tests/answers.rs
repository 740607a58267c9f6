//! How an answer reads, whatever its goal. `engine` checks that the answers are right.

mod support;

use ninefold_core::engine::Simd;
use ninefold_core::{Answer, Board, Count, Goal, Grid, Outcome, Query, Search, Solver, Verdict};
use support::{PUZZLE, SOLUTION, grid, true_solutions};

fn clashing() -> Grid {
    grid(&format!("11{}", ".".repeat(79)))
}

fn verdicts(query: impl Into<Query>) -> [Verdict; 3] {
    let mut answers = [Answer::UNKNOWN; 3];
    Solver::new().run(&vec![grid(PUZZLE), Grid::EMPTY, clashing()], query, &mut answers);
    answers.map(|answer| answer.verdict())
}

#[test]
fn only_a_search_that_misses_its_goal_has_given_up() {
    use Verdict::{GaveUp, Multiple, NoSolution, Solved, Unique};
    assert_eq!(verdicts(Goal::Solve), [Unique, Multiple, NoSolution]);
    assert_eq!(verdicts(Goal::Count(5)), [Unique, Multiple, NoSolution]);
    assert_eq!(verdicts(Goal::Any)[1..], [Solved, NoSolution]);
    assert_eq!(verdicts(Query::new(Goal::Any).max_guesses(0))[1..], [GaveUp, NoSolution]);
    assert_eq!(Search::new(&Grid::EMPTY, Goal::Any, []).finish().verdict(), Solved);
    assert_eq!([Count::Exactly(2), Count::AtLeast(0)].map(Count::verdict), [Multiple, GaveUp]);
}

#[test]
fn only_a_unique_outcome_has_a_unique_solution() {
    let solution = grid(SOLUTION);
    let outcomes = [Outcome::Unique(solution), Outcome::Multiple(solution), Outcome::None, Outcome::GaveUp];
    assert_eq!(outcomes.map(Outcome::unique), [Some(solution), None, None, None]);
    assert_eq!(outcomes.map(Outcome::solution), [Some(solution), Some(solution), None, None]);
    let texts = [&format!("unique {SOLUTION}"), &format!("multiple {SOLUTION}"), "none", "gave-up"];
    assert_eq!(outcomes.map(|outcome| outcome.to_string()), texts);
}

#[test]
fn a_count_shows_whether_it_is_exact() {
    let counts = [Count::Exactly(12), Count::AtLeast(1000), Count::GaveUp];
    assert_eq!(counts.map(Count::exact), [Some(12), None, None]);
    assert_eq!(counts.map(|count| count.to_string()), ["12", "1000+", "gave-up"]);
    assert_eq!(
        [Goal::Solve, Goal::Any, Goal::Count(0), Goal::Count(7), Goal::Propagate].map(Goal::limit),
        [2, 1, 1, 7, 2]
    );
}

#[test]
fn answers_agree_unless_one_must_be_wrong() {
    let found = |count, grid| Answer::new(count, Some(grid), 0);
    let solved = found(Count::AtLeast(1), grid(SOLUTION));
    let solved_otherwise = found(Count::AtLeast(1), true_solutions(&Board::OPEN, 1)[0]);
    let unsolvable = Answer::new(Count::Exactly(0), None, 0);
    let pairs = [
        (solved, solved, Goal::Solve, true),
        (solved, solved_otherwise, Goal::Solve, false),
        (solved, found(Count::Exactly(1), grid(SOLUTION)), Goal::Solve, false),
        (solved, solved_otherwise, Goal::Any, true),
        (solved, found(Count::AtLeast(1), clashing()), Goal::Any, false),
        (solved, unsolvable, Goal::Any, false),
        (unsolvable, Answer::UNKNOWN, Goal::Solve, true),
        (unsolvable, Answer::UNKNOWN, Goal::Propagate, false),
    ];
    for (one, other, goal, agree) in pairs {
        assert_eq!(
            [one.agrees_with(&other, goal), other.agrees_with(&one, goal)],
            [agree; 2],
            "{goal}: {one:?}, {other:?}"
        );
    }
}

#[test]
fn a_vector_has_a_lane_for_every_sixteen_bits() {
    for (simd, bits) in
        [(Simd::Avx512, 512), (Simd::Avx2, 256), (Simd::Sse, 128), (Simd::Neon, 128), (Simd::Scalar, 16)]
    {
        assert_eq!(simd.lanes(), bits / 16, "{simd:?}");
    }
}
