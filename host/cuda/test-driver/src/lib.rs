//! A stand-in for `libcuda.so.1`, under which the real host code runs the kernels' own source on the processor.
//!
//! It is as unkind as the driver API allows. Queued work waits until its stream is synchronised, new memory holds
//! rubbish, and blocks and threads run in a shuffled order. Whatever would be undefined on a device, such as a race,
//! a call without a context or freeing memory in use, aborts the process.
//!
//! Variables that start with `TEST_DRIVER_` set it up:
//!
//! | variable | meaning |
//! | --- | --- |
//! | `SEED` | of the shuffles |
//! | `DEVICES`, `CAPABILITY`, `VERSION` | what the driver reports: 1, 90 and 13000 by default |
//! | `FAIL` | `FUNCTION:N:CODE`: that function fails with this code from its Nth call on, counting from 0 |
//! | `FAULT` | `KIND:N`: the replies to the Nth launch, and to each after it, have a [`Fault`](fault::Fault) |
//! | `LOG` | a file that gets a line for each kernel that is queued: `KERNEL DEVICE PUZZLES BUSY_STREAMS` |

#![expect(unsafe_code, reason = "this is a C library")]

mod api;
mod fault;
mod grid;
#[cfg(test)]
mod kernel_tests;
mod machine;

/// The value of a `TEST_DRIVER_` variable.
fn setting<T: std::str::FromStr<Err: std::fmt::Debug>>(name: &str) -> Option<T> {
    Some(std::env::var(format!("TEST_DRIVER_{name}")).ok()?.parse().expect(name))
}
