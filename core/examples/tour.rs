//! Makes a puzzle, or takes the one on the command line, and solves, rates and explains it.
//!
//! ```sh
//! cargo run -p ninefold-core --example tour [PUZZLE]
//! ```

use std::error::Error;
use std::process::ExitCode;

use ninefold_core::Grid;
use ninefold_core::craft::{self, Request, Symmetry};
use ninefold_core::logic::{self, Level, Steps};
use ninefold_core::print::Drawn;

fn main() -> ExitCode {
    match tour() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn tour() -> Result<(), Box<dyn Error>> {
    let puzzle: Grid = match std::env::args().nth(1) {
        Some(text) => text.parse()?,
        None => {
            let request = Request { level: Some(Level::Hard), symmetry: Symmetry::Rotate180, ..Request::default() };
            craft::generate(request, 1)?.puzzle
        }
    };
    println!("{}", Drawn::new(&puzzle));

    let Some(solution) = puzzle.solve().unique() else {
        return Err(format!("the puzzle has {} solutions, not one", puzzle.count(1000)).into());
    };
    println!("Solution: {solution}");
    println!("Rating:   {}", logic::rate(&puzzle)?);
    println!("Minimal:  {}", craft::minimize(&puzzle)?);

    println!("The first steps:");
    for step in Steps::new(&puzzle)?.take(3) {
        println!("  {step}");
    }
    Ok(())
}
