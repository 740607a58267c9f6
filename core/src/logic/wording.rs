//! Steps as sentences: the effect, a colon, and the reason.

use core::fmt::{self, Display, Formatter};

use super::{Candidate, Effect, Escape, Link, Need, Reason, Step, Technique};
use crate::{Candidates, CellSet, Digit, Unit, UnitKind};

/// Items with commas between them, and another separator before the last.
struct List<I>(I, &'static str);

impl<I: Iterator<Item: Display> + Clone> Display for List<I> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let count = self.0.clone().count();
        for (index, item) in self.0.clone().enumerate() {
            if index > 0 {
                f.write_str(if index + 1 == count { self.1 } else { ", " })?;
            }
            write!(f, "{item}")?;
        }
        Ok(())
    }
}

fn and<I: Iterator>(items: I) -> List<I> {
    List(items, " and ")
}

fn or<I: Iterator>(items: I) -> List<I> {
    List(items, " or ")
}

/// Displays as a closure writes.
struct With<F>(F);

impl<F: Fn(&mut Formatter) -> fmt::Result> Display for With<F> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.0(f)
    }
}

/// `r4c2 is 7`, or `r4c2 is not 7`.
fn claim(Candidate { cell, digit }: Candidate, truth: bool) -> impl Display {
    With(move |f: &mut Formatter| write!(f, "{cell} is {}{digit}", if truth { "" } else { "not " }))
}

/// `if r1c1 is not 3, then r1c1 is 5, r1c5 is not 5 and r1c5 is 2`.
fn implications(chain: &[Candidate], first: bool) -> impl Display {
    With(move |f: &mut Formatter| {
        let mut claims = chain.iter().zip([first, !first].into_iter().cycle()).map(|(&c, truth)| claim(c, truth));
        let Some(premise) = claims.next() else { return Ok(()) };
        write!(f, "if {premise}, then {}", and(claims))
    })
}

/// `r1c1/r1c2`: some one of these cells.
fn group(cells: CellSet) -> impl Display {
    With(move |f: &mut Formatter| {
        cells.iter().enumerate().try_for_each(|(index, cell)| write!(f, "{}{cell}", if index == 0 { "" } else { "/" }))
    })
}

/// `rows 1 and 4`.
fn numbered(lines: &[Unit]) -> impl Display {
    let kind = if lines.iter().all(|line| line.kind() == UnitKind::Row) { "rows" } else { "columns" };
    With(move |f: &mut Formatter| write!(f, "{kind} {}", and(lines.iter().map(|line| line.position() + 1))))
}

/// `r4c2 is 7`, or `r1c1 and r1c2 are not 3 or 5, and r2c1 is not 4`.
impl Display for Effect {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let removals = match self {
            Self::Place(candidate) => return claim(*candidate, true).fmt(f),
            Self::Remove(removals) => removals,
        };
        // Digits that leave the same cells share a clause.
        let clauses = Digit::ALL.into_iter().filter_map(|digit| {
            let cells = removals.cells(digit);
            let digits: Candidates = Digit::ALL.into_iter().filter(|&other| removals.cells(other) == cells).collect();
            let verb = if cells.len() == 1 { "is" } else { "are" };
            let clause = move |f: &mut Formatter| write!(f, "{} {verb} not {}", and(cells.iter()), or(digits.iter()));
            (!cells.is_empty() && digits.first() == Some(digit)).then_some(With(clause))
        });
        List(clauses, ", and ").fmt(f)
    }
}

