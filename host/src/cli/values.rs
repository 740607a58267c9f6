//! Parsers for the values of options. Types below this layer know nothing of clap, so their words are given here.

use std::ffi::OsStr;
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

/// The parser of an option that takes one of some words, each of which stands for a value. It holds the function that
/// lists them, so that a run pays only for the options that it parses.
#[derive(Clone)]
struct OneOf<T>(fn() -> Vec<(T, PossibleValue)>);

impl<T: Clone + Send + Sync + 'static> TypedValueParser for OneOf<T> {
    type Value = T;

    fn parse_ref(&self, command: &clap::Command, option: Option<&clap::Arg>, text: &OsStr) -> Result<T, clap::Error> {
        let (values, words): (Vec<T>, Vec<PossibleValue>) = self.0().into_iter().unzip();
        let index = words.iter().position(|word| word.matches(&text.to_string_lossy(), true));
        // This words the error for any other text, and for the wrong case unless the option ignores that.
        PossibleValuesParser::new(words).parse_ref(command, option, text)?;
        Ok(values[index.expect("clap has accepted it")].clone())
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0().into_iter().map(|(_, word)| word)))
    }
}

fn word(name: &'static str, help: &'static str) -> PossibleValue {
    PossibleValue::new(name).help(help)
}

pub fn input_format() -> impl TypedValueParser<Value = input::Format> {
    use input::Format;
    OneOf(|| {
        vec![
            (Format::Auto, word("auto", "Recognised by content")),
            (Format::Lines, word("line", "A puzzle on each line").aliases(["linear", "sukaku", "sdm"])),
            (Format::Csv, word("csv", "A puzzle in each row").aliases(["sheet", "tsv"])),
            (
                Format::Grids,
                word("grid", "Nine rows a puzzle").aliases(["standard", "pencilmarks", "sdk", "sdx", "ss"]),
            ),
            (Format::Json, word("json", "JSON or JSON Lines").alias("jsonl")),
            (Format::Xml, word("xml", "OpenSudoku")),
        ]
    })
}

pub fn output_format() -> impl TypedValueParser<Value = report::Format> {
    use report::Format;
    OneOf(|| {
        vec![
            (Format::Line, word("line", "A line for each puzzle")),
            (Format::Grid, word("grid", "Drawn grids")),
            (Format::Csv, word("csv", "The puzzle, or a CSV's own columns, and then ours")),
            (
                Format::Sheet,
                word("sheet", "CSV with a / between a grid's rows, so that a spreadsheet keeps it as text"),
            ),
            (Format::Json, word("json", "JSON Lines").alias("jsonl")),
        ]
    })
}

/// The verdicts that `--only` selects by.
pub fn verdict() -> impl TypedValueParser<Value = Verdict> {
    OneOf(|| {
        [Verdict::NoSolution, Verdict::Unique, Verdict::Multiple].map(|verdict| (verdict, verdict.name().into())).into()
    })
}

pub fn level() -> impl TypedValueParser<Value = Level> {
    OneOf(|| Level::ALL.map(|level| (level, level.name().into())).into())
}

/// `auto` is `None`.
pub fn simd() -> impl TypedValueParser<Value = Option<Simd>> {
    OneOf(|| {
        [(None, "auto".into())].into_iter().chain(Simd::ALL.map(|simd| (Some(simd), simd.name().into()))).collect()
    })
}

pub fn kernel() -> impl TypedValueParser<Value = Kernel> {
    OneOf(|| {
        vec![
            (Kernel::Search, word("search", "A thread for each puzzle")),
            (
                Kernel::PerCell,
                word("per-cell", "The lab's thread for each cell, and then the search for what that leaves open"),
            ),
        ]
    })
}

pub fn symmetry() -> impl TypedValueParser<Value = Symmetry> {
    OneOf(|| {
        Symmetry::ALL
            .map(|symmetry| {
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
            })
            .into()
    })
}
