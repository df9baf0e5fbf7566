//! `mmbasic licenses`.

use std::process::Command;

use crate::TestDirectory;

#[test]
fn the_notices_include_the_fonts_and_the_mpl_with_its_source_offer() {
    let mut run = TestDirectory::with_files(&[]).run("licenses").assert_status(0);
    for expected in [
        "Permission is hereby granted",
        "Apache License",
        "SIL OPEN FONT LICENSE",
        "Frederic Cambus",
        "Mozilla Public License Version 2.0",
        "https://crates.io/crates/",
    ] {
        run = run.assert_stdout_contains(expected);
    }
}

#[test]
fn every_linked_crate_has_a_notice() {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args([
        "tree",
        "--frozen",
        "--edges=normal,no-proc-macro",
        "--prefix=none",
        "--color=never",
    ]);
    let tree = cargo.current_dir(env!("CARGO_MANIFEST_DIR")).output().unwrap();
    let tree = crate::RunOutput::from(tree).assert_status(0).assert_stdout_contains("symphonia");
    let notices = TestDirectory::with_files(&[]).run("licenses").stdout;
    let missing: Vec<_> = tree
        .stdout
        .lines()
        .filter_map(|line| line.split_whitespace().next())
        .filter(|name| !name.starts_with("mmbasic") && !notices.contains(&format!("= {name} (")))
        .collect();
    assert!(missing.is_empty(), "no notice for {missing:?}: run crates/mmbasic/update_notices.py");
}
