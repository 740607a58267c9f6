//! Where the tasks run, and where they find programs and data from outside the repository.

use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

/// The public puzzle sets of docs/benchmarks.md, which are not ours to commit. The path starts at the root.
pub const PUBLIC_SETS: &str = "../shared/data/sets";

/// A program that runs a command with its CUDA kernels on the processor, and counts their instructions.
pub const SIMULATOR: &str = "../shared/ptx-sim/ptx-sim";

/// The repository's root.
pub fn root() -> PathBuf {
    // Cargo sets this for the run too. The one from build time would be wrong in a checkout that has moved.
    let manifest = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").expect("run this as `cargo xtask`"));
    manifest.ancestors().nth(2).expect("this crate is .ci/xtask").into()
}

/// The path of something from outside the repository. If it is missing, this says that the check is skipped.
pub fn outside(path: &str, check: &str) -> Option<PathBuf> {
    let found = root().join(path).canonicalize().ok();
    if found.is_none() {
        println!("SKIPPED, since there is no {path}: {check}");
    }
    found
}

/// A shell at the root, in which Cargo builds into `target`.
pub fn shell() -> Result<Shell> {
    let sh = Shell::new()?;
    sh.change_dir(root());
    sh.set_var("CARGO_TARGET_DIR", root().join("target"));
    Ok(sh)
}

/// Where builds for other targets go. They are apart so that they need not wait for the host's, or undo them.
pub fn cross_dir() -> PathBuf {
    root().join("target/cross")
}

/// A shell in which `cargo -Zbuild-std` works on stable Rust, so that no target has to be installed.
pub fn cross_shell() -> Result<Shell> {
    allow_build_std(shell()?)
}

/// The same as [`cross_shell`], with this version of Rust.
pub fn cross_shell_with(version: &str) -> Result<Shell> {
    let sh = shell()?;
    if rust_version(&sh)? != version {
        sh.set_var("RUSTUP_TOOLCHAIN", version);
    }
    allow_build_std(sh)
}

fn allow_build_std(sh: Shell) -> Result<Shell> {
    const LIBRARY: &str = "lib/rustlib/src/rust/library";
    sh.set_var("CARGO_TARGET_DIR", cross_dir());
    sh.set_var("RUSTC_BOOTSTRAP", "1");
    if !Path::new(&cmd!(sh, "rustc --print sysroot").read()?).join(LIBRARY).is_dir() {
        let source = conda_package("rust-src", &rust_version(&sh)?).context("run `rustup component add rust-src`")?;
        // Cargo has no public way to take the source from outside the toolchain, and CI's rustup cannot add it there.
        sh.set_var("__CARGO_TESTS_ONLY_SRC_ROOT", source.join(LIBRARY));
    }
    Ok(sh)
}

fn rust_version(sh: &Shell) -> Result<String> {
    let line = cmd!(sh, "rustc --version").read()?;
    Ok(line.split(' ').nth(1).context("rustc printed no version")?.into())
}

/// A program of the CUDA toolkit: from `$CUDA_BIN` if that is set, or else from its conda-forge package.
pub fn cuda_program(name: &str, package: &str) -> Result<PathBuf> {
    let folder = match env::var_os("CUDA_BIN") {
        Some(folder) => PathBuf::from(folder),
        None => conda_package(package, "13.0").context("set CUDA_BIN to the programs of CUDA 13.0")?.join("bin"),
    };
    Ok(folder.join(name))
}

/// The folder of one conda-forge package in the user's cache. `micromamba` fetches it the first time.
pub fn conda_package(name: &str, version: &str) -> Result<PathBuf> {
    let cache = match env::var_os("XDG_CACHE_HOME") {
        Some(cache) => PathBuf::from(cache).join("ninefold"),
        None => env::home_dir().context("there is no home folder")?.join(".cache/ninefold"),
    };
    // CI runs two tasks at once, and both may want the same package.
    fs::create_dir_all(&cache)?;
    let lock = File::create(cache.join("lock"))?;
    lock.lock()?;

    let folder = cache.join(format!("{name}-{version}"));
    if !folder.join("complete").exists() {
        let sh = shell()?;
        cmd!(sh, "micromamba create -qy -p {folder} -c conda-forge --no-deps {name}={version}").run()?;
        sh.write_file(folder.join("complete"), "")?;
    }
    Ok(folder)
}
