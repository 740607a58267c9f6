//! How the kernels become PTX, and what is checked of it before it is committed.

use std::collections::HashMap;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use regex_lite::{Captures, Regex};
use xshell::cmd;

use super::Mode;
use crate::tools;

/// The PTX and the names of LLVM's intrinsics both follow the compiler's version.
const RUST_VERSION: &str = "1.95.0";

const RUSTFLAGS: [&str; 5] = [
    "-Ctarget-cpu=sm_75",
    // Jump threading clones barriers into both arms of a branch (rust-lang/rust#137086).
    "-Zmir-enable-passes=-JumpThreading",
    "-Cllvm-args=-force-attribute=convergent",
    "-Zunstable-options",
    "-Cpanic=immediate-abort",
];

const KERNELS: [&str; 4] = ["per_cell", "pack", "search", "unpack"];

pub fn run(mode: Mode) -> Result<()> {
    let sh = tools::shell()?;
    let ptx = without_hashes(&sh.read_file(compile("raw.ptx", &["--lib"])?)?);
    check_barriers(&ptx)?;

    let file = work_file("kernels.ptx");
    sh.write_file(&file, &ptx)?;
    let figures = figures(&file)?;
    print!("{figures}");
    mode.update("host/cuda/kernels.ptx", ptx.as_bytes(), "ptx")?;
    mode.update("host/cuda/kernels.txt", figures.as_bytes(), "ptx")
}

fn work_file(name: &str) -> PathBuf {
    tools::cross_dir().join("kernels").join(name)
}

/// Compiles a target of `gpu-kernel`, and all that it uses, to one file, and returns its path.
pub fn compile(name: &str, target: &[&str]) -> Result<PathBuf> {
    let sh = tools::cross_shell_with(RUST_VERSION)?;
    let output = work_file(name);
    sh.create_dir(work_file(""))?;
    cmd!(sh, "cargo rustc -q --locked -p ninefold-gpu-kernel {target...} --crate-type staticlib --profile ptx")
        .args(["--target", "nvptx64-nvidia-cuda", "-Zbuild-std=core", "--"])
        .arg(format!("--emit=asm={}", output.display()))
        .env("RUSTFLAGS", RUSTFLAGS.join(" "))
        .env("CARGO_INCREMENTAL", "0")
        .run()?;
    Ok(output)
}

/// Writes the machine code beside the PTX, as a `.cubin`, and returns the assembler's report.
/// A warning, such as of a stack whose size is unknown, is an error.
pub fn assemble(ptx: &Path, arch: &str, options: &[&str]) -> Result<String> {
    let sh = tools::shell()?;
    let ptxas = tools::cuda_program("ptxas", "cuda-nvcc-tools")?;
    let cubin = ptx.with_extension("cubin");
    let command = cmd!(sh, "{ptxas} --gpu-name {arch} --warning-as-error {options...} {ptx} --output-file {cubin}");
    let output = command.ignore_status().output()?;
    let report = String::from_utf8(output.stderr)?;
    ensure!(output.status.success(), "ptxas: {}\n{report}", output.status);
    Ok(report)
}

/// Gives rustc's symbols short, numbered names. Their hashes would make the PTX differ with where it is built.
fn without_hashes(ptx: &str) -> String {
    let symbols = regex(r"\b(_R\w+?|anon_\$_[0-9a-f]+_\$_\d+)(_param_\d+)?\b");
    let mut names: HashMap<String, String> = HashMap::new();
    let renamed = symbols.replace_all(ptx, |found: &Captures| {
        let number = names.len() + 1;
        let name = names.entry(found[1].into()).or_insert_with(|| format!("{}_{number}", short_name(&found[1])));
        let parameter = found.get(2).map_or("", |parameter| parameter.as_str());
        format!("{name}{parameter}")
    });
    renamed.into_owned()
}

