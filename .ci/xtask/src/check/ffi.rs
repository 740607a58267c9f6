//! Compiles C programs against the C library, and holds what they print against the `.out` files beside them.

use anyhow::{Result, ensure};
use xshell::cmd;

use crate::cortex::{self, M0, M4};
use crate::tools;

const C_FLAGS: [&str; 8] =
    ["-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-Os", "-Iinclude", "-Wl,--gc-sections,-z,noexecstack"];

const BARE_METAL: [&str; 5] =
    ["-mthumb", "-ffreestanding", "-nostdlib", "-Texamples/cortex-m.ld", "examples/cortex-m.c"];

pub fn check() -> Result<()> {
    let sh = tools::cross_shell()?;
    sh.change_dir("core/ffi");
    cmd!(sh, "cargo fmt --check").run()?;
    cmd!(sh, "cargo clippy -q --locked -- -D warnings").run()?;
    cmd!(sh, "cargo build -q --locked --release").run()?;
    for machine in [M0, M4] {
        cortex::build("core/ffi", "ninefold-ffi", machine)?;
    }
    check_program("examples/solve")?;
    check_program("tests/interface")
}

fn check_program(name: &str) -> Result<()> {
    let sh = tools::shell()?;
    sh.change_dir("core/ffi");
    let scratch = sh.create_temp_dir()?;
    let program = scratch.path().join("program");
    let wanted = sh.read_file(format!("{name}.out"))?;

    let library = tools::cross_dir().join("release/libninefold.a");
    cmd!(sh, "cc {C_FLAGS...} {name}.c {library} -o {program}").quiet().run()?;
    let output = cmd!(sh, "{program}").ignore_status().output()?;
    ensure!(output.status.success() && output.stdout == wanted.as_bytes(), "{name}.c on the host: {output:?}");

    for machine in [M0, M4] {
        let library = machine.built("libninefold.a");
        let gcc = cmd!(sh, "arm-none-eabi-gcc {C_FLAGS...} {BARE_METAL...} {name}.c {library} -o {program}");
        gcc.args(machine.gcc).quiet().run()?;
        // QEMU puts semihosting's console on its standard error, among its own warnings.
        let log = String::from_utf8(cortex::emulate(machine, &program, &[])?.stderr)?;
        let printed: String = log.split_inclusive('\n').filter(|line| !line.starts_with("qemu-system-arm:")).collect();
        ensure!(printed == wanted, "{name}.c on {} printed\n{printed}", machine.board);

        let symbols = cmd!(sh, "nm {program}").read()?;
        ensure!(!symbols.contains("panic") && !symbols.contains("unwind"), "{name}.c links a panic:\n{symbols}");
        println!("{name}.c on {}: {} bytes of flash", machine.board, cortex::size(&program)?.flash);
    }
    Ok(())
}
