//! The part of the driver API that the host uses. Handles are small numbers, and a result is a `CUresult`.

use std::cell::Cell;
use std::collections::HashMap;
use std::ffi::{CStr, c_char};
use std::io::Write;
use std::sync::{LazyLock, Mutex};

use ninefold_gpu_kernel::Kernel;
use ninefold_gpu_kernel::wire::Launch;

use crate::grid::RESIDENT_BLOCKS;
use crate::machine::{Machine, Space, Work};
use crate::setting;

const MULTIPROCESSORS: usize = 2;

/// The codes of a kernel that has crashed. After one, every call that needs the context fails in the same way.
const CRASHES: std::ops::Range<u32> = 700..720;

#[derive(Default)]
struct Driver {
    machine: Machine,
    is_started: bool,
    /// The device whose primary context is retained.
    context: Option<i32>,
    /// The loaded module.
    ptx: Option<String>,
    calls: HashMap<&'static str, u32>,
    crash: Option<u32>,
}

static DRIVER: LazyLock<Mutex<Driver>> = LazyLock::new(Mutex::default);

thread_local! {
    static HAS_CONTEXT: Cell<bool> = const { Cell::new(false) };
}

impl Driver {
    /// The code with which this call is set up to fail.
    fn failure(&mut self, function: &'static str) -> Option<u32> {
        let setting: String = setting("FAIL")?;
        let (first, code) =
            setting.strip_prefix(function)?.strip_prefix(':')?.split_once(':').expect("FUNCTION:N:CODE");
        let calls = self.calls.entry(function).or_default();
        *calls += 1;
        let code = (*calls > first.parse().unwrap()).then(|| code.parse().unwrap())?;
        if CRASHES.contains(&code) {
            self.crash = Some(code);
        }
        Some(code)
    }

    fn is_loaded(&self) -> bool {
        true
    }

    fn is_started(&self) -> bool {
        self.is_started
    }

    fn is_current(&self) -> bool {
        self.context.is_some() && HAS_CONTEXT.get()
    }
}

/// Exports functions that may only be called in some state. After `=>` is what one does when it is made to fail.
macro_rules! export {
    ($driver:ident.$state:ident: $($name:ident($($argument:tt: $type:ty),*) $body:block $(=> $failed:block)?)*) => {$(
        #[unsafe(no_mangle)]
        #[allow(unused_unsafe)]
        unsafe extern "C" fn $name($($argument: $type),*) -> u32 {
            let $driver = &mut *DRIVER.lock().unwrap();
            assert!($driver.$state(), "{} was called, but not {}", stringify!($name), stringify!($state));
            let crash = $driver.crash.filter(|_| stringify!($state) == "is_current");
            if let Some(code) = crash.or_else(|| $driver.failure(stringify!($name))) {
                $($failed;)?
                return code;
            }
            // SAFETY: the caller keeps the driver's contract for each pointer.
            unsafe { $body };
            0
        }
    )*};
}

export! { driver.is_loaded:
    cuInit(flags: u32) {
        assert_eq!(flags, 0);
        driver.is_started = true;
    }
    cuGetErrorString(code: u32, text: *mut *const c_char) {
        *text = match code {
            2 => c"out of memory",
            719 => c"unspecified launch failure",
            _ => c"an error of the test driver",
        }
        .as_ptr();
    }
}

export! { driver.is_started:
    cuDriverGetVersion(version: *mut i32) { *version = setting("VERSION").unwrap_or(13000) }
    cuDeviceGetCount(count: *mut i32) { *count = setting("DEVICES").unwrap_or(1) }
    cuDeviceGet(device: *mut i32, ordinal: i32) {
        assert!((0..setting("DEVICES").unwrap_or(1)).contains(&ordinal));
        *device = ordinal;
    }
    cuDeviceGetName(name: *mut u8, length: i32, _: i32) {
        std::slice::from_raw_parts_mut(name, length as usize).write_all(b"Test Device\0").unwrap();
    }
    cuDeviceGetAttribute(value: *mut i32, attribute: u32, _: i32) {
        *value = match (attribute, setting("CAPABILITY").unwrap_or(90)) {
            (16, _) => MULTIPROCESSORS as i32,
            (75, capability) => capability / 10,
            (76, capability) => capability % 10,
            _ => panic!("attribute {attribute} is not known"),
        };
    }
    cuDevicePrimaryCtxRetain(context: *mut usize, device: i32) {
        assert_eq!(driver.context.replace(device), None);
        *context = 1;
    }
    cuDevicePrimaryCtxSetFlags_v2(device: i32, _: u32) { assert_eq!(driver.context, Some(device)) }
    cuDevicePrimaryCtxRelease_v2(device: i32) {
        assert_eq!(driver.context.take(), Some(device));
        let is_empty = driver.machine.is_empty() && driver.ptx.is_none();
        assert!(is_empty || driver.crash.is_some(), "the context was released before what it holds");
    }
    cuCtxSetCurrent(context: usize) { HAS_CONTEXT.set(context == 1) }
}

