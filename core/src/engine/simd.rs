//! The instruction sets that the engine runs on, and the one place where it chooses among them.

use crate::model::display_and_parse_by_name;

/// An instruction set that the engine can run on. It displays as its [`name`](Self::name).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Simd {
    /// 32 lanes: x86 from Ice Lake or Zen 4 on.
    Avx512,
    /// 16 lanes: x86-64-v3.
    Avx2,
    /// 8 lanes: SSE4.2.
    Sse,
    /// 8 lanes: AArch64.
    Neon,
    /// 8 lanes: WebAssembly, when built with `-C target-feature=+simd128`.
    Wasm,
    /// One lane, anywhere.
    Scalar,
}

/// Evaluates `$vector`, with `$token` bound to the proof that the processor has the level `$simd`. If it does not, or
/// the level has no vectors, it evaluates `$otherwise`.
macro_rules! dispatch {
    ($simd:expr, $token:ident => $vector:expr, else $otherwise:expr) => {{
        #[cfg(feature = "simd")]
        #[allow(unused_variables, reason = "some targets have no vectors")]
        let level = fearless_simd::Level::try_detect().unwrap_or(fearless_simd::Level::baseline());
        #[allow(clippy::match_single_binding, reason = "some builds have no vectors")]
        match $simd {
            #[cfg(all(feature = "simd", any(target_arch = "x86", target_arch = "x86_64")))]
            Simd::Avx512 => dispatch!(@ level.as_avx512(), $token => $vector, else $otherwise),
            #[cfg(all(feature = "simd", any(target_arch = "x86", target_arch = "x86_64")))]
            Simd::Avx2 => dispatch!(@ level.as_avx2(), $token => $vector, else $otherwise),
            #[cfg(all(feature = "simd", any(target_arch = "x86", target_arch = "x86_64")))]
            Simd::Sse => dispatch!(@ level.as_sse4_2(), $token => $vector, else $otherwise),
            #[cfg(all(feature = "simd", target_arch = "aarch64"))]
            Simd::Neon => dispatch!(@ level.as_neon(), $token => $vector, else $otherwise),
            #[cfg(all(feature = "simd", target_arch = "wasm32", target_feature = "simd128"))]
            Simd::Wasm => dispatch!(@ level.as_wasm_simd128(), $token => $vector, else $otherwise),
            _ => $otherwise,
        }
    }};
    (@ $proof:expr, $token:ident => $vector:expr, else $otherwise:expr) => {
        if let Some($token) = $proof { $vector } else { $otherwise }
    };
}

pub(super) use dispatch;

impl Simd {
    /// Every level, widest first.
    pub const ALL: [Self; 6] = [Self::Avx512, Self::Avx2, Self::Sse, Self::Neon, Self::Wasm, Self::Scalar];

    /// The widest level that this processor has.
    #[inline]
    pub fn best() -> Self {
        Self::ALL.into_iter().find(|simd| simd.is_available()).unwrap_or(Self::Scalar)
    }

    /// Whether this processor, and this build, has it.
    #[inline]
    pub fn is_available(self) -> bool {
        dispatch!(self, _token => true, else self == Self::Scalar)
    }

    /// Its name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Avx512 => "avx512",
            Self::Avx2 => "avx2",
            Self::Sse => "sse",
            Self::Neon => "neon",
            Self::Wasm => "wasm",
            Self::Scalar => "scalar",
        }
    }

    /// How many search nodes it works on at once.
    pub const fn lanes(self) -> usize {
        match self {
            Self::Avx512 => 32,
            Self::Avx2 => 16,
            Self::Sse | Self::Neon | Self::Wasm => 8,
            Self::Scalar => 1,
        }
    }
}

display_and_parse_by_name!(Simd, "avx512, avx2, sse, neon, wasm or scalar");
