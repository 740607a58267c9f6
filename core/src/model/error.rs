//! Why a number or a short text is not one of the crate's values.

/// A number that stands for no digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is not a digit from 1 to 9")]
pub struct ValueError(pub u8);

/// A text that names no value of its type, such as `r0c0` for a [`Cell`](crate::Cell).
///
/// The text of a whole puzzle fails with a [`Fault`](crate::parse::Fault) instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {expected}")]
pub struct NameError {
    pub(crate) expected: &'static str,
}

/// Gives an enum that has `ALL` and `name` its `Display`, and a `FromStr` that ignores case.
macro_rules! display_and_parse_by_name {
    ($type:ty, $expected:literal) => {
        impl core::fmt::Display for $type {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.pad(self.name())
            }
        }

        impl core::str::FromStr for $type {
            type Err = $crate::NameError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let found = Self::ALL.iter().find(|value| value.name().eq_ignore_ascii_case(text));
                found.copied().ok_or($crate::NameError { expected: $expected })
            }
        }
    };
}
pub(crate) use display_and_parse_by_name;
