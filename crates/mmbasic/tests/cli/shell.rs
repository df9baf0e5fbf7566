//! `mmbasic DIRECTORY`. The keys of the prompt, the editor and the file manager are tested in the
//! tools crate.

use crate::TestDirectory;

/// F1, as a terminal sends it.
const SAVE: &str = "\x1bOP";

#[test]
fn the_directory_is_the_card_and_errors_do_not_set_the_status() {
    let directory = TestDirectory::with_files(&[("card/.secret", ""), ("outside.bas", "PRINT 99")]);
    let keys =
        format!("EDIT \"new\"\nPRINT CWD${SAVE}RUN\nRUN \"../outside\"\nLS\nQUIT\nPRINT 99\n");
    let run = directory.run_with_stdin("--headless card", &keys).assert_status(0);
    assert!(!run.stdout.contains("99"), "{}", run.stdout);
    run.assert_stdout_contains("> RUN\nA:/\n").assert_stdout_contains("0 directories, 1 file\n");
    assert_eq!(directory.read("card/new.bas"), "PRINT CWD$");
}

#[test]
fn with_sd_the_directory_is_the_current_one() {
    let directory = TestDirectory::with_files(&[("card/games/x.bas", ""), ("other/x.bas", "")]);
    directory
        .run_with_stdin("--headless --sd card card/games", "PRINT CWD$\n")
        .assert_stdout_contains("\nA:/GAMES\n");
    directory
        .run_with_stdin("--headless --sd card other", "")
        .assert_status(2)
        .assert_stderr_contains("outside the directory of --sd");
}

#[test]
fn the_time_limit_ends_the_editor_and_keeps_its_text() {
    let directory = TestDirectory::with_program("a");
    directory.run(r"--headless --for 0.9 --keys 1:f8,type{x\nb} .").assert_status(0);
    assert_eq!([directory.read("x.bas"), directory.read("x.bas.unsaved")], ["a", "ba"]);
}

#[cfg(unix)]
#[test]
fn saving_follows_a_symbolic_link() {
    let directory = TestDirectory::with_files(&[("real.bas", "a")]);
    std::os::unix::fs::symlink("real.bas", directory.path("link.bas")).unwrap();
    directory.run_with_stdin("--headless .", &format!("EDIT \"link\"\nb{SAVE}")).assert_status(0);
    assert!(directory.path("link.bas").is_symlink());
    assert_eq!(directory.read("real.bas"), "ba");
}