/// The last three words of a symbol's path.
fn short_name(symbol: &str) -> String {
    let Ok(path) = rustc_demangle::try_demangle(symbol) else { return "constant".into() };
    let path = format!("{path:#}");
    let words: Vec<&str> = regex(r"[A-Za-z]\w*").find_iter(&path).map(|word| word.as_str()).collect();
    words[words.len().saturating_sub(3)..].join("_")
}

/// A barrier that the compiler has cloned or dropped would assemble, and no test on a processor could see it.
fn check_barriers(ptx: &str) -> Result<()> {
    let mut total = 0;
    for kernel in ["per_cell", "search"] {
        let source = tools::shell()?.read_file(format!("gpu-kernel/src/{kernel}.rs"))?;
        let code = between(ptx, &format!(".entry {kernel}("), "\n}")?;
        for (method, instruction) in [("sync", "bar.sync"), ("sync_count", "bar.red.popc"), ("ballot", "vote.sync")] {
            let written = source.matches(&format!("thread.{method}(")).count();
            let compiled = code.matches(instruction).count();
            ensure!(written == compiled, "{kernel} has {written} of {method} in Rust, but {compiled} in PTX");
            total += written;
        }
    }
    ensure!(regex(r"\b(bar|barrier|vote|shfl)\.").find_iter(ptx).count() == total, "the PTX has a stray barrier");
    Ok(())
}

/// A table of each kernel's registers and machine instructions. A kernel with a stack or spills is an error.
fn figures(ptx: &Path) -> Result<String> {
    let sh = tools::shell()?;
    let nvdisasm = tools::cuda_program("nvdisasm", "cuda-nvdisasm")?;
    let cubin = ptx.with_extension("cubin");
    let mut table = String::from("arch   kernel     registers  instructions\n");
    for arch in ["sm_75", "sm_90"] {
        let report = assemble(ptx, arch, &["--verbose"])?;
        let listing = cmd!(sh, "{nvdisasm} --print-code {cubin}").read()?;
        for kernel in KERNELS {
            let report = between(&report, &format!("entry function '{kernel}'"), "entry function")?;
            ensure!(report.contains(" 0 bytes stack frame"), "{kernel} uses local memory on {arch}:{report}");
            let registers = between(report, "Used ", " registers")?;
            let code = between(&listing, &format!("\n.text.{kernel}:"), ".section")?;
            // Each instruction starts with its address, such as /*01f0*/.
            let instructions = regex(r"(?m)^\s+/\*[0-9a-f]+\*/").find_iter(code).count();
            writeln!(table, "{arch:6} {kernel:9} {registers:>10} {instructions:>13}")?;
        }
    }
    Ok(table)
}

/// What follows the first `start`, up to the next `end` or the end of the text.
fn between<'a>(text: &'a str, start: &str, end: &str) -> Result<&'a str> {
    let (_, rest) = text.split_once(start).with_context(|| format!("cannot find {start:?}"))?;
    Ok(rest.split_once(end).map_or(rest, |(part, _)| part))
}

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn symbols_lose_their_hashes() {
        for hash in ["1a2B", "9zY8x7"] {
            let function = format!("_RNvNtNtCs{hash}_13ninefold_core6engine6narrow5infer");
            let constant = format!("anon_$_{}f_$_0", hash.len());
            let ptx = format!(".func {function}({function}_param_0) mov {constant}; call {function};");
            assert_eq!(
                without_hashes(&ptx),
                ".func engine_narrow_infer_1(engine_narrow_infer_1_param_0) mov constant_2; call engine_narrow_infer_1;"
            );
        }
    }

    #[test]
    fn a_cloned_dropped_or_stray_barrier_is_an_error() {
        let ptx = include_str!("../../../../host/cuda/kernels.ptx");
        check_barriers(ptx).unwrap();
        assert!(check_barriers(&ptx.replacen("bar.red.popc", "bar.red.popc; bar.red.popc", 1)).is_err());
        assert!(check_barriers(&ptx.replacen("vote.sync", "mov", 1)).is_err());
        assert!(check_barriers(&format!("{ptx} shfl.sync")).is_err());
    }
}
