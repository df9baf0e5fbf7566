//! Any bytes as statements, as EXECUTE and the prompt give them, and as EVAL's expression.

#![no_main]

use mmbasic_builtins as builtins;
use mmbasic_syntax::Program;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let empty = Program::empty(builtins::keyword_table());
    drop(empty.parse_expression(bytes));
    empty.classify(bytes);
    let Ok(program) = empty.load_fragment(bytes) else { return };
    for index in 0..program.len() {
        if let Err(error) = &*program.parse_statement(index) {
            assert!(error.span.start <= error.span.end);
            assert!(error.span.end as usize <= program.line_text(index).len());
            program.location(index, error.span);
        }
    }
});
