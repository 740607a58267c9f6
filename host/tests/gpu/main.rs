//! The GPU back end: the real `sudoku`, running the kernels' source through `cuda/test-driver`.

use std::process::Command;

#[cfg(not(feature = "cuda"))]
#[test]
fn a_build_without_the_feature_says_so() {
    let arguments = ["solve", "--backend", "gpu", &".".repeat(81)];
    let done = Command::new(env!("CARGO_BIN_EXE_sudoku")).args(arguments).output().unwrap();
    assert_eq!(done.status.code(), Some(2));
    assert!(String::from_utf8(done.stderr).unwrap().contains("built without the `cuda` feature"));
}

#[test]
fn only_the_commands_that_gain_from_a_gpu_offer_its_options() {
    let offers = |command: &str| {
        let done = Command::new(env!("CARGO_BIN_EXE_sudoku")).args([command, "--help"]).output().unwrap();
        assert!(done.status.success());
        let help = String::from_utf8(done.stdout).unwrap();
        ["--backend", "--device", "--kernel"].map(|option| help.contains(option))
    };
    assert_eq!(["solve", "count", "batch", "bench"].map(offers), [[true; 3]; 4]);
    assert_eq!(["rate", "hint", "explain"].map(offers), [[false; 3]; 3]);
}

#[cfg(all(feature = "cuda", target_os = "linux"))]
mod driven;
