//! The C library's header.

use anyhow::{Error, Result};

use super::Mode;
use crate::tools;

pub fn run(mode: Mode) -> Result<()> {
    let ffi = tools::root().join("core/ffi");
    let config = cbindgen::Config::from_file(ffi.join("cbindgen.toml")).map_err(Error::msg)?;
    let mut header = Vec::new();
    cbindgen::Builder::new().with_config(config).with_src(ffi.join("src/lib.rs")).generate()?.write(&mut header);
    mode.update("core/ffi/include/ninefold.h", &header, "header")
}
