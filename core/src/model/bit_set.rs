//! What the sets that are held as the bits of one number have in common.

/// Gives a bit set its operators: `&`, `|`, `^`, `-` (difference) and `!` (complement within `ALL`).
macro_rules! set_operators {
    ($set:ident) => {
        set_operators!($set, BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a & b);
        set_operators!($set, BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a | b);
        set_operators!($set, BitXor::bitxor, BitXorAssign::bitxor_assign, |a, b| a ^ b);
        set_operators!($set, Sub::sub, SubAssign::sub_assign, |a, b| a & !b);

        impl core::ops::Not for $set {
            type Output = Self;
            #[inline]
            fn not(self) -> Self {
                Self::ALL - self
            }
        }
    };
    ($set:ident, $op:ident::$apply:ident, $op_assign:ident::$assign:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl<T: Into<$set>> core::ops::$op<T> for $set {
            type Output = Self;
            #[inline]
            fn $apply(self, other: T) -> Self {
                let ($a, $b) = (self.0, other.into().0);
                Self($bits)
            }
        }

        impl<T: Into<$set>> core::ops::$op_assign<T> for $set {
            #[inline]
            fn $assign(&mut self, other: T) {
                *self = core::ops::$op::$apply(*self, other);
            }
        }
    };
}
pub(super) use set_operators;

/// Defines the iterator over a bit set that has `first` and `iter`, and lets a `for` loop take the set.
macro_rules! set_iterator {
    ($(#[$doc:meta])* $iterator:ident: $item:ident in $set:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug)]
        pub struct $iterator($set);

        impl Iterator for $iterator {
            type Item = $item;

            #[inline]
            fn next(&mut self) -> Option<$item> {
                let Self(rest) = self;
                let first = rest.first()?;
                // This clears the lowest bit that is set.
                rest.0 &= rest.0 - 1;
                Some(first)
            }
        }

        impl IntoIterator for $set {
            type Item = $item;
            type IntoIter = $iterator;

            #[inline]
            fn into_iter(self) -> $iterator {
                self.iter()
            }
        }

        impl IntoIterator for &$set {
            type Item = $item;
            type IntoIter = $iterator;

            #[inline]
            fn into_iter(self) -> $iterator {
                self.iter()
            }
        }
    };
}
pub(super) use set_iterator;
