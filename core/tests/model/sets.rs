//! The bit sets, against the standard library's sets.

use std::collections::BTreeSet;

use ninefold_core::{Candidates, Cell, CellSet, Digit};
use proptest::prelude::*;

use crate::support::seeded;

/// Checks a set type with these members. The two types share no trait, so this is a macro.
macro_rules! check_against_std {
    ($set:ty, $all:expr, $a_bits:expr, $b_bits:expr) => {
        let model = |bits| $all.into_iter().filter(|member| bits >> member.index() & 1 == 1).collect::<BTreeSet<_>>();
        let members = |set: $set| set.into_iter().collect::<BTreeSet<_>>();
        let [a, b] = [$a_bits, $b_bits].map(<$set>::from_bits_truncate);
        let [std_a, std_b] = [$a_bits, $b_bits].map(model);

        assert!(a.iter().eq(std_a.iter().copied()));
        assert_eq!((a.len(), a.is_empty(), a.first()), (std_a.len(), std_a.is_empty(), std_a.first().copied()));
        assert_eq!(std_a.iter().copied().collect::<$set>(), a);
        assert_eq!(
            [a & b, a | b, a ^ b, a - b].map(members),
            [&std_a & &std_b, &std_a | &std_b, &std_a ^ &std_b, &std_a - &std_b]
        );
        assert_eq!(members(!a), &BTreeSet::from($all) - &std_a);
        assert_eq!(a.to_string().parse(), Ok(a));
        for member in $all {
            assert_eq!(a.contains(member), std_a.contains(&member));
            let mut changed = a;
            changed.insert(member);
            assert_eq!(members(changed), &std_a | &BTreeSet::from([member]));
            changed.remove(member);
            assert_eq!(members(changed), &std_a - &BTreeSet::from([member]));
        }
    };
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn candidates_are_a_set_of_digits(a in prop_oneof![0..3_u16, any::<u16>()], b: u16) {
        check_against_std!(Candidates, Digit::ALL, a, b);
    }

    #[test]
    fn a_cell_set_is_a_set_of_cells(a in prop_oneof![0..3_u128, any::<u128>()], b: u128) {
        check_against_std!(CellSet, Cell::ALL, a, b);
    }
}

#[test]
fn every_set_of_candidates_knows_its_size_its_single_and_its_subsets() {
    let odd: Candidates = "13579".parse().unwrap();
    for bits in 0..512_u16 {
        let set = Candidates::from_bits_truncate(bits);
        assert_eq!((set.bits(), set.len()), (bits, bits.count_ones() as usize));
        assert_eq!(set.single(), set.first().filter(|_| bits.count_ones() == 1));
        assert_eq!(set.is_subset(odd), set.iter().all(|digit| digit.get() % 2 == 1));
    }
}
