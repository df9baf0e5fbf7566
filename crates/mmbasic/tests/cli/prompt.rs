//! The prompt, driven by a script on standard input.

use crate::TestDirectory;

const FAILS_IN_A_SUB: &str = "\
Share 12
PRINT \"done\"
SUB Share total
  LOCAL people
  PRINT total \\ people
  PRINT total \\ people
END SUB
";

#[test]
fn variables_last_from_line_to_line_until_new() {
    TestDirectory::with_files(&[])
        .run_with_stdin("", "a = 6\r\nPRINT a * 7\nNEW\nPRINT a")
        .assert_status(0)
        .assert_stdout(" 42\n 0\n");
}

#[test]
fn a_block_can_span_lines() {
    let script = "FOR i = 1 TO 3\nIF i <> 2 THEN\nPRINT i\nENDIF\nNEXT\nPRINT \"end\"\n";
    TestDirectory::with_files(&[])
        .run_with_stdin("", script)
        .assert_status(0)
        .assert_stdout(" 1\n 3\nend\n");
}

#[test]
fn a_script_goes_on_after_an_error_and_exits_with_1() {
    let run = TestDirectory::with_files(&[]).run_with_stdin("", "PRINT 1 \\ 0\nPRINT 2\n");
    run.assert_status(1).assert_stdout(" 2\n").assert_stderr_contains("Divide by zero");
}

#[test]
fn input_takes_the_scripts_next_line() {
    TestDirectory::with_files(&[])
        .run_with_stdin("", "INPUT n\r\n21\r\nPRINT n * 2\r\n")
        .assert_status(0)
        .assert_stdout_contains(" 42\n");
}

#[test]
fn after_an_error_a_local_can_be_changed_and_the_program_continued() {
    let run = TestDirectory::with_program(FAILS_IN_A_SUB)
        .run_with_stdin("-i x.bas", "? total\npeople = 4\nCONTINUE\n");
    run.assert_stderr_contains("Divide by zero").assert_stdout(" 12\n 3\ndone\n");
}

#[test]
fn an_error_at_the_nested_prompt_keeps_the_stopped_program() {
    let script = "PRINT 1 \\ 0\npeople = 6\nCONTINUE\nCONTINUE\n";
    let run = TestDirectory::with_program(FAILS_IN_A_SUB).run_with_stdin("-i x.bas", script);
    run.assert_stdout(" 2\ndone\n").assert_stderr_contains("no program is stopped");
}

#[test]
fn run_and_list_find_a_file_in_any_case_and_remember_it() {
    let directory = TestDirectory::with_program("PRINT \"[\" MM.CMDLINE$ \"]\"\r\nn = 5\r\n");
    let run = directory
        .run_with_stdin("", "RUN \"X\", a b\nPRINT n\nRUN\nLIST\nQUIT\nPRINT 9\n")
        .assert_status(0);
    run.assert_stdout("[a b]\n 5\n[]\nPRINT \"[\" MM.CMDLINE$ \"]\"\nn = 5\n");
}

#[test]
fn help_comes_from_the_builtin_table() {
    let directory = TestDirectory::with_files(&[]);
    directory
        .run_with_stdin("", "HELP left\nHELP")
        .assert_status(0)
        .assert_stdout_contains("LEFT$(")
        .assert_stdout_contains("CONTINUE");
    directory
        .run_with_stdin("", "HELP xyzzy")
        .assert_status(1)
        .assert_stderr_contains("no help on xyzzy");
}

#[cfg(unix)]
#[test]
fn run_sees_what_the_editor_saved() {
    use std::io::Write;
    let directory = TestDirectory::with_files(&[("x.bas", "PRINT 1"), ("edited.txt", "PRINT 2")]);
    let mut command = directory.command("-i x.bas");
    let mut child = command.env("VISUAL", "cp edited.txt").spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"EDIT\nRUN\n").unwrap();
    crate::RunOutput::from(child.wait_with_output().unwrap())
        .assert_status(0)
        .assert_stdout(" 1\n 2\n");
}
