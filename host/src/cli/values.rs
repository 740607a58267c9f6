//! Parsers for the values of options. Types below this layer know nothing of clap, so their words are given here.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use ninefold_core::Verdict;
use ninefold_core::craft::Symmetry;
use ninefold_core::engine::Simd;
use ninefold_core::logic::Level;

use crate::backend::gpu::Kernel;
use crate::{input, report};

/// The user's seed, or else a new one on every run.
pub fn seed_or_random(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| RandomState::new().hash_one(()))
}

pub fn seconds(text: &str) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

/// The parser of an option that takes one of some words, each of which stands for a value.
fn one_of<T>(choices: impl IntoIterator<Item = (T, PossibleValue)>) -> impl TypedValueParser<Value = T>
where
    T: Copy + Send + Sync + 'static,
{
    let choices: Vec<_> = choices.into_iter().collect();
    let words: Vec<_> = choices.iter().map(|(_, word)| word.clone()).collect();
    PossibleValuesParser::new(words).try_map(move |text| {
        choices.iter().find(|(_, word)| word.matches(&text, true)).map(|&(value, _)| value).ok_or("no such value")
    })
}

fn word(name: &'static str, help: &'static str) -> PossibleValue {
    PossibleValue::new(name).help(help)
}

pub fn input_format() -> impl TypedValueParser<Value = input::Format> {
    use input::Format;
    one_of([
        (Format::Auto, word("auto", "Recognised by content")),
        (Format::Lines, word("line", "A puzzle on each line").aliases(["linear", "sukaku", "sdm"])),
        (Format::Csv, word("csv", "A puzzle in each row").aliases(["sheet", "tsv"])),
        (Format::Grids, word("grid", "Nine rows a puzzle").aliases(["standard", "pencilmarks", "sdk", "sdx", "ss"])),
        (Format::Json, word("json", "JSON or JSON Lines").alias("jsonl")),
        (Format::Xml, word("xml", "OpenSudoku")),
    ])
}

pub fn output_format() -> impl TypedValueParser<Value = report::Format> {
    use report::Format;
    one_of([
        (Format::Line, word("line", "A line for each puzzle")),
        (Format::Grid, word("grid", "Drawn grids")),
        (Format::Csv, word("csv", "The puzzle, or a CSV's own columns, and then ours")),
        (Format::Sheet, word("sheet", "CSV with a / between a grid's rows, so that a spreadsheet keeps it as text")),
        (Format::Json, word("json", "JSON Lines").alias("jsonl")),
    ])
}

/// The verdicts that `--only` selects by.
pub fn verdict() -> impl TypedValueParser<Value = Verdict> {
    one_of([Verdict::NoSolution, Verdict::Unique, Verdict::Multiple].map(|verdict| (verdict, verdict.name().into())))
}

pub fn level() -> impl TypedValueParser<Value = Level> {
    one_of(Level::ALL.map(|level| (level, level.name().into())))
}

/// `auto` is `None`.
pub fn simd() -> impl TypedValueParser<Value = Option<Simd>> {
    one_of([(None, "auto".into())].into_iter().chain(Simd::ALL.map(|simd| (Some(simd), simd.name().into()))))
}

pub fn kernel() -> impl TypedValueParser<Value = Kernel> {
    one_of([
        (Kernel::Search, word("search", "A thread for each puzzle")),
        (
            Kernel::PerCell,
            word("per-cell", "The lab's thread for each cell, and then the search for what that leaves open"),
        ),
    ])
}

pub fn symmetry() -> impl TypedValueParser<Value = Symmetry> {
    one_of(Symmetry::ALL.map(|symmetry| {
        let (help, aliases): (_, &[&str]) = match symmetry {
            Symmetry::None => ("Clues stand anywhere", &[]),
            Symmetry::Rotate180 => ("A half turn, as in most newspapers", &["180", "rotational", "central"]),
            Symmetry::Rotate90 => ("A quarter turn", &["90"]),
            Symmetry::Mirror => ("The left mirrors the right", &[]),
            Symmetry::Flip => ("The top mirrors the bottom", &[]),
            Symmetry::Diagonal => ("The diagonal from the top left", &[]),
            Symmetry::Antidiagonal => ("The diagonal from the top right", &["anti-diagonal"]),
            Symmetry::Dihedral => ("All of these at once", &["full"]),
        };
        (symmetry, word(symmetry.name(), help).aliases(aliases))
    }))
}
