//! The GPU back end: the real `sudoku`, running the kernels' source through `cuda/test-driver`.

#[cfg(not(feature = "cuda"))]
#[test]
fn a_build_without_the_feature_says_so() {
    let arguments = ["solve", "--backend", "gpu", &".".repeat(81)];
    let done = std::process::Command::new(env!("CARGO_BIN_EXE_sudoku")).args(arguments).output().unwrap();
    assert_eq!(done.status.code(), Some(2));
    assert!(String::from_utf8(done.stderr).unwrap().contains("built without the `cuda` feature"));
}

#[cfg(all(feature = "cuda", target_os = "linux"))]
mod driven;
