use super::{Candidates, set_operators};

/// A set of places, 0 to 8, within one unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Positions(u16);

set_operators!(Positions);

impl Positions {
    /// No place.
    pub const NONE: Self = Self(0);
    /// All nine places.
    pub const ALL: Self = Self(0x1ff);

    /// The set in which bit 0 stands for the first place. Bits past the ninth are ignored.
    #[inline]
    pub const fn from_bits_truncate(bits: u16) -> Self {
        Self(bits & Self::ALL.0)
    }

    /// The places of the items that pass `test`.
    #[inline]
    pub fn matching<T: Copy>(items: &[T; 9], test: impl Fn(T) -> bool) -> Self {
        Self(items.iter().rev().fold(0, |bits, &item| bits << 1 | u16::from(test(item))))
    }

    /// How many places it holds.
    #[inline]
    pub const fn len(self) -> usize {
        Candidates::from_bits_truncate(self.0).len()
    }

    /// Whether it holds no place.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether it holds this place.
    #[inline]
    pub const fn contains(self, place: usize) -> bool {
        place < 9 && self.0 >> place & 1 != 0
    }

    /// Its first place.
    #[inline]
    pub const fn first(self) -> Option<usize> {
        let place = self.0.trailing_zeros() as usize;
        if place < 9 { Some(place) } else { None }
    }

    /// Those of its places that come after `place`.
    #[inline]
    pub const fn after(self, place: usize) -> Self {
        if place < 9 { Self(self.0 & !1 << place) } else { Self::NONE }
    }

    /// Its places, ascending.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = usize> + Clone {
        core::iter::from_fn(move || self.first().inspect(|_| self.0 &= self.0 - 1))
    }
}

/// The set of just this place, or of none if it is past 8.
impl From<usize> for Positions {
    #[inline]
    fn from(place: usize) -> Self {
        if place < 9 { Self(1 << place) } else { Self::NONE }
    }
}
