//! One deduction, as data.

use super::list::{Chain, Extras, ForcedSingles, Lines, Links};
use super::position::cells_of;
use super::{Candidate, Difficulty, Need, Technique};
use crate::model::places::Places;
use crate::{Candidates, Cell, CellSet, Digit, Unit};

/// One deduction. It displays as a sentence: `r4c2 is 7: the only place for 7 in box 4`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// The kind of deduction that it is.
    pub technique: Technique,
    /// How hard it is to see: the technique's base, and more for a longer or less regular form.
    pub difficulty: Difficulty,
    /// What it changes.
    pub effect: Effect,
    /// Why it is right.
    pub reason: Reason,
}

impl Step {
    pub(super) fn placing(technique: Technique, candidate: Candidate, reason: Reason) -> Self {
        Self { technique, difficulty: technique.base(), effect: Effect::Place(candidate), reason }
    }

    /// The step that makes these removals, unless there are none. Only then is the reason built, which takes time.
    #[inline]
    pub(super) fn removing(technique: Technique, removals: Removals, reason: impl FnOnce() -> Reason) -> Option<Self> {
        if removals.is_empty() {
            return None;
        }
        Some(Self { technique, difficulty: technique.base(), effect: Effect::Remove(removals), reason: reason() })
    }

    /// The same step, harder by this many tenths.
    pub(super) fn plus(mut self, tenths: u8) -> Self {
        self.difficulty = Difficulty::from_tenths(self.difficulty.tenths().saturating_add(tenths));
        self
    }

    /// The cells that its reason rests on.
    pub fn cells(&self) -> CellSet {
        let of = |candidates: &[Candidate]| candidates.iter().map(|candidate| candidate.cell).collect::<CellSet>();
        match &self.reason {
            Reason::Single(need) => of(need.ways()),
            Reason::Locked { cells, .. }
            | Reason::NakedSubset { cells, .. }
            | Reason::HiddenSubset { cells, .. }
            | Reason::Fish { cells, .. }
            | Reason::Deadly { cells, .. } => *cells,
            Reason::StrongLinks { links, .. } => links.iter().flat_map(|link| link.ends()).collect(),
            Reason::Wing { cells, pair, .. } => *cells | *pair,
            Reason::Chain { candidates, .. } | Reason::Forcing { candidates, .. } => of(candidates),
            Reason::Contradiction { forced, .. } => forced.iter().map(|(candidate, _)| candidate.cell).collect(),
            Reason::Search => CellSet::NONE,
        }
    }
}

/// What a step changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Fills a cell, and so takes the digit from the cell's peers.
    Place(Candidate),
    /// Removes at least one candidate.
    Remove(Removals),
}

impl Effect {
    /// What it places, if it fills a cell.
    pub const fn placed(&self) -> Option<Candidate> {
        if let Self::Place(candidate) = *self { Some(candidate) } else { None }
    }
}

/// A set of candidates to remove.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Removals([CellSet; 9]);

impl Removals {
    #[inline]
    pub(super) fn add(&mut self, digit: Digit, cells: impl Into<CellSet>) {
        self.0[digit.index()] |= cells;
    }

    /// The cells that lose this digit.
    pub fn cells(&self, digit: Digit) -> CellSet {
        self.0[digit.index()]
    }

    /// How many candidates it holds.
    pub fn len(&self) -> usize {
        self.0.iter().map(|cells| cells.len()).sum()
    }

    /// Whether it holds none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().copied().collect::<CellSet>().is_empty()
    }

    /// Its candidates, by digit and then by cell.
    pub fn iter(&self) -> RemovalsIter {
        RemovalsIter(*self)
    }
}

/// The iterator over [`Removals`], by digit and then by cell.
#[derive(Clone, Debug)]
pub struct RemovalsIter(Removals);

impl Iterator for RemovalsIter {
    type Item = Candidate;

    fn next(&mut self) -> Option<Candidate> {
        let Self(Removals(rest)) = self;
        let (digit, cells) = Digit::ALL.into_iter().zip(rest).find(|(_, cells)| !cells.is_empty())?;
        let cell = cells.first()?;
        *cells -= cell;
        Some(Candidate { cell, digit })
    }
}

