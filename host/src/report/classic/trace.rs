//! What `-d` prints on standard error.

use std::fmt::Arguments;
use std::io::{self, BufWriter, Stderr, Write};

use ninefold_core::Board;
use ninefold_core::classic::{Event, Observer, Rule, Stage};

/// Prints the events that a mask selects. Its bits are the original's.
pub struct Trace {
    mask: u64,
    out: BufWriter<Stderr>,
}

impl Trace {
    pub fn new(mask: u64) -> Self {
        Self { mask, out: BufWriter::new(io::stderr()) }
    }

    pub fn read(&mut self, name: &str, puzzle: &Board) {
        let givens = puzzle.singles();
        self.line(0x80000, format_args!("read {name}: {givens}, {} givens", givens.clues()));
    }

    fn line(&mut self, bit: u64, text: Arguments) {
        if self.mask & bit != 0 && writeln!(self.out, "{text}").is_err() {
            self.mask = 0;
        }
    }

    fn event(&mut self, event: Event<'_>) {
        match event {
            Event::Removed { rule, unit, cell, digits } => {
                self.line(bit(rule), format_args!("{rule} in {unit}: {cell} loses {digits}"));
            }
            Event::Guessed(Stage::BreadthFirst, cell, digit) => {
                self.line(0x100, format_args!("breadth-first: try {digit} in {cell}"));
            }
            Event::Guessed(_, cell, digit) => self.line(0x200, format_args!("depth-first: try {digit} in {cell}")),
            Event::Descended(level) => self.line(0x400, format_args!("descend to level {level}")),
            Event::Iterated(_) | Event::Scanned(..) | Event::Finished(..) => {}
        }
    }
}

fn bit(rule: Rule) -> u64 {
    match rule {
        Rule::PlacedDigits => 0x1,
        Rule::HiddenSingle => 0x2,
        Rule::HiddenPair => 0x800,
        Rule::NakedPair => 0x4,
        Rule::FullTriple => 0x8,
        Rule::Pointing => 0x10,
        Rule::NakedTriple | Rule::NakedQuad => 0x20,
    }
}

impl Observer for Trace {
    fn follows_failures(&self) -> bool {
        self.mask != 0
    }

    #[inline]
    fn observe(&mut self, event: Event<'_>) {
        if self.mask != 0 {
            self.event(event);
        }
    }
}
