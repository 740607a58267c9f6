//! Drawn grids, with any other values on a line between them.

use ninefold_core::CellSet;
use ninefold_core::print::{Drawn, Pencilmarks};

use super::{Replacement, Writer};
use crate::input::Record;
use crate::report::value::push;
use crate::report::{Layout, Value};

/// ANSI styles: the givens are bold, and the rest is cyan.
const GIVEN: &str = "1";
const FOUND: &str = "36";

pub(super) struct Drawings;

impl Writer for Drawings {
    fn values(&self, layout: &Layout, record: Option<Record>, values: &[Value], bytes: &mut Vec<u8>) {
        let givens = || record.map_or(CellSet::ALL, |record| record.givens().filled());
        let colours: &[_] = if layout.is_terminal { &[(givens(), GIVEN), (CellSet::ALL, FOUND)] } else { &[] };
        let mut is_in_line = false;
        for &value in values.iter().filter(|value| value.is_shown()) {
            let is_drawn = matches!(value, Value::Grid(_) | Value::Board(_));
            if is_in_line {
                bytes.push(if is_drawn { b'\n' } else { b' ' });
            }
            match value {
                Value::Grid(grid) => push(bytes, format_args!("{}\n", Drawn::coloured(grid, colours))),
                Value::Board(board) => push(bytes, format_args!("{}\n", Pencilmarks(board))),
                _ => value.write_bare(bytes),
            }
            is_in_line = !is_drawn;
        }
        if is_in_line {
            bytes.push(b'\n');
        }
    }

    fn record(&self, layout: &Layout, record: Record, bytes: &mut Vec<u8>) {
        self.values(layout, Some(record), &[Value::puzzle_of(record)], bytes);
        bytes.push(b'\n');
    }

    fn rewritten(&self, layout: &Layout, _: Record, puzzle: Value, solutions: &[Replacement], bytes: &mut Vec<u8>) {
        let values: Vec<_> = [puzzle].into_iter().chain(solutions.iter().map(|solution| solution.value)).collect();
        self.values(layout, None, &values, bytes);
    }
}