impl IntoIterator for Removals {
    type Item = Candidate;
    type IntoIter = RemovalsIter;

    fn into_iter(self) -> RemovalsIter {
        self.iter()
    }
}

impl IntoIterator for &Removals {
    type Item = Candidate;
    type IntoIter = RemovalsIter;

    fn into_iter(self) -> RemovalsIter {
        self.iter()
    }
}

impl FromIterator<Candidate> for Removals {
    fn from_iter<I: IntoIterator<Item = Candidate>>(candidates: I) -> Self {
        let mut removals = Self::default();
        for candidate in candidates.into_iter() {
            removals.add(candidate.digit, candidate.cell);
        }
        removals
    }
}

/// Why a step is right.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each variant's sentence names its fields")]
#[non_exhaustive]
pub enum Reason {
    /// There is one way left to meet this need.
    Single(Need),
    /// The places for `digit` in `unit`, `cells`, all lie in `cover`. That may leave one place for it in `single`.
    Locked { digit: Digit, unit: Unit, cells: CellSet, cover: Unit, single: Option<Unit> },
    /// These `cells` of `unit` can hold only these `digits`, which are as many.
    NakedSubset { unit: Unit, cells: CellSet, digits: Candidates },
    /// These `digits` can go only in these `cells` of `unit`, which are as many.
    HiddenSubset { unit: Unit, cells: CellSet, digits: Candidates },
    /// The places for `digit` in the `lines`, `cells`, all lie in the `covers`, which are as many.
    Fish { digit: Digit, lines: Lines, covers: Lines, cells: CellSet },
    /// Each of the `links` ends in sight of the next one's start, so `digit` is at the first start or the last end.
    /// If `closed`, those two see each other as well.
    StrongLinks { digit: Digit, links: Links, closed: bool },
    /// The `cells` of one unit have one more of `digits` than they can hold. The cell `pair` has two of them, `own`,
    /// and sees every place in `cells` for those in `linked`.
    Wing { cells: CellSet, digits: Candidates, pair: Cell, own: Candidates, linked: Candidates },
    /// But for the `extras`, the `cells` hold only `digits`, and could be filled in two ways or none. So an extra is
    /// true.
    Deadly { cells: CellSet, digits: Candidates, extras: Extras, escape: Escape },
    /// If the first of the `candidates` is false the second is true, so the third is false, and so on: the first or
    /// the last is true. If `closed`, they are not both.
    Chain { candidates: Chain, closed: bool },
    /// Each way to meet `need` rules out the same candidate. `candidates` holds one chain for each way: true, false,
    /// true and so on, up to and including the one ruled out.
    Forcing { need: Need, candidates: Chain },
    /// Were the step wrong, each of the `forced` would in turn be the only way to meet its need, and `unmet` would
    /// be left with none.
    Contradiction { forced: ForcedSingles, unmet: Need },
    /// There is no reason: the digit comes from the solution.
    Search,
}

/// A digit's places in a unit, split in two: it is in one part or the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    /// The unit that holds both parts.
    pub unit: Unit,
    pub(super) parts: [Places; 2],
}

impl Link {
    /// The two parts: the start and the end.
    pub fn ends(self) -> [CellSet; 2] {
        self.parts.map(|part| cells_of(self.unit, part))
    }
}

/// What follows from the truth of some extra candidate of a deadly pattern: the usual types 1 to 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each variant's sentence names its fields")]
#[non_exhaustive]
pub enum Escape {
    /// All extras are in one cell, which loses its other candidates.
    OneCell,
    /// All extras are one digit, which leaves the cells that see them all.
    OneDigit,
    /// The extras and these `cells` make a naked subset of `digits` in `unit`.
    Subset { unit: Unit, cells: CellSet, digits: Candidates },
    /// One of the two cells with extras holds `digit`, which has no other place in `unit`. So the other holds an extra.
    Locked { unit: Unit, digit: Digit },
}
