//! The driver functions that `cust` calls, each forwarded to a driver that is loaded on first use.
//!
//! So the program links without a toolkit and starts without a driver. A function left out is a link error.
//!
//! `cust` takes a result to be one of CUDA 11.4's codes, and any other would be undefined behaviour. So it is only
//! told whether a call failed, and the cause is kept here for [`attempt`].

#![expect(unsafe_code, reason = "this is the border with the driver")]

use std::cell::Cell;
use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::sync::LazyLock;

use cust::error::CudaResult;
use cust::sys::{CUcontext, CUdevice, CUdeviceptr, CUfunction, CUmodule, CUresult, CUstream};
use libloading::Library;

use super::error::{DRIVER_FILE, Error};

/// `CUDA_ERROR_NO_DEVICE`.
const NO_DEVICE: c_uint = 100;
/// `CUDA_ERROR_NOT_FOUND`.
const NOT_FOUND: c_uint = 500;

// SAFETY: the driver is made to be loaded at run time. It is never unloaded, so its functions stay valid.
static LIBRARY: LazyLock<Option<Library>> = LazyLock::new(|| unsafe { Library::new(DRIVER_FILE) }.ok());

thread_local! {
    /// The first call that failed in this thread's [`attempt`], and its code.
    static FAILURE: Cell<Option<(&'static str, c_uint)>> = const { Cell::new(None) };
}

/// Loads the driver.
pub fn load() -> Result<(), Error> {
    if LIBRARY.is_some() { Ok(()) } else { Err(Error::NoDriver) }
}

/// Makes some calls through `cust`. An error names the first that failed, and not the clean-up that failed after it.
pub fn attempt<T>(calls: impl FnOnce() -> CudaResult<T>) -> Result<T, Error> {
    FAILURE.set(None);
    calls().map_err(|error| match FAILURE.take() {
        Some((call, code)) => explain(call, code),
        None => Error::Refused(format!("{error:?}")),
    })
}

/// Describes a failed call in the driver's words.
fn explain(call: &'static str, code: c_uint) -> Error {
    if code == NO_DEVICE {
        return Error::NoDevice;
    }
    let mut text = std::ptr::null();
    // SAFETY: this is its signature in cuda.h. It leaves a null pointer, or one to a static C string.
    let words = unsafe {
        let describe = function::<unsafe extern "C" fn(c_uint, *mut *const c_char) -> c_uint>("cuGetErrorString");
        describe.filter(|describe| describe(code, &mut text) == 0).map(|_| CStr::from_ptr(text).to_string_lossy())
    };
    Error::Driver { function: call, code, description: words.as_deref().unwrap_or("failed").to_owned() }
}

/// # Safety
/// `F` must be the function's type.
unsafe fn function<F: Copy>(name: &str) -> Option<F> {
    // SAFETY: the caller vouches for the type.
    unsafe { LIBRARY.as_ref()?.get(name) }.ok().map(|symbol| *symbol)
}

macro_rules! forward {
    ($($name:ident($($argument:ident: $type:ty),*);)*) => {$(
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name($($argument: $type),*) -> CUresult {
            type Function = unsafe extern "C" fn($($type),*) -> c_uint;
            // The compiler checks the signature against `cust`'s, which was generated from cuda.h.
            const _: unsafe extern "C" fn($($type),*) -> CUresult = cust::sys::$name;
            // SAFETY: so this is the function's type.
            static FUNCTION: LazyLock<Option<Function>> = LazyLock::new(|| unsafe { function(stringify!($name)) });
            // SAFETY: the caller keeps the driver's contract.
            match FUNCTION.map_or(NOT_FOUND, |function| unsafe { function($($argument),*) }) {
                0 => CUresult::CUDA_SUCCESS,
                code => {
                    FAILURE.set(FAILURE.get().or(Some((stringify!($name), code))));
                    CUresult::CUDA_ERROR_UNKNOWN
                }
            }
        }
    )*};
}

forward! {
    cuInit(flags: c_uint);
    cuDriverGetVersion(version: *mut c_int);
    cuDeviceGetCount(count: *mut c_int);
    cuDeviceGet(device: *mut CUdevice, ordinal: c_int);
    cuDeviceGetName(name: *mut c_char, length: c_int, device: CUdevice);
    cuDeviceGetAttribute(value: *mut c_int, attribute: cust::sys::CUdevice_attribute, device: CUdevice);
    cuDevicePrimaryCtxRetain(context: *mut CUcontext, device: CUdevice);
    cuDevicePrimaryCtxSetFlags_v2(device: CUdevice, flags: c_uint);
    cuDevicePrimaryCtxRelease_v2(device: CUdevice);
    cuCtxSetCurrent(context: CUcontext);
    cuModuleLoadDataEx(
        module: *mut CUmodule, image: *const c_void, count: c_uint, options: *mut cust::sys::CUjit_option,
        values: *mut *mut c_void
    );
    cuModuleGetFunction(function: *mut CUfunction, module: CUmodule, name: *const c_char);
    cuModuleUnload(module: CUmodule);
    cuOccupancyMaxActiveBlocksPerMultiprocessor(blocks: *mut c_int, kernel: CUfunction, threads: c_int, shared: usize);
    cuStreamCreateWithPriority(stream: *mut CUstream, flags: c_uint, priority: c_int);
    cuStreamSynchronize(stream: CUstream);
    cuStreamDestroy_v2(stream: CUstream);
    cuMemAlloc_v2(address: *mut CUdeviceptr, size: usize);
    cuMemFree_v2(address: CUdeviceptr);
    cuMemAllocHost_v2(address: *mut *mut c_void, size: usize);
    cuMemFreeHost(address: *mut c_void);
    cuMemcpyHtoDAsync_v2(to: CUdeviceptr, from: *const c_void, size: usize, stream: CUstream);
    cuMemcpyDtoHAsync_v2(to: *mut c_void, from: CUdeviceptr, size: usize, stream: CUstream);
    cuLaunchKernel(
        kernel: CUfunction, grid_x: c_uint, grid_y: c_uint, grid_z: c_uint, block_x: c_uint, block_y: c_uint,
        block_z: c_uint, shared: c_uint, stream: CUstream, parameters: *mut *mut c_void, extra: *mut *mut c_void
    );
}
