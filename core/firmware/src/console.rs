//! Bytes in and out by semihosting, which QEMU and debug probes serve. On your board, put its UART here.

use core::fmt::Display;

use cortex_m_semihosting::hio::{self, HostStream};
use cortex_m_semihosting::{debug, heprintln, nr, syscall};

pub struct Console {
    input: usize,
    output: HostStream,
}

impl Console {
    /// The host's standard input and output.
    pub fn open() -> Self {
        // SAFETY: the name ends with a NUL, and has this length without it.
        let input = unsafe { syscall!(OPEN, c":tt".as_ptr(), nr::open::R, 3) };
        Self { input, output: hio::hstdout().expect("the host has an output") }
    }

    /// The length of the next line, of which `buffer` gets as much as fits. A CR ends a line, as an LF does.
    pub fn read_line(&mut self, buffer: &mut [u8]) -> Option<usize> {
        let mut length = 0;
        loop {
            match (self.read_byte(), buffer.get_mut(length)) {
                (None, _) if length == 0 => return None,
                (None | Some(b'\n' | b'\r'), _) => return Some(length),
                (Some(byte), Some(place)) => *place = byte,
                (Some(_), None) => {}
            }
            length = length.saturating_add(1);
        }
    }

    pub fn write_line(&mut self, line: &[u8]) {
        self.output.write_all(line).and_then(|()| self.output.write_all(b"\n")).expect("the host takes output");
    }

    fn read_byte(&mut self) -> Option<u8> {
        let mut byte = 0;
        // SAFETY: the host writes at most one byte. It returns how many it did not write.
        (unsafe { syscall!(READ, self.input, &raw mut byte, 1) } == 0).then_some(byte)
    }
}

/// Writes a line on the host's standard error.
pub fn log(message: impl Display) {
    heprintln!("{}", message);
}

pub fn exit(success: bool) -> ! {
    loop {
        debug::exit(if success { debug::EXIT_SUCCESS } else { debug::EXIT_FAILURE });
    }
}
