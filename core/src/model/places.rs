use super::{Candidates, set_operators};

/// Some of nine things, by their places from 0 to 8: the cells of a unit, the rows of a grid, or the ways to meet a
/// need.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Places(u16);

set_operators!(Places);

impl Places {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(0x1ff);

    /// The set in which bit 0 stands for the first place. Bits past the ninth are ignored.
    #[inline]
    pub const fn from_bits_truncate(bits: u16) -> Self {
        Self(bits & Self::ALL.0)
    }

    /// Just this place, which must be below 9.
    #[inline]
    pub const fn only(place: usize) -> Self {
        debug_assert!(place < 9);
        Self(1 << place)
    }

    /// The first, second or third three places: a band's rows, a stack's columns, or a line's cells in one box.
    #[inline]
    pub const fn third(index: usize) -> Self {
        debug_assert!(index < 3);
        Self(0b111 << (3 * index))
    }

    /// The places of the items that pass `test`.
    #[inline]
    pub fn matching<T: Copy>(items: &[T; 9], test: impl Fn(T) -> bool) -> Self {
        Self(items.iter().rev().fold(0, |bits, &item| bits << 1 | u16::from(test(item))))
    }

    #[inline]
    pub const fn bits(self) -> u16 {
        self.0
    }

    /// The digits at these places in [`Digit::ALL`](super::Digit::ALL).
    #[inline]
    pub const fn digits(self) -> Candidates {
        Candidates::from_bits_truncate(self.0)
    }

    #[inline]
    pub const fn len(self) -> usize {
        self.digits().len()
    }

    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether it holds exactly one place. Unlike `len() == 1`, this can be vectorised.
    #[inline]
    pub const fn is_single(self) -> bool {
        (self.0 != 0) & self.without_first().is_empty()
    }

    #[inline]
    pub const fn contains(self, place: usize) -> bool {
        place < 9 && self.0 >> place & 1 != 0
    }

    #[inline]
    pub const fn first(self) -> Option<usize> {
        let place = self.0.trailing_zeros() as usize;
        if place < 9 { Some(place) } else { None }
    }

    #[inline]
    pub const fn without_first(self) -> Self {
        Self(self.0 & self.0.wrapping_sub(1))
    }

    /// Those of its places that come after `place`.
    #[inline]
    pub const fn after(self, place: usize) -> Self {
        if place < 9 { Self(self.0 & !1 << place) } else { Self::NONE }
    }

    /// The set's places, ascending.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = usize> + Clone {
        core::iter::from_fn(move || {
            let first = self.first()?;
            self = self.without_first();
            Some(first)
        })
    }
}

impl From<usize> for Places {
    #[inline]
    fn from(place: usize) -> Self {
        Self::only(place)
    }
}

/// The places of these digits in [`Digit::ALL`](super::Digit::ALL).
impl From<Candidates> for Places {
    #[inline]
    fn from(digits: Candidates) -> Self {
        Self(digits.bits())
    }
}

impl FromIterator<usize> for Places {
    #[inline]
    fn from_iter<I: IntoIterator<Item = usize>>(places: I) -> Self {
        places.into_iter().fold(Self::NONE, |set, place| set | place)
    }
}
