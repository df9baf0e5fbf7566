//! `create_command FILE`: output, input, options, error reports and exit statuses.

use crate::{RunOutput, TestDirectory};

#[test]
fn lines_into_a_pipe_end_in_lf_with_no_cursor_codes() {
    let directory = TestDirectory::with_program("CLS\nPRINT \"a\"; 1\nPRINT \"b\";");
    assert_eq!(directory.run("x.bas").assert_status(0).assert_stdout("a 1\nb").stderr, "");
}

#[test]
fn what_follows_the_file_belongs_to_the_program() {
    let directory = TestDirectory::with_program("PRINT MM.CMDLINE$");
    directory.run("x.bas test --for 3").assert_status(0).assert_stdout("test --for 3\n");
}

#[test]
fn an_error_shows_the_firmware_message_the_location_and_the_backtrace() {
    let directory =
        TestDirectory::with_program("PRINT 1\nHalve 0\nSUB Halve n\n  PRINT 1 \\ n\nEND SUB\n");
    let run = directory.run("x.bas").assert_status(1).assert_stdout(" 1\n");
    assert_eq!(run.stderr.lines().next(), Some("Error in line 4: Divide by zero"));
    run.assert_stderr_contains("x.bas:4:")
        .assert_stderr_contains("PRINT 1 \\ n")
        .assert_stderr_contains("^")
        .assert_stderr_contains("from x.bas:2");
}

#[test]
fn a_programs_text_cannot_control_the_terminal_through_a_report() {
    let directory = TestDirectory::with_program("ERROR CHR$(27) + \"]0;a\" + \"\x1b[2J\"");
    let run: RunOutput =
        directory.command("x.bas").env("CLICOLOR_FORCE", "1").output().unwrap().into();
    let run = run
        .assert_status(1)
        .assert_stderr_contains("\x1b[1m")
        .assert_stderr_contains("\u{241b}]0;a");
    assert!(!run.stderr.contains("\x1b]") && !run.stderr.contains("\x1b[2J"), "{:?}", run.stderr);
}

#[test]
fn a_usage_error_exits_with_2_and_names_the_cause() {
    let directory = TestDirectory::with_program("PRINT 1");
    for (arguments, cause) in [
        ("missing.bas", "missing.bas"),
        ("--for soon x.bas", "seconds"),
        ("--keys 5:sapce x.bas", "sapce"),
        ("--sd nowhere x.bas", "nowhere"),
        ("--wav no/a.wav x.bas", "no/a.wav"),
        ("--screenshot no/a.png x.bas", "no/a.png"),
        ("--watch", "FILE"),
    ] {
        directory.run(arguments).assert_status(2).assert_stderr_contains(cause);
    }
}

#[test]
fn a_missing_include_exits_with_1() {
    TestDirectory::with_program("#INCLUDE \"gone.inc\"")
        .run("x.bas")
        .assert_status(1)
        .assert_stderr_contains("x.bas:1");
}

#[test]
fn input_reads_lines_with_any_ending() {
    let directory =
        TestDirectory::with_program("INPUT a : INPUT b : INPUT c\nPRINT \"sum\"; a + b + c");
    for arguments in ["x.bas", "--headless x.bas", "--headless --seed 1 x.bas"] {
        directory
            .run_with_stdin(arguments, "1\r\n20\n300\r")
            .assert_status(0)
            .assert_stdout_contains("sum 321\n");
    }
}

#[test]
fn input_past_the_end_is_an_error_unless_for_will_end_the_wait() {
    let directory = TestDirectory::with_program("INPUT a$\nPRINT \"after\"");
    directory.run("x.bas").assert_status(1).assert_stderr_contains("Error in line 1");
    assert!(!directory.run("--headless --for 5 x.bas").assert_status(0).stdout.contains("after"));
}

#[test]
fn for_ends_a_wait_on_a_pipe_that_stays_open() {
    let directory = TestDirectory::with_program("INPUT a$");
    let mut child = directory.spawn("--for 0.05 x.bas");
    let _open = child.stdin.take();
    assert!(child.wait().unwrap().success());
}

#[test]
fn scripted_keys_arrive_on_the_programs_clock() {
    let directory = TestDirectory::with_program(
        "DO : k$ = INKEY$ : LOOP WHILE k$ = \"\"\nPRINT k$; TIMER \\ 100",
    );
    directory
        .run("--headless --for 3 --keys 1550:q x.bas")
        .assert_status(0)
        .assert_stdout("q 15\n");
}

#[test]
fn a_seeded_headless_run_repeats_and_others_do_not() {
    let directory = TestDirectory::with_program("PRINT DATE$; RND; RND; TIMER");
    let printed = |arguments| directory.run(arguments).assert_status(0).stdout;
    let first = printed("--headless --seed 7 x.bas");
    assert!(first.starts_with("01-01-2020"), "{first}");
    assert_eq!(first, printed("--headless --seed 7 x.bas"));
    assert_ne!(first, printed("--headless --seed 8 x.bas"));
    assert_ne!(printed("--headless x.bas"), printed("--headless x.bas"));
}

#[test]
fn a_program_starts_in_its_own_directory_of_the_card() {
    let directory = TestDirectory::with_files(&[("game/x.bas", "PRINT CWD$")]);
    directory.run("game/x.bas").assert_stdout("A:/\n");
    directory.run("--sd game game/x.bas").assert_stdout("A:/\n");
    let from_inside =
        directory.command("--sd .. x.bas").current_dir(directory.path("game")).output();
    RunOutput::from(from_inside.unwrap()).assert_stdout("A:/GAME\n");
}

#[test]
fn the_board_can_be_the_first_generation() {
    TestDirectory::with_program("PRINT MM.DEVICE$")
        .run("--board g1 x.bas")
        .assert_stdout("Colour Maximite 2\n");
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_a_drawing_program_says_so_in_one_line_and_goes_on() {
    let directory = TestDirectory::with_program("CIRCLE 9, 9, 5 : PAUSE 40 : PRINT \"done\"");
    let run = directory.run("x.bas").assert_status(0).assert_stdout("done\n");
    assert_eq!(
        run.assert_stderr_contains("--headless")
            .assert_stderr_contains("--screenshot")
            .stderr
            .lines()
            .count(),
        1
    );
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_cannot_be_written_is_reported() {
    let directory = TestDirectory::with_program("PRINT 1");
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    let run: RunOutput = directory.command("x.bas").stdout(full).output().unwrap().into();
    run.assert_status(2).assert_stderr_contains("standard output");
}
