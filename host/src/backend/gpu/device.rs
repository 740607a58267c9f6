//! Finds a GPU, and loads the kernels onto it.

use cust::context::{Context, ContextFlags, CurrentContext};
use cust::device::DeviceAttribute;
use cust::error::CudaResult;
use cust::function::Function;
use cust::module::Module;
use cust::{CudaApiVersion, CudaFlags};
use ninefold_gpu_kernel::Kernel;

use super::driver::{self, attempt};
use super::error::{Error, MIN_CAPABILITY, MIN_VERSION};

const PTX: &str = include_str!("../../../cuda/kernels.ptx");

/// Describes each GPU in a line.
pub fn list() -> Result<Vec<String>, Error> {
    let line = |number| {
        let properties = attempt(|| Properties::find(number))?;
        let Properties { name, capability: (major, minor), multiprocessors, .. } = &properties;
        Ok(match properties.ensure_recent() {
            Ok(()) => {
                format!("{number}: {name}, compute capability {major}.{minor}, {multiprocessors} multiprocessors")
            }
            Err(error) => format!("{number}: {error}"),
        })
    };
    (0..count_devices()?).map(line).collect()
}

/// Starts the driver, and counts its devices. It is an error if there is none.
fn count_devices() -> Result<u32, Error> {
    driver::load()?;
    attempt(|| cust::init(CudaFlags::empty()))?;
    let version = attempt(CudaApiVersion::get)?;
    if version.major() < MIN_VERSION {
        return Err(Error::OldDriver(version.major(), version.minor()));
    }
    let count = attempt(cust::device::Device::num_devices)?;
    if count == 0 { Err(Error::NoDevice) } else { Ok(count) }
}

/// What the driver says of a GPU.
struct Properties {
    handle: cust::device::Device,
    name: String,
    capability: (i32, i32),
    multiprocessors: u32,
}

impl Properties {
    fn find(number: u32) -> CudaResult<Self> {
        use DeviceAttribute::{ComputeCapabilityMajor, ComputeCapabilityMinor, MultiprocessorCount};
        let handle = cust::device::Device::get_device(number)?;
        let capability = (handle.get_attribute(ComputeCapabilityMajor)?, handle.get_attribute(ComputeCapabilityMinor)?);
        let multiprocessors = handle.get_attribute(MultiprocessorCount)? as u32;
        Ok(Self { handle, name: handle.name()?, capability, multiprocessors })
    }

    fn ensure_recent(&self) -> Result<(), Error> {
        if self.capability < MIN_CAPABILITY {
            return Err(Error::OldDevice { name: self.name.clone(), capability: self.capability });
        }
        Ok(())
    }
}

/// A GPU with the kernels loaded. A thread must [`bind`](Self::bind) it before any other call to the driver.
pub struct Device {
    pub name: String,
    pub multiprocessors: u32,
    /// How many blocks of the search kernel it runs at once.
    pub resident_blocks: u32,
    // Fields are dropped in order, and the module needs its context.
    module: Module,
    context: Context,
}

impl Device {
    pub fn open(number: u32) -> Result<Self, Error> {
        let count = count_devices()?;
        if number >= count {
            return Err(Error::NoSuchDevice { number, last: count - 1 });
        }
        let properties = attempt(|| Properties::find(number))?;
        properties.ensure_recent()?;
        attempt(|| Self::load(properties))
    }

    fn load(Properties { handle, name, multiprocessors, .. }: Properties) -> CudaResult<Self> {
        let context = Context::new(handle)?;
        // A thread that waits for its stream then leaves its core to those that parse and write.
        context.set_flags(ContextFlags::SCHED_BLOCKING_SYNC)?;
        let module = Module::from_ptx(PTX, &[])?;
        let search = module.get_function(Kernel::Search.name())?;
        let blocks = search.max_active_blocks_per_multiprocessor(Kernel::Search.block().into(), 0)?;
        Ok(Self { name, multiprocessors, resident_blocks: (blocks * multiprocessors).max(1), module, context })
    }

    /// Makes it the calling thread's device.
    pub fn bind(&self) -> CudaResult<()> {
        CurrentContext::set_current(&self.context)
    }

    pub fn kernel(&self, kernel: Kernel) -> CudaResult<Function<'_>> {
        self.module.get_function(kernel.name())
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // If this fails, so does unloading the module, and releasing the context then frees it.
        let _ = self.bind();
    }
}
