//! The probe with a small workspace.

#![no_std]
#![no_main]

#[cortex_m_rt::entry]
fn main() -> ! {
    ninefold_probe::run::<1>()
}
