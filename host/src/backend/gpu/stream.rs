//! One launch at a time: copy in, run the kernels, copy back. Launches on different streams overlap.

#![expect(unsafe_code, reason = "copies and kernels go on after the calls that start them")]

use std::marker::PhantomData;
use std::sync::Arc;

use bytemuck::Pod;
use cust::error::CudaResult;
use cust::memory::{AsyncCopyDestination, DeviceBuffer, LockedBuffer};
use cust::stream::{Stream as Queue, StreamFlags};
use ninefold_core::{Goal, Puzzles, Query};
use ninefold_gpu_kernel::Kernel;
use ninefold_gpu_kernel::wire::{Launch, Tally, WireBoard, WireGrid, WireQuery};

use super::device::Device;

/// A searching thread gets about this many puzzles, so that easy ones make up for its neighbours' hard ones.
const PUZZLES_PER_THREAD: u32 = 2;

/// A stream and its memory. That memory belongs to the device from [`start`](Self::start) until
/// [`BusyStream::wait`] returns, and is not freed before the stream is idle.
pub struct Stream {
    /// The most puzzles in a launch.
    capacity: usize,
    // Fields are dropped in order, and all the others need the device.
    queue: Queue,
    grids: Mirror<WireGrid>,
    /// Most runs have no pencilmarks, so this is allocated when the first come.
    boards: Option<Mirror<WireBoard>>,
    tallies: Mirror<Tally>,
    scratch: DeviceBuffer<u8>,
    device: Arc<Device>,
}

/// What came back from a launch, by puzzle.
pub struct Replies<'a> {
    pub tallies: &'a [Tally],
    /// Only the grid of a puzzle with a solution means anything, and not even that in a count.
    pub grids: &'a [WireGrid],
}

impl Stream {
    pub fn new(device: &Arc<Device>, capacity: usize) -> CudaResult<Self> {
        device.bind()?;
        let scratch_size = Launch::scratch_size(capacity as u32, search_blocks(device, capacity as u32));
        Ok(Self {
            capacity,
            queue: Queue::new(StreamFlags::NON_BLOCKING, None)?,
            grids: Mirror::new(capacity)?,
            boards: None,
            tallies: Mirror::new(capacity)?,
            // SAFETY: the kernels write each part before they read it.
            scratch: unsafe { DeviceBuffer::uninitialized(scratch_size) }?,
            device: device.clone(),
        })
    }

    /// Queues all the work on these puzzles, and returns without waiting. There must be some, and room for them.
    /// If it is to `propagate_first`, the per-cell kernel sees them before the search.
    pub fn start(mut self, puzzles: Puzzles, query: Query, propagate_first: bool) -> CudaResult<BusyStream> {
        let count = puzzles.len();
        assert!((1..=self.capacity).contains(&count));
        self.device.bind()?;
        let launch = Launch {
            grids: self.grids.address(),
            boards: self.upload(puzzles)?,
            tallies: self.tallies.address(),
            scratch: self.scratch.as_device_ptr().as_raw(),
            query: WireQuery::new(query),
            count: count as u32,
            search_blocks: search_blocks(&self.device, count as u32),
            padding: 0,
        };
        let searches = query.goal != Goal::Propagate;
        let wants_grids = !matches!(query.goal, Goal::Count(_));
        if propagate_first || !searches {
            self.launch(Kernel::PerCell, &launch)?;
        }
        if searches {
            self.launch(Kernel::Pack, &launch)?;
            self.launch(Kernel::Search, &launch)?;
        }
        if searches && wants_grids {
            self.launch(Kernel::Unpack, &launch)?;
        }
        // SAFETY: the host leaves the buffers alone until it has waited for the stream, in `BusyStream::wait` or in `drop`.
        unsafe {
            self.tallies.download(count, &self.queue)?;
            if wants_grids {
                self.grids.download(count, &self.queue)?;
            }
        }
        Ok(BusyStream(self))
    }

