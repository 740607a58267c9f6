//! Stands in for the crate with which `cust`'s build script finds a CUDA toolkit and links the driver.

/// Links nothing: `backend::gpu::driver` defines the driver's functions, and loads it when one is first called.
pub fn include_cuda() {}
