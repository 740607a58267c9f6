# shellcheck shell=bash
# Source this from the repository's root: how Rust becomes PTX, and PTX machine code.

fail() {
    echo "error: $*" >&2
    exit 1
}

# The PTX and the names of LLVM's intrinsics both follow the compiler's version.
rust_version=1.95.0
[[ $(rustc --version) == "rustc $rust_version "* ]] || export RUSTUP_TOOLCHAIN=$rust_version
source .ci/toolchain

# Prints the path of a CUDA program, given its name and its conda-forge package.
cuda_tool() {
    echo "${CUDA_BIN:-$(conda_package "$2=13.0")/bin}/$1"
}

# compile_ptx OUTPUT TARGET...: compiles a target of gpu-kernel, and all that it uses, to one file.
compile_ptx() {
    local output=$1
    shift
    # Jump threading clones barriers into both arms of a branch (rust-lang/rust#137086).
    RUSTFLAGS="-Ctarget-cpu=sm_75 -Zmir-enable-passes=-JumpThreading -Cllvm-args=-force-attribute=convergent \
        -Zunstable-options -Cpanic=immediate-abort" \
        CARGO_INCREMENTAL=0 cargo rustc --quiet --locked --package ninefold-gpu-kernel "$@" \
        --target nvptx64-nvidia-cuda -Zbuild-std=core --profile ptx -- --emit=asm="$output"
}

# assemble ARCH PTX CUBIN OPTION...: a warning, such as of a stack whose size is unknown, is an error.
assemble() {
    "$(cuda_tool ptxas cuda-nvcc-tools)" --gpu-name "$1" --warning-as-error "$2" --output-file "$3" "${@:4}"
}
