use core::fmt;
use core::str::FromStr;

use super::{Digit, NameError, set_iterator, set_operators};

/// A set of digits: those that a cell may still hold. It displays as `259`.
///
/// `&`, `|`, `^`, `-` and `!` are its set operations, with another set or a [`Digit`] on the right.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Candidates(u16);

set_operators!(Candidates);

impl Candidates {
    /// No digit.
    pub const NONE: Self = Self(0);
    /// All nine digits.
    pub const ALL: Self = Self(0x1ff);

    /// The bits of a cell with each value: all nine for a blank, and one for a given. It is padded to 16 entries, which
    /// spares a bounds check and fills a vector.
    pub(crate) const BITS_BY_VALUE: [u16; 16] = [Self::ALL.0, 1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0];

    /// Just this digit.
    #[inline]
    pub const fn only(digit: Digit) -> Self {
        Self(1 << digit.index())
    }

    /// The set in which bit 0 stands for the digit 1. Bits past the ninth are ignored.
    #[inline]
    pub const fn from_bits_truncate(bits: u16) -> Self {
        Self(bits & Self::ALL.0)
    }

    /// The set as bits, bit 0 standing for the digit 1.
    #[inline]
    pub const fn bits(self) -> u16 {
        self.0
    }

    /// How many digits it holds.
    #[inline]
    pub const fn len(self) -> usize {
        let bits = self.0 & Self::ALL.0;
        if cfg!(target_arch = "nvptx64") {
            bits.count_ones() as usize
        } else {
            (SIZES[bits as usize % TABLE_LEN] + SIZES[bits as usize / TABLE_LEN]) as usize
        }
    }

    /// Whether it holds no digit.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether it holds this digit.
    #[inline]
    pub const fn contains(self, digit: Digit) -> bool {
        self.0 & Self::only(digit).0 != 0
    }

    /// Whether `other` holds every digit that it does.
    #[inline]
    pub const fn is_subset(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }

    /// Adds a digit.
    #[inline]
    pub fn insert(&mut self, digit: Digit) {
        *self |= digit;
    }

    /// Takes a digit out.
    #[inline]
    pub fn remove(&mut self, digit: Digit) {
        *self -= digit;
    }

    /// The set's least digit.
    #[inline]
    pub const fn first(self) -> Option<Digit> {
        Digit::new(self.0.trailing_zeros() as u8 + 1)
    }

    /// The set's digit, if it holds exactly one.
    #[inline]
    pub const fn single(self) -> Option<Digit> {
        if self.0 & self.0.wrapping_sub(1) == 0 { self.first() } else { None }
    }

    /// The set's digits, ascending.
    #[inline]
    pub const fn iter(self) -> Digits {
        Digits(self)
    }
}

/// A table of 512 has every set. Firmware saves flash with one of 32, in which it looks up each half of a set.
const TABLE_LEN: usize = if cfg!(target_os = "none") { 32 } else { 512 };

/// How many bits each number has. Neither a Cortex-M nor a baseline x86-64 build has an instruction that counts bits.
static SIZES: [u8; TABLE_LEN] = {
    let mut sizes = [0; TABLE_LEN];
    let mut bits = 0;
    while bits < sizes.len() {
        sizes[bits] = bits.count_ones() as u8;
        bits += 1;
    }
    sizes
};

set_iterator! {
    /// The iterator over the digits of [`Candidates`], ascending.
    Digits: Digit in Candidates
}

impl From<Digit> for Candidates {
    #[inline]
    fn from(digit: Digit) -> Self {
        Self::only(digit)
    }
}

impl<T: Into<Candidates>> FromIterator<T> for Candidates {
    #[inline]
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        items.into_iter().fold(Self::NONE, |set, item| set | item)
    }
}

impl fmt::Display for Candidates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|digit| write!(f, "{digit}"))
    }
}

impl FromStr for Candidates {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let digits: Option<Self> = text.bytes().map(Digit::from_ascii).collect();
        digits.ok_or(NameError { expected: "digits from 1 to 9, such as 259" })
    }
}

impl fmt::Debug for Candidates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{{{self}}}")
    }
}
