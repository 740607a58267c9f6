//! The `sudoku` command.

fn main() -> std::process::ExitCode {
    ninefold::cli::main(std::env::args_os().collect())
}
