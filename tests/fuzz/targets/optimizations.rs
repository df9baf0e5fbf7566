//! Any bytes as the choices of a generated program, which must run the same without optimisations.

#![no_main]

#[path = "../../support/differential.rs"]
mod differential;
#[path = "../../support/program_generator.rs"]
mod program_generator;

libfuzzer_sys::fuzz_target!(|entropy: &[u8]| {
    let source = program_generator::generate_program(entropy);
    mmbasic_fuzz::run_on_interpreter_thread(move || {
        differential::assert_optimizations_are_invisible(&source);
    });
});
