//! Results that must not depend on other programs, and long commands that must be interruptible.

use crate::TestDirectory;

#[test]
fn a_golden_test_cannot_read_memory_that_another_has_written() {
    // More tests than threads, so that some share a thread and its memory.
    let program = "PRINT PEEK(INTEGER &HD0800000) : POKE INTEGER &HD0800000, 12345";
    let test_count = std::thread::available_parallelism().unwrap().get() + 1;
    let directory = TestDirectory::with_files(&[]);
    for index in 0..test_count {
        directory.write(&format!("{index}.bas"), program);
        directory.write(&format!("{index}.out"), " 0\n");
    }
    directory
        .run("test .")
        .assert_status(0)
        .assert_stdout_contains(&format!("{test_count} passed"));
}

#[test]
fn an_error_after_reading_the_device_name_suggests_the_first_generation() {
    let refusal = "IF MM.DEVICE$ <> \"Colour Maximite 2\" THEN ERROR \"unsupported\"";
    TestDirectory::with_program(refusal)
        .run("x.bas")
        .assert_status(1)
        .assert_stderr_contains("--board g1");
    TestDirectory::with_program(refusal).run("--board g1 x.bas").assert_status(0);
    let unrelated =
        TestDirectory::with_program("ERROR \"unsupported\"").run("x.bas").assert_status(1);
    assert!(!unrelated.stderr.contains("--board"));
}

#[test]
fn the_time_limit_stops_a_large_regular_expression() {
    let directory = TestDirectory::with_program(
        "DIM text%(100000) : MATH SET &H6161616161616161, text%() : text%(0) = 800000
         PRINT \"searching\"
         PRINT LINSTR(text%(), \"(a{1,90}){90}b\", 1, size%)",
    );
    directory.run("--headless --for 0.02 x.bas").assert_status(0).assert_stdout("searching\n");
}