impl Display for Step {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{}: ", self.effect)?;
        match &self.reason {
            Reason::Single(need) => match need.unit() {
                Some(unit) if self.technique == Technique::FullHouse => write!(f, "the last empty cell of {unit}"),
                Some(unit) => write!(f, "the only place for {} in {unit}", need.ways()[0].digit),
                None => f.write_str("the only digit that fits there"),
            },
            Reason::Locked { digit, unit, cells, cover, single } => {
                write!(f, "in {unit}, {digit} can only go in {cover} ({})", or(cells.iter()))?;
                if let Some(unit) = single {
                    write!(f, ", which leaves it one place in {unit}")?;
                }
                Ok(())
            }
            Reason::NakedSubset { unit, cells, digits } => {
                write!(f, "in {unit}, {} must share {} between them", and(cells.iter()), and(digits.iter()))
            }
            Reason::HiddenSubset { unit, cells, digits } => {
                write!(f, "in {unit}, {} can only go in {}", and(digits.iter()), and(cells.iter()))?;
                if let Some(Candidate { digit, .. }) = self.effect.placed() {
                    write!(f, ", which leaves one place for {digit}")?;
                }
                Ok(())
            }
            Reason::Fish { digit, lines, covers, .. } => {
                write!(f, "in {}, {digit} can only go in {}", numbered(lines), numbered(covers))
            }
            Reason::StrongLinks { digit, links, closed } => write_links(f, *digit, links, *closed),
            &Reason::Wing { cells, digits, pair, own, linked } => {
                let cells = and(cells.iter());
                if linked == own {
                    let own = or(own.iter());
                    let digits = and(digits.iter());
                    write!(f, "whether {pair} is {own}, it leaves {cells} to share the rest of {digits}")
                } else {
                    let other = own - linked;
                    let rest = and((digits - linked).iter());
                    write!(f, "{pair} is {other}, or else it is {linked} and leaves {cells} to share {rest}")
                }
            }
            Reason::Deadly { cells, digits, extras, escape } => {
                write!(f, "{}, or else ", or(extras.iter().map(|&extra| claim(extra, true))))?;
                if self.technique == Technique::Bug {
                    f.write_str("every candidate would be one of two in its cell, row, column and box, ")?;
                    f.write_str("and solutions would come in pairs")?;
                } else {
                    write!(f, "{} could swap {} for a second solution", and(cells.iter()), and(digits.iter()))?;
                }
                write_escape(f, *escape)
            }
            Reason::Chain { candidates, closed } => {
                let ends = candidates.first().into_iter().chain(candidates.last()).map(|&end| claim(end, true));
                write!(f, "{}; so {}", implications(candidates, false), or(ends))?;
                write_closure(f, *closed)
            }
            Reason::Forcing { need, candidates } => {
                let way = need.ways()[0];
                match need.unit() {
                    Some(unit) => write!(f, "{} must go somewhere in {unit}", way.digit)?,
                    None => write!(f, "{} must hold some digit", way.cell)?,
                }
                let mut branches = candidates.split_inclusive(|candidate| Some(candidate) == candidates.last());
                branches.try_for_each(|branch| write!(f, "; {}", implications(branch, true)))
            }
            Reason::Contradiction { forced, unmet } => write_contradiction(f, forced, *unmet),
            Reason::Search => f.write_str("no technique applies, so this digit was found by search"),
        }
    }
}

fn write_links(f: &mut Formatter, digit: Digit, links: &[Link], closed: bool) -> fmt::Result {
    for (index, link) in links.iter().enumerate() {
        let [start, end] = link.ends().map(group);
        let unit = link.unit;
        match index {
            0 => write!(f, "{digit} is in {start}, or else in {end} ({unit})")?,
            _ => write!(f, ", and then not in {start} but in {end} ({unit})")?,
        }
    }
    write_closure(f, closed)
}

fn write_closure(f: &mut Formatter, closed: bool) -> fmt::Result {
    if closed {
        f.write_str("; the ends exclude each other, so the chain is a loop, with one of every two neighbours true")?;
    }
    Ok(())
}

fn write_escape(f: &mut Formatter, escape: Escape) -> fmt::Result {
    match escape {
        Escape::OneCell | Escape::OneDigit => Ok(()),
        Escape::Subset { unit, cells, digits } => {
            write!(f, "; with {}, that uses up {} in {unit}", and(cells.iter()), and(digits.iter()))
        }
        Escape::Locked { unit, digit } => write!(f, "; and those two cells are the only places for {digit} in {unit}"),
    }
}

fn write_contradiction(f: &mut Formatter, forced: &[(Candidate, Need)], unmet: Need) -> fmt::Result {
    f.write_str("otherwise ")?;
    for &(candidate, need) in forced {
        match need.unit() {
            Some(unit) => write!(f, "{} (last place in {unit}), ", claim(candidate, true))?,
            None => write!(f, "{} (last digit), ", claim(candidate, true))?,
        }
    }
    let way = unmet.ways()[0];
    let and = if forced.is_empty() { "" } else { "and " };
    match unmet.unit() {
        Some(unit) => write!(f, "{and}{} has no place in {unit}", way.digit),
        None => write!(f, "{and}{} has no digit", way.cell),
    }
}
