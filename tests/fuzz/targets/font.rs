//! Any bytes as a font file, loaded and then drawn. `loader` covers DEFINEFONT in a program.

#![no_main]

const PROGRAM: &[u8] = br#"
Load Font "input.dat"
Text 790, -2, " !0Aaz" + Chr$(255), "CMU", 8, 2
Font 8
Print " !0Aaz"
"#;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| mmbasic_fuzz::run(PROGRAM, bytes));
