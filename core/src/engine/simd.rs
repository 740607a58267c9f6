//! The instruction sets that the engine runs on, and the one place where it chooses among them.

use super::Puzzles;
use super::ledger::Ledger;
use super::narrow::Walk;
use crate::Board;

/// An instruction set that the engine can run on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Simd {
    /// 32 lanes: x86 from Ice Lake or Zen 4 on.
    Avx512,
    /// 16 lanes: x86-64-v3.
    Avx2,
    /// 8 lanes: SSE4.2.
    Sse,
    /// 8 lanes: AArch64.
    Neon,
    /// One lane, anywhere.
    Scalar,
}

/// Runs a ledger's pass on every puzzle.
pub(super) type Runner = fn(Puzzles, &mut Ledger);

impl Simd {
    /// Every level, widest first.
    pub const ALL: [Self; 5] = [Self::Avx512, Self::Avx2, Self::Sse, Self::Neon, Self::Scalar];

    /// The widest level that this processor has.
    pub fn best() -> Self {
        Self::ALL.into_iter().find(|simd| simd.is_available()).unwrap_or(Self::Scalar)
    }

    /// Whether this processor, and this build, has it.
    pub fn is_available(self) -> bool {
        self.runner().is_some()
    }

    /// Its name in lower case.
    pub const fn name(self) -> &'static str {
        ["avx512", "avx2", "sse", "neon", "scalar"][self as usize]
    }

    /// How many search nodes it works on at once.
    pub const fn lanes(self) -> usize {
        [32, 16, 8, 8, 1][self as usize]
    }

    pub(super) fn runner(self) -> Option<Runner> {
        /// A token proves that the processor has the instructions. It is cheap to ask for again.
        #[allow(unused_macros, reason = "some targets have no vectors")]
        macro_rules! wide {
            ($token:ident) => {
                level().$token().map(|_| -> Runner {
                    |puzzles, ledger| {
                        level().$token().into_iter().for_each(|simd| super::wide::run(simd, puzzles, ledger))
                    }
                })
            };
        }
        match self {
            #[cfg(all(feature = "simd", any(target_arch = "x86", target_arch = "x86_64")))]
            Self::Avx512 => wide!(as_avx512),
            #[cfg(all(feature = "simd", any(target_arch = "x86", target_arch = "x86_64")))]
            Self::Avx2 => wide!(as_avx2),
            #[cfg(all(feature = "simd", any(target_arch = "x86", target_arch = "x86_64")))]
            Self::Sse => wide!(as_sse4_2),
            #[cfg(all(feature = "simd", target_arch = "aarch64"))]
            Self::Neon => wide!(as_neon),
            Self::Scalar => Some(run_scalar),
            _ => None,
        }
    }
}

#[cfg(all(feature = "simd", any(target_arch = "x86", target_arch = "x86_64", target_arch = "aarch64")))]
fn level() -> fearless_simd::Level {
    fearless_simd::Level::try_detect().unwrap_or(fearless_simd::Level::baseline())
}

pub(super) fn run_scalar(puzzles: Puzzles, ledger: &mut Ledger) {
    let mut spare = [Board::OPEN; 8];
    for owner in 0..puzzles.len() as u16 {
        if ledger.admit(owner)
            && let Some(root) = puzzles.board(owner.into())
        {
            let mut walk = Walk::new(&root, owner);
            while walk.step(&mut spare, ledger) {}
        }
    }
}
