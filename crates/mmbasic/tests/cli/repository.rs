//! The repository's own golden tests and generated manual.

use std::path::{Path, PathBuf};

use crate::{RunOutput, create_command};

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

pub fn run(arguments: &[&str]) -> RunOutput {
    create_command().args(arguments).current_dir(root()).output().unwrap().into()
}

#[test]
fn every_golden_program_gives_its_expected_text_and_picture() {
    run(&["test", "tests"]).assert_status(0);
}

/// Only CI insists, so that work on a builtin does not stop at the manual.
#[test]
fn the_reference_manual_is_made_from_the_builtin_table() {
    let current = run(&["reference"]).assert_status(0).assert_stdout_contains("LEFT$(").stdout;
    if std::env::var("CI").is_ok_and(|ci| ci == "true") {
        let saved = std::fs::read_to_string(root().join("docs/reference.md")).unwrap();
        assert!(
            saved.lines().eq(current.lines()),
            "docs/reference.md is stale: cargo run -- reference > docs/reference.md"
        );
    }
}
