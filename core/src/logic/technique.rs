//! The techniques, at the values that Sukaku Explainer gives them.

use super::Difficulty;
use crate::model::display_and_parse_by_name;

/// Defines `Technique` from lines of a variant, its name and its value in tenths.
macro_rules! techniques {
    ($($(#[$doc:meta])* $variant:ident $name:literal $tenths:literal,)*) => {
        /// A kind of step. It displays as its name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Technique { $($(#[$doc])* $variant),* }

        impl Technique {
            /// Every technique, easiest first.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The technique's name, as one word in lower case.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }

            /// The value of its simplest form. Longer or less regular forms add to it.
            pub const fn base(self) -> Difficulty {
                Difficulty::from_tenths(match self { $(Self::$variant => $tenths),* })
            }
        }
    };
}

techniques! {
    /// The last empty cell of a unit.
    FullHouse "full-house" 10,
    /// The only place for a digit in a unit.
    HiddenSingle "hidden-single" 12,
    /// Pointing that leaves a hidden single in another box.
    DirectPointing "direct-pointing" 17,
    /// A hidden pair that leaves a hidden single in its unit.
    DirectHiddenPair "direct-hidden-pair" 20,
    /// The only digit for a cell.
    NakedSingle "naked-single" 23,
    /// A hidden triple that leaves a hidden single in its unit.
    DirectHiddenTriple "direct-hidden-triple" 25,
    /// A box's places for a digit lie in one line.
    Pointing "pointing" 26,
    /// A line's places for a digit lie in one box.
    Claiming "claiming" 28,
    /// Two cells of a unit with two digits between them.
    NakedPair "naked-pair" 30,
    /// Two lines whose places for a digit lie in two crossing lines.
    XWing "x-wing" 32,
    /// Two digits with two places in a unit between them.
    HiddenPair "hidden-pair" 34,
    /// Three cells of a unit with three digits between them.
    NakedTriple "naked-triple" 36,
    /// Three lines whose places for a digit lie in three crossing lines.
    Swordfish "swordfish" 38,
    /// Three digits with three places in a unit between them.
    HiddenTriple "hidden-triple" 40,
    /// Two strong links of a digit, in parallel lines.
    Skyscraper "skyscraper" 40,
    /// Two strong links of a digit, in a row and a column.
    Kite "two-string-kite" 40,
    /// Two strong links of a digit, one of them in a box.
    TurbotFish "turbot-fish" 40,
    /// A wing of three cells, each with two candidates.
    XyWing "xy-wing" 42,
    /// A wing of three cells, one with three candidates.
    XyzWing "xyz-wing" 44,
    /// Four cells in which two digits must not be free to swap.
    UniqueRectangle "unique-rectangle" 45,
    /// Six or more cells in which two digits must not be free to swap.
    UniqueLoop "unique-loop" 46,
    /// Four cells of a unit with four digits between them.
    NakedQuad "naked-quad" 50,
    /// Four lines whose places for a digit lie in four crossing lines.
    Jellyfish "jellyfish" 52,
    /// Four digits with four places in a unit between them.
    HiddenQuad "hidden-quad" 54,
    /// Three or more strong links of a digit.
    XChain "x-chain" 54,
    /// A closed X-chain.
    XCycle "x-cycle" 54,
    /// A wing of four cells.
    WxyzWing "wxyz-wing" 55,
    /// Bivalue universal grave: the board must not be left with two ways to meet every need.
    Bug "bug" 56,
    /// A wing of five cells.
    VwxyzWing "vwxyz-wing" 62,
    /// A closed XY-chain.
    XyCycle "xy-cycle" 65,
    /// A closed alternating chain.
    AlternatingCycle "alternating-cycle" 70,
    /// A chain of cells with two candidates.
    XyChain "xy-chain" 70,
    /// A chain of strong links of any kind.
    AlternatingChain "alternating-chain" 70,
    /// An assumption that leaves its own digit no place in some unit.
    Nishio "nishio" 75,
    /// Chains from every candidate of a cell, with the same conclusion.
    CellForcingChains "cell-forcing-chains" 80,
    /// Chains from every place for a digit in a unit, with the same conclusion.
    UnitForcingChains "unit-forcing-chains" 80,
    /// An assumption that singles lead to a contradiction.
    DynamicForcingChain "dynamic-forcing-chain" 85,
    /// No technique applies, so a digit is taken from the solution. Its value is a lower bound.
    Search "search" 90,
}

display_and_parse_by_name!(Technique, "the name of a technique, such as x-wing");

/// The tenths that a proof of this many statements adds: one for each of 6, 8, 10, 14, 18, 26, 34, ... that it passes.
pub(super) fn length_surcharge(statements: usize) -> u8 {
    let thresholds = (0..12).flat_map(|doublings| [(4 << doublings) + 2, (6 << doublings) + 2]);
    thresholds.take_while(|&threshold| statements > threshold).count() as u8
}
