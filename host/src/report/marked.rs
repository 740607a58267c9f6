//! A board that marks the cells of a step. The marks are characters, so colour only adds to them.

use std::fmt::{self, Display, Formatter, Write};

use anstyle::{AnsiColor, Style};
use ninefold_core::logic::{Candidate, Effect, Need, Reason, Removals, Step, Steps, Technique};
use ninefold_core::{Board, Candidates, Cell, CellSet, Grid};

const FILLED: Style = Style::new().bold();
const OPEN: Style = Style::new().dimmed();
const INVOLVED: Style = AnsiColor::Yellow.on_default().bold();
const PLACED: Style = AnsiColor::Green.on_default().bold();
const REMOVED: Style = AnsiColor::Red.on_default().bold();

/// A puzzle part-way to its solution, with numbered rows and columns.
#[derive(Clone, Copy, Debug)]
pub struct Marked {
    grid: Grid,
    candidates: Option<Board>,
    involved: CellSet,
    placed: CellSet,
    removed: Removals,
    has_colour: bool,
}

/// Part of a cell's text, and its style.
type Piece = (String, Style);

impl Marked {
    /// What the marks mean.
    pub const LEGEND: &str = "* part of the reason   =7 placed   -7 removed";

    /// The position that these steps have reached, with no marks.
    pub fn new(steps: &Steps, has_colour: bool) -> Self {
        Self {
            grid: *steps.grid(),
            candidates: Some(steps.board()),
            involved: CellSet::NONE,
            placed: CellSet::NONE,
            removed: Removals::default(),
            has_colour,
        }
    }

    /// Adds the marks of the step that comes next.
    pub fn showing(mut self, step: &Step) -> Self {
        self.involved = match step.reason {
            Reason::Single(need) if step.technique != Technique::FullHouse => self.blockers(need),
            _ => step.cells(),
        };
        match step.effect {
            Effect::Place(candidate) => {
                self.grid.set(candidate.cell, Some(candidate.digit));
                self.placed = candidate.cell.into();
            }
            Effect::Remove(removals) => self.removed = removals,
        }
        self
    }

    /// The cells that explain a single: each empty cell where its digit or cell had an alternative, and the placed
    /// digit that rules that alternative out.
    fn blockers(&self, need: Need) -> CellSet {
        let open = need.ways().iter().filter(|way| self.grid.get(way.cell).is_none());
        let blocker = |way: &Candidate| way.cell.peers().iter().find(|&peer| self.grid.get(peer) == Some(way.digit));
        open.flat_map(|way| [Some(way.cell), blocker(way)]).flatten().collect()
    }

    /// Marks these cells as placed.
    pub fn just_filled(self, placed: CellSet) -> Self {
        Self { placed, ..self }
    }

    /// Shows a dot for each empty cell, in the place of its candidates.
    pub fn without_candidates(self) -> Self {
        Self { candidates: None, ..self }
    }

    /// A cell's mark and digits, then those that it loses.
    fn pieces(&self, cell: Cell) -> [Piece; 2] {
        let lost: Candidates = self.removed.iter().filter(|gone| gone.cell == cell).map(|gone| gone.digit).collect();
        let (digits, style) = match (self.grid.get(cell), &self.candidates) {
            (Some(digit), _) => (digit.to_string(), FILLED),
            (None, Some(board)) => ((board[cell] - lost).to_string(), OPEN),
            (None, None) => (".".to_owned(), OPEN),
        };
        let (mark, style) = match (self.placed.contains(cell), self.involved.contains(cell)) {
            (true, _) => ('=', PLACED),
            (_, true) => ('*', INVOLVED),
            _ => (' ', style),
        };
        [
            (format!("{mark}{digits}"), style),
            (if lost.is_empty() { String::new() } else { format!("-{lost}") }, REMOVED),
        ]
    }

    fn write_cell(&self, f: &mut Formatter, pieces: &[Piece; 2], width: usize) -> fmt::Result {
        for (text, style) in pieces.iter().filter(|(text, _)| !text.is_empty()) {
            if self.has_colour { write!(f, "{style}{text}{style:#}") } else { f.write_str(text) }?;
        }
        write!(f, "{:1$}", "", width - length(pieces))
    }
}

fn length([kept, lost]: &[Piece; 2]) -> usize {
    kept.0.len() + lost.0.len()
}

impl Display for Marked {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let cells = Cell::ALL.map(|cell| self.pieces(cell));
        let rows = cells.as_chunks::<9>().0;
        // One space more than the longest text keeps a mark apart from the digits before it.
        let widths: [usize; 9] =
            std::array::from_fn(|column| rows.iter().map(|row| length(&row[column]) + 1).fold(0, usize::max));
        let rule = |[left, middle, right]: [&str; 3]| {
            let stacks = widths.chunks(3).map(|stack| "─".repeat(stack.iter().sum())).collect::<Vec<_>>();
            format!("\n  {left}{}{right}", stacks.join(middle))
        };
        let mut heading = String::from("  ");
        for (column, width) in widths.iter().enumerate() {
            write!(heading, "{} {:<2$}", if column % 3 == 0 { " " } else { "" }, column + 1, width - 1)?;
        }
        f.write_str(heading.trim_end())?;
        for (index, row) in rows.iter().enumerate() {
            if index % 3 == 0 {
                f.write_str(&rule(if index == 0 { ["┌", "┬", "┐"] } else { ["├", "┼", "┤"] }))?;
            }
            write!(f, "\n{} │", index + 1)?;
            for (column, pieces) in row.iter().enumerate() {
                self.write_cell(f, pieces, widths[column])?;
                f.write_str(if column % 3 == 2 { "│" } else { "" })?;
            }
        }
        f.write_str(&rule(["└", "┴", "┘"]))
    }
}
