//! The lists in a [`Reason`](super::Reason). Each is held inline, and reads as a slice.

use core::ops::Deref;
use core::{fmt, slice};

use heapless::Vec;

use super::{Candidate, Link, Need};
use crate::Unit;

/// Defines a list whose capacity stays out of the public API, so that it can change.
macro_rules! list {
    ($(#[$doc:meta])* $name:ident of $item:ty, at most $capacity:expr) => {
        $(#[$doc])*
        #[derive(Clone, PartialEq, Eq)]
        pub struct $name(pub(super) Vec<$item, $capacity>);

        impl Deref for $name {
            type Target = [$item];

            fn deref(&self) -> &[$item] {
                &self.0
            }
        }

        impl<'a> IntoIterator for &'a $name {
            type Item = &'a $item;
            type IntoIter = slice::Iter<'a, $item>;

            fn into_iter(self) -> Self::IntoIter {
                self.0.iter()
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

/// A chain of one digit has at most one link in each unit.
pub(super) const MOST_LINKS: usize = 27;

/// A longer chain is passed over, and a dynamic forcing chain does its work.
const LONGEST_CHAIN: usize = 128;

list! {
    /// The rows, or the columns, of a fish. It reads as a slice.
    Lines of Unit, at most 4
}

list! {
    /// The strong links of a chain of one digit, in order. It reads as a slice.
    Links of Link, at most MOST_LINKS
}

list! {
    /// The candidates of a chain, in order. It reads as a slice.
    Chain of Candidate, at most LONGEST_CHAIN
}

list! {
    /// The candidates that keep a pattern from being deadly. It reads as a slice.
    Extras of Candidate, at most 81
}

list! {
    /// Candidates in the order in which they are forced, each with the need that forces it. It reads as a slice.
    ForcedSingles of (Candidate, Need), at most 81
}

impl Chain {
    /// The chain of these candidates, unless it is too long.
    pub(super) fn collect(candidates: impl Iterator<Item = Candidate>) -> Option<Self> {
        let mut chain = Self(Vec::new());
        chain.append(candidates)?;
        Some(chain)
    }

    /// Adds these candidates at the end, unless that makes it too long.
    pub(super) fn append(&mut self, candidates: impl Iterator<Item = Candidate>) -> Option<()> {
        for candidate in candidates {
            self.0.push(candidate).ok()?;
        }
        Some(())
    }
}
