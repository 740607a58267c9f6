//! Other processors, operating systems and compilers.

use anyhow::Result;
use xshell::cmd;

use crate::cortex::{M0, M4};
use crate::tools;

/// The core's features that need no operating system.
const FEATURES: [&str; 7] = ["classic", "craft", "json", "logic", "serde", "simd", "text"];

pub fn small_targets() -> Result<()> {
    let sh = tools::cross_shell()?;
    let core = ["--locked", "-p", "ninefold-core", "--no-default-features"];
    let targets = [M0.target, M4.target, "riscv32imc-unknown-none-elf", "wasm32-unknown-unknown"];
    cmd!(sh, "cargo build -q {core...} -Zbuild-std=core --config profile.dev.opt-level=0")
        .args(FEATURES.iter().filter(|&&feature| feature != "simd").map(|feature| format!("--features={feature}")))
        .args(targets.map(|target| format!("--target={target}")))
        .run()?;
    cmd!(
        sh,
        "cargo clippy -q {core...} --features=simd -Zbuild-std=core --target=wasm32-unknown-unknown -- -D warnings"
    )
    .env("CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS", "-Ctarget-feature=+simd128")
    .run()?;
    for feature in [""].iter().chain(&FEATURES) {
        cmd!(sh, "cargo clippy -q {core...} --features={feature} -- -D warnings").run()?;
    }
    Ok(())
}

pub fn desktops() -> Result<()> {
    let sh = tools::cross_shell()?;
    let targets = ["--target=x86_64-pc-windows-msvc", "--target=aarch64-apple-darwin"];
    Ok(cmd!(sh, "cargo check -q --locked -p ninefold --features cuda --all-targets -Zbuild-std {targets...}").run()?)
}

pub fn oldest_rust() -> Result<()> {
    let version = concat!(env!("CARGO_PKG_RUST_VERSION"), ".0");
    let compiler = tools::conda_package("rust", version)?;
    let library = tools::conda_package("rust-std-x86_64-unknown-linux-gnu", version)?;
    let sh = tools::shell()?;
    sh.set_var("CARGO_TARGET_DIR", tools::cross_dir().join("oldest"));
    sh.set_var("RUSTC", compiler.join("bin/rustc"));
    sh.set_var("RUSTFLAGS", format!("--sysroot={}", library.display()));
    cmd!(sh, "cargo check -q --locked -p ninefold-core --all-features").run()?;
    Ok(cmd!(sh, "cargo check -q --locked --manifest-path core/ffi/Cargo.toml").run()?)
}

pub fn neon() -> Result<()> {
    let sh = tools::cross_shell()?;
    cmd!(sh, "cargo test -q --locked -p ninefold-core --test engine --no-default-features --features simd,std")
        .args(["-Zbuild-std", "--target=aarch64-unknown-linux-gnu"])
        // Emulated, these take minutes.
        .args(["--", "--skip=the_published_total", "--skip=stack::"])
        .env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", "aarch64-linux-gnu-gcc")
        .env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER", "qemu-aarch64 -L /usr/aarch64-linux-gnu")
        .run()?;
    Ok(())
}

pub fn older_x86() -> Result<()> {
    let sh = tools::shell()?;
    for processor in ["Haswell", "Nehalem"] {
        // Without `check=off`, QEMU warns of each feature of the processor that it does not emulate.
        cmd!(sh, "cargo test -q --locked -p ninefold-core --test engine -- the_levels grids_get")
            .env("CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_RUNNER", format!("qemu-x86_64 -cpu {processor},check=off"))
            .run()?;
    }
    Ok(())
}
