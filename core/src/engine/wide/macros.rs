//! Two things that vector code needs, and that a function cannot do.

/// Evaluates `$body` in a function of its own, which is compiled for the instruction set of the token `$simd`.
/// Whatever works on vectors must be inlined into such a body.
#[rustfmt::skip]
macro_rules! outlined {
    ($simd:expr, $body:expr) => {
        $crate::engine::wide::macros::call($simd, #[inline(always)] || $body)
    };
}

#[inline(never)]
pub fn call<R>(simd: impl fearless_simd::Simd, body: impl FnOnce() -> R) -> R {
    simd.vectorize(body)
}

/// An array with the value of `$body` at each index `$i`, for a constant. `$blank` is any value of that type.
macro_rules! table {
    ($i:ident => $blank:expr; $body:expr) => {{
        let mut table = [$blank; _];
        let mut $i = 0;
        while $i < table.len() {
            table[$i] = $body;
            $i += 1;
        }
        table
    }};
}

pub(super) use {outlined, table};
