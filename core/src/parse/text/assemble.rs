//! Gathers rows into a grid.
//!
//! Rows come in *runs*, with *gaps* of empty lines, rules and comments between them. A gap may part bands or
//! grids, so a grid is whole only if its ninth row ends a run. Thus a grid that is short of a row never borrows one.

use super::Fault;
use super::classify::{EMPTY, Line, Row, classify};
use super::lines::{Lines, Rest, Starved};
use crate::{Board, Candidates, Digit, Grid, Puzzle};

/// What the rows at some position make.
pub(super) enum Assembled {
    Grid(Puzzle),
    /// A fault, and how many lines lie before the one to blame.
    Fault(Fault, usize),
    /// The first line was a rule or an empty line after all.
    Rule,
    /// The first line was a number or the like, too short to be meant as a row.
    Title,
}

/// How wide a gap is. Grids are parted by wider gaps than bands.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Gap {
    /// Empty lines, counted only where there is nothing else.
    empty: usize,
    drawn: usize,
}

/// A run of rows.
#[derive(Clone, Copy)]
struct Run<'a> {
    rows: usize,
    /// The position after its last row.
    end: Lines<'a>,
    /// The position after its ninth row.
    ninth: Lines<'a>,
    /// A bit for each row that is all empty fields, which is also how a spreadsheet saves an empty line.
    hollow: u32,
    /// Its first damaged row.
    fault: Option<(Fault, usize)>,
}

struct Assembler<'a> {
    lines: Lines<'a>,
    /// The line at `lines` and the position after it, once it has been looked at.
    peeked: Option<(Option<Line>, Lines<'a>)>,
    rows: [Row; 9],
    /// The character that this grid has for a blank.
    blank: Option<u8>,
}

/// Reads the grid whose first row is next, and moves past it.
pub(super) fn assemble(lines: &mut Lines) -> Result<Assembled, Starved> {
    let start = *lines;
    let mut assembler = Assembler { lines: start, peeked: None, rows: [Row::Dashes(0); 9], blank: None };
    let first = assembler.run(0)?;
    match (first.rows, first.fault) {
        (0, _) => return lines.next().map(|_| Assembled::Rule),
        (1 | 10 | 18, Some((Fault::RowCells(..=6), line))) if line == start.count => {
            return lines.next().map(|_| Assembled::Title);
        }
        (4 | 6, Some((Fault::RowCells(cells), line))) if cells == first.rows && line == start.count => {
            *lines = first.end;
            return Ok(Assembled::Fault(Fault::Size, line));
        }
        _ => {}
    }
    let nine =
        Run { rows: 9, end: first.ninth, fault: first.fault.filter(|fault| fault.1 < first.ninth.count), ..first };
    let is_hollow = |row: u32| first.hollow >> row & 1 == 1;
    let Run { rows, end, fault, .. } = match first.rows {
        // A spreadsheet's empty line, after the grid or before it.
        10.. if is_hollow(9) => {
            let mut end = nine.end;
            end.next()?;
            Run { end, ..nine }
        }
        10.. if is_hollow(0) && (first.rows == 10 || is_hollow(10)) => return lines.next().map(|_| Assembled::Rule),
        // Grids with nothing between them.
        18 if first.hollow == 0 => nine,
        // Nearer to two grids than to one: the rest is a record of its own.
        14.. if first.fault.is_none() => Run { end: first.ninth, ..first },
        _ => assembler.join(first)?,
    };
    *lines = end;
    Ok(match fault {
        Some((fault, line)) => Assembled::Fault(fault, line),
        None if rows != 9 => Assembled::Fault(Fault::Rows(rows), start.count),
        None => puzzle(&assembler.rows).map_or(Assembled::Fault(Fault::Run, start.count), Assembled::Grid),
    })
}

