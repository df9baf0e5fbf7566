//! `--save-input` and `--replay`.

use crate::TestDirectory;

/// Prints each frame in which the held key changes, and adds to a score file.
const GAME: &str = r#"
MODE 1, 8
'setup
IF MM.INFO(FILESIZE "score.txt") > 0 THEN OPEN "score.txt" FOR INPUT AS #1: INPUT #1, best: CLOSE #1
VAR RESTORE
PRINT best; runs; RND; " "; DATE$; " "; MM.CMDLINE$
DO: LOOP UNTIL INKEY$ <> ""
FOR frame = 1 TO 60
  FOR i = 1 TO 300: NEXT
  key = KEYDOWN(1)
  IF key <> previous THEN PRINT frame; key 'report
  previous = key
  PAGE COPY 1, 0, B
NEXT
OPEN "score.txt" FOR OUTPUT AS #1: PRINT #1, best + 10: CLOSE #1
runs = runs + 1: VAR SAVE runs
"#;
const RECORD: &str =
    "--headless --keys 100:space,300-500:left,611-750:up --save-input play x.bas level2";

#[test]
fn a_replay_repeats_the_run_after_its_files_have_changed_and_changes_none() {
    let directory = TestDirectory::with_program(&GAME.replace("'report", "; TIMER"));
    for _ in 0..2 {
        let recorded = directory.run(RECORD).assert_status(0).assert_stdout_contains(" 130");
        directory.run("--headless --keys 100:space x.bas").assert_status(0);
        let read_files = || ["score.txt", ".saved-variables.json"].map(|name| directory.read(name));
        let contents = read_files();
        directory.run("--headless --replay play x.bas").assert_stdout(&recorded.stdout);
        assert_eq!(read_files(), contents);
    }
}

#[test]
fn input_follows_the_frames_of_an_edited_program() {
    let directory = TestDirectory::with_program(GAME);
    let recorded = directory.run(RECORD).assert_status(0);
    for (from, to) in [
        ("TO 300", "TO 1"),
        ("TO 300", "TO 9000"),
        ("'setup", "PAUSE 5000"),
        ("previous = key", "previous = key: PAUSE 3"),
        ("PAGE COPY 1, 0, B", "PAUSE 2"),
    ] {
        directory.write("copy/y.bas", &GAME.replace(from, to));
        directory.run("--headless --replay play copy/y.bas").assert_stdout(&recorded.stdout);
    }
}

#[test]
fn a_replay_ends_when_an_edited_program_does_not() {
    let directory = TestDirectory::with_program(GAME);
    directory.run(RECORD).assert_status(0);
    directory.write("x.bas", "DO: key$ = INKEY$: PAUSE 20: LOOP");
    directory.run("--headless --replay play x.bas").assert_status(0);
}

#[test]
fn key_interrupts_and_the_stop_recur_at_the_same_statement() {
    let source = "ON KEY show\nDO: n = n + 1: LOOP\nSUB show: PRINT n; INKEY$: END SUB";
    let directory = TestDirectory::with_program(source);
    let recorded = directory.run("--headless --keys 10:a,25:b,40:ctrl+c --save-input play x.bas");
    let recorded = recorded.assert_status(130).assert_stdout_contains("b");
    let replayed = directory.run("--headless --replay play x.bas");
    replayed.assert_status(0).assert_stdout(&recorded.stdout);
}

#[test]
fn standard_input_and_its_end_are_replayed() {
    let source = "INPUT a$: PRINT TIMER; INKEY$\nINPUT b$: PRINT TIMER; b$\nINPUT c$";
    let directory = TestDirectory::with_program(source);
    let recorded = directory.run_with_stdin("--headless --save-input play x.bas", "one\nxtwo");
    let replayed = directory.run("--headless --replay play x.bas").assert_status(1);
    replayed.assert_stdout(&recorded.stdout).assert_stdout_contains("two");
}

#[test]
fn profile_compare_and_test_take_a_replay() {
    let directory = TestDirectory::with_program(GAME);
    let recorded = directory.run(RECORD).stdout;
    directory.run("profile --headless --replay play x.bas").assert_stdout(&recorded);
    directory.run("compare --headless --replay play x.bas x.bas").assert_status(0);
    directory.write("x.out", &recorded);
    directory.run("test --replay play x.bas").assert_status(0);
    directory.write("x.bas", &format!("' test: --replay play{GAME}"));
    directory.run("test x.bas").assert_status(0);
    assert_eq!(directory.read("score.txt").trim(), "10");
}

#[test]
fn wrong_files_and_options_are_refused() {
    let directory = TestDirectory::with_files(&[("x.bas", ""), ("notes.txt", "keep")]);
    for (arguments, expected) in [
        ("--save-input notes.txt x.bas", "not a replay"),
        ("--save-input x.bas x.bas", "BASIC source"),
        ("--replay notes.txt x.bas", "not written by --save-input"),
        ("--replay play --seed 1 x.bas", "cannot be used with"),
        ("--save-input play --clock host x.bas", "cmm2 clock"),
        ("--save-input play", "prompt"),
        ("compare --save-input play x.bas x.bas", "--save-input"),
    ] {
        directory.run(arguments).assert_status(2).assert_stderr_contains(expected);
    }
    assert_eq!(directory.read("notes.txt"), "keep");
}
