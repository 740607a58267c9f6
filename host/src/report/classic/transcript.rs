//! Standard output, byte for byte as the original prints it.

use std::fmt::{self, Display, Formatter, Write as _};
use std::io::{self, Write};

use ninefold_core::classic::{
    BoardState, BreadthFirst, Changes, DepthFirst, Event, Observer, Report, ScanReport, Stage, Tally,
};
use ninefold_core::{Board, Clash, Digit};

/// The levels of `-s`. `Boards` and `Summary` are named by the most that they print.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Silence {
    Off,
    Boards,
    Summary,
    Total,
}

/// Writes a run as it goes.
pub struct Transcript<'a, W> {
    out: W,
    name: &'a str,
    silence: Silence,
    /// The first failure to write, which stops the run.
    written: io::Result<()>,
}

impl<'a, W: Write> Transcript<'a, W> {
    pub fn new(out: W, name: &'a str, silence: Silence) -> Self {
        Self { out, name, silence, written: Ok(()) }
    }

    pub fn begin(&mut self, puzzle: &Board) {
        if self.silence <= Silence::Boards {
            self.written = write!(self.out, "{}", WideBoard(puzzle));
        }
    }

    pub fn end(mut self, outcome: &Result<Report, Clash>) -> io::Result<()> {
        std::mem::replace(&mut self.written, Ok(()))?;
        match outcome {
            Ok(report) if self.silence <= Silence::Summary => self.summary(report)?,
            Ok(_) => {}
            Err(_) => writeln!(self.out, "\n*** Initial board is not sane!  Exiting!")?,
        }
        self.out.flush()
    }

    fn summary(&mut self, report: &Report) -> io::Result<()> {
        let Self { out, name, .. } = self;
        if self.silence <= Silence::Boards {
            write!(out, "{}", WideBoard(&report.board))?;
        }
        match (report.verdict.solved, report.verdict.sane) {
            (true, true) => writeln!(out, ">>>>>> {name} solved, sane!  "),
            (false, true) => writeln!(out, "*** {name} NOT solved, sane!  Solution failed!"),
            (true, false) => writeln!(out, "*** {name} solved, NOT sane!  Solution failed!"),
            (false, false) => writeln!(out, "****** {name} NOT solved, NOT sane!  Solution failed!"),
        }?;
        self.tally(report.tally)?;
        if let Some(BreadthFirst { cells, values }) = report.breadth_first {
            writeln!(self.out, "        bfs:  cells {cells}, values {values}")?;
        }
        if let Some(DepthFirst { cells, values, descents, backtracks, not_sane, deepest }) = report.depth_first {
            write!(self.out, "        dfs:  cells {cells} vals {values} ")?;
            writeln!(self.out, "rec {descents} bt {backtracks} ns {not_sane} mrl {deepest}")?;
        }
        Ok(())
    }

    fn tally(&mut self, Tally { iterations, changes }: Tally) -> io::Result<()> {
        let Changes { rows, columns, boxes } = changes;
        write!(self.out, "    Iterations:  {iterations}.  ")?;
        writeln!(self.out, "Changes:  Rows {rows}, cols {columns}, squares {boxes}, tot {}", changes.total())
    }

    fn progress(&mut self, event: Event<'_>) -> io::Result<()> {
        match event {
            Event::Iterated(Changes { rows, columns, boxes }) => {
                writeln!(self.out, "Rows:  {rows} changes\nCols:  {columns} changes\nSquares:  {boxes} changes")
            }
            Event::Scanned(stage, scan) => self.scan(stage, scan),
            Event::Finished(stage, report) => {
                if stage == Stage::Rules {
                    self.verdict(stage, report.verdict)?;
                    self.tally(report.tally)?;
                }
                write!(self.out, "{}", WideBoard(&report.board))
            }
            Event::Removed { .. } | Event::Guessed(..) | Event::Descended(_) => Ok(()),
        }
    }

    fn scan(&mut self, stage: Stage, scan: ScanReport) -> io::Result<()> {
        let ScanReport { cells, values, last_tally: Tally { iterations, changes }, last_verdict } = scan;
        let Changes { rows, columns, boxes } = changes;
        self.verdict(stage, last_verdict)?;
        write!(self.out, "    {}:  Iter {iterations}; ", label(stage))?;
        writeln!(
            self.out,
            "Chg:  Row {rows} col {columns} sq {boxes} tot {} cell {cells} val {values}",
            changes.total()
        )
    }

    fn verdict(&mut self, stage: Stage, BoardState { solved, sane }: BoardState) -> io::Result<()> {
        let sanity = match (stage, sane) {
            (Stage::BreadthFirst, _) if !solved => "",
            (_, true) => ", sane",
            (Stage::DepthFirst, false) => ", not sane",
            (_, false) => "",
        };
        writeln!(self.out, "{}:  {} {}solved{sanity}!", label(stage), self.name, if solved { "" } else { "not " })
    }
}

fn label(stage: Stage) -> &'static str {
    match stage {
        Stage::Rules => "ALG",
        Stage::BreadthFirst => "BFS",
        Stage::DepthFirst => "DFS",
    }
}

impl<W: Write> Observer for Transcript<'_, W> {
    fn follows_failures(&self) -> bool {
        self.silence == Silence::Off
    }

    fn interrupts(&self) -> bool {
        self.written.is_err()
    }

    #[inline]
    fn observe(&mut self, event: Event<'_>) {
        if self.silence == Silence::Off && self.written.is_ok() {
            self.written = self.progress(event);
        }
    }
}

/// A board in 109 columns, with each candidate in a place of its own.
struct WideBoard<'a>(&'a Board);

impl Display for WideBoard<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let rule = "=".repeat(109);
        for band in self.0.cells().chunks(27) {
            writeln!(f, "{rule}")?;
            for row in band.chunks(9) {
                for cell in row {
                    f.write_str("| ")?;
                    for digit in Digit::ALL {
                        f.write_char(if cell.contains(digit) { digit.to_ascii().into() } else { ' ' })?;
                    }
                    f.write_char(' ')?;
                }
                f.write_str("|\n")?;
            }
        }
        writeln!(f, "{rule}")
    }
}
