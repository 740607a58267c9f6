use core::fmt;
use core::str::FromStr;

use super::{NameError, ValueError};

/// One of the digits 1 to 9.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(into = "u8", try_from = "u8"))]
#[repr(u8)]
#[expect(missing_docs, reason = "each variant is named by its value")]
#[rustfmt::skip]
pub enum Digit { D1 = 1, D2, D3, D4, D5, D6, D7, D8, D9 }

impl Digit {
    /// Every digit, ascending.
    pub const ALL: [Self; 9] =
        [Self::D1, Self::D2, Self::D3, Self::D4, Self::D5, Self::D6, Self::D7, Self::D8, Self::D9];

    /// The digit with this value, if it is 1 to 9.
    #[inline]
    pub const fn new(value: u8) -> Option<Self> {
        // A match, unlike a look-up in `ALL`, compiles to one comparison.
        Some(match value {
            1 => Self::D1,
            2 => Self::D2,
            3 => Self::D3,
            4 => Self::D4,
            5 => Self::D5,
            6 => Self::D6,
            7 => Self::D7,
            8 => Self::D8,
            9 => Self::D9,
            _ => return None,
        })
    }

    /// The digit that this character shows, if it is `1` to `9`.
    #[inline]
    pub const fn from_ascii(byte: u8) -> Option<Self> {
        Self::new(byte.wrapping_sub(b'0'))
    }

    /// The digit's value, 1 to 9.
    #[inline]
    pub const fn get(self) -> u8 {
        self as u8
    }

    /// The digit's place in [`Digit::ALL`], 0 to 8.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize - 1
    }

    /// The digit's character.
    #[inline]
    pub const fn to_ascii(self) -> u8 {
        b'0' + self as u8
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}

impl FromStr for Digit {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let digit = match *text.as_bytes() {
            [byte] => Self::from_ascii(byte),
            _ => None,
        };
        digit.ok_or(NameError { expected: "a digit from 1 to 9" })
    }
}

impl TryFrom<u8> for Digit {
    type Error = ValueError;

    fn try_from(value: u8) -> Result<Self, ValueError> {
        Self::new(value).ok_or(ValueError(value))
    }
}

impl From<Digit> for u8 {
    fn from(digit: Digit) -> Self {
        digit.get()
    }
}
