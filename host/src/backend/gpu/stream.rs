//! One launch at a time: pack, copy in, run the kernels, copy back. Launches on different streams overlap.

#![expect(unsafe_code, reason = "copies and kernels go on after the calls that start them")]

use std::sync::Arc;

use bytemuck::Pod;
use cust::error::CudaResult;
use cust::memory::{AsyncCopyDestination, DeviceBuffer, LockedBuffer};
use cust::stream::StreamFlags;
use ninefold_core::engine::Puzzles;
use ninefold_core::{Goal, Query};
use ninefold_gpu_kernel::wire::{Encoded, Launch, PackedBoard, PackedGrid, PackedQuery, Reply};
use ninefold_gpu_kernel::{per_cell, search};

use super::Kernel;
use super::device::Device;

/// A searching thread gets about this many puzzles, so that easy ones make up for its neighbours' hard ones.
pub const PUZZLES_PER_THREAD: u32 = 4;

/// A stream and its memory. That memory belongs to the device from [`start`](Self::start) until the
/// [`Flight`] has landed, and is not freed before the stream is idle.
pub struct Stream {
    // Fields are dropped in order, and all the others need the device.
    queue: cust::stream::Stream,
    puzzles: Mirror,
    replies: Mirror,
    counter: DeviceBuffer<u32>,
    device: Arc<Device>,
}

/// A launch that is under way.
pub struct Flight {
    stream: Stream,
    launch: Launch,
}

/// A launch whose replies are back.
pub struct Landed(Flight);

impl Stream {
    pub fn new(device: &Arc<Device>) -> CudaResult<Self> {
        device.bind()?;
        let queue = cust::stream::Stream::new(StreamFlags::DEFAULT, None)?;
        // SAFETY: each launch clears it first.
        let counter = unsafe { DeviceBuffer::uninitialized(1) }?;
        Ok(Self { queue, puzzles: Mirror::new(0)?, replies: Mirror::new(0)?, counter, device: device.clone() })
    }

    /// Queues all the work on these puzzles, of which there are 1 to 2^31, and returns without waiting.
    pub fn start(mut self, puzzles: Puzzles, query: Query, kernel: Kernel, serial: u32) -> CudaResult<Flight> {
        self.device.bind()?;
        let puzzle_words = match puzzles {
            Puzzles::Givens(grids) => self.puzzles.fill(grids.iter().map(PackedGrid::new))?,
            Puzzles::Pencilmarks(boards) => self.puzzles.fill(boards.iter().map(PackedBoard::new))?,
        };
        let reply_words = self.replies.reserve::<Reply>(puzzles.len())?;
        let (propagates, searches) = match query.goal {
            Goal::Propagate => (true, false),
            _ => (kernel == Kernel::PerCell, true),
        };
        let launch = Launch {
            puzzles: self.puzzles.device.as_device_ptr().as_raw(),
            replies: self.replies.device.as_device_ptr().as_raw(),
            counter: self.counter.as_device_ptr().as_raw(),
            query: PackedQuery::new(query),
            count: puzzles.len() as u32,
            pencilmarks: matches!(puzzles, Puzzles::Pencilmarks(_)).into(),
            propagated: propagates.into(),
            serial,
        };

        let Self { queue, puzzles, replies, counter, device } = &mut self;
        // SAFETY: the buffers have room for `count` records, and the stream does these things in order. The host
        // leaves the buffers alone until it has waited for the stream, in `Flight::land` or, on an error, in `drop`.
        unsafe {
            puzzles.device.index(..puzzle_words).async_copy_from(&puzzles.host[..puzzle_words], queue)?;
            // The driver copies the parameter during the call.
            let parameters = [(&raw const launch).cast_mut().cast()];
            if propagates {
                queue.launch(&device.kernel("per_cell")?, launch.count, per_cell::BLOCK, 0, &parameters)?;
            }
            if searches {
                counter.set_8_async(0, queue)?;
                let blocks = search_blocks(device, launch.count);
                queue.launch(&device.kernel("search")?, blocks, search::BLOCK, 0, &parameters)?;
            }
            replies.device.index(..reply_words).async_copy_to(&mut replies.host[..reply_words], queue)?;
        }
        Ok(Flight { stream: self, launch })
    }
}

/// A launch too small to fill the device gives every multiprocessor some warps before any thread gets a second puzzle.
fn search_blocks(device: &Device, puzzles: u32) -> u32 {
    let most = puzzles.div_ceil(search::BLOCK.0);
    most.div_ceil(PUZZLES_PER_THREAD).max(most.min(2 * device.multiprocessors)).min(device.resident_blocks)
}

impl Drop for Stream {
    fn drop(&mut self) {
        // If either fails, the context is lost, and with it whatever was queued.
        let _ = self.device.bind().and_then(|()| self.queue.synchronize());
    }
}

impl Flight {
    /// Waits for the replies.
    pub fn land(self) -> CudaResult<Landed> {
        self.stream.device.bind()?;
        self.stream.queue.synchronize()?;
        Ok(Landed(self))
    }
}

impl Landed {
    /// Each puzzle's reply, or `None` where its seal is broken.
    pub fn replies(&self) -> impl Iterator<Item = Option<&Reply>> {
        let Flight { stream: Stream { puzzles, replies, .. }, launch } = &self.0;
        let count = launch.count as usize;
        replies.records::<Reply>(count).iter().enumerate().map(move |(index, reply)| {
            let puzzle = match launch.pencilmarks {
                0 => Encoded::Givens(&puzzles.records(count)[index]),
                _ => Encoded::Pencilmarks(&puzzles.records(count)[index]),
            };
            reply.is_intact(launch.serial, index as u32, puzzle).then_some(reply)
        })
    }

    /// The stream, for another launch.
    pub fn into_stream(self) -> Stream {
        self.0.stream
    }
}

/// As many words of pinned host memory as of device memory.
struct Mirror {
    host: LockedBuffer<u32>,
    device: DeviceBuffer<u32>,
}

impl Mirror {
    fn new(words: usize) -> CudaResult<Self> {
        // SAFETY: a copy or a kernel writes each word before it is read.
        Ok(Self { host: LockedBuffer::new(&0, words)?, device: unsafe { DeviceBuffer::uninitialized(words) }? })
    }

    /// Makes room for some records, and returns how many words they take.
    fn reserve<T>(&mut self, count: usize) -> CudaResult<usize> {
        let words = count * size_of::<T>() / size_of::<u32>();
        if self.host.len() < words {
            // Freeing may wait for the whole device, so leave room for the next batch to be a little longer.
            *self = Self::new(words + words / 8)?;
        }
        Ok(words)
    }

    /// Puts records in host memory, and returns how many words they take.
    fn fill<T: Pod>(&mut self, records: impl ExactSizeIterator<Item = T>) -> CudaResult<usize> {
        let words = self.reserve::<T>(records.len())?;
        let places = bytemuck::cast_slice_mut(&mut self.host[..words]);
        places.iter_mut().zip(records).for_each(|(place, record)| *place = record);
        Ok(words)
    }

    fn records<T: Pod>(&self, count: usize) -> &[T] {
        bytemuck::cast_slice(&self.host[..count * size_of::<T>() / size_of::<u32>()])
    }
}
