//! Any bytes as a program. What follows a form feed is the file that it includes.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (main, include) =
        bytes.split_at(bytes.iter().position(|byte| *byte == 0x0C).unwrap_or(bytes.len()));
    let Some(program) = mmbasic_fuzz::load(main, include.get(1..).unwrap_or_default()) else {
        return;
    };
    for index in 0..program.len() {
        let statement = program.statement(index);
        for link in [statement.next, statement.otherwise, statement.after_error] {
            assert!(index < link && link <= program.len());
        }
        program.location(index, statement.span);
        program.find_next_branch(index);
        program.find_next_case(index);
        program.find_matching_next(index);
        program.find_matching_loop(index);
        program.find_routine_end(index);
    }
});
