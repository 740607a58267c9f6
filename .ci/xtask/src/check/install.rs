//! Installs the command as users do, and tries it outside the checkout.

use std::path::Path;

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::tools;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The crates that would be published.
const CRATES: [&str; 3] = ["ninefold-core", "ninefold-gpu-kernel", "ninefold"];

/// The program stays in `target/installed`, for `.ci/run` to use.
pub fn from_git() -> Result<()> {
    let sh = tools::shell()?;
    let root = tools::root();
    let installed = root.join("target/installed");
    let commit = cmd!(sh, "git rev-parse HEAD").read()?;
    let outside = sh.create_temp_dir()?;
    sh.change_dir(outside.path());
    cmd!(sh, "cargo install -q --locked --force --root {installed} --git file://{root} --rev {commit}")
        .args(["--features", "cuda", "ninefold"])
        .run()?;
    let sudoku = installed.join("bin/sudoku");
    solves_a_file(&sh, &sudoku)?;
    works_under_gnu_parallel(&sh, &sudoku)
}

pub fn from_packages() -> Result<()> {
    let sh = tools::shell()?;
    let packages = tools::root().join("target/package");
    sh.remove_path(&packages)?;
    cmd!(sh, "cargo package -q --no-verify --allow-dirty")
        .args(CRATES.map(|name| format!("--package={name}")))
        .run()?;

    let outside = sh.create_temp_dir()?;
    sh.change_dir(outside.path());
    for name in CRATES {
        // A package's files have a fixed date, so without `-m` Cargo could take an earlier build for theirs.
        cmd!(sh, "tar -xmf {packages}/{name}-{VERSION}.crate").run()?;
        for file in ["LICENSE-APACHE", "LICENSE-MIT", "README.md"] {
            let packaged = sh.read_file(format!("{name}-{VERSION}/{file}"))?;
            ensure!(packaged == sh.read_file(tools::root().join(file))?, "the {file} of {name} is not the project's");
        }
    }

    // No registry has the crates that the command needs, so they are taken from their packages.
    let patches = ["ninefold-core", "ninefold-gpu-kernel"]
        .map(|name| format!("--config=patch.crates-io.{name}.path='{}/{name}-{VERSION}'", outside.path().display()));
    for name in ["ninefold-core", "ninefold"] {
        // Listing the doctests fails if a package lacks a page that they include.
        let manifest = format!("{name}-{VERSION}/Cargo.toml");
        let patches = if name == "ninefold" { &patches[..] } else { &[] };
        cmd!(sh, "cargo test -q --doc --no-default-features --manifest-path {manifest} {patches...} -- --list")
            .read()?;
    }
    cmd!(sh, "cargo install -q --root . --path ninefold-{VERSION} {patches...}").run()?;
    solves_a_file(&sh, &outside.path().join("bin/sudoku"))
}

fn solves_a_file(sh: &Shell, sudoku: &Path) -> Result<()> {
    let lab = sh.read_file(tools::root().join("puzzles/lab.csv"))?;
    sh.write_file("lab.csv", &lab)?;
    let solutions = lab.lines().skip(1).filter_map(|row| row.split(',').nth(1));
    ensure!(cmd!(sh, "{sudoku} solve lab.csv").read()?.lines().eq(solutions), "{} is wrong", sudoku.display());
    Ok(())
}

/// Spreading a file over workers, as docs/cli.md shows, gives the output of one run.
fn works_under_gnu_parallel(sh: &Shell, sudoku: &Path) -> Result<()> {
    let parallel = ["--will-cite", "--pipepart", "--keep-order", "--block", "50k"];
    cmd!(sh, "{sudoku} generate -n 5000 --seed 1 --output puzzles.txt").run()?;
    let spread = cmd!(sh, "parallel {parallel...} -a puzzles.txt {sudoku} solve --threads 1").read()?;
    ensure!(spread == cmd!(sh, "{sudoku} solve puzzles.txt").read()?, "GNU parallel changes the output");

    // A CSV differs only in that each block repeats the header.
    cmd!(sh, "{sudoku} convert --to csv puzzles.txt --output puzzles.csv").run()?;
    let solve = ["solve", "--threads", "1", "--format", "csv"];
    let whole = cmd!(sh, "{sudoku} {solve...} puzzles.csv").read()?;
    let spread = cmd!(sh, "parallel {parallel...} --header : -a puzzles.csv {sudoku} {solve...}").read()?;
    let rows = spread.lines().filter(|&row| Some(row) != whole.lines().next());
    ensure!(rows.eq(whole.lines().skip(1)), "GNU parallel changes a CSV's rows");
    Ok(())
}