export! { driver.is_current:
    cuModuleLoadDataEx(module: *mut usize, image: *const c_char, _: u32, _: usize, _: usize) {
        driver.ptx = Some(CStr::from_ptr(image).to_str().unwrap().into());
        *module = 1;
    }
    cuModuleGetFunction(function: *mut usize, _: usize, name: *const c_char) {
        let name = CStr::from_ptr(name).to_str().unwrap();
        // A real driver takes the parameter's layout from the PTX.
        let (align, size) = (align_of::<Launch>(), size_of::<Launch>());
        let entry = format!(".entry {name}(\n\t.param .align {align} .b8 {name}_param_0[{size}]\n)");
        assert!(driver.ptx.as_ref().expect("a module").contains(&entry), "the PTX has no {entry}");
        *function = 1 + Kernel::ALL.iter().position(|kernel| kernel.name() == name).unwrap();
    }
    cuModuleUnload(_: usize) {
        assert!(driver.ptx.take().is_some() && driver.machine.busy_streams() == 0);
    }
    cuOccupancyMaxActiveBlocksPerMultiprocessor(blocks: *mut i32, _: usize, _: i32, _: usize) {
        *blocks = (RESIDENT_BLOCKS / MULTIPROCESSORS) as i32;
    }
    cuStreamCreateWithPriority(stream: *mut usize, _: u32, _: i32) { *stream = driver.machine.create_stream() }
    cuStreamSynchronize(stream: usize) { driver.machine.synchronize(stream) } => { driver.machine.abandon(stream) }
    cuStreamDestroy_v2(stream: usize) { driver.machine.destroy_stream(stream) }
    cuMemAlloc_v2(address: *mut u64, size: usize) { *address = driver.machine.allocate(Space::Device, size) }
    cuMemAllocHost_v2(address: *mut u64, size: usize) { *address = driver.machine.allocate(Space::Pinned, size) }
    cuMemFree_v2(address: u64) { driver.machine.free(Space::Device, address) }
    cuMemFreeHost(address: u64) { driver.machine.free(Space::Pinned, address) }
    cuMemcpyHtoDAsync_v2(to: u64, from: u64, size: u64, stream: usize) {
        driver.machine.enqueue(stream, Work::Upload { to, from, size });
    }
    cuMemcpyDtoHAsync_v2(to: u64, from: u64, size: u64, stream: usize) {
        driver.machine.enqueue(stream, Work::Download { to, from, size });
    }
    cuLaunchKernel(
        function: usize, blocks: u32, grid_y: u32, grid_z: u32, x: u32, y: u32, z: u32, shared: u32, stream: usize,
        parameters: *const *const Launch, extra: usize
    ) {
        let (kernel, launch) = (Kernel::ALL[function - 1], **parameters);
        assert!(blocks > 0 && blocks == kernel.blocks(&launch));
        assert_eq!(((x, y), [z, grid_y, grid_z], shared, extra), (kernel.block(), [1; 3], 0, 0));
        driver.machine.enqueue(stream, Work::Run { kernel, blocks, launch });
        if let Some(path) = setting::<String>("LOG") {
            let (name, device, busy) = (kernel.name(), driver.context.unwrap(), driver.machine.busy_streams());
            let mut log = std::fs::File::options().create(true).append(true).open(path).unwrap();
            writeln!(log, "{name} {device} {} {busy}", launch.count).unwrap();
        }
    }
}
