//! `mmbasic check`.

use serde_json::{Value, json};

use crate::TestDirectory;

/// Runs `check` in a directory of `files`, and returns the exit status and standard output.
fn run_check(files: &[(&str, &str)], arguments: &[&str]) -> (i32, String) {
    let run = TestDirectory::with_files(files).run(&format!("check {}", arguments.join(" ")));
    (run.status.unwrap(), run.stdout)
}

#[test]
fn an_error_is_marked_in_its_source() {
    let expected = "\
error: Unknown command PRNT
 --> a.bas:2:9
  |
2 | x = 1 : Prnt x
  |         ^^^^
  |
  = help: did you mean PRINT?

Checked 1 program: 1 error, 0 warnings
";
    assert_eq!(run_check(&[("a.bas", "\nx = 1 : Prnt x")], &["a.bas"]), (1, expected.to_owned()));
}

#[test]
fn warnings_pass_and_an_unreadable_file_is_a_usage_error() {
    let files = [("a.bas", "x = -a^2")];
    assert_eq!(run_check(&files, &["a.bas"]).0, 0);
    assert_eq!(run_check(&files, &["a.bas", "absent.bas"]).0, 2);
}

#[test]
fn json_lists_each_diagnostic_once() {
    let include = "#Include \"lib.inc\"";
    let files = [("a.bas", include), ("b.bas", include), ("lib.inc", "  GoTo away")];
    let (status, text) = run_check(&files, &["--json", "a.bas", "b.bas"]);
    let diagnostic = json!({
        "file": "lib.inc", "line": 1, "column": 8, "end_column": 12, "severity": "error",
        "code": "missing-label", "message": "Cannot find label AWAY", "hint": null,
    });
    let expected = json!({ "format": 1, "errors": 1, "warnings": 0, "findings": [diagnostic] });
    assert_eq!((status, serde_json::from_str::<Value>(&text).unwrap()), (1, expected));
}

#[test]
fn a_missing_include_is_an_error() {
    let (status, text) = run_check(&[("a.bas", "#Include \"gone.inc\"")], &["a.bas"]);
    assert_eq!(status, 1);
    assert!(text.starts_with("error: Could not find the file\n --> a.bas:1:10"), "{text}");
}

#[test]
fn a_directory_is_searched_for_programs() {
    let files = [
        ("games/a.bas", "#Include \"lib.inc\""),
        ("games/lib.inc", "Oops"),
        ("games/more/B.BAS", "Dim a(0)"),
        ("games/.hidden/c.bas", "Oops"),
        ("games/notes.txt", "Oops"),
        ("empty/notes.txt", ""),
    ];
    let (status, text) = run_check(&files, &["games"]);
    assert_eq!(status, 1);
    assert!(text.ends_with("Checked 2 programs: 1 error, 1 warning\n"), "{text}");
    let report: Value = serde_json::from_str(&run_check(&files, &["--json", "games"]).1).unwrap();
    assert_eq!(
        (&report["format"], &report["findings"][1]["code"]),
        (&json!(1), &json!("needs-firmware-7"))
    );
    let directory = TestDirectory::with_files(&files);
    directory.run("check empty").assert_status(2).assert_stderr_contains("no .bas file");
}

#[cfg(unix)]
#[test]
fn a_directory_search_stays_on_the_card() {
    let directory = TestDirectory::with_files(&[
        ("card/a.bas", "#Include \"../outside/lib.inc\""),
        ("outside/private.bas", "Private"),
        ("outside/lib.inc", "Private"),
    ]);
    for (link, target) in [("card/link", "../outside"), ("card/b.bas", "../outside/private.bas")] {
        std::os::unix::fs::symlink(target, directory.path(link)).unwrap();
    }
    for (path, status) in [("card", 1), ("card/link", 2), ("card/link/.", 2)] {
        let run = directory.run(&format!("check --sd card {path}")).assert_status(status);
        assert!(!(run.stdout + &run.stderr).to_lowercase().contains("private"), "for {path}");
    }
}
