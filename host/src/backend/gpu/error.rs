//! What can go wrong with a GPU.

/// The file of NVIDIA's driver.
pub(super) const DRIVER_FILE: &str = if cfg!(windows) { "nvcuda.dll" } else { "libcuda.so.1" };

/// The compute capability that the PTX is built for.
pub(super) const MIN_CAPABILITY: (i32, i32) = (7, 5);

/// The first CUDA version that has every function that is called.
pub(super) const MIN_VERSION: i32 = 11;

/// Why a GPU can't be used, or how it has failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The crate was built without its `cuda` feature.
    #[error("this program was built without the `cuda` feature")]
    NotBuilt,
    /// The driver can't be loaded.
    #[error("no NVIDIA driver is installed ({DRIVER_FILE} can't be loaded)")]
    NoDriver,
    /// The driver's CUDA version, major and minor, is too old.
    #[error("the driver is too old: it has CUDA {0}.{1}, and {MIN_VERSION}.0 is needed")]
    OldDriver(i32, i32),
    /// There is a driver, but no GPU.
    #[error("the NVIDIA driver finds no device")]
    NoDevice,
    /// No GPU has the number that was asked for.
    #[error("there is no device {number}: the last is {last}")]
    NoSuchDevice {
        /// The number that was asked for.
        number: u32,
        /// The highest number that a GPU has.
        last: u32,
    },
    /// The GPU can't run the kernels.
    #[error(
        "{name} is too old: its compute capability is {}.{}, and {}.{} is needed",
        .capability.0, .capability.1, MIN_CAPABILITY.0, MIN_CAPABILITY.1
    )]
    OldDevice {
        /// The GPU's name.
        name: String,
        /// Its compute capability, major and minor.
        capability: (i32, i32),
    },
    /// A call to the driver failed.
    #[error("{function}: {description} (CUDA error {code})")]
    Driver {
        /// The function that was called, such as `cuInit`.
        function: &'static str,
        /// The `CUresult` that it returned.
        code: u32,
        /// The driver's words for that code.
        description: String,
    },
    /// The `cust` crate refused a call, for this reason, before it reached the driver.
    #[error("cust refused a call: {0}")]
    Refused(String),
    /// The GPU failed the test that it must pass before it gets any of the user's puzzles.
    #[error("{name} failed its start-up test: {cause}")]
    StartUp {
        /// The back end's name.
        name: String,
        /// What went wrong.
        cause: Box<Error>,
    },
    /// The GPU did not finish the start-up test's puzzles.
    #[error("it left known puzzles open")]
    LeftOpen,
    /// The GPU gave a wrong count for one of the start-up test's puzzles.
    #[error("it miscounted a known puzzle")]
    Miscounted,
    /// A solution from the GPU is wrong.
    #[error("a grid does not solve its puzzle")]
    WrongGrid,
    /// The processor searched a puzzle again, and disagreed with the GPU.
    #[error("a verdict differs from the processor's")]
    WrongVerdict,
}
