//! Zip archives, and other files that are not BASIC source.

use std::io::Write;

use crate::{RunOutput, TestDirectory};

const COUNTS_RUNS: &str = "\
#INCLUDE \"lib/COUNT.inc\"
VAR RESTORE : saved = saved + 1 : VAR SAVE saved
PRINT CountRuns(); saved; MM.INFO(EXISTS FILE \"first.txt\")
ON ERROR SKIP : KILL \"first.txt\"
";
const COUNT_INCLUDE: &str = "\
FUNCTION CountRuns()
  OPEN \"runs.txt\" FOR INPUT AS #1 : INPUT #1, n : CLOSE #1
  OPEN \"RUNS.TXT\" FOR OUTPUT AS #1 : PRINT #1, n + 1 : CLOSE #1
  CountRuns = n
END FUNCTION
";

fn create_zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut writer = rawzip::ZipArchiveWriter::new(Vec::new());
    for &(path, text) in files {
        let (mut entry, config) = writer.new_file(path).start().unwrap();
        let mut contents = config.wrap(&mut entry);
        contents.write_all(text.as_bytes()).unwrap();
        let (_, descriptor) = contents.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    writer.finish().unwrap()
}

fn create_game(initial_count: &str) -> Vec<u8> {
    create_zip(&[
        ("game/game.bas", COUNTS_RUNS),
        ("game/lib/count.inc", COUNT_INCLUDE),
        ("game/runs.txt", initial_count),
        ("game/first.txt", ""),
    ])
}

/// Runs the binary with `directory`'s `home` as the user's.
fn run_with_home(directory: &TestDirectory, arguments: &str) -> RunOutput {
    let mut command = directory.command(arguments);
    command.env("HOME", directory.path("home")).env_remove("XDG_DATA_HOME");
    command.output().unwrap().into()
}

/// On Windows no environment variable redirects the data directory.
#[cfg(unix)]
#[test]
fn changes_persist_for_the_same_contents_and_leave_the_archive_alone() {
    let directory = TestDirectory::with_files(&[]);
    directory.write_bytes("a.zip", &create_game("10"));
    run_with_home(&directory, "a.zip").assert_status(0).assert_stdout(" 10 1 1\n");
    run_with_home(&directory, "A.ZIP").assert_stdout(" 11 2 0\n");
    assert_eq!(directory.read_bytes("a.zip"), create_game("10"));
    assert_eq!(directory.list_names(), ["a.zip", "home"]);

    directory.write_bytes("renamed", &create_game("10"));
    run_with_home(&directory, "renamed").assert_stdout(" 12 3 0\n");
    directory.write_bytes("a.zip", &create_game("20"));
    run_with_home(&directory, "a.zip").assert_stdout(" 20 1 1\n");
}

#[test]
fn sd_chooses_where_the_changes_go() {
    let directory = TestDirectory::with_files(&[("saves/game/runs.txt", "5")]);
    directory.write_bytes("a.zip", &create_game("10"));
    directory.run("--sd saves a.zip").assert_stdout(" 5 1 1\n");
    assert_eq!(directory.read("saves/game/runs.txt"), " 6\r\n");
}

#[test]
fn a_program_cannot_leave_the_archive() {
    let directory = TestDirectory::with_files(&[("saves/empty", ""), ("secret.inc", "PRINT 1")]);
    let files = [("a.bas", "#INCLUDE \"../secret.inc\""), ("b.bas", "KILL \"../secret.inc\"")];
    directory.write_bytes("x.zip", &create_zip(&files));
    directory.run("--sd saves x.zip/a.bas").assert_status(1).assert_stderr_contains("is outside");
    directory
        .run("--sd saves x.zip/b.bas")
        .assert_status(1)
        .assert_stderr_contains("leads outside");
    assert_eq!(directory.read("secret.inc"), "PRINT 1");
}

#[test]
fn the_tools_take_an_archive_or_a_program_in_it() {
    let directory = TestDirectory::with_files(&[("saves/empty", "")]);
    let files = [("a.bas", "PRINT \"a\""), ("b.bas", "PRINT 1\nGOTO nowhere")];
    directory.write_bytes("a.zip", &create_zip(&files));
    let run = run_with_home(&directory, "check a.zip");
    assert!(run.assert_status(1).stdout.replace('\\', "/").contains("a.zip/b.bas:2"));
    assert_eq!(directory.list_names(), ["a.zip", "saves"]);
    directory.run("profile --headless --sd saves a.zip").assert_status(0).assert_stdout("a\n");
    directory
        .run("compare --headless --sd saves a.zip A.ZIP/A.BAS")
        .assert_status(0)
        .assert_stdout("a\na\n");
}

#[test]
fn an_archive_without_a_clear_program_is_refused_with_the_cause() {
    let directory = TestDirectory::with_files(&[]);
    let complete = create_zip(&[("a.bas", ""), ("b.bas", "")]);
    for (bytes, expected) in [
        (&complete[..], "several programs, so name one"),
        (&complete[..50], "download is incomplete"),
        (b"<html>Not found</html>", "not a zip archive"),
        (&create_zip(&[("a.txt", "")]), "no .bas file"),
    ] {
        directory.write_bytes("x.zip", bytes);
        directory.run("--headless x.zip").assert_status(2).assert_stderr_contains(expected);
    }
    directory.run("x.zip/a.bas").assert_status(2).assert_stderr_contains("has no such file");
}

#[test]
fn the_file_manager_chooses_between_several_programs() {
    let directory = TestDirectory::with_files(&[("saves/empty", "")]);
    let files = [("top/a.bas", "PRINT \"first\""), ("top/b.bas", "PRINT \"second\"")];
    directory.write_bytes("x.zip", &create_zip(&files));
    directory
        .run("--headless --sd saves --keys 100:end,200:enter x.zip")
        .assert_status(0)
        .assert_stdout_contains("second");
}

#[test]
fn the_prompt_lists_and_runs_a_program_in_an_archive() {
    let directory = TestDirectory::with_files(&[("saves/empty", "")]);
    directory.write_bytes("x.zip", &create_zip(&[("a.bas", "PRINT 7")]));
    directory
        .run_with_stdin("--sd saves -i x.zip", "LIST\nRUN \"a\"\nEDIT\n")
        .assert_stdout(" 7\nPRINT 7\n 7\n")
        .assert_stderr_contains("extract that first");
}

#[test]
fn a_binary_file_is_named_as_such_but_padded_source_runs() {
    let directory = TestDirectory::with_program("RUN \"shot.png\"");
    directory.run("--headless --screenshot shot.png x.bas").assert_status(1);
    directory.run("x.bas").assert_status(1).assert_stderr_contains("binary file");
    directory.write_bytes("zeros", &[0; 100]);
    directory.write_bytes("x.tar", &[&b"x.bas"[..], &[0; 95], b"0000644"].concat());
    for name in ["shot.png", "zeros", "x.tar"] {
        directory.run(name).assert_status(2).assert_stderr_contains("it is a binary file");
    }
    for source in [&b"PRINT 1\0\0\0\0\0\x1a"[..], b"?\x001\0\r\0\n\0", b"PRINT 1 '\x01\x02\x03\x04"]
    {
        directory.write_bytes("x.bas", source);
        directory.run("x.bas").assert_stdout(" 1\n");
    }
}
