//! Any bytes as a program that runs, and as a file that it can read.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| mmbasic_fuzz::run(bytes, bytes));
