//! Consecutive records of one input.

use std::sync::Arc;

use ninefold_core::parse::{Fault, Table};
use ninefold_core::{Board, Grid, Puzzles};

use super::store::{Store, lookup};
use super::{Error, Excerpt, Location, Record};

/// What the records of one input have in common.
#[derive(Clone, Debug, Default)]
pub(super) struct Origin {
    /// Its name in messages.
    pub name: Arc<str>,
    /// Whether its solutions are JSON values.
    pub is_json: bool,
    pub table: Option<Table>,
    /// The CSV header, with its line end.
    pub header: Option<Arc<[u8]>>,
}

/// Consecutive records of one input. Indices count its puzzles; its bad records are kept apart.
#[derive(Debug, Default)]
pub struct Batch {
    pub(super) text: Vec<u8>,
    pub(super) store: Store,
    /// Every puzzle's candidates, if any has pencilmarks.
    boards: Vec<Board>,
    pub(super) origin: Origin,
    pub(super) lines_before: u64,
    pub(super) records_before: u64,
    pub(super) puzzles_before: u64,
    pub(super) bytes: u64,
    pub(super) error: Option<Error>,
}

/// A record that is not a puzzle.
#[derive(Clone, Debug)]
pub struct BadRecord<'a> {
    /// What is wrong.
    pub fault: Fault,
    /// Where it is.
    pub location: Location<'a>,
    /// The record as it stands in the input.
    pub excerpt: Excerpt<'a>,
}

impl Batch {
    /// How many puzzles it holds.
    #[inline]
    pub fn len(&self) -> usize {
        self.store.grids.len()
    }

    /// Whether it holds no puzzle.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether it holds any record, good or bad.
    pub fn has_records(&self) -> bool {
        self.store.len() > 0
    }

    /// Its puzzles, for the engine.
    pub fn puzzles(&self) -> Puzzles<'_> {
        if self.boards.is_empty() { self.grids().into() } else { Puzzles::from(&self.boards) }
    }

    /// Each puzzle's givens; of pencilmarks, the cells with one candidate.
    #[inline]
    pub fn grids(&self) -> &[Grid] {
        &self.store.grids
    }

    /// Its records in their order: each run of puzzles, and the bad record that ends it. A loop over these is faster
    /// than one over [`entries`](Self::entries).
    #[inline]
    pub fn runs(&self) -> impl Iterator<Item = (impl Iterator<Item = Record<'_>>, Option<BadRecord<'_>>)> {
        let mut start = 0;
        self.store.bad.iter().map(Some).chain([None]).map(move |bad| {
            let indices = start..bad.map_or(self.len(), |bad| bad.position);
            start = indices.end;
            let bad = bad.map(|bad| BadRecord {
                fault: bad.fault,
                location: Location::of(self, &bad.place),
                excerpt: Excerpt::of(self, &bad.place),
            });
            (indices.map(|index| Record::new(self, index)), bad)
        })
    }

    /// Its records in their order, one by one.
    pub fn entries(&self) -> impl Iterator<Item = Result<Record<'_>, BadRecord<'_>>> {
        self.runs().flat_map(|(records, bad)| records.map(Ok).chain(bad.map(Err)))
    }

    /// How many records, good or bad, came before this batch, in all inputs.
    pub fn records_before(&self) -> u64 {
        self.records_before
    }

    /// The input's columns, if it is a CSV.
    pub fn table(&self) -> Option<&Table> {
        self.origin.table.as_ref()
    }

    /// The input's CSV header.
    pub fn header(&self) -> Option<&[u8]> {
        self.origin.header.as_deref().map(|header| &header[..header.len() - self.header_end().len()])
    }

    /// What ends the header's line.
    pub fn header_end(&self) -> &'static [u8] {
        if self.origin.header.as_ref().is_some_and(|header| header.ends_with(b"\r\n")) { b"\r\n" } else { b"\n" }
    }

    /// Why the input can't be read past this batch.
    pub fn error(&self) -> Option<&Error> {
        self.error.as_ref()
    }

    /// How many bytes of input it stands for.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Makes a board of every puzzle if any has pencilmarks, since the engine takes puzzles of one kind.
    pub(super) fn seal(&mut self) {
        self.boards.clear();
        if !self.store.marks.is_empty() {
            let Store { grids, marks, .. } = &self.store;
            let board = |(index, grid): (usize, &Grid)| lookup(marks, index).copied().unwrap_or_else(|| grid.into());
            self.boards.extend(grids.iter().enumerate().map(board));
        }
    }
}
