//! The GPU back end: the real `sudoku`, running the kernels' source through `cuda/test-driver`.

#[cfg(all(feature = "cuda", target_os = "linux"))]
mod driven;
#[path = "../support/mod.rs"]
mod support;

use support::run;

#[cfg(not(feature = "cuda"))]
#[test]
fn a_build_without_the_feature_says_so() {
    run("solve --backend gpu", support::PUZZLES).refused("built without the `cuda` feature");
}

#[test]
fn only_the_commands_that_gain_from_a_gpu_offer_its_options() {
    let offers = |command: &str| {
        let help = run(&format!("{command} --help"), "").clean();
        ["--backend", "--device", "--kernel"].map(|option| help.contains(option))
    };
    assert_eq!(["solve", "count", "batch", "bench"].map(offers), [[true; 3]; 4]);
    assert_eq!(["rate", "hint", "explain"].map(offers), [[false; 3]; 3]);
}