    /// Starts copying the puzzles. Returns the address of their boards, or 0 if they are grids.
    fn upload(&mut self, puzzles: Puzzles) -> CudaResult<u64> {
        match puzzles {
            Puzzles::Givens(grids) => {
                for (record, grid) in self.grids.records_mut().iter_mut().zip(grids) {
                    record.set(grid);
                }
                // SAFETY: as for the copies back, in `start`.
                unsafe { self.grids.upload(grids.len(), &self.queue) }?;
                Ok(0)
            }
            Puzzles::Pencilmarks(boards) => {
                let mirror = match &mut self.boards {
                    Some(mirror) => mirror,
                    none => none.insert(Mirror::new(self.capacity)?),
                };
                for (record, board) in mirror.records_mut().iter_mut().zip(boards) {
                    *record = board.into();
                }
                // SAFETY: as for the copies back, in `start`.
                unsafe { mirror.upload(boards.len(), &self.queue) }?;
                Ok(mirror.address())
            }
        }
    }

    fn launch(&self, kernel: Kernel, launch: &Launch) -> CudaResult<()> {
        // The driver copies the parameter during the call.
        let parameters = [std::ptr::from_ref(launch).cast_mut().cast()];
        // SAFETY: the launch's addresses are this stream's buffers, which have room for it and outlive its work.
        unsafe {
            self.queue.launch(&self.device.kernel(kernel)?, kernel.blocks(launch), kernel.block(), 0, &parameters)
        }
    }

    /// What the last launch left.
    pub fn replies(&self) -> Replies<'_> {
        Replies { tallies: self.tallies.records(), grids: self.grids.records() }
    }
}

/// How many blocks of the search kernel a launch gets.
///
/// A launch too small to fill the device gives every multiprocessor some warps before any thread gets a second puzzle.
fn search_blocks(device: &Device, puzzles: u32) -> u32 {
    let thread_for_each_puzzle = puzzles.div_ceil(Kernel::Search.block().0);
    let usual = thread_for_each_puzzle.div_ceil(PUZZLES_PER_THREAD);
    let spread_out = thread_for_each_puzzle.min(2 * device.multiprocessors);
    usual.max(spread_out).min(device.resident_blocks)
}

impl Drop for Stream {
    fn drop(&mut self) {
        // If either fails, the context is lost, and with it whatever was queued.
        let _ = self.device.bind().and_then(|()| self.queue.synchronize());
    }
}

/// A stream with a launch under way.
pub struct BusyStream(Stream);

impl BusyStream {
    /// Waits for the replies.
    pub fn wait(self) -> CudaResult<Stream> {
        self.0.device.bind()?;
        self.0.queue.synchronize()?;
        Ok(self.0)
    }
}

/// Records in pinned host memory, and room for as many on the device. The driver aligns both for any record.
struct Mirror<T> {
    host: LockedBuffer<u8>,
    device: DeviceBuffer<u8>,
    records: PhantomData<T>,
}

impl<T: Pod> Mirror<T> {
    fn new(capacity: usize) -> CudaResult<Self> {
        let size = capacity * size_of::<T>();
        // SAFETY: a copy or a kernel writes each record before it is read.
        let device = unsafe { DeviceBuffer::uninitialized(size) }?;
        Ok(Self { host: LockedBuffer::new(&0, size)?, device, records: PhantomData })
    }

    /// The records' address on the device.
    fn address(&self) -> u64 {
        self.device.as_device_ptr().as_raw()
    }

    fn records(&self) -> &[T] {
        bytemuck::cast_slice(&self.host)
    }

    fn records_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.host)
    }

    /// # Safety
    /// The host must not write the records until it has waited for the queue.
    unsafe fn upload(&mut self, count: usize, queue: &Queue) -> CudaResult<()> {
        let size = count * size_of::<T>();
        // SAFETY: the caller keeps the records as they are.
        unsafe { self.device.index(..size).async_copy_from(&self.host[..size], queue) }
    }

    /// # Safety
    /// The host must not touch the records until it has waited for the queue.
    unsafe fn download(&mut self, count: usize, queue: &Queue) -> CudaResult<()> {
        let size = count * size_of::<T>();
        // SAFETY: the caller leaves the records alone.
        unsafe { self.device.index(..size).async_copy_to(&mut self.host[..size], queue) }
    }
}
