//! The engine in vector registers, and the routes that work takes between its methods.

mod batch;
mod boxes;
mod count;
mod dive;
mod layouts;
mod lone;
mod macros;
mod memory;
mod triads;

use fearless_simd::Simd;

use super::ledger::{Ledger, Visitor};
use super::query::End;
use super::{Answer, Count, Goal, Method, Puzzles, Query};
pub use count::{run as count, useful_words};
pub use layouts::sum::Watcher;

/// With fewer puzzles than this, too many lanes would stand idle.
const FEWEST_FOR_LANES: usize = 12;
/// If so many puzzles at the start of a batch all have several solutions, the rest are taken to have them too.
const SAMPLE: usize = 4;

/// Answers one puzzle, for any goal but [`Goal::Propagate`].
#[inline(always)]
pub fn run_one<S: Simd>(simd: S, puzzle: Puzzles, query: Query, answer: &mut Answer, visitor: Option<Visitor>) {
    *answer = Answer::PUT_OFF;
    lone::run(simd, puzzle, 0, &mut Ledger::new(query, answer, visitor), &mut [], None);
}

/// Answers each puzzle, starting by `method`, or else by whatever suits the first few.
#[inline(never)]
pub fn run<S: Simd>(
    simd: S,
    puzzles: Puzzles,
    query: Query,
    answers: &mut [Answer],
    memory: &mut [u32],
    method: Option<Method>,
) {
    // Only a pool can hold its rounds back to propagation.
    let mut method = if query.goal == Goal::Propagate { Some(Method::Pool) } else { method };
    let mut done = 0;
    while method.is_none() && done < answers.len() {
        answers[done] = Answer::PUT_OFF;
        lone::run(simd, puzzles, done, &mut Ledger::new(query, &mut answers[done], None), memory, None);
        done += 1;
        if answers.len() - done >= FEWEST_FOR_LANES {
            method = suited_to(&answers[..done], query);
        }
    }
    for answers in answers[done..].chunks_mut(batch::MOST_PUZZLES) {
        let Some(puzzles) = puzzles.get(done..done + answers.len()) else { return };
        done += answers.len();
        match method {
            Some(Method::Pool) => batch::pool(simd, puzzles, query, answers),
            Some(Method::Sprint) => batch::sprint(simd, puzzles, query, answers),
            _ => answers.fill(Answer::PUT_OFF),
        }
        finish_alone(simd, puzzles, query, answers, memory, method);
    }
}

/// The method for the rest of a batch, if its first answers show which that is.
fn suited_to(first: &[Answer], query: Query) -> Option<Method> {
    let method = if first.iter().all(|answer| answer.count() == Count::AtLeast(2)) {
        // The least solution takes a walk anyway, and that often finds the verdict on its way.
        if query.goal == Goal::Solve { Method::Walk } else { Method::Sprint }
    } else if first.iter().all(|answer| answer.found >= lone::patience(query)) {
        Method::Walk
    } else {
        return Some(Method::Pool);
    };
    (first.len() >= SAMPLE).then_some(method)
}

/// Searches the puzzles that were put off, and finds the least solutions.
fn finish_alone<S: Simd>(
    simd: S,
    puzzles: Puzzles,
    query: Query,
    answers: &mut [Answer],
    memory: &mut [u32],
    method: Option<Method>,
) {
    let is_unfinished =
        |answer: &mut Answer| answer.end == End::PutOff || Ledger::new(query, answer, None).needs_least();
    let Some(first) = answers.iter_mut().position(is_unfinished) else { return };
    // Clearing memory takes as long as a few easy puzzles, so it is done once for them all.
    memory::with_memory::<{ memory::FOR_SUM }, _>(memory, |memory| {
        for (index, answer) in answers.iter_mut().enumerate().skip(first) {
            if is_unfinished(answer) {
                lone::run(simd, puzzles, index, &mut Ledger::new(query, answer, None), memory, method);
            }
        }
    });
}
