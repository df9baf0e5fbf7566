//! No output option destroys a file.

use crate::TestDirectory;

const PROGRAM: &str = "PRINT \"ran\"";
const OUTPUTS: [(&str, &str); 5] = [
    ("--screenshot", "png"),
    ("--record", "gif"),
    ("--wav", "wav"),
    ("profile --json", "json"),
    ("profile --html", "html"),
];

#[test]
fn a_source_file_is_refused() {
    for (option, extension) in OUTPUTS {
        let program = format!("program.{extension}");
        let directory = TestDirectory::with_files(&[("GAME.BAS", PROGRAM), (&program, PROGRAM)]);
        for output in ["GAME.BAS", "new.inc", &program] {
            let run = directory.run(&format!("{option} {output} ./{program}"));
            run.assert_status(2).assert_stdout("").assert_stderr_contains("BASIC source");
        }
        directory.run(&format!("{option} GAME.BAS")).assert_status(2);
        assert_eq!([directory.read("GAME.BAS"), directory.read(&program)], [PROGRAM; 2]);
    }
}

#[test]
fn a_wrong_extension_is_refused() {
    let directory = TestDirectory::with_files(&[("x.bas", PROGRAM), ("notes.txt", "notes")]);
    for (option, extension) in OUTPUTS {
        let run = directory.run(&format!("{option} notes.txt x.bas"));
        run.assert_status(2)
            .assert_stdout("")
            .assert_stderr_contains(&format!("ends in .{extension}"));
        directory.run(&format!("{option} OUT.{} x.bas", extension.to_uppercase())).assert_status(0);
    }
    assert_eq!(directory.read("notes.txt"), "notes");
}

#[test]
fn one_path_given_twice_is_refused() {
    let directory = TestDirectory::with_program(PROGRAM);
    directory
        .run("--record a.gif --wav ./a.gif x.bas")
        .assert_status(2)
        .assert_stderr_contains("both name");
    directory
        .run("profile --screenshot a.png --json a.png x.bas")
        .assert_status(2)
        .assert_stderr_contains("both name");
    assert_eq!(directory.list_names(), ["x.bas"]);
}

#[test]
fn an_existing_output_is_unchanged_if_nothing_runs() {
    let directory =
        TestDirectory::with_files(&[("x.bas", PROGRAM), ("bad.bas", "#INCLUDE \"missing\"")]);
    for (option, extension) in OUTPUTS {
        let output = format!("a.{extension}");
        directory.write(&output, "previous");
        for rest in ["missing.bas", "bad.bas", "--sd missing x.bas", "-i bad.bas", ""] {
            assert_eq!(directory.run(&format!("{option} {output} {rest}")).stdout, "");
            assert_eq!(directory.read(&output), "previous", "{option} {rest}");
        }
    }
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_and_its_target_keeps_its_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let directory =
        TestDirectory::with_files(&[("x.bas", PROGRAM), ("y.bas", PROGRAM), ("real.png", "")]);
    symlink("y.bas", directory.path("source.png")).unwrap();
    directory
        .run("--screenshot source.png x.bas")
        .assert_status(2)
        .assert_stderr_contains("BASIC source");

    symlink("real.png", directory.path("link.png")).unwrap();
    std::fs::set_permissions(directory.path("real.png"), PermissionsExt::from_mode(0o640)).unwrap();
    directory.run("--screenshot link.png x.bas").assert_status(0);
    assert!(directory.read_bytes("real.png").starts_with(b"\x89PNG"));
    assert_eq!(directory.path("real.png").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[cfg(unix)]
#[test]
fn a_report_can_go_to_standard_output() {
    TestDirectory::with_program("")
        .run("profile --json /dev/stdout x.bas")
        .assert_status(0)
        .assert_stdout_contains("\"format\"");
}
