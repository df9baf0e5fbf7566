//! The commands that run no program.

use crate::TestDirectory;

#[test]
fn examples_are_written_without_touching_what_is_there() {
    let directory = TestDirectory::with_files(&[("demos/hello.bas", "mine")]);
    directory.run("examples demos").assert_status(0).assert_stdout_contains("kept your");
    assert_eq!(directory.read("demos/hello.bas"), "mine");
    directory.run("examples").assert_status(0);
    directory.run("--headless hello.bas").assert_status(0);
}

#[test]
fn help_version_and_completions_describe_the_tool() {
    let directory = TestDirectory::with_files(&[]);
    directory
        .run("--help")
        .assert_status(0)
        .assert_stdout_contains("Examples:")
        .assert_stdout_contains("--screenshot");
    directory.run("--version").assert_stdout(concat!("mmbasic ", env!("CARGO_PKG_VERSION"), "\n"));
    for shell in ["bash", "zsh", "fish", "powershell"] {
        directory
            .run(&format!("completions {shell}"))
            .assert_status(0)
            .assert_stdout_contains("headless");
    }
}