impl<'a> Assembler<'a> {
    /// Adds to the first run those that belong to the same grid.
    fn join(&mut self, first: Run<'a>) -> Result<Run<'a>, Starved> {
        let (mut grid, mut band_gap) = (first, None);
        while grid.rows < 9 {
            let Some(gap) = self.gap()? else { break };
            band_gap = if grid.rows == 3 { Some(gap) } else { band_gap };
            let run = self.run(grid.rows)?;
            // Of two unequal gaps, the wider parts two grids, unless one as wide follows the third band.
            if let Some(band_gap) = band_gap.filter(|&band_gap| grid.rows == 6 && band_gap != gap)
                && self.gap()?.is_some_and(|next| next < gap.max(band_gap))
            {
                return Ok(if gap > band_gap { grid } else { first });
            }
            // Ten rows in three bands are one grid with a row too many.
            let most = if grid.rows > first.rows && run.rows > 1 { 10 } else { 9 };
            if grid.rows + run.rows > most {
                break;
            }
            grid = Run { rows: grid.rows + run.rows, fault: grid.fault.or(run.fault), ..run };
        }
        Ok(grid)
    }

    /// Reads a run, up to the length of two grids, after `before` rows.
    fn run(&mut self, before: usize) -> Result<Run<'a>, Starved> {
        let mut run = Run { rows: 0, end: self.lines, ninth: self.lines, hollow: 0, fault: None };
        while run.rows < 18
            && !(before + run.rows == 9 && self.lines.rest == Rest::Typed && self.lines.ahead().is_empty())
        {
            let Some(&Line::Row(row)) = self.peek()? else { break };
            match row {
                Row::Givens([0, 0, 0, 0, 0, 0, 0, 0, 0], Some(EMPTY)) => run.hollow |= 1 << run.rows,
                Row::Givens(_, blank) => self.blank = self.blank.or(blank),
                Row::Damaged(fault) => run.fault = run.fault.or(Some((fault, self.lines.count))),
                _ => {}
            }
            self.rows.get_mut(before + run.rows).into_iter().for_each(|slot| *slot = row);
            self.advance();
            (run.rows, run.end) = (run.rows + 1, self.lines);
            if run.rows == 9 {
                run.ninth = self.lines;
            }
        }
        Ok(run)
    }

    /// Skips to the next row, unless something comes first that ends any grid.
    fn gap(&mut self) -> Result<Option<Gap>, Starved> {
        let mut gap = Gap::default();
        loop {
            match self.peek()? {
                Some(Line::Empty) => gap.empty += 1,
                Some(Line::Rule | Line::Comment) => gap.drawn += 1,
                Some(Line::Row(_)) => return Ok(Some(if gap.drawn > 0 { Gap { empty: 0, ..gap } } else { gap })),
                _ => return Ok(None),
            }
            self.advance();
        }
    }

    fn peek(&mut self) -> Result<Option<&Line>, Starved> {
        if self.peeked.is_none() {
            let mut after = self.lines;
            let mut line = after.next()?.map(classify);
            if let Some(Line::Row(Row::Dashes(dash))) = line {
                self.blank = self.blank.map_or_else(|| next_blank(after), |blank| Ok(Some(blank)))?;
                line = Some(match dash {
                    _ if self.blank == Some(dash) => Line::Row(Row::Givens([0; 9], self.blank)),
                    EMPTY => Line::Empty,
                    _ => Line::Rule,
                });
            }
            self.peeked = Some((line, after));
        }
        Ok(self.peeked.as_ref().and_then(|(line, _)| line.as_ref()))
    }

    fn advance(&mut self) {
        if let Some((_, after)) = self.peeked.take() {
            self.lines = after;
        }
    }
}

/// The character that the next few rows have for a blank. It tells a row of dashes from a rule.
fn next_blank(mut lines: Lines) -> Result<Option<u8>, Starved> {
    for _ in 0..12 {
        match lines.next()?.map(classify) {
            Some(Line::Row(Row::Givens(_, Some(blank)))) => return Ok(Some(blank)),
            Some(Line::Row(_) | Line::Empty | Line::Rule | Line::Comment) => {}
            _ => break,
        }
    }
    Ok(None)
}

/// The puzzle of nine sound rows, unless they mix blanks with pencilmarks.
fn puzzle(rows: &[Row; 9]) -> Option<Puzzle> {
    if rows.iter().any(|row| matches!(row, Row::Pencilmarks(_))) {
        let mut cells = [Candidates::NONE; 81];
        for (cells, row) in cells.as_chunks_mut().0.iter_mut().zip(rows) {
            *cells = match row {
                Row::Pencilmarks(marks) => *marks,
                Row::Givens(values, _) if !values.contains(&0) => {
                    values.map(|value| Digit::new(value).into_iter().collect())
                }
                _ => return None,
            };
        }
        return Some(Puzzle::Pencilmarks(Board::new(cells)));
    }
    let mut values = [0; 81];
    for (values, row) in values.as_chunks_mut().0.iter_mut().zip(rows) {
        let Row::Givens(row, _) = row else { return None };
        *values = *row;
    }
    Grid::from_values(values).map(Puzzle::Givens)
}
