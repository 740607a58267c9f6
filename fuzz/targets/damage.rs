//! Whatever part of a valid file is damaged, each of its puzzles is read rightly or covered by an error.

#![no_main]

#[path = "../../host/tests/damage/forms.rs"]
mod forms;
#[path = "../../host/tests/damage/trial.rs"]
mod trial;

libfuzzer_sys::fuzz_target!(|choice: (u8, u8, u16, u64)| {
    let (form, damage, place, seed) = choice;
    let form = &forms::FORMS[usize::from(form) % forms::FORMS.len()];
    trial::check(form, seed, trial::DAMAGES[usize::from(damage) % trial::DAMAGES.len()], place.into());
});
