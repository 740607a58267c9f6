//! Finds a GPU, and loads the kernels onto it.

use anyhow::{Result, ensure};
use cust::context::{Context, ContextFlags, CurrentContext};
use cust::device::DeviceAttribute;
use cust::error::CudaResult;
use cust::function::Function;
use cust::module::Module;
use cust::{CudaApiVersion, CudaFlags};
use ninefold_gpu_kernel::Kernel;

use super::driver::{self, NO_DEVICE_FOUND, attempt};

const PTX: &str = include_str!("../../../cuda/kernels.ptx");

/// The compute capability that the PTX is built for.
const LEAST_CAPABILITY: (i32, i32) = (7, 5);

/// The first CUDA version with every function that [`driver`] forwards.
const LEAST_VERSION: i32 = 11;

/// A line about each GPU.
pub fn list() -> Result<Vec<String>> {
    let line = |number| {
        let card = attempt(|| Card::find(number))?;
        let Card { name, capability: (major, minor), multiprocessors, .. } = &card;
        Ok(match card.ensure_recent() {
            Ok(()) => {
                format!("{number}: {name}, compute capability {major}.{minor}, {multiprocessors} multiprocessors")
            }
            Err(error) => format!("{number}: {error}"),
        })
    };
    (0..count_devices()?).map(line).collect()
}

/// Starts the driver. There is at least one device.
fn count_devices() -> Result<u32> {
    driver::load()?;
    attempt(|| cust::init(CudaFlags::empty()))?;
    let version = attempt(CudaApiVersion::get)?;
    let (major, minor) = (version.major(), version.minor());
    ensure!(
        major >= LEAST_VERSION,
        "the driver is too old: it has CUDA {major}.{minor}, and {LEAST_VERSION}.0 is needed"
    );
    let count = attempt(cust::device::Device::num_devices)?;
    ensure!(count > 0, NO_DEVICE_FOUND);
    Ok(count)
}

/// What the driver says of a GPU.
struct Card {
    handle: cust::device::Device,
    name: String,
    capability: (i32, i32),
    multiprocessors: u32,
}

impl Card {
    fn find(number: u32) -> CudaResult<Self> {
        use DeviceAttribute::{ComputeCapabilityMajor, ComputeCapabilityMinor, MultiprocessorCount};
        let handle = cust::device::Device::get_device(number)?;
        let capability = (handle.get_attribute(ComputeCapabilityMajor)?, handle.get_attribute(ComputeCapabilityMinor)?);
        let multiprocessors = handle.get_attribute(MultiprocessorCount)? as u32;
        Ok(Self { handle, name: handle.name()?, capability, multiprocessors })
    }

    fn ensure_recent(&self) -> Result<()> {
        let (name, (major, minor), (least_major, least_minor)) = (&self.name, self.capability, LEAST_CAPABILITY);
        ensure!(
            self.capability >= LEAST_CAPABILITY,
            "{name} is too old: its compute capability is {major}.{minor}, and {least_major}.{least_minor} is needed"
        );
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
    pub fn open(number: u32) -> Result<Self> {
        let count = count_devices()?;
        ensure!(number < count, "there is no device {number}: the last is {}", count - 1);
        let card = attempt(|| Card::find(number))?;
        card.ensure_recent()?;
        attempt(|| Self::load(card))
    }

    fn load(Card { handle, name, multiprocessors, .. }: Card) -> CudaResult<Self> {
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
