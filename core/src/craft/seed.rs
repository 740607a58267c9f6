//! From one number to all the random choices of a run.

use core::fmt::{self, Write};

use rand_core::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

use super::Request;
use crate::logic::Level;

/// The source of a run's randomness, as in the `sudoku` command's `--seed`.
///
/// ```
/// use ninefold_core::craft::{Seed, random_solution};
///
/// assert_eq!(random_solution(&mut Seed(7).stream(0)), random_solution(&mut Seed(7).stream(0)));
/// assert_ne!(random_solution(&mut Seed(7).stream(0)), random_solution(&mut Seed(7).stream(1)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Seed(pub u64);

/// The random number generator behind [`Seed::stream`].
pub(super) type Stream = Xoshiro256PlusPlus;

impl Seed {
    /// The random numbers for one piece of work. Each piece has its own, so any thread may do it, in any order.
    pub fn stream(self, number: u64) -> Xoshiro256PlusPlus {
        Stream::seed_from_u64(scramble(self.0).wrapping_add(number))
    }

    /// A seed of its own for each kind of puzzle, so that the sets made for two requests share no solutions. The
    /// default request keeps the seed as it is.
    pub(super) fn for_request(self, request: &Request) -> Self {
        if *request == Request::default() {
            return self;
        }
        let level = request.level.map_or("any", Level::name);
        let mut mixer = Mixer(self.0);
        // A mixer takes any text, so this cannot fail.
        let _ = write!(mixer, "{level} {} {}..={}", request.symmetry, request.clues.start(), request.clues.end());
        Self(mixer.0)
    }
}

/// Stirs the bytes of a text into a number.
struct Mixer(u64);

impl Write for Mixer {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for byte in text.bytes() {
            self.0 = scramble(self.0) ^ u64::from(byte);
        }
        Ok(())
    }
}

fn scramble(value: u64) -> u64 {
    SplitMix64::seed_from_u64(value).next_u64()
}
