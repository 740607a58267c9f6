//! The methods of the engine, by name.

/// Where a search on vectors starts. The table in [`engine`](super) says what each is for. The choice changes only the
/// speed and the guesses, so it is public only for the tests and the fuzzer, which force each in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the table says it")]
pub enum Method {
    Pool,
    Sprint,
    Walk,
    Join,
    Sum,
}

impl Method {
    /// Every method.
    pub const ALL: [Self; 5] = [Self::Pool, Self::Sprint, Self::Walk, Self::Join, Self::Sum];
}
