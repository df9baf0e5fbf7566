//! Any bytes as a `.spr` file, loaded as sprites and as the pointer, then drawn.

#![no_main]

const PROGRAM: &[u8] = br#"
On Error Ignore
Sprite Load "input.dat"
Sprite Show 1, 5, 5, 1
Sprite Write 2, -3, 590
GUI Cursor Load "input.dat"
GUI Cursor On 2, 795, 2
"#;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| mmbasic_fuzz::run(PROGRAM, bytes));
